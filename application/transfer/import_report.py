"""What an import did, or would do, for the GM to check."""

from collections import Counter
from collections.abc import Iterator
from textwrap import shorten
from typing import TypeVar

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from domain.found_rolls import Gone
from domain.hints import Blank, Step, retry, run
from domain.imports.finds import Find
from domain.imports.plan import Plan
from domain.imports.speakers import UNNAMED, near_matches, usual_spellings
from domain.model.campaign import Campaign
from domain.sessions import session_in_play
from domain.text import counted, listed, listed_up_to
from infrastructure.readers.found_log import FoundLog
from projections.text.phrases import chat_line

_A_PARTY = 8
_MOST_SHOWN = 12


class SkippedMessages(Struct):
    reason: str
    count: int
    example: str


class Assumption(Struct):
    what: str
    rolls: int


class Superseded(Struct):
    """A roll that was imported, and has since gone from its source."""

    id: int
    fate: Gone


class Mended(Struct):
    """A roll whose row was mended in its spreadsheet, and the roll that counts instead."""

    id: int
    by: int


class ImportedCharacter(Struct):
    name: str
    rolls: int
    new: bool


class ImportFact(Struct):
    label: str
    text: str


class ImportReport(Struct, kw_only=True):
    """What an import did, or would do. `headline` and `facts` say the rest in words."""

    campaign: str
    created: bool
    source: str
    dry_run: bool
    format: str
    imported: int
    already_there: int
    skipped: int
    skipped_because: list[SkippedMessages]
    assumed: list[Assumption]
    chat: int
    lines_of_chat: int
    sample: list[str]
    """Some of the new lines of chat that the players would get."""
    unseen: int
    """The new rolls that are the GM's only since the log can't show that the players saw them."""
    hidden_outcomes: int
    opened: int
    """The earlier rolls of which the players now get more."""
    party: list[str]
    secret: int
    hidden_dcs: int
    hidden_dice: int
    deleted: int
    overwritten: int
    superseded: list[Superseded]
    cleared: int
    mended: list[Mended]
    now_secret: list[int]
    sessions: int
    characters: list[ImportedCharacter]
    npcs: list[str]
    notices: list[str]
    steps: list[Step]
    facts: list[ImportFact] = []
    event: int | None = None
    """What to give `undo`, to take the import back."""
    campaign_id: str | UnsetType = UNSET
    # Only over HTTP.
    headline: str | UnsetType = UNSET
    # Only of a jsonl export.
    events: int | UnsetType = UNSET
    fingerprint: str | UnsetType = UNSET


R = TypeVar("R", bound=ImportReport)


def report(
    before: Campaign,
    log: FoundLog,
    plan: Plan,
    *,
    campaign: str,
    source: str,
    dry_run: bool = False,
    has_aliases: bool = False,
) -> ImportReport:
    new, lines = plan.rolls, [find for find in plan.new if find.said]
    unseen = sum([find.secret and find.unseen_if_gms for find in new])
    outcomes = sum([bool(find.withheld.outcome) for find in new if find.withheld and not find.secret])
    fates = Counter([find.roll.fate for find in new])
    rolls = Counter([plan.cast[find.speaker] for find in new])
    return ImportReport(
        campaign=campaign,
        created=not before.position,
        source=source,
        dry_run=dry_run,
        format=log.format,
        imported=len(new),
        already_there=plan.already_there,
        skipped=sum(each.count for each in log.skipped.values()),
        skipped_because=[SkippedMessages(each.reason, each.count, each.example) for each in log.skipped.values()],
        assumed=[Assumption(what, count) for what, count in log.assumed.items()],
        chat=log.chat,
        lines_of_chat=len(lines),
        sample=_sample(lines),
        unseen=unseen,
        hidden_outcomes=outcomes,
        opened=len(plan.openings),
        party=_party(before, plan),
        secret=sum([find.secret for find in new]),
        hidden_dcs=sum([find.withheld.dc is not None for find in new if find.withheld and not find.secret]),
        hidden_dice=sum([find.withheld.roll is not None for find in new if find.withheld and not find.secret]),
        deleted=fates["deleted"],
        overwritten=fates["overwritten"],
        superseded=[Superseded(roll.check, fate) for roll, fate in plan.superseded if fate != "cleared"],
        cleared=sum(fate == "cleared" for _, fate in plan.superseded),
        mended=[Mended(roll.check, by) for roll, by in plan.mended(before.last_check)],
        now_secret=[roll.check for roll, _ in plan.now_secret],
        event=before.position + 1 if plan.evenings and not dry_run else None,
        sessions=sum(not evening.continues for evening in plan.evenings),
        characters=[
            ImportedCharacter(plan.newcomers.get(each) or before.name_of(each), count, new=each in plan.newcomers)
            for each, count in rolls.most_common()
        ],
        npcs=[name for each, name in plan.newcomers.items() if each in plan.npcs],
        notices=[*log.notices, *_notices(before, plan, has_aliases)],
        steps=[
            *log.steps,
            *_joinings(before, plan),
            *_showings(plan, unseen, outcomes),
            *([] if dry_run else _next_steps(plan)),
        ],
    )


