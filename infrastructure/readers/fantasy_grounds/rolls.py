"""One roll, from its words and its formula."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from domain.found_rolls import FoundDie, FoundRoll
from domain.patterns import regex
from infrastructure.readers.values import Kind, Modifiers, Outcome, tidy

MAX_DICE = 200
"""A larger pool keeps only its formula and total, since a few characters can name millions of dice."""
TAG = regex(r"\[([^\[\]]*)\]")
# The letter is the die's colour. A green d20 is advantage and a red one disadvantage.
_TERM = regex(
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


class Formula(Struct, frozen=True, gc=False):
    text: str
    dice: tuple[FoundDie, ...]
    """With no faces, since the log has only the total."""
    modifiers: Modifiers
    lone_sign: int
    """1 or -1 if it throws one plain die, whose face the total then tells. Otherwise 0."""
    has_one_d20: bool
    drops_a_d20: bool


@lru_cache(maxsize=4096)
def formula_in(written: str) -> Formula | None:
    """None unless it is a sum of dice and numbers."""
    if _TERM.sub("", written):
        return None
    terms = list(_TERM.finditer(written))
    pools = [(int(term["count"] or 1), term) for term in terms if term["sides"]]
    pools = pools if sum(count for count, _ in pools) <= MAX_DICE else []
    sizes = [None if term["sides"] == "F" else int(term["sides"]) for count, term in pools for _ in range(count)]
    is_lone = len(pools) == len(sizes) == 1 and not pools[0][1]["rule"]
    modifier = sum(int(term["sign"] + term["number"]) for term in terms if term["number"])
    return Formula(
        _COLOUR.sub(r"\1d", written),
        tuple(FoundDie(size, None) for size in sizes),
        (("", modifier),) if modifier else (),
        int(pools[0][1]["sign"] + "1") if is_lone else 0,
        sizes.count(20) == 1,
        bool(_BEST_OR_WORST.search(written)),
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


def roll_in(where: str, words: str, formula: Formula, total: int) -> FoundRoll:
    """The same words and the same formulas recur all through a log, so each are read once."""
    dice, modifiers = formula.dice, formula.modifiers
    if formula.lone_sign:
        dice = _lone_die(dice[0].sides, formula.lone_sign * (total - (modifiers[0][1] if modifiers else 0)))
    if formula.has_one_d20 and ((dropped := _DROPPED.search(words)) or formula.drops_a_d20):
        dice += (FoundDie(20, int(dropped[1]) if dropped else None, kept=False),)
    meant = _meant(words, formula.has_one_d20)
    return replace(meant, where=where, formula=formula.text, dice=dice, modifiers=modifiers, total=total)


@lru_cache(maxsize=1024)
def _lone_die(sides: int | None, face: int) -> tuple[FoundDie, ...]:
    """Like rolls share it, which keeps a long log small."""
    return (FoundDie(sides, face if 1 <= face <= (sides or 0) else None),)


def outcome_in(tags: list[str]) -> Outcome | None:
    return next(filter(None, map(_OUTCOMES.get, tags)), None)
