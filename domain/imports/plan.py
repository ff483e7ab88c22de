"""The plan for taking in another tool's rolls, which a dry run can show."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby, islice
from operator import attrgetter

from msgspec import Struct

from domain.found_rolls import Gone
from domain.imports.cast import cast_of, public_names, roster_of
from domain.imports.finds import Find, SourceState, Unread
from domain.imports.known_speakers import to_remember
from domain.imports.party import Party, Signs
from domain.imports.reimport import CONTINUED, Imported, Missed, Reimport
from domain.imports.showing import Opening, Show, as_shown, lines_to_retell, openings, to_show
from domain.imports.spreadsheets.terms import Save
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.text import NAME_LIMIT

_RECENT = 50


class Choices(Struct, frozen=True):
    """What the GM says that the log can't."""

    aliases: Mapping[str, str] = {}
    party: Sequence[str] = ()
    """Empty to leave it to a guess."""
    show: Sequence[Show] = ()
    """Beside what earlier imports were told to show, unless it has "nothing"."""


class Reading(Struct, frozen=True, kw_only=True):
    """What was found in a log."""

    finds: Sequence[Find]
    """Their keys are marks, made with the secret `key`."""
    key: str
    source: str
    save: SourceState | None
    spreadsheet: Save | None
    signs: Signs
    unread: Sequence[Unread]
    settled: Mapping[str | None, int] | None = None
    """Where `finds` are only the end of a log, the characters of the speakers in the rest."""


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
    recast: Mapping[int, bool] = {}
    """The characters who join or leave the party, each with whether they are now the GM's."""
    openings: Sequence[Opening] = ()
    retold: Sequence[tuple[int, Find]] = ()
    """The lines of chat that the players now get or lose, each with its position."""
    unmet: frozenset[int] = frozenset()
    """The characters whom the players have here, and whom the source names in nothing that they are to keep."""
    choices: e.ImportChoices | None = None
    """To record, if the GM made any."""
    attacks: Mapping[str, tuple[int, bool]] = {}
    """By their messages, the attacks that are here already and that new damage names: the id, and if it is secret."""

    @property
    def new(self) -> list[Find]:
        return [find for evening in self.evenings for find in evening.finds]

    @property
    def rolls(self) -> list[Find]:
        """The new rolls, in the order of the ids that they get."""
        return [find for find in self.new if not find.said]

    def mended(self, last_check: int) -> list[tuple[e.RollImported, int]]:
        """Each roll that a mended row replaces, with the id that the new version gets."""
        if not (self.spreadsheet and (replaced := self.spreadsheet.mended)):
            return []
        new = enumerate(self.rolls, last_check + 1)
        return [(replaced[find.key], check) for check, find in new if find.key in replaced]


def plan_import(
    campaign: Campaign, known: Imported, look_up: Callable[[int], Check | None], log: Reading, choices: Choices
) -> Plan:
    roster = roster_of(campaign, known, log.finds, choices.aliases, log.settled)
    party = Party(campaign, known, roster, log.finds, log.signs, choices.party)
    show = to_show(known, choices.show)
    finds = as_shown(log.finds, party.speakers, show)
    may_open = bool(choices.show or choices.party)
    opened = openings(known, look_up, log.finds, finds) if may_open else []
    retold = lines_to_retell(known, finds, may_open)

    comparison = Reimport(known, finds, log.save, log.source)
    new = _new(campaign, comparison, look_up)
    now_secret = comparison.now_secret(log.spreadsheet.outdated if log.spreadsheet else ())
    changed = [*(each.find for each in opened), *(find for _, find in retold if not find.secret)]
    cast, newcomers = cast_of(campaign, roster, [*new, *changed])
    members, players = party.among(new, cast, is_a_sheet=bool(log.spreadsheet))
    recast = party.recast()

    goes_on = campaign.sessions in log.spreadsheet.sessions if log.spreadsheet else len(new) < len(finds)
    is_chosen = show != known.show or changed or recast or (choices.party and not known.has_a_chosen_party)
    unread, read_at_last = comparison.unread(log.unread, new)
    return Plan(
        evenings=_evenings(campaign, known, new, goes_on),
        already_there=_count_rolls(finds) - _count_rolls(new) if len(new) < len(finds) else 0,
        superseded=comparison.superseded(),
        cast=cast,
        newcomers=newcomers,
        npcs=frozenset(newcomers.keys() - members),
        now_secret=now_secret,
        unread=unread,
        read_at_last=read_at_last,
        players=players,
        sessions=_sessions(known, finds) if log.unread else {},
        speakers=to_remember(campaign, known.speakers, roster.earlier, cast, roster.voices),
        spreadsheet=log.spreadsheet,
        key="" if known.key else log.key,
        recast=recast,
        openings=opened,
        retold=retold,
        unmet=roster.known_but(public_names(finds), cast) if now_secret or retold else frozenset(),
        choices=e.ImportChoices(show, bool(choices.party)) if is_chosen else None,
        attacks=_attacks_behind(known, new) if known.rolls else {},
    )


def _new(campaign: Campaign, comparison: Reimport, look_up: Callable[[int], Check | None]) -> list[Find]:
    rolls, said = comparison.known.rolls, comparison.known.said
    new = [find for find in comparison.finds if find.key not in rolls and find.key not in said]
    new = [find for find in new if not (find.exported_as and is_own(campaign, find, look_up))]
    return comparison.without_repeats(comparison.as_things_stand(new))


def _count_rolls(finds: Sequence[Find]) -> int:
    return [find.said for find in finds].count(None)


def _sessions(known: Imported, finds: Sequence[Find]) -> dict[str | None, int]:
    return {find.session: roll.session for find in finds if (roll := known.rolls.get(find.key))}


def _attacks_behind(known: Imported, new: Sequence[Find]) -> dict[str, tuple[int, bool]]:
    """Only the latest rolls are searched, since another log may have a line of the same number."""
    named = {find.attack_at for find in new}
    latest = reversed(list(islice(reversed(known.rolls.values()), _RECENT)))
    attacks = (roll for roll in latest if roll.found.kind == "attack" and roll.found.where in named)
    return {roll.found.where: (roll.check, roll.is_secret or roll.is_erased) for roll in attacks}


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
