"""Writing the source of queries.py: for each declared statement, a function with the types that the tables give it."""

import re
from collections.abc import Iterable
from importlib import import_module
from itertools import product
from pkgutil import iter_modules
from typing import Any, NamedTuple

from sqlalchemy import (
    BindParameter,
    Case,
    Cast,
    ClauseElement,
    Column,
    ColumnElement,
    Dialect,
    Insert,
    Label,
    ScalarSelect,
    SelectBase,
)
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg
from sqlalchemy.dialects.sqlite.pysqlite import SQLiteDialect_pysqlite
from sqlalchemy.engine.interfaces import BindTyping
from sqlalchemy.sql import functions
from sqlalchemy.types import NullType

from infrastructure.db import statements
from infrastructure.db.statements.registry import DECLARED, SLOT, Declared

_HEADING = '''"""A typed function for each statement in statements/, with its SQL for SQLite and PostgreSQL.

Don't edit this file: `make generated` writes it.
"""

# ruff: noqa: E501
# fmt: off

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from infrastructure.db.sql import Sql
'''


class _Shape(NamedTuple):
    """What a statement takes and gives. Each type is written as in Python."""

    parameters: list[tuple[str, str]]
    """The name and type of each placeholder, in the order of the text."""
    columns: list[str]


def _type_of(element: ColumnElement[Any], may_be_null: bool) -> str:
    if isinstance(element.type, NullType):
        raise ValueError(f"the type of {element} is unknown. Give it a type_")
    return element.type.python_type.__name__ + (" | None" if may_be_null else "")


def _may_be_null(element: ClauseElement | None) -> bool:
    """Of a selected column. No statement has an outer join, which this would not notice."""
    if isinstance(element, Column):
        return bool(element.nullable)
    if isinstance(element, Label):
        return _may_be_null(element.element)
    if isinstance(element, Cast):
        return _may_be_null(element.clause)
    if isinstance(element, Case):
        return any(map(_may_be_null, [element.else_, *(then for _, then in element.whens)]))
    if element is None or isinstance(element, ScalarSelect | functions.max | functions.min | functions.sum):
        return True
    # A subquery's column stands for the expression that it selects.
    return any(_may_be_null(each) for each in getattr(element, "base_columns", ()) if each is not element)


def _compiled(statement: ClauseElement, dialect: Dialect) -> tuple[str, _Shape]:
    types: dict[str, str] = {}
    nullable = {each.name for each in statement.table.c if each.nullable} if isinstance(statement, Insert) else set()

    class Compiler(dialect.statement_compiler):  # type: ignore[name-defined, misc]
        def visit_bindparam(self, parameter: BindParameter[Any], **options: Any) -> Any:
            if parameter.unique:
                # A constant of the statement, such as the 1 of LIMIT 1, goes into its text.
                return super().visit_bindparam(parameter, **options | {"literal_binds": True})
            types[parameter.key] = _type_of(parameter, not parameter.required or parameter.key in nullable)
            return super().visit_bindparam(parameter, **options)

    # In PostgreSQL a cast would carry the keys' COLLATE, which is a syntax error inside BETWEEN.
    dialect.bind_typing = BindTyping.NONE
    found = Compiler(dialect, statement)
    selected = statement.selected_columns if isinstance(statement, SelectBase) else ()
    columns = [_type_of(each, _may_be_null(each)) for each in selected]
    return re.sub(r" ?\n ?", " ", found.string), _Shape([(name, types[name]) for name in found.positiontup], columns)


def _variants(declared: Declared) -> tuple[dict[tuple[bool | str, ...], tuple[str, str]], _Shape]:
    """SQLite's and PostgreSQL's text for each combination of its choices, and the shape that they all have."""
    texts, shapes = {}, list[_Shape]()
    for chosen in product(*declared.choices.values()):
        statement = declared.build(**dict(zip(declared.choices, chosen, strict=True)))
        sqlite, shape = _compiled(statement, SQLiteDialect_pysqlite(paramstyle="qmark"))
        postgresql, other = _compiled(statement, PGDialect_psycopg(paramstyle="format"))  # type: ignore[no-untyped-call]
        texts[chosen] = sqlite, postgresql
        shapes += shape, other
    if any(each != shapes[0] for each in shapes):
        raise ValueError("its choices differ in their parameters or columns. Declare each as a query of its own")
    return texts, shapes[0]


def _tuple(items: Iterable[str]) -> str:
    listed = list(items)
    return f"({', '.join(listed)}{',' if len(listed) == 1 else ''})"


def _keywords(declared: Declared, shape: _Shape) -> tuple[dict[str, str], list[str]]:
    """A function's keywords with their types, and the expression that fills each placeholder."""
    keywords, values = {}, []
    for name, choices in declared.choices.items():
        keywords[name] = "bool" if set(choices) == {False, True} else f"Literal{list(choices)}"
    for placeholder, kind in shape.parameters:
        name, _, place = placeholder.partition(SLOT)
        keywords[name] = f"Sequence[{kind}]" if place else kind
        values.append(f"{name}[{place}]" if place else name)
    return keywords, values


def function_source(declared: Declared) -> str:
    try:
        texts, shape = _variants(declared)
    except ValueError as error:
        raise ValueError(f"{declared.name}: {error}.") from error
    if declared.choices:
        lines = "".join(f"        {chosen!r}: {pair!r},\n" for chosen, pair in texts.items())
        text = f"{{\n{lines}    }}[{_tuple(declared.choices)}]"
    else:
        text = "(\n" + "".join(f"        {each!r},\n" for each in texts[()]) + "    )"
    if declared.is_batch:
        signature = f"sql: Sql, rows: Sequence[tuple[{', '.join(kind for _, kind in shape.parameters)}]]"
        call = f"sql.run_many(texts, rows)  # {', '.join(name for name, _ in shape.parameters)}"
    else:
        keywords, values = _keywords(declared, shape)
        signature = ", ".join(["sql: Sql", *(["*"] if keywords else []), *map(": ".join, keywords.items())])
        call = f"{'return ' if shape.columns else ''}sql.run(texts, {_tuple(values)})"
    returned = f"list[tuple[{', '.join(shape.columns)}]]" if shape.columns else "None"
    return f"def {declared.name}({signature}) -> {returned}:\n    texts = {text}\n    {call}\n"


def module_source() -> str:
    for module in iter_modules(statements.__path__):
        import_module(f"{statements.__name__}.{module.name}")
    # Sorted by name, so that two people's changes merge. mypy refuses a name that is declared twice.
    return "\n\n".join([_HEADING, *map(function_source, sorted(DECLARED, key=lambda each: each.name))])
