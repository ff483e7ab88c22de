"""One roll, from its words and its formula."""

import re
from functools import lru_cache

from msgspec.structs import replace

from domain.found_rolls import FoundDie, FoundRoll
from domain.patterns import regex
from infrastructure.readers.values import Kind, Outcome, tidy

MAX_DICE = 200
"""A larger pool keeps only its formula and total, since a few characters can name millions of dice."""
TAG = regex(r"\[([^\[\]]*)\]")
# The letter is the die's colour. A green d20 is advantage and a red one disadvantage.
TERM = regex(
    r"(?P<sign>^|[+-])"
    r"(?:(?P<count>\d{0,9})[a-z](?P<sides>[1-9]\d{0,3}|F)(?P<rule>[a-z!][a-z!\d]*)?|(?P<number>\d{1,9}))"
)
_COLOUR = regex(r"((?:^|[+-])\d*)[a-z]")
_BEST_OR_WORST = regex(r"[gr]20\b")
_DROPPED = regex(r"\[DROPPED ([1-9]|1\d|20)\]")
DC = regex(r"[(\[]vs\.? DC (\d{1,4})[)\]]")
_ACTION = regex(r"[A-Z]+")
_ACTIONS: dict[str, tuple[Kind, str]] = {
    "SKILL": ("check", "{}"),
    "CHECK": ("check", "{}"),
    "SAVE": ("save", "{}"),
    "ATTACK": ("attack", "{}"),
    "INIT": ("check", "Initiative {}"),
    "DEATH": ("save", "Death {}"),
    "CONCENTRATION": ("save", "Concentration {}"),
    "DAMAGE": ("dice", "{} damage"),
    "HEAL": ("dice", "{} healing"),
    "RECOVERY": ("dice", "Recovery {}"),
    "TABLE": ("dice", "{}"),
}
_OUTCOMES: dict[str, Outcome] = {
    **dict.fromkeys(("SUCCESS", "CRITICAL SUCCESS", "HIT", "CRITICAL HIT", "AUTOMATIC HIT"), "success"),
    **dict.fromkeys(("FAILURE", "CRITICAL FAILURE", "MISS", "AUTOMATIC MISS"), "failure"),
}
_REMARKS = regex(r"ADV|DIS|MANUAL ROLL|CRITICAL.*|AUTOMATIC .*")


@lru_cache(maxsize=4096)
def _thrown(formula: str, total: int) -> FoundRoll:
    terms = list(TERM.finditer(formula))
    modifier = sum(int(term["sign"] + term["number"]) for term in terms if term["number"])
    return FoundRoll(
        where="",
        formula=_COLOUR.sub(r"\1d", formula),
        dice=tuple(_dice([term for term in terms if term["sides"]], total - modifier)),
        modifiers=(("", modifier),) if modifier else (),
    )


@lru_cache(maxsize=4096)
def _meant(words: str, has_one_d20: bool) -> FoundRoll:
    tags, dc = TAG.findall(words), DC.search(words)
    actions = (_ACTIONS.get(found[0]) for found in map(_ACTION.match, tags) if found)
    kind, title = next(filter(None, actions), ("check" if has_one_d20 else "dice", "{}"))
    # A table's name ends in "=", and its result follows on the next line.
    name = TAG.sub("", DC.sub("", words.removesuffix("="))).strip()
    says_so = title.startswith("{} ") and name.lower().endswith(title.removeprefix("{}"))
    return FoundRoll(
        where="",
        kind=kind,
        what=tidy(name if says_so else title.format(name)),
        dc=int(dc[1]) if dc else None,
        outcome=outcome_in(tags),
        note=", ".join(filter(_REMARKS.fullmatch, tags)).lower() or None,
    )


def roll_in(where: str, words: str, formula: str, total: int) -> FoundRoll:
    """The same words and the same dice recur all through a log, so each are read once."""
    thrown = _thrown(formula, total)
    dice, has_one_d20 = thrown.dice, [die.sides for die in thrown.dice].count(20) == 1
    if has_one_d20 and ((dropped := _DROPPED.search(words)) or _BEST_OR_WORST.search(formula)):
        dice += (FoundDie(20, int(dropped[1]) if dropped else None, kept=False),)
    meant = _meant(words, has_one_d20)
    return replace(meant, where=where, formula=thrown.formula, dice=dice, modifiers=thrown.modifiers, total=total)


def _dice(pools: list[re.Match[str]], rolled: int) -> list[FoundDie]:
    """The log has only the total, so a face is known where one plain die was thrown alone."""
    counts = [int(pool["count"] or 1) for pool in pools]
    if sum(counts) > MAX_DICE:
        return []
    sizes = [None if pool["sides"] == "F" else int(pool["sides"]) for pool in pools]
    if counts == [1] and not pools[0]["rule"]:
        face = -rolled if pools[0]["sign"] == "-" else rolled
        return [FoundDie(sizes[0], face if 1 <= face <= (sizes[0] or 0) else None)]
    return [FoundDie(size, None) for size, count in zip(sizes, counts, strict=True) for _ in range(count)]


def outcome_in(tags: list[str]) -> Outcome | None:
    return next(filter(None, map(_OUTCOMES.get, tags)), None)
