"""The typed functions that are generated from the declared statements."""

import pytest
from sqlalchemy import Text, bindparam, column, func, select

from infrastructure.db.query_functions import function_source
from infrastructure.db.schema import entries, events
from infrastructure.db.statements.registry import Declared, slots


def source(build, is_batch=False, **choices):
    return function_source(Declared("sample", build, choices, is_batch))


def signature(build, is_batch=False, **choices):
    return source(build, is_batch, **choices).partition("\n")[0]


def test_parameters_and_rows_have_the_types_of_their_columns():
    c = events.c
    assert signature(lambda: select(c.position, c.words).where(c.topic == bindparam("topic")).limit(1)) == (
        "def sample(sql: Sql, *, topic: str) -> list[tuple[int, bytes | None]]:"
    )
    assert signature(lambda: select(func.max(c.position))) == "def sample(sql: Sql) -> list[tuple[int | None]]:"
    assert signature(entries.insert, is_batch=True) == (
        "def sample(sql: Sql, rows: Sequence[tuple[str, int, int, str, int | None]]) -> None:"
    )


def test_a_function_runs_its_choice_with_each_value_in_its_place(any_game):
    def build(backward):
        c = events.c
        wanted = (
            c.topic.in_(slots("topics", 2, Text)),
            c.position.between(bindparam("at"), bindparam("at", type_=c.position.type) + 2),
        )
        return select(c.position).where(*wanted).order_by(c.position.desc() if backward else c.position).limit(2)

    made = {}
    exec(f"from __future__ import annotations\n{source(build, backward=(False, True))}", made)
    any_game("new Keep", "note one", "note two", "note three")
    with any_game.database.connect() as sql:
        found = [made["sample"](sql, backward=each, topics=["", "note.added"], at=2) for each in (False, True)]
    assert found == [[(2,), (3,)], [(4,), (3,)]]


def test_a_statement_that_can_have_no_signature_is_named():
    with pytest.raises(ValueError, match="sample: the type of size is unknown"):
        source(lambda: select(column("size")))
    with pytest.raises(ValueError, match="sample: its choices differ"):
        source(lambda name: select(events.c[name]), name=("position", "topic"))
