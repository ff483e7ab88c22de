"""Declaring a statement, so that infrastructure/db/queries.py gets a function for it."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from sqlalchemy import BindParameter, ClauseElement, bindparam
from sqlalchemy.types import TypeEngine

Builder = Callable[..., ClauseElement]
SLOT = "__"
"""Stands between a list's name and an item's place, in the name of that item's parameter."""


class Declared(NamedTuple):
    name: str
    build: Builder
    choices: dict[str, tuple[bool | str, ...]]
    """The builder's own arguments, and the values that each may have."""
    is_batch: bool


DECLARED: list[Declared] = []


def query(**choices: Iterable[bool | str]) -> Callable[[Builder], Builder]:
    """Declare a statement whose function takes each `bindparam` as a keyword, and returns the rows.

    A parameter has the type of the column that it is compared with, or else its `type_`. One that may be NULL is
    written `bindparam("name", None)`. What changes the text itself is a choice, as in `@query(backward=(False, True))`:
    the builder and the function both take it as a keyword.
    """

    def declare(build: Builder) -> Builder:
        DECLARED.append(Declared(build.__name__, build, {name: tuple(each) for name, each in choices.items()}, False))
        return build

    return declare


def batch(name: str | None = None) -> Callable[[Builder], Builder]:
    """Declare a write whose function takes many tuples, each in the order in which the text has its parameters."""

    def declare(build: Builder) -> Builder:
        DECLARED.append(Declared(name or build.__name__, build, {}, True))
        return build

    return declare


def slots(name: str, count: int, kind: type[TypeEngine[Any]]) -> list[BindParameter[Any]]:
    """The parameters for a list of exactly this length, which the function takes as one sequence."""
    return [bindparam(f"{name}{SLOT}{place}", type_=kind) for place in range(count)]
