"""Games in which a low roll is good, and the number to roll under."""

from collections import defaultdict
from functools import lru_cache

from domain.notation.formulas import Values, names_in, value_of
from domain.notation.parser import parsed
from domain.notation.tree import LARGEST_NUMBER, Binary, Brackets, Name, Node
from domain.terms import Scheme, Settings


def _supposing(scheme: Scheme, total: int) -> Values:
    """The values of a roll with this total, by someone whose every number is middling."""
    values = defaultdict(lambda: 50, {each.name: each.default for each in scheme.numbers})
    values |= {"total": total, "natural": total}
    return values | {"score": value_of(parsed(scheme.score), values)} if scheme.score else values


def scores_high_rolls(scheme: Scheme) -> bool:
    """Whether a very high roll has a better score than a very low one."""
    return bool(_supposing(scheme, LARGEST_NUMBER)["score"] > _supposing(scheme, 1)["score"])


def is_roll_under(scheme: Scheme) -> bool:
    """Whether a very low roll gets somewhere, and a very high one doesn't."""

    def passes(total: int) -> bool:
        values = _supposing(scheme, total)
        return any(
            value_of(parsed(each.when), values) for each in scheme.ladder if each.when and each.outcome != "failure"
        )

    return passes(-LARGEST_NUMBER) and not passes(LARGEST_NUMBER)


def _highest(condition: Node, known: Values) -> int | None:
    """The highest roll that a condition allows, of those of its parts that set a limit."""
    match condition:
        case Brackets(inner):
            return _highest(inner, known)
        case Binary("and" | "or" as sign, left, right):
            limits = [limit for each in (left, right) if (limit := _highest(each, known)) is not None]
            return (min if sign == "and" else max)(limits, default=None)
        case Binary("<=" | "<" as sign, Name("total" | "natural"), limit) | Binary(
            ">=" | ">" as sign, limit, Name("total" | "natural")
        ) if names_in(limit) <= known.keys():
            return value_of(limit, known) - ("=" not in sign)
    return None


@lru_cache(maxsize=512)
def target_of(scheme: Scheme, modifier: int, numbers: Settings = ()) -> int | None:
    """The highest total that succeeds, in a game where low is good."""
    if not is_roll_under(scheme):
        return None
    known = {"modifier": modifier, **dict(numbers)}
    limits = (_highest(parsed(each.when), known) for each in scheme.results if each.when and each.outcome == "success")
    return max((limit for limit in limits if limit is not None), default=None)
