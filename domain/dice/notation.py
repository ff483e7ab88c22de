"""Modifiers, dice and faces as players type them. What can't be read whole is refused."""

import re
from collections.abc import Iterable, Sequence

from domain.hints import without
from domain.refusals import Refusal, bad_input
from domain.terms import MOST_DICE, MOST_SIDES, Modifier
from domain.text import NAME_LIMIT, counted

MOST_MODIFIERS = 50
LARGEST_NUMBER = 9_999

_SIGNS = str.maketrans("−–—‐‑﹣－＋", "-------+")
_TERM = re.compile(
    r"\s*(?P<signs>\+\s*-|[+-]?)\s*"
    r"(?:(?P<count>[0-9]*)[dD](?P<sides>[0-9]+|%)|(?P<number>[0-9]+))"
    r"\s*(?:\[(?P<label>[^\[\]]*)\]\s*)?"
)
_EXAMPLES = "write it like 2, -1, tools=2, guidance=1d4, 1d4[guidance] or 2d6+3"


def read_modifiers(text: str) -> list[Modifier]:
    if len(text) > NAME_LIMIT:
        raise bad_input("modifier_too_long", f"a modifier is over {NAME_LIMIT} characters.", _EXAMPLES)
    label, equals, _ = text.partition("=")
    if not equals or "[" in label:
        label = equals = ""
    signed, spot = text.translate(_SIGNS), len(label + equals)
    found: list[Modifier] = []
    while spot < len(text) or not found:
        term = _TERM.match(signed, spot)
        if not term or (found and not term["signs"]):
            raise _marked(text, spot, "can't be read from the marked spot")
        own = text[term.start("label") : term.end("label")] if term["label"] else ""
        if own and label:
            raise _marked(text, term.start("label"), "has two labels")
        found.append(_modifier(text, term, " ".join((own or label).split())))
        spot = term.end()
    return found


def _modifier(text: str, term: re.Match[str], label: str) -> Modifier:
    sign = -1 if "-" in term["signs"] else 1
    if term["number"]:
        if int(term["number"]) > LARGEST_NUMBER:
            raise _marked(text, term.start("number"), f"is over {LARGEST_NUMBER:,}")
        return Modifier(label, sign * int(term["number"]))
    count, sides = int(term["count"] or 1), 100 if term["sides"] == "%" else int(term["sides"])
    if not 1 <= count <= MOST_DICE:
        raise _marked(text, term.start("count"), f"needs 1 to {MOST_DICE} dice")
    if not 1 <= sides <= MOST_SIDES:
        raise _marked(text, term.start("sides"), f"needs 1 to {MOST_SIDES:,} sides")
    return Modifier(label, sign * count, sides)


def _marked(text: str, spot: int, fault: str) -> Refusal:
    return bad_input("bad_notation", f'"{text}" {fault}:\n  {text}\n  {" " * spot}^', _EXAMPLES)


def with_modifiers(held: Sequence[Modifier], texts: Iterable[str]) -> tuple[Modifier, ...]:
    every = (*held, *(found for text in texts for found in read_modifiers(text)))
    ensure_few_enough(every)
    return every


def ensure_few_enough(every: Sequence[Modifier]) -> None:
    if len(every) > MOST_MODIFIERS or sum(abs(m.value) for m in every if m.sides) > MOST_DICE:
        raise bad_input(
            "too_many_modifiers",
            f"a roll takes at most {MOST_MODIFIERS} modifiers and {MOST_DICE} bonus dice.",
            "add some of them up",
        )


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
    plain = text.translate(_SIGNS).strip()
    return int(plain) if re.fullmatch(r"[+-]?[0-9]{1,18}", plain) else None


def read_faces(typed: Iterable[int | str]) -> tuple[int, ...]:
    words = " ".join(map(str, typed)).replace(",", " ").split()
    for word in words or [""]:
        if not re.fullmatch(r"[0-9]{1,9}", word):
            raise bad_input("not_a_face", f'"{word[:NAME_LIMIT]}" is not a face of a die.', "give the faces like 8,16")
    return tuple(map(int, words))


def ensure_faces(faces: Sequence[int], sizes: Sequence[int]) -> None:
    if len(faces) != len(sizes):
        wanted = ", ".join(f"d{sides}" for sides in sizes)
        raise bad_input(
            "wrong_number_of_faces",
            f"this roll takes {counted(len(sizes), 'face')}, not {len(faces)}.",
            f"give one face for each die, in this order: {wanted}" if sizes else without("dice"),
        )
    for face, sides in zip(faces, sizes, strict=True):
        if not 1 <= face <= sides:
            raise bad_input(
                "face_out_of_range", f"a d{sides} can't show {face}.", "give the face alone, without modifiers"
            )
