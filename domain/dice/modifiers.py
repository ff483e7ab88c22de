"""Modifiers, plain dice and numbers as players type them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from domain.notation.formulas import value_of
from domain.notation.parser import SIGNS, Parser, parsed
from domain.notation.spelling import spelled
from domain.notation.tree import (
    LARGEST_NUMBER,
    MOST_DICE,
    Dice,
    Labelled,
    Node,
    dice_in,
    summands,
    whole,
)
from domain.notation.typed import TypedParser
from domain.patterns import regex
from domain.refusals import bad_input
from domain.terms import Modifier
from domain.text import NAME_LIMIT

MOST_MODIFIERS = 50

_LEANS = {"adv": "kh", "advantage": "kh", "dis": "kl", "disadv": "kl", "disadvantage": "kl"}
_DICE = r"(?<![^\W\d_])[0-9]*(?:d(?:[0-9]+|%|f\b)|z[0-9]+)"
_OPERATORS = r"(?: ?(?:[kdp][hl]?|!!?|[xe]|r[or]?|min?|max?|cs)[0-9]*)*"
_ENDS_IN_DICE = regex(rf"(?:{_DICE}|[0-9]df){_OPERATORS} ?$|[<>]$", re.I)
_NO_WORD = regex(
    rf"{_DICE}|^[-+*/<>=≤≥!(){{}}\[\].,]*[0-9]+(?!st|nd|rd|th|[0-9])|^[-+*/<>=≤≥!]+$|^[a-z!]{{1,3}}[<>=≤≥]*[0-9]+$"
    r"|^(?:k|[kdp][hl]|[xe]|r[or]?|min?|max?|cs|cf|xo)$",
    re.I,
)
"""A word after the dice that looks like more of them: a number, a sign, a die or an operator."""
KEEP_IN_WORDS = regex(
    r"(?:,? (?:and )?)(keep|drop)(?:ping|ing)? (?:the )?(?:([0-9]+) )?(high|low)(?:est|er)?\b(?: ([0-9]+))?", re.I
)


class Line(NamedTuple):
    tree: Node
    words: str
    """What the dice are for."""


def read_line(text: str, start: int = 0) -> Line:
    """A whole roll of plain dice, and any words after it."""
    parser = TypedParser(text, start=start)
    if found := KEEP_IN_WORDS.search(text.partition("#")[0], start):
        # Taken for the roll's purpose, these words would leave every die in the total.
        spelling = text[: found.start()] + as_an_operator(found) + text[found.end() :]
        raise parser.refusal("says in words which dice count", f"write {spelling}", found.start(1))
    line = _read_line(parser)
    parser.ensure_sign_is_arithmetic()
    return line


def as_an_operator(found: re.Match[str]) -> str:
    """What `KEEP_IN_WORDS` found, in dice notation: dl1 for "drop lowest"."""
    return f"{found[1][0]}{found[3][0]}{found[2] or found[4] or 1}".lower()


def _read_line(parser: Parser) -> Line:
    """Dice or a number, and any words after them."""
    text, tree = parser.text, parser.read()
    rest, _, comment = text[parser.spot :].partition("#")
    if rest[:1].strip():
        raise parser.unreadable()
    words = []
    for number, found in enumerate(re.finditer(r"\S+", rest)):
        spot, lean = parser.spot + found.start(), _LEANS.get(found[0].lower())
        if lean and not number:
            tree = _leaning(parser, tree, lean, spot)
        elif lean or _NO_WORD.search(found[0].translate(SIGNS)):
            hint = "write it as part of the dice" if not lean else "put it right after the dice"
            raise parser.refusal(
                "can't be read from the marked spot", f"{hint}, or after a # if it is only a remark", spot
            )
        else:
            words.append(found[0])
    return Line(tree, " ".join([*words, *comment.split()]))


def _leaning(parser: Parser, tree: Node, keep: str, spot: int) -> Node:
    """The formula with its first d20 doubled."""
    # Rerolls and a least face apply to each of the two before one is kept, as in 2d20ro1kh1.
    found = re.search(r"(?<![0-9])d20(?:(?:r[or]|mi|ma)[<>=]*[0-9]+)*(?![0-9a-z!])", text := spelled(tree))
    if not found or parsed(found[0]) not in dice_in(tree):
        raise parser.refusal("has no single d20 to double", "say which dice to keep, like 3d6kh2", spot)
    doubled = f"{text[: found.start()]}2{found[0]}{keep}1{text[found.end() :]}"
    return TypedParser(doubled, longest=len(doubled)).read_all()


def as_modifier(sign: int, term: Node, label: str = "") -> Modifier:
    if type(term) is Labelled:
        label, term = term.label, term.inner
    if not dice_in(term):
        return Modifier(label, sign * read_number(term if type(term) is int else value_of(term, {}), "modifier"))
    if type(term) is Dice and not term.operators and whole(term.sides) > 0:
        return Modifier(label, sign * whole(term.count), whole(term.sides))
    return Modifier(label, sign, formula=spelled(term))


def label_end(text: str) -> int:
    """Where the dice start, after a label like tools=. An = right after dice is a condition."""
    label, equals, _ = text.partition("=")
    is_label = equals and not ("[" in label or "#" in label or _ENDS_IN_DICE.search(label[-NAME_LIMIT:]))
    return len(label) + 1 if is_label else 0


def read_modifiers(text: str) -> list[Modifier]:
    label = text[: label_end(text)].removesuffix("=")
    tree, words = _read_line(TypedParser(text, start=label_end(text)))
    terms = summands(tree)
    if label and (words or any(type(term) is Labelled for _, term in terms)):
        spot = text.find("[") + 1 or text.rfind(words.split()[0])
        raise Parser(text).refusal("has two labels", spot=spot)
    return [as_modifier(sign, term, " ".join(label.split()) or words) for sign, term in terms]


def ensure_few_enough(modifiers: Sequence[Modifier]) -> None:
    dice = sum(whole(dice.count) for each in modifiers if each.formula for dice in dice_in(parsed(each.formula)))
    if len(modifiers) > MOST_MODIFIERS or dice + sum(abs(each.value) for each in modifiers if each.sides) > MOST_DICE:
        raise bad_input(
            "too_many_modifiers",
            f"a roll takes at most {MOST_MODIFIERS} modifiers and {MOST_DICE} bonus dice.",
            "add some of them up",
        )


def with_modifiers(held: Sequence[Modifier], texts: Iterable[str]) -> tuple[Modifier, ...]:
    every = (*held, *(found for text in texts for found in read_modifiers(text)))
    ensure_few_enough(every)
    return every


def looks_like_dice(text: str) -> bool:
    return bool(re.match(rf"[-+\s({{]*{_DICE}", text, re.I))


def read_number(text: int | str, what: str) -> int:
    number = as_number(text)
    if number is None or abs(number) > LARGEST_NUMBER:
        raise bad_input(
            "bad_number",
            f'"{str(text)[:NAME_LIMIT]}" is not a {what}.',
            f"give a whole number from -{LARGEST_NUMBER:,} to {LARGEST_NUMBER:,}",
        )
    return number


def as_number(text: int | str) -> int | None:
    if isinstance(text, int):
        return text
    plain = text.translate(SIGNS).strip()
    return int(plain) if re.fullmatch(r"[+-]?[0-9]{1,18}", plain) else None
