"""What a contest compares under a rulebook that has no score, where the highest total is not always the best roll."""

from functools import lru_cache

from msgspec.structs import replace

from domain.dice.targets import is_roll_under
from domain.notation.formulas import filled, names_in
from domain.notation.parser import parsed
from domain.notation.spelling import spelled
from domain.notation.tree import Binary, Brackets, Name, Node, Unary, summands
from domain.rulebooks.rulebook import RollRule
from domain.terms import OTHERWISE, Scheme


def pass_mark(scheme: Scheme) -> str:
    """The condition of the lowest result that is no failure."""
    marks = [each.when for each in scheme.ladder if each.when not in ("", OTHERWISE) and each.outcome != "failure"]
    return marks[-1] if marks else OTHERWISE


@lru_cache(maxsize=256)
def total_misleads(scheme: Scheme) -> bool:
    """Whether a roll that fails could have a higher total than one that succeeds. `scheme` is the rulebook's own."""
    if scheme.score:
        return False
    return is_roll_under(scheme) or not names_in(parsed(pass_mark(scheme))) <= {"total", "natural", "dc"}


def _margin(mark: Node) -> Node | None:
    """By how much a roll meets a plain comparison, with the DC left out, since it is the same for all."""
    match mark:
        case Binary(">=" | ">", more, less) | Binary("<=" | "<", less, more):
            less = Brackets(less) if type(less) in (Binary, Unary) else less
            margin = more if less == Name("dc") else Unary("-", less) if more == Name("dc") else Binary("-", more, less)
            return filled(margin, {"dc": 0}) if _is_a_summand(mark, Name("dc")) else None
    return None


def _is_a_summand(mark: Binary, name: Name) -> bool:
    terms = [term for side in (mark.left, mark.right) for _, term in summands(side)]
    return all(term == name or name.name not in names_in(term) for term in terms)


@lru_cache(maxsize=256)
def for_a_contest(rule: RollRule) -> RollRule:
    """The rule with a score that is read from its results, where the total would mislead and they need a DC."""
    scheme = rule.scheme
    if not (scheme.needs_dc and total_misleads(scheme)) or (margin := _margin(parsed(pass_mark(scheme)))) is None:
        return rule
    return replace(rule, scheme=replace(scheme, score=spelled(margin)))
