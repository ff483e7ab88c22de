"""CSV and TSV files."""

import csv
import io
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice

from domain.refusals import Refusal
from infrastructure.readers.found_log import FoundLog, Options
from infrastructure.readers.limits import cut_off
from infrastructure.readers.spreadsheet.columns import HEADER_WITHIN, header_of, no_header
from infrastructure.readers.spreadsheet.rows import read_tabs
from infrastructure.readers.spreadsheet.tabs import Tab

Rows = list[list[str]]


def read_delimited(text: str, options: Options) -> FoundLog:
    def fields_named(top: Rows) -> int:
        header = header_of(top, options.columns)
        return len(header.columns) if header else 0

    log = FoundLog("spreadsheet (CSV)").rereading(partial(read_delimited, text), options)
    # Half of "17" is a face too.
    if options.growing and 0 < (end := max(text.rfind("\n"), text.rfind("\r")) + 1) < len(text.rstrip()):
        text = text[:end]
        log.notice("A sheet's last row comes in once it ends with a line break.")
    rows, places = rows_of(text, fields_named, no_header)
    header = header_of(rows, options.columns)
    if header is None:
        raise no_header(rows[0])
    ensure_whole(text, rows[header.row :], places[-1])
    tab = Tab("", header, rows[header.row + 1 :], places[header.row + 1 :])
    return read_tabs([tab], options, log)


def rows_of(text: str, sense: Callable[[Rows], int], foreign: Callable[[list[str]], Refusal]) -> tuple[Rows, list[str]]:
    """Each row and its line. The delimiter is the one under which the top rows make the most `sense`."""
    delimiter = max(",;\t|", key=lambda delimiter: sense(_top(text, delimiter)))
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, places = [], []
    line = 1
    try:
        for row in reader:
            rows.append(row)
            places.append(f"line {line}")
            line = reader.line_num + 1
    except csv.Error as error:
        if not sense(rows):
            raise foreign([text[:120].partition("\n")[0]]) from None
        raise cut_off(
            "the sheet",
            f"each quoted cell to end with a quotation mark, from line {line} ({error})",
            "mend that line, or save the sheet again as CSV",
        ) from None
    return rows, places


def ensure_whole(text: str, rows: Rows, last_place: str) -> None:
    """`rows` start with the header."""
    width, others = len(rows[0]), rows[1:-1]
    unfinished = len(rows[-1]) < width and not text.endswith(("\n", "\r"))
    if unfinished and others and all(len(row) >= width for row in others):
        raise cut_off(
            "the sheet",
            f"{width} cells on {last_place}, the last, as on every other",
            "copy or save it again, whole; if that line is right, end it with a line break",
        )


def _top(text: str, delimiter: str) -> Rows:
    top: Rows = []
    with suppress(csv.Error):
        reader = csv.reader(io.StringIO(text[:65536], newline=None), delimiter=delimiter, skipinitialspace=True)
        top.extend(islice(reader, HEADER_WITHIN))
    return top
