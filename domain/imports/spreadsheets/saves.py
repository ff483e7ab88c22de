"""One save of a spreadsheet, held against the sheets that a campaign has: which rows are old, mended or new."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from domain.found_rolls import FoundRoll
from domain.imports.finds import Find
from domain.imports.speakers import UNNAMED
from domain.imports.spreadsheets.earlier import Earlier, EarlierSheet, earlier_sheets
from domain.imports.spreadsheets.growth import stems_of
from domain.imports.spreadsheets.lineage import Kinship, Lineage
from domain.imports.spreadsheets.pairing import Pairing
from domain.imports.spreadsheets.rows import Table
from domain.imports.spreadsheets.terms import Importer, Save
from domain.model import events as e
from domain.text import name_key

_THROW = attrgetter("sides", "face")


class Contradiction(Struct, frozen=True):
    """A row that nobody has mended, and that is now read otherwise."""

    roll: e.RollImported
    find: Find


class Changes(Struct, frozen=True):
    mended: set[str]
    """The lines of the rows that were mended."""
    contradictions: list[Contradiction]
    outdated: int
    """How many rows an older save has as they were before their mends."""


def _have_other_dice(one: FoundRoll, other: FoundRoll) -> bool:
    """Or another total. Which die was kept is said in a note, which may change."""
    if one.total != other.total:
        return True
    return one.dice != other.dice and list(map(_THROW, one.dice)) != list(map(_THROW, other.dice))


def _has_faces(roll: FoundRoll) -> bool:
    return any(die.face is not None for die in roll.dice)


def _words(find: Find) -> object:
    return find.speaker, find.session, find.roll.what, find.roll.time, find.roll.clock


class Comparison:
    """One reading of a file, and the earlier roll of each of its rows."""

    def __init__(self, importer: Importer, finds: Sequence[Find], earlier: Earlier | None = None) -> None:
        self._importer, known = importer, importer.known
        self.earlier = earlier or earlier_sheets(known)
        self.closest: Kinship | None = None
        self.sheets: list[EarlierSheet] = []
        """Those that it is a later save of, or would be if that is unclear."""
        self._rolls: dict[str, tuple[e.RollImported, int]] = {}
        """By a row's line, its earlier roll and its place among the rows."""
        self._dropped: tuple[int, ...] = ()
        if not (finds and self.earlier.sheets):
            return
        table = self._table = Table(importer.campaign, known, self.earlier, finds, importer.marker, importer.aliases)
        owner = next((name for old, name in importer.aliases.items() if name_key(old) == name_key(UNNAMED)), None)
        lineage = Lineage(table, self.earlier.sheets, importer.source, owner, importer.following)
        pairing, self.closest = Pairing(table), lineage.closest
        is_related = self.closest and (self.closest.verdict != "unrelated" or importer.answer == "later")
        if is_related and importer.answer != "new":
            self.sheets = lineage.continued()
            rolls = [roll for sheet in self.sheets for roll in sheet.rolls]
            dropped = {check for sheet in self.sheets for check in sheet.dropped}
            pairing.with_its_sheet(lineage.rows, rolls, dropped)
            missing = (roll for roll in rolls if roll.check not in pairing.checks)
            self._dropped = tuple(roll.check for roll in missing if roll.check in dropped or table.is_expected(roll))
        pairing.by_their_times(roll for sheet in lineage.sheets for roll in sheet.rolls)
        self._rolls = {finds[at].roll.where: (roll, at) for at, roll in pairing.rolls.items()}

    @property
    def columns(self) -> dict[str, str]:
        """What the GM has said of the columns of the sheets that it continues."""
        return {title: field for sheet in self.sheets for title, field in sheet.columns.items()}

    def changes(self, finds: Sequence[Find]) -> Changes:
        """`finds` may be of another reading of the file than the one that was compared."""
        if not self._rolls:
            return Changes(set(), [], 0)
        table, mended, contradictions, swapped = self._table, set(), [], []
        undone: set[str] = set()
        for find in finds:
            if (where := find.roll.where) not in self._rolls:
                continue
            roll, at = self._rolls[where]
            row = table.finds[at]
            if table.has_its_cells(roll, at):
                # letitroll's own export knows a roll by its id and its time, whatever has become of it since.
                if row.exported_as:
                    continue
            elif table.differences(roll, at) or _have_other_dice(row.roll, roll.found):
                mended.add(where)
                if any(table.has_its_cells(each, at) for each in table.versions.get(roll.check, ())):
                    undone.add(where)
                elif not table.differences(roll, at) and _has_faces(row.roll) != _has_faces(roll.found):
                    swapped.append(Contradiction(roll, find))
                continue
            if _have_other_dice(find.roll, roll.found) or (find is not row and _words(find) != _words(row)):
                contradictions.append(Contradiction(roll, find))
        if len(swapped) > max(len(self._rolls) / 2, 1):
            # Nobody moves most of a column by hand: an earlier release was told what it holds, and kept no note.
            contradictions += swapped
        if undone == mended and len(self._rolls) == len(finds) and self._is_older():
            return Changes(set(), contradictions, len(undone))
        return Changes(mended, contradictions, 0)

    def _is_older(self) -> bool:
        """Rows as they were before their mends make an older save, unless this is the file that was mended."""
        importer = self._importer
        lacks_rows = len(self._rolls) < sum(len(sheet.rolls) - len(sheet.dropped) for sheet in self.sheets)
        is_another_file = all(sheet.source != importer.source for sheet in self.sheets)
        return (lacks_rows or is_another_file) and not (importer.following or importer.answer)

    def save(self, finds: Sequence[Find], replaced: set[str], columns: dict[str, str]) -> tuple[list[Find], Save]:
        """The rows, each with its mark for a key. Those on the `replaced` lines take the place of their rolls."""
        importer, stored = self._importer, self._importer.known.rolls
        is_compared = self._rolls and finds is self._table.finds
        stems = self._table.stems if is_compared else stems_of(finds, importer.marker)
        marked, mended, outdated, numbers = [], {}, [], dict[str, int]()
        for find, stem in zip(finds, stems, strict=True):
            if paired := self._rolls.get(find.roll.where):
                roll, is_replaced = paired[0], find.roll.where in replaced
                if find.secret or find.withheld:
                    versions = [roll] * is_replaced + self.earlier.versions.get(roll.check, [])
                    outdated += [(each, find) for each in versions]
                if not is_replaced:
                    marked.append(replace(find, key=roll.mark))
                    continue
            number = numbers.get(stem, 0) + 1
            while (mark := f"{stem}+{number}") in stored:
                number += 1
            numbers[stem] = number
            marked.append(replace(find, key=mark))
            if paired:
                mended[mark] = roll
                marked[-1] = replace(marked[-1], secret=find.secret or self._is_secret(roll))
        continues = tuple(sheet.id for sheet in self.sheets)
        sessions = frozenset(roll.session for sheet in self.sheets for roll in sheet.rolls)
        has_new_columns = bool(self.sheets) and columns != self.columns
        return marked, Save(columns, continues, has_new_columns, sessions, mended, self._dropped, outdated)

    def _is_secret(self, roll: e.RollImported) -> bool:
        """A roll keeps its secrecy until it is revealed, and so does its mended version."""
        check = self._importer.look_up(roll.check) if roll.is_secret or roll.is_erased else None
        return bool(check and (check.secret or check.dice_hidden))
