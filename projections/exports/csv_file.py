"""The rolls as CSV."""

from collections.abc import Iterator
from itertools import islice

from projections.documents.times import stamp
from projections.exports.excerpt import Excerpt
from projections.exports.rows import COLUMNS, Row, rows
from projections.exports.text import cell

HEADING = f"{','.join(COLUMNS)}\r\n".encode()


def _line(row: Row) -> str:
    """The csv module would look at every character of every cell, which takes a fifth of an export's time."""
    (
        id, session, time, scene, who, kind, what, task, formula, dice, sides,
        die, modifier, total, dc, outcome, origin, status, secret, history, notes, result, modifiers, score, numbers,
    ) = row  # fmt: skip
    when = stamp(time) if type(time) is int else cell(time)
    return (
        f"{id},{session},{when},{scene and cell(scene)},{cell(who)},{kind},{what and cell(what)},"
        f"{task and cell(task)},{cell(formula)},{cell(dice)},{sides},{die},{modifier},{total},{dc},{outcome},{origin},"
        f"{status},{secret},{history and cell(history)},{notes and cell(notes)},{result and cell(result)},"
        f"{modifiers and cell(modifiers)},{score},{numbers and cell(numbers)}\r\n"
    )


def pages(excerpt: Excerpt) -> Iterator[bytes]:
    lines = map(_line, rows(excerpt))
    while page := "".join(islice(lines, 1_000)):
        yield page.encode()
