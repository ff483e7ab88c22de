"""xlsx workbooks, from the values stored in each tab."""

import io
import re
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook

from domain.refusals import bad_input
from infrastructure.readers.found_log import FoundLog, Options
from infrastructure.readers.limits import cut_off
from infrastructure.readers.spreadsheet.cells import Cell, text
from infrastructure.readers.spreadsheet.columns import header_of, no_header
from infrastructure.readers.spreadsheet.rows import read_tabs
from infrastructure.readers.spreadsheet.tabs import Tab

MAX_CELLS = 50_000_000
_FAR_COLUMN = re.compile(rb' r="([A-Z]{2,3})\d+"[^<>/]*>')
_ROW = re.compile(rb' r="[A-Z]+(\d{1,9})"')


def read_workbook(data: bytes, archive: ZipFile, options: Options) -> FoundLog:
    # Unpacking each part also proves that it is as small as the zip file claims.
    if sum(_cells_spanned(archive, name) for name in archive.namelist()) > MAX_CELLS:
        raise bad_input(
            f"the workbook spans more than {MAX_CELLS:,} cells, empty ones included.",
            "delete any stray cell far below or to the right of the rolls, or save each tab as CSV",
        )
    reading = FoundLog("spreadsheet (xlsx)")
    tabs = []
    first_row: list[Cell] = []
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            rows = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            title = text(name) or ""
            if header := header_of(rows, options.columns):
                tabs.append(Tab(title, header, rows, [f"tab {title}, row {n}" for n in range(1, len(rows) + 1)]))
            elif rows:
                first_row = first_row or list(rows[0])
                reading.notice(f'The tab "{title}" has no header for rolls, and was not read.')
    except CalamineError as error:
        raise cut_off("the file", f"a whole xlsx workbook ({error})") from None
    if not tabs:
        raise no_header(first_row)
    return read_tabs(tabs, options, reading)


def _cells_spanned(archive: ZipFile, name: str) -> int:
    """The library sets memory aside for the whole rectangle that a tab's values span."""
    with archive.open(name) as part:
        xml = part.read(archive.getinfo(name).file_size + 1)
    if "worksheets/" not in name:
        return 0
    last_value = max(xml.rfind(b"</c>"), xml.rfind(b":c>"), 0)
    last_row = _ROW.match(xml, max(xml.rfind(b' r="', 0, last_value), 0))
    columns = 0
    for letter in max(_FAR_COLUMN.findall(xml), key=lambda letters: (len(letters), letters), default=b"Z"):
        columns = columns * 26 + letter - 64
    return columns * int(last_row[1]) if last_row else 0
