"""Group checks and contests, in which everyone rolls."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from domain.characters.points import spend_point
from domain.checks.aims import AdvantageFor, Aims, DiceEach, DisadvantageFor, HeroicFor, among, faces_for_each
from domain.checks.calls import complete, outline
from domain.checks.guards import ensure_rollable, ensure_throwable
from domain.checks.lock_guards import clear_the_way, ensure_not_overruled
from domain.checks.options import NOT_TAKEN, Id, Mods, RollOptions
from domain.checks.rollers import rollers_named
from domain.checks.rolls import ensure_heroic, roll_now
from domain.checks.secrecy import announce, answer_in_secret
from domain.checks.verdicts import ensure_has_a_winner, follow_roll
from domain.commands import Command, means
from domain.declarations import declare
from domain.dice.modifiers import with_modifiers
from domain.effects.reach import ensure_held
from domain.hints import Blank, retry, run
from domain.locks.release import override
from domain.model import events as e
from domain.model.campaign import Campaign, Character
from domain.model.check import Check
from domain.model.view import Draft
from domain.refusals import bad_input, final, not_allowed
from domain.sessions import open_session
from domain.terms import Call, Kind
from domain.text import listed

Members = Annotated[tuple[str, ...], means('Each roller as WHO:WHAT, or "party" and then WHAT.', "WHO:WHAT")]


class EveryoneRolls(RollOptions, frozen=True):
    members: Members
    advantage_for: AdvantageFor = ()
    disadvantage_for: DisadvantageFor = ()
    heroic_for: HeroicFor = ()


class MakeGroupCheck(EveryoneRolls, frozen=True):
    """Everyone rolls, and the group succeeds if half of them do. A modifier like Bo:2 is for that one."""


class MakeContest(EveryoneRolls, frozen=True):
    """Two or more roll, and the best roll wins. A modifier like Bo:2 is for that one."""


class Settle(Command, frozen=True):
    """Settle a tied contest: the tied ones roll again, or the GM names the winner."""

    id: Id
    again: Annotated[bool, means("The tied ones roll again.")] = False
    winner: Annotated[str | None, means("The one of them who wins.", "WHO")] = None
    dice: DiceEach = ()
    mod: Mods = ()
    advantage_for: AdvantageFor = ()
    disadvantage_for: DisadvantageFor = ()
    heroic_for: HeroicFor = ()


def _entrants(draft: Draft, command: EveryoneRolls) -> list[tuple[Character, str]]:
    """Each roller with what they roll. A last word with no colon is the skill of all who name none."""
    words, shared = list(command.members), ""
    if len(words) > 1 and ":" not in words[-1] and any(":" not in word for word in words[:-1]):
        shared = words.pop()
    entrants = []
    for word in words:
        names, _, what = word.rpartition(":") if ":" in word else (word, "", shared)
        if not what:
            raise bad_input(
                "roller_without_skill", f'"{word}" doesn\'t say who rolls what.', "write each roller like Mira:stealth"
            )
        entrants += [(each, what) for each in rollers_named(draft, names, npc=command.npc, secret=command.secret)]
    return entrants


def ensure_rollers(kind: Kind, rollers: Sequence[int]) -> None:
    if len(rollers) < (2 if kind == "contest" else 1) or len(set(rollers)) < len(rollers):
        raise bad_input(
            "too_few_rollers", f"a {kind} takes two or more different rollers.", "write them like Mira:str Bo:str"
        )


def make_group(draft: Draft, command: MakeGroupCheck | MakeContest) -> None:
    campaign = draft.campaign
    kind: Kind = "group" if isinstance(command, MakeGroupCheck) else "contest"
    open_session(draft)
    entrants = _entrants(draft, command)
    rollers = [who.id for who, _ in entrants]
    aims = Aims(campaign, command, rollers)
    outlines = [outline(campaign, kind, [who], what, aims.for_one(command, who.id)) for who, what in entrants]
    ensure_rollers(kind, rollers)
    outlines, overridden = clear_the_way(draft, outlines, command)
    aims.ensure_all_hit()
    ensure_held((who for who, _ in entrants), command.without)
    first = campaign.last_check + 1
    calls = [
        replace(complete(campaign, call, what, command, aims.mods[call.who]), group=first)
        for call, (_, what) in zip(outlines, entrants, strict=True)
    ]
    if kind == "contest":
        ensure_has_a_winner(campaign, calls[0])
    if command.secret:
        answer_in_secret(draft, calls)
    whole = announce(draft, heading(calls, tuple(range(first + 1, first + 1 + len(calls)))), command.secret)
    _roll_round(draft, whole, calls, aims, command.dice)
    override(draft, whole, overridden, command.override or "")
    follow_roll(draft, whole)


def heading(calls: Sequence[Call], members: tuple[int, ...]) -> Call:
    """What the rolls of a group or contest have in common."""
    first = calls[0]
    return Call(
        revision=first.revision,
        kind=first.kind,
        members=members,
        task=first.task,
        task_key=first.task_key,
        how=first.how,
        scene=first.scene,
        scene_key=first.scene_key,
        dc=first.dc,
        dc_name=first.dc_name,
        hide_dc=first.hide_dc,
        hide_later_dc=first.hide_later_dc,
        each=first.each,
        auto=first.auto,
        passive=first.passive,
        locking=first.locking,
        by_result=first.by_result,
    )


def _roll_round(draft: Draft, whole: Check, calls: Sequence[Call], aims: Aims, dice: Sequence[int | str]) -> None:
    for call in calls:
        if call.who in aims.heroic:
            ensure_heroic(draft.campaign, call)
    checks = [announce(draft, call, whole.secret) for call in calls]
    for call in calls:
        if call.who in aims.heroic:
            spend_point(draft, call.who)
    for check, typed in zip(checks, faces_for_each(draft.campaign, [call.who for call in calls], dice), strict=True):
        roll_now(draft, check, check.call.who in aims.heroic, typed)


def ensure_tied(whole: Check) -> tuple[int, ...]:
    if whole.call.kind != "contest":
        raise not_allowed("not_a_contest", f"#{whole.id} is not a contest.", "only a tied contest is settled")
    if whole.void or not (whole.verdict and whole.verdict.tied):
        raise final(
            "not_tied",
            f"#{whole.id} is {'void' if whole.void else 'not tied'}.",
            run("see it", "audit", check=whole.id),
        )
    return whole.verdict.tied


def ensure_in_tie(campaign: Campaign, tied: Sequence[int], who: int) -> None:
    if who not in tied:
        names = listed(map(campaign.name_of, tied), "or")
        raise not_allowed("not_in_tie", f"{campaign.name_of(who)} is not in the tie.", f"name {names}")


def ensure_one_way(again: bool, by_naming: bool) -> None:
    if again == by_naming:
        raise bad_input(
            "settle_one_way",
            "say how the tie is to be settled.",
            retry("let the tied ones roll again", again=True),
            retry("name the winner", winner=Blank("WHO")),
        )


def terms_for_next_round(earlier: Check) -> Call:
    """A boost, a reroll's dice, or an effect that is good for one roll, was for one throw, so it stays behind."""
    effects = tuple(each for each in earlier.call.effects if not each.once)
    return replace(earlier.unboosted(), effects=effects, rerolls=0)


