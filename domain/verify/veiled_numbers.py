"""Judging, in the players' view, a roll whose result rests on named numbers of the GM's character."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from math import prod

from msgspec.structs import replace

from domain.model import events as e
from domain.model.check import Check
from domain.notation.formulas import names_in
from domain.notation.parser import parsed
from domain.refusals import Refusal
from domain.terms import Call

_MOST_TRIED = 500


def _as_it_may_be(check: Check) -> Iterator[Call]:
    """With too many numbers to try, the result is taken on trust, as it is under a hidden DC."""
    call = check.call
    if not (call.veiled and call.scheme.numbers) or check.latest(e.SheetVeiled):
        return
    named = {name for each in call.scheme.conditions if each for name in names_in(parsed(each))}
    ranges = {each.name: range(each.least, each.most + 1) for each in call.scheme.numbers if each.name in named}
    if prod(map(len, ranges.values())) > _MOST_TRIED:
        yield replace(call, dc=None, hide_dc=True, sheet_numbers=tuple((name, 0) for name in ranges))
    else:
        for values in product(*ranges.values()):
            yield replace(call, sheet_numbers=tuple(zip(ranges, values, strict=True)))


def with_some_numbers(check: Check, judge: Callable[[Call], bool]) -> bool:
    """Judge on the check's terms or, if that fails, on any that the GM's sheet could have given them.

    `judge` refuses a forgery, and otherwise says whether it could judge all.
    """
    with suppress(Refusal):
        return judge(check.call)
    for call in _as_it_may_be(check):
        with suppress(Refusal):
            judge(call)
            return False
    # Nothing explains the roll, so what is wrong with it on its own terms is the fault to report.
    return judge(check.call)
