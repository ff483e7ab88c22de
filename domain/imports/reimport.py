"""What a campaign holds from earlier imports, and what a later save of the same log changes about it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.found_rolls import FoundDie, FoundRoll, Gone
from domain.imports.finds import Find, SourceState, Unread
from domain.imports.secrets import tells_too_much
from domain.model import events as e

A_FEW = 10
"""More messages than this, gone in a row, were cleared rather than picked out."""
A_COPY = "message DFCA"
CONTINUED = " (continued)"
"""It ends the title of a session that takes the new rolls of one that has ended."""

OF_IMPORTS = (
    *(e.RollImported, e.RollRetold, e.DiceHidden, e.ImportSuperseded),
    *(e.SessionStarted, e.MessagesSkipped, e.SpeakersKnown, e.MarksKeyed, e.SpreadsheetRead, e.WordsErased),
    *(e.ChatImported, e.ChatRetold, e.ImportChoices, e.CharacterRecast),
)
"""The events that `imported_in` reads."""


class Missed(Struct, frozen=True):
    """An unreadable message that is on the record."""

    where: str
    secret: bool
    session: int


_Message = TypeVar("_Message", Unread, Missed)


class Imported(Struct):
    rolls: dict[str, e.RollImported] = {}
    """By their marks, each as the players have it. A roll with a `RollRetold` has that event's position."""
    gone: set[int] = set()
    """The checks that their source no longer holds."""
    titles: dict[int, str | None] = {}
    """Each imported session under the name that its log gave it."""
    latest: dict[int, int] = {}
    """The time of each session's latest imported roll."""
    hidden: dict[str, FoundRoll] = {}
    """By their marks, the whole of the rolls whose dice the players didn't see."""
    unread: list[Missed] = []
    unmarked: dict[int, e.RollImported] = {}
    """By their ids, the rolls whose marks are erased, or in an event of the GM's."""
    speakers: dict[str, int] = {}
    """By each mark of a speaker, their character."""
    key: str = ""
    """The campaign's secret for marks, once an import has made one."""
    keyed_at: int = 0
    """The first position of that import. The marks from before it have no key."""
    spreadsheets: dict[int, e.SpreadsheetRead] = {}
    """By the first position of each import of a spreadsheet."""
    mended: set[int] = set()
    """The checks that a mended row has replaced."""
    said: dict[str, int] = {}
    """By the mark of each line of chat, the first position of its import."""
    spoken: dict[str, int] = {}
    """By their marks, the positions of the lines of chat that have a speaker, whose name the source may hide."""
    secret_lines: dict[int, bool] = {}
    """By the position of each such line that still has its words, whether it is the GM's."""
    has_copies: bool = False
    """Whether a roll is stored under the id of DF Chat Archive's copy of its message."""
    show: tuple[e.Shown, ...] = ()
    has_a_chosen_party: bool = False

    def holds(self, mark: str) -> bool:
        return mark in self.rolls or mark in self.said

    def has_no_key(self, roll: e.RollImported) -> bool:
        return not self.keyed_at or roll.command < self.keyed_at


