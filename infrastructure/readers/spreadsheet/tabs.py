"""One tab of a spreadsheet, turned on its side so that each column is parsed in one go."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from infrastructure.readers.spreadsheet.cells import Cell
from infrastructure.readers.spreadsheet.columns import HeaderRow

SUM = re.compile(r"\s*((grand |sub-?)?totals?|sum|average|avg|mean|median):?\s*", re.IGNORECASE)


class Tab:
    def __init__(self, name: str, header: HeaderRow, rows: Sequence[Sequence[Cell]], places: Sequence[str]) -> None:
        self.name = name
        self.header = header
        self.rows = rows[header.row + 1 :]
        self.places = places[header.row + 1 :]
        self.is_export = {"origin", "status", "sides", "dice"} <= header.columns.keys()
        # Cut to the header's width, or one very long row would make as many columns.
        width = range(len(header.titles))
        self._columns = dict(zip(width, zip_longest(*self.rows, fillvalue=""), strict=False))
        self._blank = ("",) * len(self.rows)

    def __getitem__(self, field: str) -> Sequence[Cell]:
        return self._columns.get(self.header.columns.get(field, -1), self._blank)

    def together(self, *fields: str) -> list[tuple[Cell, ...]]:
        return list(zip(*map(self.__getitem__, fields), strict=True))

    def title(self, field: str) -> str:
        return self.header.titles[self.header.columns[field]]

    def sums(self) -> set[str]:
        """The places of the rows that open with a word such as Total or Average."""
        places: set[str] = set()
        for column in list(self._columns.values())[:2]:
            if labels := {cell for cell in set(column) if isinstance(cell, str) and SUM.fullmatch(cell)}:
                places.update(place for place, cell in zip(self.places, column, strict=True) if cell in labels)
        return places

    def unread(self) -> list[str]:
        """The headers of the columns that no field takes."""
        read = self.header.columns.values()
        return [title for at, title in enumerate(self.header.titles) if title and at not in read]
