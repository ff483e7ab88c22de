"""The tabs of an xlsx file, read in no more memory than the file's size can justify."""

import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook

from domain.refusals import Refusal, bad_input
from domain.text import NAME_LIMIT
from infrastructure.readers.limits import check_growth, cut_off, room_for
from infrastructure.readers.spreadsheet.cells import Cell, text
from infrastructure.readers.spreadsheet.layout import (
    Attributes,
    Layout,
    Merge,
    is_plain,
    layout_of,
    string_lengths,
    walk,
)
from infrastructure.readers.zip_parts import check_parts, unpacked

MAX_CELLS = 50_000_000
FEW_CELLS = 3_000_000
"""Any workbook may span this many, and a larger file more. A cell in use takes a few bytes of it."""
CELLS_A_BYTE = 4

_BOOK, _LINKS, _STRINGS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/sharedstrings.xml"
_AS_CSV = "save each tab as CSV"


class Worksheet(NamedTuple):
    name: str
    rows: Sequence[Sequence[Cell]]
    is_hidden: bool
    layout: Layout


class _Listed(NamedTuple):
    name: str
    part: str
    is_hidden: bool


def worksheets(archive: ZipFile, file_size: int) -> Iterator[Worksheet]:
    try:
        yield from _worksheets(archive, file_size)
    except (CalamineError, ValueError, KeyError) as error:
        raise cut_off("the file", f"a whole xlsx workbook ({str(error)[:NAME_LIMIT]})") from None


def _worksheets(archive: ZipFile, file_size: int) -> Iterator[Worksheet]:
    check_parts(archive.infolist(), file_size, "the workbook", _AS_CSV)
    packed = {_part_name(part.filename): part for part in archive.infolist()}
    listed = _tabs_listed(unpacked(archive, packed[_BOOK]), unpacked(archive, packed[_LINKS]))
    wanted = ["_rels/.rels", _BOOK, _LINKS, _STRINGS, "xl/styles.xml", *(tab.part for tab in listed)]
    parts = {name: unpacked(archive, packed[name]) for name in wanted if name in packed}

    # The library copies a shared string into each cell, and takes memory for the whole rectangle that a tab spans.
    lengths = string_lengths(parts[_STRINGS]) if _STRINGS in parts else []
    tabs = [parts[tab.part] for tab in listed]
    is_light = max(lengths, default=0) * sum(xml.count(b"<c ") for xml in tabs) <= room_for(file_size)
    cells_left = min(MAX_CELLS, max(FEW_CELLS, CELLS_A_BYTE * file_size))
    layouts = [Layout() if is_light and is_plain(xml, cells_left) else layout_of(xml, lengths) for xml in tabs]
    repeated = sum(layout.shared_text for layout in layouts)
    _check_text(repeated, file_size)
    if sum(layout.height * layout.width for layout in layouts) > cells_left:
        raise _too_sparse()

    workbook = CalamineWorkbook.from_filelike(_repacked(parts))
    for at, (tab, layout) in enumerate(zip(listed, layouts, strict=True)):
        sheet = workbook.get_sheet_by_index(at, load_merged_cells=False)
        last_row, last_column = sheet.end or (0, 0)
        cells_left -= (last_row + 1) * (last_column + 1)
        if cells_left < 0:
            raise _too_sparse()
        rows = sheet.to_python(skip_empty_area=False)
        layout.merges = list(_over_values(layout.merges, rows))
        repeated += sum(len(str(rows[first][column])) * (last - first) for column, first, last in layout.merges)
        _check_text(repeated, file_size)
        yield Worksheet(text(tab.name) or "", rows, tab.is_hidden, layout)


def _part_name(path: str) -> str:
    return path.replace("\\", "/").lower()


def _tabs_listed(book: bytes, links: bytes) -> list[_Listed]:
    targets: dict[str, str] = {}
    listed: list[_Listed] = []

    def start(tag: str, attributes: Attributes) -> None:
        if tag == "Relationship":
            target = _part_name(attributes["Target"])
            targets[attributes["Id"]] = target.removeprefix("/") if target.startswith(("/", "xl/")) else f"xl/{target}"
        elif tag == "sheet":
            [link] = [value for name, value in attributes.items() if name.rpartition(":")[2] == "id"]
            listed.append(_Listed(attributes["name"], targets[link], attributes.get("state", "visible") != "visible"))

    walk(links, start)
    walk(book, start)
    if not len(listed) == len({tab.name for tab in listed}) == len({tab.part for tab in listed}):
        raise ValueError("it lists a tab twice")
    if any(len(tab.name) > NAME_LIMIT for tab in listed):
        raise ValueError(f"a tab's name is over {NAME_LIMIT} characters")
    return listed


def _repacked(parts: dict[str, bytes]) -> io.BytesIO:
    """The library would unpack a part past the size that it claims, so it gets only what has been measured."""
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    file.seek(0)
    return file


def _over_values(merges: list[Merge], rows: Sequence[Sequence[Cell]]) -> Iterator[Merge]:
    """The merges that reach down over other rows, cut to the tab's values and to each other."""
    before = Merge(-1, 0, 0)
    for column, first, last in sorted(merges):
        overlaps = column == before.column and first <= before.last
        if not overlaps and 0 <= first < min(last, len(rows) - 1) and column < len(rows[first]):
            yield (before := Merge(column, first, min(last, len(rows) - 1)))


def _check_text(size: int, file_size: int) -> None:
    check_growth(size, file_size, "written out in every cell, the workbook's text", "shorten the text that is repeated")


def _too_sparse() -> Refusal:
    return bad_input(
        "workbook_too_sparse",
        "the workbook spans millions of cells, nearly all of them empty.",
        f"delete any stray cell far below or to the right of the rest, or {_AS_CSV}",
    )
