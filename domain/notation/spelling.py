"""From a tree back to text. Dice that mean the same get the same spelling, which is the one that the log stores."""

from collections.abc import Iterator
from typing import Any

from domain.notation.tray import Die
from domain.notation.tree import (
    FATE,
    FROM_ZERO,
    KEEPS,
    TENS,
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
    return f"d{sides}" if sides >= 0 else {FATE: "dF", TENS: "d00"}.get(sides, f"z{FROM_ZERO - sides}")


def face_name(sides: int, face: int) -> str:
    return "0+-"[face] if sides == FATE else f"{face:02}" if sides == TENS else str(face)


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
    return face if die.value == die.face or die.fate or die.sides == TENS else f"{face} as {die.value}"


def _term(dice: list[Die]) -> str:
    if dice[0].sides == TENS:
        return f"{', '.join(map(_thrown, dice[:-1]))} and {dice[-1].face}"
    return ", ".join(map(_thrown, dice))


def spelled(node: Any, terms: Iterator[list[Die]] | None = None) -> str:
    """Text that the parser reads back as the same tree. Given `terms`, each term that has dice shows its faces."""
    kind = type(node)
    if kind is Dice:
        is_special = type(node.sides) is int and (node.sides in (FATE, TENS) or node.sides < FROM_ZERO)
        text = die_name(node.sides) if is_special else f"d{_number(node.sides)}"
        if node.count != 1:
            text = _number(node.count) + text
        if node.operators:
            text += "".join(map(_operator, node.operators))
        return f"{text} ({_term(next(terms))})" if terms and node.count else text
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
        inner = ", ".join(filter(None, (*map(spelled, node.arguments), node.label)))
        return f"{node.name}({'' if node.compare == '=' else f'{node.compare} '}{inner})"
    return str(node.name) if kind is Name else str(node)
