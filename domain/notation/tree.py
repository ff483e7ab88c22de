"""What the parser makes of dice, a modifier or a rulebook's formula."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

MOST_DICE = 100
MOST_SIDES = 1_000
MOST_ADDED = 1_000
"""After adding this many dice to a throw, explosions and rerolls stop."""
LARGEST_NUMBER = 9_999
LARGEST_TOTAL = 10**9
FATE = -3
"""Stands for the sides of a Fate die, which shows -1, 0 or 1. It is negative so that it differs from a d3."""
TENS = -10
"""Stands for the sides of a tens die, d00, which shows 00 to 90. One units die is thrown behind a term of them."""
FROM_ZERO = -1_000
"""Less N, it stands for the sides of a die that shows 0 to N - 1, like z10."""
UNITS = FROM_ZERO - 10


class Part(Struct, frozen=True, gc=False):
    """Any part of the tree."""


class Name(Part, frozen=True):
    """A number that a rulebook takes from a sheet or a roll."""

    name: str


class Operator(Part, frozen=True):
    name: Literal["kh", "kl", "dh", "dl", "!", "!!", "ro", "rr", "mi", "ma", "cs"]
    number: "Node | None"
    """How many dice to keep or drop, or the face to compare with. None for an explosion on the highest face."""
    compare: Literal["=", "<=", ">="] = "="


class Dice(Part, frozen=True):
    count: "Node"
    sides: "Node"
    operators: tuple[Operator, ...] = ()


class Binary(Part, frozen=True):
    """Arithmetic, a comparison, `and` or `or`. What is true is 1, and what is false is 0."""

    sign: str
    left: "Node"
    right: "Node"


class Unary(Part, frozen=True):
    sign: Literal["-", "not"]
    inner: "Node"


class Brackets(Part, frozen=True):
    inner: "Node"


class Labelled(Part, frozen=True):
    inner: "Node"
    label: str


class Choice(Part, frozen=True):
    """The best or worst of several, like {1d8,1d6}kh."""

    options: "tuple[Node, ...]"
    keep: Operator


class Function(Part, frozen=True):
    name: Literal["min", "max", "count", "face"]
    arguments: "tuple[Node, ...]"
    label: str = ""
    """Of count and face: the term whose dice it looks at, as `label_key` spells it. With none, it looks at all."""
    compare: Literal["=", "<=", ">="] = "="


Node = int | Name | Dice | Binary | Unary | Brackets | Labelled | Choice | Function
KEEPS = ("kh", "kl", "dh", "dl")


def faces_of(sides: int) -> range:
    if sides >= 0:
        return range(1, sides + 1)
    return range(-1, 2) if sides == FATE else range(0, 100, 10) if sides == TENS else range(FROM_ZERO - sides)


def percentile(tens: int, units: int) -> int:
    return tens + units or 100


def label_key(label: str) -> str:
    return " ".join(label.casefold().split())


def sizes_of(dice: Dice) -> list[int]:
    """The size of each die that a term throws for certain."""
    count = whole(dice.count)
    return [whole(dice.sides)] * count + [UNITS] * (dice.sides == TENS and count > 0)


def whole(node: Node | None) -> int:
    """A count, a size or a face, once every name in it has been filled in."""
    assert type(node) is int
    return node


def meeting(compare: str, number: int) -> range:
    return range(-LARGEST_TOTAL if compare == "<=" else number, (LARGEST_TOTAL if compare == ">=" else number) + 1)


def matching(operator: Operator, sides: int) -> range:
    """The values that meet an operator's condition."""
    return meeting(operator.compare, faces_of(sides)[-1] if operator.number is None else whole(operator.number))


def kept_part(operator: Operator, count: int) -> slice:
    """The part of `count` values, sorted from the lowest up, that a keep or a drop leaves."""
    number = min(max(whole(operator.number), 0), count)
    if operator.name in ("kh", "dl"):
        return slice(count - number if operator.name == "kh" else number, count)
    return slice(0, number if operator.name == "kl" else count - number)


def parts_of(node: Node | None) -> list[Node]:
    """A node and all that is below it, from left to right."""
    match node:
        case None:
            return []
        case Binary():
            below: tuple[Node | None, ...] = (node.left, node.right)
        case Unary() | Brackets() | Labelled():
            below = (node.inner,)
        case Dice():
            below = (node.count, node.sides, *(each.number for each in node.operators))
        case Choice():
            below = (*node.options, node.keep.number)
        case Function():
            below = node.arguments
        case _:
            return [node]
    return [node, *(part for each in below for part in parts_of(each))]


def dice_in(node: Node) -> list[Dice]:
    return [node] if type(node) is Dice else [part for part in parts_of(node) if type(part) is Dice]


def without_empty_terms(node: Node) -> Node:
    """For showing dice. What is left comes to the same, and throws the same dice."""
    match node:
        case Dice(count=0):
            return 0
        case Labelled() | Brackets():
            inner = without_empty_terms(node.inner)
            return 0 if inner == 0 != node.inner else replace(node, inner=inner)
        case Binary():
            left, right = without_empty_terms(node.left), without_empty_terms(node.right)
            if right == 0 != node.right and node.sign in "+-":
                return left
            return right if left == 0 != node.left and node.sign == "+" else Binary(node.sign, left, right)
        case Choice():
            return replace(node, options=tuple(map(without_empty_terms, node.options)))
    return node


def summands(node: Node, sign: int = 1) -> list[tuple[int, Node]]:
    """The terms of a sum, each with 1 or -1."""
    if type(node) is Binary and node.sign in ("+", "-"):
        return summands(node.left, sign) + summands(node.right, sign if node.sign == "+" else -sign)
    return summands(node.inner, -sign) if type(node) is Unary and node.sign == "-" else [(sign, node)]
