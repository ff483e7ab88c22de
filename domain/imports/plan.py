"""Taking in another tool's rolls: first a plan, which a dry run can show, and then its events."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from domain.characters.sheets import introduce, is_anothers_stand_in
from domain.found_rolls import Gone
from domain.hints import retry
from domain.imports.finds import Find, SourceState, Unread
from domain.imports.known_speakers import remember, remembered_cast, to_remember
from domain.imports.reimport import CONTINUED, Imported, Missed, Reimport
from domain.imports.secrets import is_secret, make_private, record_in_parts
from domain.imports.speakers import UNNAMED, usual_spellings
from domain.imports.spreadsheets.saves import Save
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.view import Draft
from domain.text import NAME_LIMIT, name_key, tidy_name, unknown


class PlannedSession(Struct, frozen=True):
    title: str | None
    finds: list[Find]
    continues: bool
    """Its rolls go into the imported session that is still open."""


class Plan(Struct, frozen=True):
    evenings: list[PlannedSession]
    already_there: int
    superseded: list[tuple[e.RollImported, Gone]]
    cast: dict[str | None, int]
    """Each speaker's character."""
    newcomers: dict[int, str]
    npcs: frozenset[int] = frozenset()
    """The newcomers for whom no player is known to have rolled in the open."""
    now_secret: Sequence[tuple[e.RollImported, Find]] = ()
    """The rolls that are public here, and that the source now keeps from the players, whole or in part."""
    unread: Sequence[Unread] = ()
    read_at_last: Sequence[Missed] = ()
    players: frozenset[int] = frozenset()
    """The characters, new or not, for whom a player rolled in the open."""
    sessions: Mapping[str | None, int] = {}
    """From the log's name for a session to its number here. It is filled only to place unread messages."""
    watched: bool = False
    short_lived: Mapping[str, Gone] = {}
    """By their keys, the new rolls that a watch read, and that left the log before it could record them."""
    speakers: Mapping[str, int] = {}
    """The marks of speakers to record, each with its character."""
    spreadsheet: Save | None = None
    key: str = ""
    """The secret that the new rolls' marks were made with, if the campaign has yet to record it."""

    def mended(self, last_check: int) -> list[tuple[e.RollImported, int]]:
        """Each roll that a mended row replaces, with the id that the new version gets."""
        if not (self.spreadsheet and (replaced := self.spreadsheet.mended)):
            return []
        new = enumerate((find for evening in self.evenings for find in evening.finds), last_check + 1)
        return [(replaced[find.key], check) for check, find in new if find.key in replaced]


def plan_import(
    campaign: Campaign,
    known: Imported,
    look_up: Callable[[int], Check | None],
    finds: Sequence[Find],
    save: SourceState | None,
    aliases: Mapping[str, str],
    gms_speakers: Collection[str | None] = (),
    unread: Sequence[Unread] = (),
    source: str = "",
    settled: Mapping[str | None, int] | None = None,
    *,
    spreadsheet: Save | None,
    key: str,
) -> Plan:
    """The keys of `finds` are marks, made with the secret `key`.

    Where `finds` are only the end of a log, `settled` gives the characters of the speakers in the rest.
    """
    comparison = Reimport(known, finds, save, source)
    new = [find for find in finds if find.key not in known.rolls]
    new = [find for find in new if not (find.exported_as and is_own(campaign, find, look_up))]
    new = comparison.without_repeats(comparison.as_things_stand(new))
    earlier = {**(settled or {}), **earlier_cast(campaign, known, finds)}
    before = remembered_cast(campaign, known.speakers, new) | earlier
    cast, newcomers = _cast(campaign, before, finds, new, aliases)
    goes_on = campaign.sessions in spreadsheet.sessions if spreadsheet else len(new) < len(finds)
    evenings = _evenings(campaign, known, new, goes_on)
    in_the_open = (find for find in new if not (is_secret(find) or (find.withheld and find.withheld.roll)))
    played = {cast[find.speaker] for find in in_the_open if find.speaker not in gms_speakers}
    npcs = frozenset(each for each, name in newcomers.items() if each not in played or name == UNNAMED)
    return Plan(
        evenings,
        len(finds) - len(new),
        comparison.superseded(),
        cast,
        newcomers,
        npcs,
        comparison.now_secret(spreadsheet.outdated if spreadsheet else ()),
        *comparison.unread(unread, new),
        frozenset(played),
        {find.session: roll.session for find in finds if (roll := known.rolls.get(find.key))} if unread else {},
        speakers=to_remember(campaign, known.speakers, earlier, cast, finds),
        spreadsheet=spreadsheet,
        key="" if known.key else key,
    )


