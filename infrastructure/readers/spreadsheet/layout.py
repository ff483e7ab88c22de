"""What an xlsx file's XML says besides its values: what is hidden or merged, and how much room the values need."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple
from xml.parsers import expat

from domain.patterns import regex

Attributes = dict[str, str]

_CELL = regex(r"\$?([A-Za-z]{1,3})\$?(\d{1,9})")
_YES = ("1", "true")
_LAST_COLUMN = 16_384
# Most tabs have none of these, and needn't be parsed twice.
_UNUSUAL = (
    re.compile(rb":c\b"),
    re.compile(rb"mergeCell"),
    re.compile(rb'hidden(?!="(?:0|false)")'),
    re.compile(rb"""ht=(?<=\sht=)["']0[.0]*["']"""),
    re.compile(rb"""width=["']0[.0]*["']"""),
)


class Merge(NamedTuple):
    """The first column of a merged range. Rows and columns count from 0."""

    column: int
    first: int
    last: int


class Layout:
    def __init__(self) -> None:
        self.hidden_rows: set[int] = set()
        self.hidden_columns: set[int] = set()
        self.merges: list[Merge] = []
        self.height = self.width = 0
        self.shared_text = 0
        """The length of the shared strings, counted for each cell that uses one."""


def walk(
    xml: bytes,
    start: Callable[[str, Attributes], object],
    text: Callable[[str], object] | None = None,
    end: Callable[[str], object] | None = None,
) -> None:
    """Call back with each element's name, less its prefix. Raises ValueError for XML that no workbook has."""

    def no_entities(*_: object) -> None:
        raise ValueError("it has a DOCTYPE")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = no_entities
    parser.StartElementHandler = lambda tag, attributes: start(tag.rpartition(":")[2], attributes)
    parser.CharacterDataHandler = text
    if end:
        parser.EndElementHandler = lambda tag: end(tag.rpartition(":")[2])
    try:
        parser.Parse(xml, True)
    except (expat.ExpatError, LookupError) as error:
        raise ValueError(str(error)) from None


def string_lengths(xml: bytes) -> list[int]:
    lengths: list[int] = []
    inside = False

    def start(tag: str, _: Attributes) -> None:
        nonlocal inside
        if tag == "si" and not inside:
            lengths.append(0)
            inside = True

    def text(words: str) -> None:
        if inside:
            lengths[-1] += len(words)

    def end(tag: str) -> None:
        nonlocal inside
        inside = inside and tag != "si"

    walk(xml, start, text, end)
    return lengths


def is_plain(xml: bytes, most_cells: int) -> bool:
    """Whether a tab surely hides and merges nothing, and has its cells in columns A to Z and within `most_cells`."""
    first_of_six_digits = min(max(most_cells // (26 * 100_000) - 1, 0), 9)
    far_cell = re.compile(rb'<c(?! r="[A-Z][0-%d]?\d{1,5}"(?: [st]="\w+")*+ ?/?>)\b' % first_of_six_digits)
    return not any(each.search(xml) for each in (far_cell, *_UNUSUAL))


def layout_of(xml: bytes, lengths: Sequence[int]) -> Layout:
    reader = _TabReader(lengths)
    walk(xml, reader.start, reader.text)
    return reader.layout


class _TabReader:
    def __init__(self, lengths: Sequence[int]) -> None:
        self.layout = Layout()
        self.lengths, self.longest = lengths, max(lengths, default=0)
        self.row = self.column = -1
        self.cell_row = self.columns_named = 0
        self.is_shared = self.is_value = self.is_hidden = False

    def start(self, tag: str, attributes: Attributes) -> None:
        layout, self.is_value = self.layout, tag == "v"
        if tag == "c":
            # A cell or a row with no address follows the one before.
            place = attributes.get("r")
            self.cell_row, self.column = _place(place) if place else (max(self.row, 0), self.column + 1)
            self.is_shared = attributes.get("t") == "s"
        elif tag in ("v", "is"):
            layout.height, layout.width = max(layout.height, self.cell_row + 1), max(layout.width, self.column + 1)
            if self.is_hidden:
                layout.hidden_rows.add(self.cell_row)
            if self.is_shared:
                layout.shared_text += self.longest
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
            self.is_hidden, self.is_shared = _is_hidden(attributes, "ht"), False
        elif tag == "col" and _is_hidden(attributes, "width"):
            first, last = int(attributes.get("min", 1)) - 1, min(int(attributes.get("max", 1)), _LAST_COLUMN)
            self.columns_named += max(last - first, 0)
            if first < 0 or self.columns_named > _LAST_COLUMN:
                raise ValueError("its hidden columns overlap")
            layout.hidden_columns.update(range(first, last))
        elif tag == "mergeCell" and ":" in attributes.get("ref", ""):
            (first, column), (last, _) = map(_place, attributes["ref"].split(":"))
            layout.merges.append(Merge(column, first, last))

    def text(self, words: str) -> None:
        # A shared string counts as the longest one until its number is known.
        if self.is_shared and self.is_value and words.isdecimal() and int(words) < len(self.lengths):
            self.layout.shared_text -= self.longest - self.lengths[int(words)]
            self.is_value = False


def _is_hidden(attributes: Attributes, size: str) -> bool:
    return attributes.get("hidden", "").strip() in _YES or float(attributes.get(size, 1)) == 0


def _place(address: str) -> tuple[int, int]:
    if not (found := _CELL.fullmatch(address)):
        raise ValueError(f"{address[:20]} is no cell")
    column = 0
    for letter in found[1].upper().encode():
        column = column * 26 + letter - ord("@")
    return int(found[2]) - 1, column - 1