def settle(draft: Draft, command: Settle) -> None:
    campaign = draft.campaign
    whole = draft.whole(draft.check(command.id))
    winner = None if command.winner is None else campaign.named(command.winner)
    tied = ensure_tied(whole)
    aims = Aims(campaign, command, tied)
    aims.ensure_all_hit()
    winning = among(campaign, winner.id, tied) if winner else 0
    if winner:
        ensure_in_tie(campaign, tied, winning)
    ensure_one_way(command.again, bool(winner))
    if winner:
        if command != Settle(command.id, winner=command.winner):
            raise not_allowed("winner_with_roll", "nobody rolls when the GM names the winner.", "give only the winner")
        draft.emit(e.ContestSettled(whole.id, winner=winning))
    else:
        ensure_not_overruled(draft, whole)
        open_session(draft)
        before = {part.call.who: terms_for_next_round(part) for part in draft.parts(whole)}
        calls = [replace(aims.lean(before[who]), mods=with_modifiers(before[who].mods, aims.mods[who])) for who in tied]
        for call in calls:
            ensure_rollable(call)
            ensure_throwable(call)
        again = tuple(range(campaign.last_check + 1, campaign.last_check + 1 + len(calls)))
        draft.emit(e.ContestSettled(whole.id, again))
        _roll_round(draft, whole, calls, aims, command.dice)
    follow_roll(draft, whole)


DECLARED = (
    declare(
        "group",
        MakeGroupCheck,
        make_group,
        "members",
        example="party dex --dc 12 --mod Bo:2",
        answer="roll",
        unlisted=NOT_TAKEN["group"],
    ),
    declare(
        "contest",
        MakeContest,
        make_group,
        "members",
        example='Mira:str Bo:str --task "tug of war"',
        answer="roll",
        unlisted=NOT_TAKEN["contest"],
    ),
    declare("settle", Settle, settle, "id", example="7 --again", answer="roll"),
)