def _name_now(campaign: Campaign, find: Find) -> str | None:
    return character.name if find.speaker and (character := campaign.find(find.speaker)) else find.speaker


def is_own(campaign: Campaign, find: Find, look_up: Callable[[int], Check | None]) -> bool:
    """Whether a row of letitroll's own spreadsheet is coming back to the campaign that it was exported from."""
    if not (find.exported_as and (check := look_up(find.exported_as))):
        return False
    if check.found and not find.roll.time:
        return (check.found.total, campaign.name_of(check.call.who)) == (find.roll.total, _name_now(campaign, find))
    times = [check.found.time or 0] if check.found else [event.time for event in check.events]
    return any(abs(time - (find.roll.time or 0)) <= 1000 for time in times)


def earlier_cast(campaign: Campaign, known: Imported, finds: Sequence[Find]) -> dict[str | None, int]:
    """Each speaker's character, going by their rolls that are here already. So a rename or `--as` lasts."""
    earlier = ((find.speaker, roll.character) for find in finds if (roll := known.rolls.get(find.key)))
    # A roll that an earlier import gave to Unnamed doesn't tell which character its speaker is.
    nobody = campaign.find(UNNAMED)
    named = [(speaker, who) for speaker, who in earlier if not (speaker and nobody and who == nobody.id)]
    return dict(named) | {speaker: who for speaker, who in named if not campaign.character(who).unseen}


def _cast(
    campaign: Campaign,
    before: Mapping[str | None, int],
    finds: Sequence[Find],
    new: Sequence[Find],
    aliases: Mapping[str, str],
) -> tuple[dict[str | None, int], dict[int, str]]:
    speakers = {name_key(each or UNNAMED): each or UNNAMED for each in {find.speaker for find in finds}}
    for old in aliases:
        if name_key(old) not in speakers:
            raise unknown(
                "unknown_speaker",
                "speaker in the log called",
                old,
                speakers.values(),
                retry("preview the import, to see them all", dry_run=True),
            )
    chosen = {name_key(old): tidy_name(name, "character's name") for old, name in aliases.items()}
    usual = usual_spellings(campaign, speakers.values())
    ids = {key: campaign.who(who) for key, who in campaign.ids.items()}
    last = campaign.last_character
    cast: dict[str | None, int] = {}
    newcomers: dict[int, str] = {}
    # A public roll must not join a character whom only the GM has seen, since that would show the players its name.
    public = {find.speaker for find in new if not is_secret(find)} if before else set()
    before = {each: campaign.who(who) for each, who in before.items()}
    before = {each: who for each, who in before.items() if not (each in public and _has_a_secret_name(campaign, who))}
    for speaker in dict.fromkeys(find.speaker for find in new):
        spelled = usual.get(speaker or "", speaker) or UNNAMED
        alias = chosen.get(name_key(speaker or UNNAMED)) or chosen.get(name_key(spelled))
        if speaker in before and not alias:
            cast[speaker] = before[speaker]
            continue
        name = _nameable(alias or spelled)
        if name_key(name) not in ids and is_anothers_stand_in(name):
            name += " (imported)"
        if name_key(name) not in ids:
            ids[name_key(name)] = last = last + 1
            newcomers[last] = name
        cast[speaker] = ids[name_key(name)]
    return cast, newcomers


def _has_a_secret_name(campaign: Campaign, who: int) -> bool:
    """A name like "Erased character 3" is no secret. Casting that speaker anew would bring the erased name back."""
    character = campaign.characters[who]
    return character.unseen and character.name != e.STAND_IN.format(character=who)


