"""The rolls as CSV."""

import csv
import io
from itertools import islice
from typing import BinaryIO

from projections.documents import stamp
from projections.exports.excerpt import Excerpt
from projections.exports.rows import COLUMNS, TIME, WORDS, Row, rows
from projections.exports.text import cell


def _cells(row: Row) -> Row:
    time = row[TIME]
    row[TIME] = cell(time) if isinstance(time, str) else stamp(time)
    for column in WORDS:
        if text := row[column]:
            row[column] = cell(text)
    return row


def write(excerpt: Excerpt, out: BinaryIO) -> None:
    lines, page = map(_cells, rows(excerpt)), [list(COLUMNS)]
    while page:
        text = io.StringIO()
        csv.writer(text).writerows(page)
        out.write(text.getvalue().encode())
        page = list(islice(lines, 1_000))
