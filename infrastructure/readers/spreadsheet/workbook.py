"""The rolls in an xlsx workbook, from the values stored in each tab."""

from collections.abc import Iterable, Sequence

from infrastructure.readers.found_log import FoundLog, Options
from infrastructure.readers.spreadsheet.cells import Cell
from infrastructure.readers.spreadsheet.columns import HeaderRow, header_of, no_header
from infrastructure.readers.spreadsheet.rows import read_tabs
from infrastructure.readers.spreadsheet.tabs import Hidden, Tab
from infrastructure.readers.spreadsheet.xlsx_file import Worksheet


def read_workbook(sheets: Iterable[Worksheet], options: Options) -> FoundLog:
    log = FoundLog("spreadsheet (xlsx)")
    tabs = []
    first_row: Sequence[Cell] = ()
    for sheet in sheets:
        if header := header_of(sheet.rows, options.columns):
            tabs.append(_tab(sheet, header))
        elif sheet.rows:
            first_row = first_row or sheet.rows[0]
            log.notice(f'The tab "{sheet.name}" has no header for rolls, and was not read.')
    if not tabs:
        raise no_header(first_row)
    return read_tabs(tabs, options, log)


def _tab(sheet: Worksheet, header: HeaderRow) -> Tab:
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
    return Tab(
        sheet.name,
        header,
        [rows[at] for at in used],
        [f"tab {sheet.name}, row {at + 1}" for at in used],
        Hidden(sheet.is_hidden, hidden_rows, frozenset(layout.hidden_columns)),
        merged,
    )