def _sample(lines: list[Find]) -> list[str]:
    public = [(find.speaker, find.said) for find in lines if find.said and not find.secret]
    spread = public[:: max(len(public) // _MOST_SHOWN, 1)][:_MOST_SHOWN]
    return [chat_line(speaker, said.style, shorten(said.text, 160, placeholder="…")) for speaker, said in spread]


def _party(before: Campaign, plan: Plan) -> list[str]:
    """As it is after the import."""
    old = [each for each in before.characters.values() if not plan.recast.get(each.id, each.npc) and not each.retired]
    return [each.name for each in old] + [name for who, name in plan.newcomers.items() if who not in plan.npcs]


def _showings(plan: Plan, unseen: int, outcomes: int) -> Iterator[Step]:
    hidden_since = [find for _, find in (*plan.now_secret, *plan.retold)]
    if unseen or any(find.secret and find.unseen_if_gms for find in hidden_since):
        yield retry("if the players saw the GM's rolls, show them", show=("gm-rolls",))
        if not (plan.choices and plan.choices.party):
            yield retry("if the party is wrong, name it", party=Blank("NAME,NAME"))
    if outcomes or any(find.withheld and find.withheld.outcome and not find.secret for find in hidden_since):
        yield retry("if the players saw what hit and what missed, show that", show=("outcomes",))


def _a_few(names: list[str], noun: str) -> str:
    more = [counted(len(names) - _MOST_SHOWN, f"more {noun}")] if len(names) > _MOST_SHOWN else []
    return listed([*names[:_MOST_SHOWN], *more])


def _notices(before: Campaign, plan: Plan, has_aliases: bool) -> Iterator[str]:
    if plan.evenings and not plan.watched and session_in_play(before):
        yield f"Session {before.session} ends, since imported sessions come after it."
    if has_aliases and plan.already_there:
        yield "The other names that you gave apply only to the rolls that are new."
    if ids := _a_few([f"#{roll.check}" for roll, _ in plan.now_secret if roll.words_salt], "roll"):
        yield f"The source now hides {ids}, whole or in part, so that is erased for the players and kept for the GM."
    if ids := _a_few([f"#{roll.check}" for roll, _ in plan.now_secret if not roll.words_salt], "roll"):
        yield f"The source now hides {ids}, whole or in part. It was stored in format 1, so the players still see it."
    for is_secret, told in (
        (True, "The source now hides who said {}, so only the GM keeps that."),
        (False, "The players now get {}."),
    ):
        if lines := sum(find.secret == is_secret for _, find in plan.retold):
            yield told.format(f"{counted(lines, 'earlier line')} of chat")
    for stray in usual_spellings(before, [each for each in plan.cast if each]):
        yield f'"{stray}" was taken for {plan.newcomers.get(plan.cast[stray]) or before.name_of(plan.cast[stray])}.'
    for name, other in near_matches(before, plan.newcomers.values()):
        yield f'"{name}" looks like {other}, and is kept apart.'
    is_guessed = not (plan.choices and plan.choices.party) and (plan.recast or plan.newcomers.keys() - plan.npcs)
    if is_guessed and (
        plan.recast or plan.npcs - {plan.cast.get(None)} or any(find.unseen_if_gms for find in plan.new)
    ):
        yield f"The party was guessed to be {_a_few(_party(before, plan), 'character')}. Everyone else is the GM's."
    if UNNAMED in plan.newcomers.values():
        yield f'Rolls with no speaker go to "{UNNAMED}", who can be renamed.'
    if len(plan.newcomers) - len(plan.npcs) > _A_PARTY:
        yield "Before playing on, choose the party, so that no monster is in it."


def _joinings(before: Campaign, plan: Plan) -> Iterator[Step]:
    for name, other in near_matches(before, plan.newcomers.values()):
        yield retry(f'to join them, at a first import, take "{name}" as {other}', **{"as": (f"{name}={other}",)})


def _next_steps(plan: Plan) -> Iterator[Step]:
    if UNNAMED in plan.newcomers.values():
        yield run("name the rolls with no speaker", "character rename", old=UNNAMED, new=Blank("NAME"))
    is_named = plan.choices and plan.choices.party
    if not is_named and (plan.npcs - {plan.cast.get(None)} or len(plan.newcomers) > _A_PARTY):
        yield run("say who the players' characters are", "character party", names=Blank("NAME..."))


def headline(report: ImportReport) -> str:
    verb = "Would import" if report.dry_run else "Imported"
    into = f"the new campaign {report.campaign}" if report.created else report.campaign
    return f"{verb} {counted(report.imported, 'roll')} from {report.source} into {into}"


def worded(report: R) -> R:
    """A report with its facts in words, which the terminal and the pages both show."""
    facts = [ImportFact(label, text) for label, text in _facts(report) if text]
    return replace(report, facts=facts)


def _some(items: list[str], report: ImportReport) -> str:
    return listed(items) if report.dry_run else listed_up_to(_MOST_SHOWN, items)


def _facts(report: ImportReport) -> Iterator[tuple[str, str]]:
    cast = {each.name: f"{each.name} ({each.rolls:,})" for each in report.characters}
    npcs = set(report.npcs)
    kept_back = {
        counted(report.secret, "secret roll"): report.secret,
        counted(report.hidden_dcs, "hidden DC"): report.hidden_dcs,
        counted(report.hidden_outcomes, "outcome"): report.hidden_outcomes,
        f"the dice of {counted(report.hidden_dice, 'roll')}": report.hidden_dice,
        counted(report.deleted, "deleted roll"): report.deleted,
        counted(report.overwritten, "overwritten roll"): report.overwritten,
    }
    yield "Read as", report.format
    if report.events is not UNSET:
        yield "Events", f"{report.events:,} new"
    yield "Fingerprint", report.fingerprint or ""
    if report.sessions:
        yield "Sessions", f"{report.sessions:,} new"
    yield "Characters", _some([text for name, text in cast.items() if name not in npcs], report)
    yield "The GM's", _some([text for name, text in cast.items() if name in npcs], report)
    yield "GM only", listed(text for text, count in kept_back.items() if count)
    if report.opened:
        yield "Opened", f"{counted(report.opened, 'earlier roll')}, for the players"
    if report.lines_of_chat:
        yield "Chat", counted(report.lines_of_chat, "line")
    if report.already_there:
        yield "Already there", counted(report.already_there, "roll")
    if gone := [f"#{each.id} {each.fate}" for each in report.superseded]:
        yield "Gone since", f"{_some(gone, report)} in the source, and still counted here"
    yield "Mended", _some([f"#{each.by} replaces #{each.id}" for each in report.mended], report)
    if report.cleared:
        yield "Chat cleared", f"{counted(report.cleared, 'roll')} no longer in the source, and kept here"
    for each in report.skipped_because:
        yield "Skipped", f"{each.count:,} × {each.reason}, such as {each.example}"
    for guess in report.assumed:
        yield "Assumed", f"{guess.what} ({counted(guess.rolls, 'roll')})"
    if report.chat:
        yield "Left out", f"{counted(report.chat, 'message')} with no roll"
    if report.event:
        yield "Event", f"{report.event}, by which undo takes it back"