def _nameable(speaker: str) -> str:
    """A name that can be typed. On the command line a comma, or the word party, means several characters."""
    name = " ".join(speaker[:NAME_LIMIT].replace(",", " ").split()) or UNNAMED
    return "The party" if name_key(name) == "party" else name


def _evenings(campaign: Campaign, known: Imported, new: list[Find], goes_on: bool) -> list[PlannedSession]:
    """Rolls that name no session join the open one only if their log `goes_on` from there."""
    earlier = set(known.titles.values())
    evenings: list[PlannedSession] = []
    for label, finds in groupby(new, attrgetter("session")):
        title = label and label[:NAME_LIMIT]
        continues = False
        if campaign.imported_session and not evenings and (title or goes_on):
            latest = known.titles[campaign.sessions]
            continues = (latest and latest.removesuffix(CONTINUED)) == title
        # A session is one stretch of the log, so one that has ended can take no more rolls.
        evenings.append(
            PlannedSession(title + CONTINUED if title and title in earlier else title, list(finds), continues)
        )
    return evenings


def record_import(draft: Draft, plan: Plan, source: str, batch: int) -> Iterator[int]:
    """Emit a plan's events. Pauses with the number of rolls so far after each batch, for it to be stored."""
    campaign = draft.campaign
    public = {plan.cast[find.speaker] for evening in plan.evenings for find in evening.finds if not is_secret(find)}
    for character, name in plan.newcomers.items():
        draft.emit(e.CharacterAdded(character, name, npc=character in plan.npcs), secret=character not in public)
    introduce(draft, sorted(public))
    for roll, fate in plan.superseded:
        draft.emit(e.ImportSuperseded(roll.check, fate, roll.found.where, plan.watched))
    make_private(draft, [(roll, find) for roll, find in plan.now_secret if roll.words_salt])
    mended = plan.mended(campaign.last_check)
    for roll, _ in mended:
        draft.emit(e.ImportSuperseded(roll.check, "mended", roll.found.where, plan.watched))
    done, sessions = 0, dict(plan.sessions)
    for evening in plan.evenings:
        if not evening.continues:
            if campaign.session:
                draft.emit(e.SessionEnded(campaign.session))
            draft.emit(e.SessionStarted(campaign.sessions + 1, evening.title, imported=True))
        if plan.unread:
            sessions |= {find.session: campaign.sessions for find in evening.finds}
        for find in evening.finds:
            check = campaign.last_check + 1
            who = plan.cast[find.speaker]
            roll = e.RollImported(check, who, campaign.sessions, source, find.key, find.whole, plan.watched)
            if find.withheld:
                record_in_parts(draft, roll, find.roll, find.withheld, is_secret(find))
            else:
                draft.emit(roll, is_secret(find))
            if find.key in plan.short_lived:
                gone = e.ImportSuperseded(check, plan.short_lived[find.key], find.roll.where, plan.watched)
                draft.emit(gone)
            done += 1
            if done % batch == 0:
                yield done
    _record_unread(draft, plan, sessions, batch)
    remember(draft, plan.speakers, batch)
    if (save := plan.spreadsheet) and (done or (save.has_new_columns and not plan.watched)):
        ids = tuple((roll.check, check) for roll, check in mended)
        draft.emit(e.SpreadsheetRead(save.continues, save.columns, ids, save.dropped))
    if done and plan.key:
        draft.emit(e.MarksKeyed(plan.key))
    yield done


def _record_unread(draft: Draft, plan: Plan, sessions: Mapping[str | None, int], batch: int) -> None:
    # A watch may see such a message alone, with no roll to place it by.
    otherwise = (draft.campaign.session or 0) if plan.watched else 0
    missed = [Missed(each.where, each.secret, sessions.get(each.session, otherwise)) for each in plan.unread]
    part = attrgetter("session", "secret")
    for messages, is_read in ((missed, False), (plan.read_at_last, True)):
        for (session, secret), alike in groupby(sorted(messages, key=part), part):
            places = tuple(each.where for each in alike)
            for at in range(0, len(places), batch):
                skipped, read = ((), places[at : at + batch]) if is_read else (places[at : at + batch], ())
                draft.emit(e.MessagesSkipped(skipped, read, plan.watched, session), secret)
