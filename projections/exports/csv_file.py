"""The rolls as CSV."""

from itertools import islice
from typing import BinaryIO

from projections.documents.times import stamp
from projections.exports.excerpt import Excerpt
from projections.exports.rows import COLUMNS, TIME, WORDS, Row, rows
from projections.exports.text import cell

# The csv module looks at every character of every cell, which was a fifth of an export's time.
_LINE = ",".join(["%s"] * len(COLUMNS)) + "\r\n"


def _line(row: Row) -> str:
    time = row[TIME]
    row[TIME] = stamp(time) if type(time) is int else cell(time)
    for column in WORDS:
        if text := row[column]:
            row[column] = cell(text)
    return _LINE % tuple(row)


def write(excerpt: Excerpt, out: BinaryIO) -> None:
    lines = map(_line, rows(excerpt))
    out.write((_LINE % COLUMNS).encode())
    while page := "".join(islice(lines, 1_000)):
        out.write(page.encode())
