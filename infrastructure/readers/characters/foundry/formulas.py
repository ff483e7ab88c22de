"""Foundry's formulas, like "1d8 + @mod + floor(@prof / 2)"."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from infrastructure.readers.characters.found_sheet import Unknown, shown

Lookup = Callable[[str], object]
"""Gives the value of a reference such as @prof."""

_LONGEST = 300
_LARGEST = 9999
_DICE = re.compile(r"(\d*|\(.*\))d(\d{1,3}(?:(?:r|min)[<=]*\d\d?)?)")
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {"floor": math.floor, "ceil": math.ceil, "min": min, "max": max}


class Sum(NamedTuple):
    dice: list[str]
    """Each with its sign."""
    number: float
    labels: list[str]
    """What stood in square brackets, which is mostly a kind of damage."""


def sum_of(formula: object, lookup: Lookup) -> Sum:
    written = "" if formula is None else str(formula)
    dice, number = [], 0.0
    try:
        if len(written) > _LONGEST:
            raise ValueError
        text = re.sub(r"@([\w.-]*\w)", lambda found: str(lookup(found[1])), re.sub(r"\[[^\]]*\]", "", written))
        for sign, term in _terms(text):
            if found := _DICE.fullmatch(term):
                # Foundry's "r" rerolls once, which is "ro" here.
                sides = found[2].replace("r=", "r").replace("r", "ro").replace("min", "mi")
                dice.append(f"{'+' if sign > 0 else '-'}{int(_value(found[1] or '1'))}d{sides}")
            else:
                number += sign * _value(term)
        if not abs(number) <= _LARGEST:
            raise ValueError
    except (SyntaxError, ValueError, TypeError, ArithmeticError, KeyError, RecursionError):
        raise Unknown(f'the formula "{shown(written)}" can\'t be worked out') from None
    return Sum(dice, number, re.findall(r"\[([^\]]*)\]", written))


def number_of(formula: object, lookup: Lookup) -> float:
    dice, number, _ = sum_of(formula, lookup)
    if dice:
        raise Unknown(f'"{shown(str(formula))}" is dice, and a bonus on a sheet is a number')
    return number


def _terms(text: str) -> Iterator[tuple[int, str]]:
    sign, term, depth = 1, "", 0
    for character in text:
        if character in "+-" and not depth and not term.rstrip().endswith(("*", "/")):
            if term.strip():
                yield sign, term.strip()
                sign, term = 1, ""
            sign *= -1 if character == "-" else 1
        else:
            depth += (character == "(") - (character == ")")
            term += character
    if term.strip():
        yield sign, term.strip()


def _value(text: str) -> float:
    if not re.fullmatch(r"(?:[-+*/(),. 0-9]|floor|ceil|min|max)+", text):
        raise ValueError
    return _walk(ast.parse(text, mode="eval").body)


def _walk(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as value):
            return value
        case ast.UnaryOp():
            return _OPERATORS[type(node.op)](_walk(node.operand))
        case ast.BinOp():
            return _OPERATORS[type(node.op)](_walk(node.left), _walk(node.right))
        case ast.Call(func=ast.Name(id=name)):
            return _FUNCTIONS[name](*map(_walk, node.args))
    raise ValueError
