"""Games in which a low roll is good, and the number to roll under."""

from collections import defaultdict
from functools import lru_cache

from domain.notation.formulas import names_in, value_of
from domain.notation.parser import parsed
from domain.notation.tree import LARGEST_NUMBER, Binary, Brackets, Name, Node
from domain.terms import Scheme


def is_roll_under(scheme: Scheme) -> bool:
    """Whether a very low roll gets somewhere, and a very high one doesn't."""

    def passes(total: int) -> bool:
        values: dict[str | int, int] = defaultdict(lambda: 50, {"total": total, "natural": total})
        return any(
            value_of(parsed(each.when), values) for each in scheme.ladder if each.when and each.outcome != "failure"
        )

    return passes(-LARGEST_NUMBER) and not passes(LARGEST_NUMBER)


def _highest(condition: Node, modifier: int) -> int | None:
    """The highest roll that a condition allows, of those of its parts that set a limit."""
    match condition:
        case Brackets(inner):
            return _highest(inner, modifier)
        case Binary("and" | "or" as sign, left, right):
            limits = [limit for each in (left, right) if (limit := _highest(each, modifier)) is not None]
            return (min if sign == "and" else max)(limits, default=None)
        case Binary("<=" | "<" as sign, Name("total" | "natural"), limit) | Binary(
            ">=" | ">" as sign, limit, Name("total" | "natural")
        ) if names_in(limit) <= {"modifier"}:
            return value_of(limit, {"modifier": modifier}) - ("=" not in sign)
    return None


@lru_cache(maxsize=512)
def target_of(scheme: Scheme, modifier: int) -> int | None:
    """The highest total that succeeds, in a game where low is good."""
    if not is_roll_under(scheme):
        return None
    limits = (
        _highest(parsed(each.when), modifier) for each in scheme.results if each.when and each.outcome == "success"
    )
    return max((limit for limit in limits if limit is not None), default=None)
