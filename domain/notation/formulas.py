"""Working out a formula from the numbers that its names stand for."""

import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from domain.notation.tree import (
    FATE,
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
    meeting,
    parts_of,
)

Values = Mapping[Any, Any]
"""What a formula can ask for. A name gives its number, and a `Question` its answer, or else `THROWN` the dice."""
Fall = tuple[int, Values, int]
"""One way for dice to fall: their value, the answers to some questions, and how many throws give just that."""
THROWN = "the dice"
"""Among `Values`, the label and the face of each die that was first thrown, in order."""
OF_A_THROW = frozenset(("total", "natural", "count", "face"))
"""The names whose values come of the dice."""


class Question(Struct, frozen=True):
    """What count(...) or face(...) asks: how many dice show one of some `faces`, or what the die at a `place` shows."""

    label: str
    faces: range = range(0)
    place: int = 0

    def answer(self, thrown: Iterable[tuple[str, int]]) -> int:
        shown = [face for label, face in thrown if self.label in ("", label)]
        if self.place:
            return shown[self.place - 1] if self.place <= len(shown) else 0
        return sum([face in self.faces for face in shown])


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
        return int(values[node.name])
    if kind is int:
        return int(node)
    if kind is Unary:
        inner = value_of(node.inner, values)
        return -inner if node.sign == "-" else int(not inner)
    if kind is Function:
        if node.name in ("count", "face"):
            question = _question(node, values)
            return int(values[question]) if question in values else question.answer(values.get(THROWN, ()))
        arguments = [value_of(each, values) for each in node.arguments]
        return min(arguments) if node.name == "min" else max(arguments)
    return value_of(node.inner, values)


def _question(node: Function, values: Values) -> Question:
    number = value_of(node.arguments[0], values)
    return (
        Question(node.label, place=number)
        if node.name == "face"
        else Question(node.label, meeting(node.compare, number))
    )


def names_in(node: Node) -> set[str]:
    return {part.name for part in parts_of(node) if isinstance(part, Name | Function)} - {"min", "max"}


def about_dice(trees: Iterable[Node]) -> list[Function]:
    """Each different count(...) and face(...)."""
    parts = (part for tree in trees for part in parts_of(tree))
    return list(dict.fromkeys(part for part in parts if type(part) is Function and part.name in ("count", "face")))


def asked_in(trees: Iterable[Node], values: Values) -> tuple[Question, ...]:
    """`values` are those that are known before the throw."""
    return tuple(dict.fromkeys(_question(each, values) for each in about_dice(trees)))


def filled(node: Node, values: Values) -> Node:
    """A formula with these values in place of their names. Each part that is then only numbers is worked out."""

    def fill(operator: Operator) -> Operator:
        return operator if operator.number is None else replace(operator, number=filled(operator.number, values))

    match node:
        case Name():
            return int(values[node.name]) if node.name in values else node
        case Dice():
            sides = filled(node.sides, values)
            # A sheet's negative number must not turn into one of those that stand for special dice.
            sides = 0 if type(sides) is int and sides < FATE and sides != node.sides else sides
            return Dice(filled(node.count, values), sides, tuple(map(fill, node.operators)))
        case Choice():
            return Choice(tuple(filled(each, values) for each in node.options), fill(node.keep))
        case Binary():
            node = Binary(node.sign, filled(node.left, values), filled(node.right, values))
            is_known = type(node.left) is int and type(node.right) is int
        case Unary() | Brackets() | Labelled():
            node = replace(node, inner=filled(node.inner, values))
            is_known = type(node.inner) is int
        case Function():
            node = replace(node, arguments=tuple(filled(each, values) for each in node.arguments))
            is_known = node.name in ("min", "max") and all(type(each) is int for each in node.arguments)
        case _:
            return node
    return value_of(node, values) if is_known else node


def at_least_no_dice(node: Node) -> Node:
    """Dice whose names are filled in, with 0 in place of each count that is less."""
    match node:
        case Dice(count=int(count)) if count < 0:
            return replace(node, count=0)
        case Binary():
            return replace(node, left=at_least_no_dice(node.left), right=at_least_no_dice(node.right))
        case Unary() | Brackets() | Labelled():
            return replace(node, inner=at_least_no_dice(node.inner))
        case Choice():
            return replace(node, options=tuple(map(at_least_no_dice, node.options)))
    return node