def imported_in(events: Iterable[e.Event], known: Imported | None = None) -> Imported:
    """`known` is what the events before these hold, and is added to."""
    known = known or Imported()
    for event in events:
        if type(event) is e.RollImported:
            if event.mark:
                known.rolls[event.mark] = event
            else:
                known.unmarked[event.check] = event
            found = event.found
            if (time := found.time or 0) >= known.latest.get(event.session, 0):
                known.latest[event.session] = time
            if A_COPY in found.where:
                known.has_copies = True
            if found.fate != "live":
                known.gone.add(event.check)
        elif type(event) is e.RollRetold and not event.is_erased:
            words: dict[str, object] = {"mark": event.mark, "found": event.found, "words_salt": event.words_salt}
            words |= {"targets": ()} if event.hides_targets else {}
            known.unmarked[event.check] = replace(known.unmarked[event.check], position=event.position, **words)
            known.has_copies |= A_COPY in event.found.where
            if event.mark:
                known.rolls[event.mark] = known.unmarked[event.check]
        elif type(event) is e.DiceHidden and not event.is_erased:
            roll = known.unmarked[event.check]
            known.rolls[event.mark] = replace(
                roll, mark=event.mark, found=event.found if roll.is_erased else roll.found
            )
            known.hidden[event.mark] = event.found
            known.has_copies |= A_COPY in event.found.where
        elif type(event) is e.ImportSuperseded:
            if event.fate != "mended":
                known.gone.add(event.check)
            elif not event.is_erased:
                known.mended.add(event.check)
        elif type(event) is e.MarksKeyed and not known.key:
            known.key, known.keyed_at = event.key, event.command
        elif type(event) is e.SpreadsheetRead and not event.is_erased:
            known.spreadsheets[event.command] = event
        elif type(event) is e.SessionStarted and event.imported:
            known.titles[event.session] = event.title
        elif type(event) is e.ChatImported:
            known.said[event.mark] = event.command
            if event.character:
                known.spoken[event.mark] = event.position
                if not event.is_erased:
                    known.secret_lines[event.position] = event.private
            known.latest[event.session] = max(known.latest.get(event.session, 0), event.said_at or 0)
        elif type(event) is e.ChatRetold and not event.is_erased:
            known.secret_lines[event.first] = event.private
        elif type(event) is e.ImportChoices:
            known.show, known.has_a_chosen_party = event.show, known.has_a_chosen_party or event.party
            known.said |= dict.fromkeys(event.left_out, event.command)
        elif type(event) is e.CharacterRecast:
            known.has_a_chosen_party |= event.npc
        elif type(event) is e.WordsErased:
            if event.what == "import":
                known.said = {mark: command for mark, command in known.said.items() if command != event.undone}
            for session in event.sessions:
                known.titles.pop(session, None)
                known.latest.pop(session, None)
        elif type(event) is e.SpeakersKnown:
            known.speakers |= event.speakers
        elif type(event) is e.MessagesSkipped:
            known.unread += [Missed(where, event.is_secret, event.session) for where in event.skipped]
            if read := Counter(Missed(where, event.is_secret, event.session) for where in event.read):
                known.unread = list((Counter(known.unread) - read).elements())
    return known


