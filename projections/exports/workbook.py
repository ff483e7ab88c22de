"""The rolls as an xlsx workbook, with real dates and numbers."""

import re
from datetime import date
from shutil import copyfileobj
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from projections.documents.times import moment
from projections.exports.excerpt import Excerpt
from projections.exports.rows import COLUMNS, TIME, Row, rows
from projections.exports.text import plain

ROWS_A_SHEET = 1_048_575
"""Excel's limit, less the header."""

_WIDTHS = {
    "Time": 19,
    "Scene": 22,
    "Character": 16,
    "What": 18,
    "Task": 26,
    "Formula": 22,
    "History": 40,
    "Notes": 60,
    "Result": 18,
    "Modifiers": 50,
    "Numbers": 30,
}
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_FIRST_DAY = date(1900, 3, 1)
"""Excel has no dates before 1900, and spreadsheets disagree about its first two months."""


def _day(text: str) -> date | None:
    """None for a day in the game's own calendar, which stays text."""
    try:
        return day if _DAY.fullmatch(text) and (day := date.fromisoformat(text)) >= _FIRST_DAY else None
    except ValueError:
        return None


class _Sheets:
    def __init__(self, book: Any, most: int) -> None:
        self.most = most
        self.book = book
        self.heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#F3EDE2"})
        self.time = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        self.day = book.add_format({"num_format": "yyyy-mm-dd"})
        # With this, the cell stays text even when someone edits it.
        self.text = book.add_format({"quote_prefix": True})
        self.begin()

    def begin(self) -> None:
        earlier = len(self.book.worksheets())
        self.sheet, self.row = self.book.add_worksheet(f"Rolls {earlier + 1}" if earlier else "Rolls"), 0
        self.sheet.freeze_panes(1, 1)
        for column, title in enumerate(COLUMNS):
            self.sheet.set_column(column, column, _WIDTHS.get(title, 11))
            self.sheet.write_string(0, column, title, self.heading)

    def finish(self) -> None:
        self.sheet.autofilter(0, 0, self.row, len(COLUMNS) - 1)

    def add(self, row: Row) -> None:
        if self.row == self.most:
            self.finish()
            self.begin()
        self.row += 1
        for column, value in enumerate(row):
            if isinstance(value, int):
                if column == TIME:
                    self.sheet.write_datetime(self.row, column, moment(value).replace(microsecond=0), self.time)
                else:
                    self.sheet.write_number(self.row, column, value)
            elif value and column == TIME and (day := _day(value)):
                self.sheet.write_datetime(self.row, column, day, self.day)
            elif value:
                # The library would write <r>...</r> into the sheet as XML of its own.
                text = plain(value) + (" " if value.endswith("</r>") else "")
                self.sheet.write_string(self.row, column, text, self.text if text[0] in "=+-@" else None)


def write(excerpt: Excerpt, out: BinaryIO, rows_a_sheet: int = ROWS_A_SHEET) -> None:
    # The rows wait in files until the end, and may be secret, so they get a folder that always goes.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, TemporaryFile(dir=folder) as packed:
        options = {"constant_memory": True, "tmpdir": folder, "remove_timezone": True, "use_zip64": True}
        book = Workbook(packed, options)
        book.set_properties({"title": plain(excerpt.view.campaign.name), "comments": excerpt.fingerprint})
        sheets = _Sheets(book, rows_a_sheet)
        for row in rows(excerpt):
            sheets.add(row)
        sheets.finish()
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
        packed.seek(0)
        copyfileobj(packed, out)
