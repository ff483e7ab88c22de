"""Counts of results that hold none of their names, since an imported roll's words can be erased."""

from collections.abc import Iterable
from functools import lru_cache
from zlib import crc32

from msgspec import Struct

from domain.model.check import Check
from domain.model.view import CampaignView
from domain.terms import OUTCOMES, Outcome
from projections.text import phrases


class Result(Struct, array_like=True, gc=False):
    outcome: Outcome
    roll: int
    """The first that had it, which has its name."""
    times: int


Results = dict[int, Result]


@lru_cache(maxsize=1024)
def key_of(name: str) -> int:
    return crc32(name.encode(errors="replace"))


def count(results: Results, check: Check, outcome: Outcome) -> None:
    if known := results.get(key := key_of(f"{outcome} {phrases.result_name(check)}")):
        known.times += 1
    else:
        results[key] = Result(outcome, check.id, 1)


def include(results: Results, later: Results) -> None:
    for key, each in later.items():
        results.setdefault(key, Result(each.outcome, each.roll, 0)).times += each.times


def times(results: Results, outcomes: Iterable[Outcome] = OUTCOMES) -> int:
    return sum(each.times for each in results.values() if each.outcome in outcomes)


def has_own_names(results: Results) -> bool:
    """Whether any is called more than a success, a partial or a failure."""
    return any(key != key_of(f"{each.outcome} {each.outcome}") for key, each in results.items())


def by_name(view: CampaignView, results: Results) -> list[tuple[str, int]]:
    """From the successes to the failures, by the rulebook's names."""
    ordered = sorted(results.values(), key=lambda each: (OUTCOMES.index(each.outcome), -each.times))
    return [(phrases.result_name(view.check(each.roll)) or each.outcome, each.times) for each in ordered]


def worded(view: CampaignView, results: Results) -> str:
    return ", ".join(f"{name} ×{times:,}" for name, times in by_name(view, results))
