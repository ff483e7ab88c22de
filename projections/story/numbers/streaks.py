"""One character's runs of like rolls, kept so that two stretches of the log can be joined."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct

from projections.story.documents import Mood
from projections.story.numbers import results
from projections.story.numbers.feats import Feat
from projections.story.numbers.results import Results


class Run(NamedTuple):
    label: str
    mood: Mood
    shortest: int
    what: str


RUNS = {
    "won": Run("Longest winning streak", "good", 3, "successes"),
    "lost": Run("Longest losing streak", "bad", 3, "failures"),
    "unbeaten": Run("Longest unbeaten streak", "good", 4, "rolls without a failure"),
    "high": Run("Longest high streak", "good", 3, "d20s of 16 or more"),
    "low": Run("Longest low streak", "bad", 3, "d20s of 5 or less"),
    "twenties": Run("Back-to-back 20s", "good", 2, "natural 20s"),
    "ones": Run("Back-to-back 1s", "bad", 2, "natural 1s"),
}
_BY_OUTCOME = {"success": "won", "failure": "lost"}, {"success": "unbeaten", "partial": "unbeaten"}
_BY_FACE = dict.fromkeys(range(16, 21), "high") | dict.fromkeys(range(1, 6), "low"), {20: "twenties", 1: "ones"}


class Streak(Struct, array_like=True, gc=False):
    run: str | None
    """None for rolls that are in no run, and so end one."""
    first: int = 0
    last: int = 0
    length: int = 0
    results: Results = {}


Streaks = list[list[Streak]]
"""For each way to sort rolls into runs: the first streak and the last, which may go on, and the longest between."""


def _streak(run: str | None, feats: Sequence[Feat], by_outcome: bool) -> Streak:
    if not run:
        return Streak(None)
    streak = Streak(run, feats[0].check.id, feats[-1].check.id, len(feats))
    for feat in feats if by_outcome else ():
        if feat.outcome:
            results.count(streak.results, feat.check, feat.outcome)
    return streak


def _streaks(feats: Sequence[Feat], runs: list[str | None], by_outcome: bool) -> Iterator[Streak]:
    start = 0
    for run, alike in groupby(runs):
        end = start + len(list(alike))
        if not start or end == len(runs) or (run and end - start >= RUNS[run].shortest):
            yield _streak(run, feats[start:end], by_outcome)
        start = end


def _pruned(streaks: list[Streak]) -> list[Streak]:
    if len(streaks) < 4:
        return streaks
    longest: dict[str | None, Streak] = {}
    for each in streaks[1:-1]:
        if each.length > longest.get(each.run, _NONE).length:
            longest[each.run] = each
    return [streaks[0], *longest.values(), streaks[-1]]


_NONE = Streak(None)


def streaks_of(thrown: Sequence[Feat]) -> Streaks:
    # An imported roll had an outcome at its table, and one that the log lacks may have ended the streak.
    judged = [each for each in thrown if each.outcome or each.check.found]
    by_outcome = (_streaks(judged, [runs.get(each.outcome or "") for each in judged], True) for runs in _BY_OUTCOME)
    # Where a high face isn't a good one, the outcomes tell the story.
    faces = [each.d20 if each.d20 and each.direction > 0 else 0 for each in thrown]
    by_face = (_streaks(thrown, list(map(runs.get, faces)), False) for runs in _BY_FACE)
    return [_pruned(list(each)) for each in (*by_outcome, *by_face)]


def joined(earlier: Streaks, later: Streaks) -> Streaks:
    for before, after in zip(earlier, later, strict=True):
        if before and after and before[-1].run == after[0].run:
            streak, rest = before[-1], after.pop(0)
            streak.last, streak.length = rest.last, streak.length + rest.length
            results.include(streak.results, rest.results)
    return [_pruned(before + after) for before, after in zip(earlier, later, strict=True)]


def longest_of(streaks: Streaks, run: str) -> Streak | None:
    """Of equals, the earliest."""
    fitting = (each for some in streaks for each in some if each.run == run and each.length >= RUNS[run].shortest)
    return max((((each.length, -each.first), each) for each in fitting), key=itemgetter(0), default=(0, None))[1]
