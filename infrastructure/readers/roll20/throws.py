"""One roll in a Roll20 message, from its data or from the tooltip that the page draws for it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from domain.found_rolls import FoundDie
from domain.notation.tree import FATE
from domain.patterns import regex
from infrastructure.readers.formulas import formula_of
from infrastructure.readers.values import die, spelled, tidy, whole

Json = dict[str, Any]

FATE_FACES = {"+": "1", "-": "-1"}
_LETTERED = {"%": "100", "F": str(FATE), "f": str(FATE)}
# Beyond20 rolls elsewhere and posts "15 [1d20 + 3] = (12) + 3". A "1d0" before the bracket only colours a critical.
_POSTED = regex(r"\s*-?\d+(?: \+ 1d0[^\s\[]*)? \[(?P<formula>.{1,500}?)\] = (?P<faces>.*)")
# Roll20 writes every tooltip in one way, and an HTML parser for each would take a fifth of an import's time.
_TAG = regex(r"</?[a-zA-Z][^<>]*+>")
_DRAWN_FACE = regex(r"(\(?)<span(?=[^<>]*basicdiceroll)([^<>]*+)>(?:<[a-z][^<>]*+>)*+([^<]*+)", re.IGNORECASE)
_LABEL = regex(r"\[[^\[\]]*\]")
_DICE_TERM = regex(r"(?<![a-zA-Z])(\d*)(?:[dD](\d+|[fF]|%)|t(?=\[))")
_BRACKET = regex(r"\(([~\d\s+]+)\)")
_FACE = regex(r"(~?)[\s+]{0,3}(\d+)~?")


class Throw(Struct, frozen=True, gc=False):
    dice: tuple[FoundDie, ...]
    formula: str | None
    total: int | None
    field: str = ""
    """The row of the sheet's template in which it stands."""
    signature: str | None = None
    known_as: str | None = None
    """What goes into its key, where that isn't its dice."""
    unread: bool = False
    """It rolled dice whose faces can't be made out."""


def from_data(result: Json, formula: str | None, field: str, signed: Json) -> Throw:
    signature = signed.get("signature")
    dice = tuple(_dice(result.get("rolls") or [], kept=True))
    throw = Throw(
        dice, formula, whole(result.get("total")), field, tidy(signature) if isinstance(signature, str) else None
    )
    return _as_posted(throw)


def _dice(terms: list[Json], *, kept: bool) -> Iterator[FoundDie]:
    for term in terms:
        if term.get("type") == "R":
            sides = FATE if term.get("fate") else None if term.get("table") else term.get("sides")
            for result in term.get("results") or ():
                yield die(sides, result.get("v"), kept and not result.get("d"))
        elif term.get("type") == "G":
            groups, results = term.get("rolls") or [], term.get("results") or []
            for index, group in enumerate(groups):
                dropped = len(results) == len(groups) and results[index].get("d")
                yield from _dice(group, kept=kept and not dropped)


@lru_cache(maxsize=4096)
def from_tooltip(html: str, shown: str, field: str) -> Throw:
    """Reads "Rolling 2d20kh1 + 1d4 = (3+17)+(2)". Only the formula tells the size of each bracket's dice."""
    # An archive with data has few tooltips or none, and the table of entities takes a while to load.
    from html import unescape

    formula, _, working = unescape(_TAG.sub("", html)).partition("Rolling ")[2].rpartition(" = ")
    groups: list[list[tuple[str, bool]]] = []
    for opens, classes, face in _DRAWN_FACE.findall(html):
        if opens or not groups:
            groups.append([])
        groups[-1].append((FATE_FACES.get(face, face), "dropped" not in classes))
    terms = _DICE_TERM.findall(_LABEL.sub("[]", formula))
    sizes = [_LETTERED.get(sides, sides) for count, sides in terms if not count or count.strip("0")]
    if len(sizes) != len(groups):
        sizes = [sizes[0] if len(set(sizes)) == 1 else "" for _ in groups]
    dice = tuple(die(size, face, kept) for size, group in zip(sizes, groups, strict=True) for face, kept in group)
    throw = Throw(dice, formula, whole(shown), field)
    # A number of dice that is worked out, as in "(1-1)d6", may well be none.
    if dice or _POSTED.match(formula) or ")d" in formula:
        return _as_posted(throw)
    return _with_written_dice(throw, formula, working)


def _as_posted(throw: Throw) -> Throw:
    posted = _POSTED.match(throw.formula or "")
    return _with_written_dice(throw, posted["formula"], posted["faces"]) if posted else throw


def _with_written_dice(throw: Throw, formula: str, working: str) -> Throw:
    """Faces as plain text, with a bracket for each term and a dropped face between tildes."""
    terms, groups = formula_of(formula).terms, _BRACKET.findall(working)
    dice = tuple(
        die(term.sides, face, not dropped)
        for term, group in zip(terms, groups, strict=False)
        for dropped, face in _FACE.findall(group)
    )
    if len(terms) != len(groups):
        dice = ()
    # What Roll20 itself rolled comes first, since a campaign may already know the roll by that.
    known_as = spelled(throw.dice) or f"written {spelled(dice)}"
    return replace(throw, dice=dice, formula=formula, known_as=known_as, unread=bool(terms and not dice))
