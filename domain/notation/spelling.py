"""From a tree back to text. Dice that mean the same get the same spelling, which is the one that the log stores."""

from collections.abc import Iterator
from typing import Any

from domain.notation.tray import Die
from domain.notation.tree import (
    FATE,
    KEEPS,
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
)


def die_name(sides: int) -> str:
    return "dF" if sides == FATE else f"d{sides}"


def face_name(sides: int, face: int) -> str:
    return "0+-"[face] if sides == FATE else str(face)


def _number(node: Node) -> str:
    return str(node) if type(node) is int and node >= 0 else f"({spelled(node)})"


def _operator(operator: Operator) -> str:
    if operator.number is None:
        return operator.name
    takes_a_count = operator.name in (*KEEPS, "mi", "ma")
    if type(operator.number) is int and operator.number < 0 and not takes_a_count:
        return f"{operator.name}{operator.compare}{operator.number}"
    is_bare = takes_a_count or (operator.compare == "=" and operator.name != "cs")
    return operator.name + ("" if is_bare else operator.compare) + _number(operator.number)


def _thrown(die: Die) -> str:
    face = face_name(die.sides, die.face)
    if die.fate == "exploded":
        return f"{face}!"
    if not die.kept:
        return f"{face} {die.fate}"
    return face if die.value == die.face or die.fate else f"{face} as {die.value}"


def spelled(node: Any, terms: Iterator[list[Die]] | None = None) -> str:
    """Text that the parser reads back as the same tree. Given a tray's `terms`, each term also shows its faces."""
    kind = type(node)
    if kind is Dice:
        text = die_name(node.sides) if node.sides == FATE else f"d{_number(node.sides)}"
        if node.count != 1:
            text = _number(node.count) + text
        if node.operators:
            text += "".join(map(_operator, node.operators))
        return f"{text} ({', '.join(map(_thrown, next(terms)))})" if terms else text
    if kind is Binary:
        return f"{spelled(node.left, terms)} {node.sign} {spelled(node.right, terms)}"
    if kind is Labelled:
        return f"{spelled(node.inner, terms)} [{node.label}]"
    if kind is Brackets:
        return f"({spelled(node.inner, terms)})"
    if kind is Unary:
        return ("-" if node.sign == "-" else "not ") + spelled(node.inner, terms)
    if kind is Choice:
        return f"{{{', '.join(spelled(each, terms) for each in node.options)}}}{_operator(node.keep)}"
    if kind is Function:
        return f"{node.name}({', '.join(map(spelled, node.arguments))})"
    return str(node.name) if kind is Name else str(node)
