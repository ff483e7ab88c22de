"""The plan for taking in another tool's rolls, which a dry run can show."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import groupby, islice
from operator import attrgetter

from msgspec import Struct

from domain.found_rolls import Gone
from domain.imports.cast import cast_of, characters_now, chosen_names, earlier_cast, names_in
from domain.imports.finds import Find, SourceState, Unread
from domain.imports.known_speakers import remembered_cast, to_remember
from domain.imports.party import Signs, guessed_party, named_party
from domain.imports.reimport import CONTINUED, Imported, Missed, Reimport
from domain.imports.secrets import is_secret
from domain.imports.showing import Opening, Show, as_shown, openings, to_show
from domain.imports.spreadsheets.terms import Save
from domain.model import events as e
from domain.model.campaign import Campaign, Character
from domain.model.check import Check
from domain.terms import Sheet
from domain.text import NAME_LIMIT

_RECENT = 50


class Choices(Struct, frozen=True):
    """What the GM says that the log can't."""

    aliases: Mapping[str, str] = {}
    party: Sequence[str] = ()
    """Empty to leave it to a guess."""
    show: Sequence[Show] = ()
    """Beside what earlier imports were told to show, unless it has "nothing"."""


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
    campaign: Campaign,
    known: Imported,
    look_up: Callable[[int], Check | None],
    finds: Sequence[Find],
    save: SourceState | None,
    choices: Choices,
    signs: Signs,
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
    earlier = {**(settled or {}), **earlier_cast(campaign, known, finds)}
    before = remembered_cast(campaign, known.speakers, finds) | earlier
    names = names_in(finds)
    chosen = chosen_names(choices.aliases, names)
    characters = characters_now(campaign, before, names, chosen)
    doubtful = {find.speaker for find in finds if find.unseen_if_gms}
    if choices.party:
        party = named_party(campaign, characters, chosen, choices.party, is_whole_log=settled is None)
    else:
        party = guessed_party(known, characters, signs, doubtful)
    show = to_show(known, choices.show)
    as_read, finds = finds, as_shown(finds, party, show)
    opened = openings(known, look_up, as_read, finds) if choices.show or choices.party else []

    comparison = Reimport(known, finds, save, source)
    new = [find for find in finds if not known.holds(find.key)]
    new = [find for find in new if not (find.exported_as and is_own(campaign, find, look_up))]
    new = comparison.without_repeats(comparison.as_things_stand(new))
    cast, newcomers = cast_of(campaign, before, names, [*new, *(each.find for each in opened)], chosen)
    goes_on = campaign.sessions in spreadsheet.sessions if spreadsheet else len(new) < len(finds)
    in_the_open = {
        find.speaker for find in new if not (is_secret(find) or find.said or (find.withheld and find.withheld.roll))
    }
    # A player character's name is public, so a guess puts nobody into the party who rolled only in secret.
    members = {cast[each] for each in party if each in cast and (choices.party or each in in_the_open)}
    if spreadsheet and None in in_the_open and len(names) == 1:
        # A sheet that names nobody is one player's own tally.
        members.add(cast[None])
    recast = _recast(characters, party, characters if choices.party else doubtful)
    is_chosen = show != known.show or opened or recast or (choices.party and not known.has_a_chosen_party)
    return Plan(
        _evenings(campaign, known, new, goes_on),
        sum(not find.said for find in finds) - sum(not find.said for find in new),
        comparison.superseded(),
        cast,
        newcomers,
        frozenset(each for each in newcomers if each not in members),
        comparison.now_secret(spreadsheet.outdated if spreadsheet else ()),
        *comparison.unread(unread, new),
        frozenset(
            cast[each] for each in in_the_open if each in party or (not choices.party and signs.suggest_a_player(each))
        ),
        {find.session: roll.session for find in finds if (roll := known.rolls.get(find.key))} if unread else {},
        speakers=to_remember(campaign, known.speakers, earlier, cast, finds),
        spreadsheet=spreadsheet,
        key="" if known.key else key,
        recast=recast,
        openings=opened,
        choices=e.ImportChoices(show, bool(choices.party)) if is_chosen else None,
        attacks=_attacks_behind(known, new),
    )


def _attacks_behind(known: Imported, new: Sequence[Find]) -> dict[str, tuple[int, bool]]:
    """Only the latest rolls are searched, since another log may have a line of the same number."""
    named = {find.attack_at for find in new}
    latest = reversed(list(islice(reversed(known.rolls.values()), _RECENT)))
    attacks = (roll for roll in latest if roll.found.kind == "attack" and roll.found.where in named)
    return {roll.found.where: (roll.check, roll.is_secret or roll.is_erased) for roll in attacks}


def _recast(
    characters: Mapping[str | None, Character | None], party: Collection[str | None], speakers: Iterable[str | None]
) -> dict[int, bool]:
    """The characters of these speakers who are on the wrong side. One with a player or a sheet stays in the party."""
    members = {each.id for speaker in party if (each := characters[speaker])}
    wrong = (each for each in map(characters.get, speakers) if each and each.npc == (each.id in members))
    return {each.id: not each.npc for each in wrong if each.npc or not (each.player or each.sheet != Sheet())}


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
