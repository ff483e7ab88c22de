"""Working out a formula from the numbers that its names stand for."""

import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from domain.notation.tree import (
    LARGEST_TOTAL,
    Binary,
    Brackets,
    Choice,
    Dice,
    Function,
    Labelled,
    Name,
    Node,
    Operator,
    Unary,
    parts_of,
)

Values = Mapping[str | int, int]
"""What a formula can ask for: a name gives its number, the int N gives count(N), and "face N" gives face(N)."""
Fall = tuple[int, Values, int]
"""One way for dice to fall: their value, the answers to count(N) and face(N), and how many throws give just that."""

SIGNS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
    "and": lambda one, other: bool(one and other),
    "or": lambda one, other: bool(one or other),
}


def value_of(node: Any, values: Values) -> int:
    """The value of a formula with no dice. Dividing by zero gives 0, so that no sheet can make a roll fail."""
    kind = type(node)
    if kind is Binary:
        left, right = value_of(node.left, values), value_of(node.right, values)
        value = int(SIGNS[node.sign](left, right)) if right or node.sign != "/" else 0
        # A rulebook's values can each be the square of the last, which without a cap would fill the memory.
        return value if -LARGEST_TOTAL < value < LARGEST_TOTAL else LARGEST_TOTAL * (1 if value > 0 else -1)
    if kind is Name:
        return values[node.name]
    if kind is int:
        return int(node)
    if kind is Unary:
        inner = value_of(node.inner, values)
        return -inner if node.sign == "-" else int(not inner)
    if kind is Function:
        arguments = [value_of(each, values) for each in node.arguments]
        if node.name == "count":
            return values.get(arguments[0], 0)
        if node.name == "face":
            return values.get(f"face {arguments[0]}", 0)
        return min(arguments) if node.name == "min" else max(arguments)
    return value_of(node.inner, values)


def in_order(faces: Iterable[int]) -> dict[str | int, int]:
    """The values of face(1), face(2) and so on."""
    return {f"face {place}": face for place, face in enumerate(faces, 1)}


def names_in(node: Node) -> set[str]:
    return {part.name for part in parts_of(node) if isinstance(part, Name | Function)} - {"min", "max"}


def counted_faces(node: Node) -> set[int]:
    counts = (part for part in parts_of(node) if type(part) is Function and part.name == "count")
    return {value_of(part.arguments[0], {}) for part in counts}


def filled(node: Node, values: Values) -> Node:
    """A formula with these values in place of their names. Each part that is then only numbers is worked out."""

    def fill(operator: Operator) -> Operator:
        return operator if operator.number is None else replace(operator, number=filled(operator.number, values))

    match node:
        case Name():
            return values.get(node.name, node)
        case Dice():
            return Dice(filled(node.count, values), filled(node.sides, values), tuple(map(fill, node.operators)))
        case Choice():
            return Choice(tuple(filled(each, values) for each in node.options), fill(node.keep))
        case Binary():
            node = Binary(node.sign, filled(node.left, values), filled(node.right, values))
            is_known = type(node.left) is int and type(node.right) is int
        case Unary() | Brackets() | Labelled():
            node = replace(node, inner=filled(node.inner, values))
            is_known = type(node.inner) is int
        case Function():
            node = Function(node.name, tuple(filled(each, values) for each in node.arguments))
            is_known = node.name in ("min", "max") and all(type(each) is int for each in node.arguments)
        case _:
            return node
    return value_of(node, values) if is_known else node
