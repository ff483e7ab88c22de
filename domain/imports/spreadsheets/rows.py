"""A file's rows and a campaign's earlier rolls, in terms that can be compared."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import chain
from operator import attrgetter

from msgspec import Struct

from domain.found_rolls import FoundRoll
from domain.imports.finds import Find
from domain.imports.known_speakers import remembered_cast, speakers_in
from domain.imports.marks import Marker, plain_hash
from domain.imports.reimport import CONTINUED, Imported
from domain.imports.spreadsheets.alignment import coincidence
from domain.imports.spreadsheets.earlier import Earlier, stem
from domain.imports.spreadsheets.growth import stems_of
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.text import NAME_LIMIT, name_key

NOWHERE = -1
"""The number of an earlier row that the file doesn't have."""


class Gist(Struct, frozen=True, gc=False):
    """What stays of a row when a column is added, or is read as totals in place of faces."""

    who: Hashable
    what: str | None
    when: int | str | None
    session: str | None
    number: int | None


def has_own_time(find: Find) -> bool:
    """A bare date, or a minute of no known evening, is shared by too many rolls to tell one from another."""
    colons = (find.roll.clock or "").count(":")
    return bool(find.roll.time) or colons > 1 or (colons == 1 and find.session is not None)


def _number(roll: FoundRoll) -> int | None:
    for die in roll.dice:
        if die.face is not None:
            return die.face
    return roll.total


class Table:
    """Each row of the file has a number, which like rows share. An earlier roll has that of its row, or NOWHERE."""

    def __init__(
        self,
        campaign: Campaign,
        known: Imported,
        earlier: Earlier,
        finds: Sequence[Find],
        marker: Marker,
        aliases: Mapping[str, str],
    ) -> None:
        self.campaign, self.known, self.finds, self.versions = campaign, known, finds, earlier.versions
        self._titles = {session: title and title.removesuffix(CONTINUED) for session, title in known.titles.items()}
        self.stems = stems_of(finds, marker)
        places = dict(zip(self.stems, range(len(finds)), strict=True))
        if known.rolls and known.has_no_key(min(known.rolls.values(), key=attrgetter("command"))):
            places |= {plain_hash(find.key): at for at, find in enumerate(finds)}
        rolls = [roll for sheet in earlier.sheets for roll in sheet.rolls]
        replaced = [each[0] for each in earlier.versions.values() if each]
        self._places = {
            roll.check: at for roll in chain(rolls, replaced) if (at := places.get(stem(roll.mark))) is not None
        }
        # An older save has a mended row as it was before.
        matched = {
            check: self._places[each.check]
            for check, versions in earlier.versions.items()
            for each in reversed(versions)
            if each.check in self._places
        } | self._places
        cast = self._cast(rolls, aliases)
        self.gists = [
            Gist(
                cast[find.speaker],
                find.roll.what,
                find.roll.time or find.roll.clock,
                find.session and find.session[:NAME_LIMIT],
                _number(find.roll),
            )
            for find in finds
        ]
        self._numbers: dict[Gist, int] = {}
        self.numbers = [self._numbers.setdefault(gist, len(self._numbers)) for gist in self.gists]
        self.coincidence = coincidence(self.numbers, map(attrgetter("who", "what", "when", "session"), self.gists))
        if any(roll.check not in matched for roll in rolls):
            # Rolls that came with no date or session may have been given one since.
            for gist, number in list(self._numbers.items()):
                self._numbers.setdefault(Gist(gist.who, gist.what, None, None, gist.number), number)
        self._is_nameless = all(who is None for who in cast.values())
        self.number_of = {
            roll.check: self.numbers[matched[roll.check]] if roll.check in matched else self._like(self.gist(roll))
            for roll in rolls
        }
        self.sessions = {gist.session for gist in self.gists}
        times = [find.roll.time for find in finds if find.roll.time]
        self._period = (min(times), max(times)) if len(times) == len(finds) else None

    def _cast(self, rolls: Sequence[e.RollImported], aliases: Mapping[str, str]) -> dict[str | None, Hashable]:
        """Each speaker's character, or their name if they have none yet."""
        before = remembered_cast(self.campaign, self.known.speakers, speakers_in(self.finds))
        before |= {
            self.finds[at].speaker: roll.character for roll in rolls if (at := self._places.get(roll.check)) is not None
        }
        chosen = {name_key(old): name for old, name in aliases.items()}

        def who(speaker: str) -> Hashable:
            if speaker in before:
                return self.campaign.who(before[speaker])
            character = self.campaign.find(chosen.get(name_key(speaker), speaker))
            return character.id if character else name_key(speaker)

        return {speaker: speaker and who(speaker) for speaker in {find.speaker for find in self.finds}}

    def _like(self, gist: Gist) -> int:
        return self._numbers.get(gist, NOWHERE)

    def place_of(self, roll: e.RollImported) -> int | None:
        """That of a row with the very cells that this roll was read from."""
        return self._places.get(roll.check)

    def has_its_cells(self, roll: e.RollImported, at: int) -> bool:
        place = self._places.get(roll.check)
        return place is not None and self.stems[place] == self.stems[at]

    def gist(self, roll: e.RollImported) -> Gist:
        found, who = roll.found, None if self._is_nameless else self.campaign.who(roll.character)
        return Gist(who, found.what, found.time or found.clock, self._titles.get(roll.session), _number(found))

    def is_expected(self, roll: e.RollImported) -> bool:
        """A later save may leave out whole sessions, or the rolls before or after some time."""
        if self.number_of[roll.check] != NOWHERE:
            return True
        if self._period and roll.found.time:
            return self._period[0] <= roll.found.time <= self._period[1]
        title = self._titles.get(roll.session)
        return title is None or title in self.sessions or None in self.sessions

    def differences(self, roll: e.RollImported, at: int) -> int:
        """In how many things a row says otherwise than a roll. A time or a session that one of them lacks is none."""
        was, now = self.gist(roll), self.gists[at]
        other_when = bool(was.when and now.when and was.when != now.when)
        other_session = bool(was.session and now.session and was.session != now.session)
        other_who = now.who is not None and was.who != now.who
        return other_who + (was.what != now.what) + (other_when or other_session) + (was.number != now.number)
