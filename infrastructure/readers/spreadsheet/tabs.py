"""One tab of a spreadsheet, held by columns so that each column is parsed in one go."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from operator import itemgetter
from typing import TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from domain.patterns import regex
from infrastructure.readers.spreadsheet.cells import Cell
from infrastructure.readers.spreadsheet.columns import HeaderRow

T = TypeVar("T")

SUM = regex(r"\s*((grand |sub-?)?totals?|sum|average|avg|mean|median):?\s*", re.IGNORECASE)


class Hidden(Struct, frozen=True):
    """What a workbook doesn't show of a tab."""

    tab: bool = False
    rows: frozenset[int] = frozenset()
    columns: frozenset[int] = frozenset()


class Tab(Struct, frozen=True):
    name: str
    header: HeaderRow
    rows: Sequence[Sequence[Cell]]
    """Those below the header."""
    places: Sequence[str]
    hidden: Hidden = field(default_factory=Hidden)
    merged: Mapping[int, Mapping[int, Cell]] = {}
    """By column and row, the value of the merged cell that covers it from above."""
    _columns: dict[int, Sequence[Cell]] = {}
    _mended: Mapping[str, Sequence[Cell]] = {}

    @property
    def is_export(self) -> bool:
        return {"origin", "status", "sides", "dice"} <= self.header.columns.keys()

    def column(self, at: int | None) -> Sequence[Cell]:
        if at is None:
            return ("",) * len(self.rows)
        if at not in self._columns:
            try:
                self._columns[at] = list(map(itemgetter(at), self.rows))
            except IndexError:
                self._columns[at] = [row[at] if at < len(row) else "" for row in self.rows]
        return self._columns[at]

    def __getitem__(self, name: str) -> Sequence[Cell]:
        return self._mended.get(name) or self.column(self.header.columns.get(name))

    def __contains__(self, name: str) -> bool:
        return name in self._mended or name in self.header.columns

    def together(self, *fields: str) -> list[tuple[Cell, ...]]:
        return list(zip(*map(self.__getitem__, fields), strict=True))

    def parsed(self, parse: Callable[[tuple[Cell, ...]], T], *fields: str) -> list[T]:
        """Parse these fields of each row, once for each distinct set of them. Most fields have no column."""
        present = [name for name in fields if name in self] or fields[:1]
        spread = itemgetter(*[present.index(name) if name in present else -1 for name in fields])
        return list(map(cache(lambda *row: parse(spread((*row, "")))), *map(self.__getitem__, present)))

    def title(self, name: str) -> str:
        return self.header.titles[self.header.columns[name]] if name in self.header.columns else ""

    def having(self, **fields: Sequence[Cell]) -> "Tab":
        """The same rows, with other cells for these fields."""
        return replace(self, _mended={**self._mended, **fields})

    def moving(self, **fields: int | None) -> "Tab":
        """The same rows, with these fields in other columns, or in none."""
        columns = {name: at for name, at in (self.header.columns | fields).items() if at is not None}
        return replace(self, header=replace(self.header, columns=columns))

    def unmerged(self) -> "Tab":
        """With a merged cell in each of its rows. A die is left in its first, since it was thrown only once."""
        thrown = [self.header.columns.get(name) for name in ("die", "dice", "total")]
        filled: dict[int, Sequence[Cell]] = {
            at: [cells.get(row, cell) for row, cell in enumerate(self.column(at))]
            for at, cells in self.merged.items()
            if at not in thrown
        }
        return replace(self, _columns=self._columns | filled) if filled else self

    def sums(self) -> set[str]:
        """The places of the rows that open with a word such as Total or Average."""
        places: set[str] = set()
        for column in map(self.column, range(len(self.header.titles))[:2]):
            if labels := set(filter(SUM.fullmatch, [cell for cell in set(column) if isinstance(cell, str)])):
                places.update(place for place, cell in zip(self.places, column, strict=True) if cell in labels)
        return places

    def unread(self) -> list[str]:
        """The headers of the columns that no field takes."""
        read = {*self.header.columns.values(), *self.header.secret, *self.header.public}
        if self.header.columns.get("dice") in self.header.numbered and "dice" in self._mended:
            read.update(self.header.numbered)
        return [title for at, title in enumerate(self.header.titles) if title and at not in read]
