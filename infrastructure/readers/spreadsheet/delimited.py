"""CSV and TSV files."""

import csv
import io
from contextlib import suppress
from itertools import islice

from infrastructure.readers.limits import cut_off
from infrastructure.readers.reading import Options, Reading
from infrastructure.readers.spreadsheet.columns import HEADER_WITHIN, header_of, no_header
from infrastructure.readers.spreadsheet.rows import read_tabs
from infrastructure.readers.spreadsheet.tabs import Tab


def read_delimited(text: str, options: Options) -> Reading:
    delimiter = max(",;\t|", key=lambda delimiter: _fields_named(text, delimiter, options))
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, places = [], []
    line = 1
    try:
        for row in reader:
            rows.append(row)
            places.append(f"line {line}")
            line = reader.line_num + 1
    except csv.Error as error:
        if not header_of(rows, options.columns):
            raise no_header([text[:120].partition("\n")[0]]) from None
        raise cut_off(
            "the sheet",
            f"each quoted cell to end with a quotation mark, from line {line} ({error})",
            "mend that line, or save the sheet again as CSV",
        ) from None
    header = header_of(rows, options.columns)
    if header is None:
        raise no_header(rows[0])
    width = len(header.titles)
    others = rows[header.row + 1 : -1]
    unfinished = len(rows[-1]) < width and not text.endswith(("\n", "\r"))
    if unfinished and others and all(len(row) >= width for row in others):
        raise cut_off(
            "the sheet",
            f"{width} cells on {places[-1]}, the last, as on every other",
            "copy or save it again, whole; if that line is right, end it with a line break",
        )
    return read_tabs([Tab("", header, rows, places)], options, Reading("spreadsheet (CSV)"))


def _fields_named(text: str, delimiter: str, options: Options) -> int:
    """The delimiter is the one under which the header makes the most sense."""
    top: list[list[str]] = []
    with suppress(csv.Error):
        reader = csv.reader(io.StringIO(text[:65536], newline=None), delimiter=delimiter, skipinitialspace=True)
        top.extend(islice(reader, HEADER_WITHIN))
    header = header_of(top, options.columns)
    return len(header.columns) if header else 0