class Reimport:
    """One save of a log, held against the rolls that other saves of it brought."""

    def __init__(self, known: Imported, finds: Sequence[Find], save: SourceState | None, source: str) -> None:
        self.known, self.finds, self.source = known, finds, source
        self.save = save or SourceState(frozenset(), frozenset(), 0, 0, whole=False)
        mentioned = self.save.present | self.save.deleted
        # Only imports that share a message with this save came from the same world.
        rolls = known.rolls.values() if mentioned else ()
        imports = {_import_of(roll) for roll in rolls if roll.found.where in mentioned}
        imports |= {source} if imports else set()
        self.related = [roll for roll in rolls if _import_of(roll) in imports] if imports else []
        # Earlier releases stored a player's clock, which may be ahead of the save's own.
        lacking = (roll for roll in self.related if roll.found.where not in mentioned)
        self.is_older = any((roll.found.time or 0) > self.save.last for roll in lacking)

    def as_things_stand(self, new: list[Find]) -> list[Find]:
        """In an older save, new dice in a message that the campaign has a later version of count as overwritten."""
        if not self.is_older:
            return new
        settled = {roll.found.where for roll in self.related}
        return [
            replace(find, roll=replace(find.roll, fate="overwritten"))
            if find.roll.where in settled and find.roll.fate == "live"
            else find
            for find in new
        ]

    def without_repeats(self, new: list[Find]) -> list[Find]:
        """A Foundry module may add a die to a recorded roll. Mark its earlier dice, so that they don't count twice."""
        changed = {find.roll.where for find in new} & self.save.present if self.related else set()
        standing = {find.key for find in self.finds if find.roll.fate == "live"} if changed else set()
        counted: dict[str, Counter[FoundDie]] = defaultdict(Counter)
        for roll in self.related:
            if roll.found.where in changed and roll.mark not in standing:
                counted[roll.found.where].update(map(_face, self.known.hidden.get(roll.mark, roll.found).thrown()))
        return [_repeating(find, counted[find.roll.where]) if find.roll.where in counted else find for find in new]

    def superseded(self) -> list[tuple[e.RollImported, Gone]]:
        """The known rolls that this save shows to be gone."""
        gone = {roll.check: (roll, fate) for roll, fate in self._gone()}
        if not gone:
            return [(roll, "cleared") for roll in self._before_a_fresh_start()]
        standing = sorted(
            (roll for roll in self.related if roll.check not in self.known.gone), key=lambda roll: roll.found.time or 0
        )
        missing = {check for check, (_, fate) in gone.items() if fate != "overwritten"}
        for is_missing, rolls in groupby(standing, lambda roll: roll.check in missing):
            run = list(rolls)
            is_everything = len(run) == len(standing) and self._is_before_the_start(run[-1])
            if is_missing and (is_everything or len({roll.found.where for roll in run}) > A_FEW):
                gone |= {roll.check: (roll, "cleared") for roll in run}
        return list(gone.values())

    def _gone(self) -> Iterator[tuple[e.RollImported, Gone]]:
        known, save = self.known, self.save
        behind = set()
        for find in self.finds if known.rolls else ():
            if (find.roll.fate == "live" and not known.gone) or not (roll := known.rolls.get(find.key)):
                continue
            if find.roll.fate != "live" and roll.check not in known.gone:
                yield roll, find.roll.fate
            elif find.roll.fate == "live" and roll.check in known.gone:
                behind.add(find.roll.where)

        held = {find.key for find in self.finds} if self.related else set()
        for roll in self.related:
            where = roll.found.where
            if roll.mark in held or roll.check in known.gone:
                continue
            if where in save.deleted:
                yield roll, "deleted"
            elif self.is_older or where in behind or where in save.copying:
                continue
            elif where in save.present:
                yield roll, "overwritten"
            # Foundry soon drops all trace of a deletion, and then only a gap shows it.
            elif save.whole and 0 < (roll.found.time or 0) < save.last:
                yield roll, "cleared" if self._is_before_the_start(roll) else "deleted"

    def _is_before_the_start(self, roll: e.RollImported) -> bool:
        return not self.save.first or (roll.found.time or 0) < self.save.first

    def _before_a_fresh_start(self) -> list[e.RollImported]:
        """The rolls from before the chat was cleared. Once it is compacted too, only the file's name links the two."""
        if self.related or not self.save.whole:
            return []
        earlier = [roll for roll in self.known.rolls.values() if roll.source == self.source]
        if not all(map(self._is_before_the_start, earlier)):
            return []
        return [roll for roll in earlier if roll.check not in self.known.gone]

    def now_secret(self, outdated: Iterable[tuple[e.RollImported, Find]]) -> list[tuple[e.RollImported, Find]]:
        """The rolls of which the players were given what this save hides. `outdated` are mended rows' old rolls."""
        pairs = [(self.known.rolls.get(find.key), find) for find in self.finds if find.secret or find.withheld]
        public = ((roll, find) for roll, find in (*pairs, *outdated) if roll and not (roll.is_secret or roll.is_erased))
        return [(roll, find) for roll, find in public if tells_too_much(roll, find)]

    def unread(self, unread: Sequence[Unread], new: Sequence[Find]) -> tuple[list[Unread], list[Missed]]:
        """The unreadable messages that are not on the record yet, and those on it that have now been read."""
        earlier = self.known.unread
        if new and len(new) == len(self.finds):
            # A message's id is its own in any file, but this may be another file's line 12.
            earlier = [each for each in earlier if each.where.startswith("message ")]
        read = {find.roll.where for find in new} if earlier else set()
        return _others(unread, earlier), [each for each in _others(earlier, unread) if each.where in read]


def _others(these: Sequence[_Message], those: Sequence[Unread | Missed]) -> list[_Message]:
    """One line of a file may hold several messages, so each of `those` stands for only one of `these`."""
    left, others = Counter((each.where, each.secret) for each in those), []
    for each in these:
        left[each.where, each.secret] -= 1
        if left[each.where, each.secret] < 0:
            others.append(each)
    return others


def _face(die: FoundDie) -> FoundDie:
    return replace(die, kept=True)


def _repeating(find: Find, counted: Counter[FoundDie]) -> Find:
    """Mark the dice that are among `counted`, and take them from it."""
    repeats = []
    for at, die in enumerate(map(_face, find.whole.thrown())):
        if counted[die] > 0:
            counted[die] -= 1
            repeats.append(at)
    whole = replace(find.whole, repeats=tuple(repeats))
    if find.withheld and find.withheld.roll:
        return replace(find, withheld=replace(find.withheld, roll=whole))
    return replace(find, roll=whole)


def _import_of(roll: e.RollImported) -> int | str:
    """A watch takes a command for each roll, so all that it brought from one source is one import."""
    return roll.source if roll.watched else roll.command
