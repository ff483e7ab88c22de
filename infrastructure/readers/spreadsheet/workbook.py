"""The rolls in an xlsx workbook, from the values stored in each tab."""

from collections.abc import Iterable, Sequence

from domain.patterns import regex
from infrastructure.readers.found_log import FoundLog, Options
from infrastructure.readers.spreadsheet.cells import Cell
from infrastructure.readers.spreadsheet.columns import HeaderRow, header_of, no_header
from infrastructure.readers.spreadsheet.rows import read_tabs
from infrastructure.readers.spreadsheet.tabs import Hidden, Tab
from infrastructure.readers.spreadsheet.xlsx_file import Worksheet

_WORD = regex(r"[^\W\d_]+")


def read_workbook(sheets: Iterable[Worksheet], options: Options) -> FoundLog:
    log = FoundLog("spreadsheet (xlsx)")
    tabs = []
    first_row: Sequence[Cell] = ()
    for number, sheet in enumerate(sheets, 1):
        if header := header_of(sheet.rows, options.columns):
            tabs.append(_tab(sheet, number, header))
        elif sheet.rows:
            first_row = first_row or sheet.rows[0]
            log.notice(f'The tab "{sheet.name}" has no header for rolls, and was not read.')
    if not tabs:
        raise no_header(first_row)
    return read_tabs(tabs, options, log)


def _label(sheet: Worksheet, number: int, header: HeaderRow) -> str:
    """What a roll's place calls its tab. A name there would outlast its erasure, so such a tab goes by its number."""
    at = header.columns.get("character")
    speakers = set() if at is None else {row[at] for row in sheet.rows[header.row + 1 :] if at < len(row)}
    words = set(_WORD.findall(sheet.name.casefold()))
    is_a_name = any(words.intersection(_WORD.findall(str(each).casefold())) for each in speakers)
    return str(number) if is_a_name else sheet.name


def _tab(sheet: Worksheet, number: int, header: HeaderRow) -> Tab:
    rows, layout, top = sheet.rows, sheet.layout, header.row + 1
    # A stray cell far below leaves a million empty rows.
    used = [at for at in range(top, len(rows)) if any(rows[at]) or 0 in rows[at]]
    index = {row: at for at, row in enumerate(used)}
    merged: dict[int, dict[int, Cell]] = {}
    for column, first, last in layout.merges:
        if first >= top:
            below = [index[row] for row in range(first + 1, last + 1) if row in index]
            merged.setdefault(column, {}).update(dict.fromkeys(below, rows[first][column]))
    hidden_rows = frozenset(index[row] for row in layout.hidden_rows if row in index)
    label = _label(sheet, number, header)
    return Tab(
        sheet.name,
        header,
        [rows[at] for at in used],
        [f"tab {label}, row {at + 1}" for at in used],
        Hidden(sheet.is_hidden, hidden_rows, frozenset(layout.hidden_columns)),
        merged,
    )
