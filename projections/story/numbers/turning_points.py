"""The records of a campaign or a session: the rolls, and runs of rolls, that went furthest."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from domain.dice.judge import main_dice, sides_in
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.text import listed
from projections.story.documents import Mood, TurningPoint
from projections.story.numbers import results
from projections.story.numbers.feats import BIG_PLAIN_ROLL, HIGH_D20_TOTAL, Feat, feat_of
from projections.story.numbers.streaks import RUNS, Streaks, longest_of
from projections.text import phrases
from projections.text.chances import percent

_MOST = 8
_LONG_ODDS = 0.5
_SMALL_RISK = 0.25

Bests = dict[str, tuple[float, int]]
"""One character's best score of each kind, with its roll. Of equals, the earliest stays."""


def is_percentile(check: Check) -> bool:
    """Such a roll looks something up in a table, so a high one is no feat."""
    if check.found:
        return any(die.sides == 100 for die in check.found.dice)
    return 100 in sides_in(main_dice(check.call, False))


def _hold(bests: Bests, name: str, score: float, roll: int) -> None:
    if name not in bests or score > bests[name][0]:
        bests[name] = (score, roll)


def bests_of(feats: Sequence[Feat]) -> Bests:
    bests: Bests = {}
    for feat in feats:
        check, total = feat.check, feat.total or 0
        if not feat.is_thrown:
            if total >= BIG_PLAIN_ROLL and check.call.is_plain and not is_percentile(check):
                _hold(bests, "plain", total, check.id)
            continue
        if feat.success is not None and feat.failure is not None and feat.first == feat.outcome:
            if feat.outcome == "success" and feat.success < _LONG_ODDS:
                _hold(bests, "beaten", -round(feat.success, 9), check.id)
            elif feat.outcome == "failure" and feat.failure <= _SMALL_RISK:
                _hold(bests, "missed", -round(feat.failure, 9), check.id)
        if rescue := feat.rescue:
            odds = 1 if feat.success is None else round(feat.success, 9)
            _hold(bests, "rescue", 4 * rescue.is_whole + 2 * rescue.is_paid - odds, check.id)
        if total >= HIGH_D20_TOTAL and feat.d20 and feat.direction > 0:
            _hold(bests, "total", total, check.id)
    return bests


def include(bests: Bests, later: Bests) -> None:
    for name, (score, roll) in later.items():
        _hold(bests, name, score, roll)


class _Records:
    def __init__(self, view: CampaignView, bests: Mapping[int, Bests], streaks: Mapping[int, Streaks]) -> None:
        self.view, self.bests, self.streaks = view, bests, streaks

    def _holders(self, name: str) -> tuple[float, list[Check]]:
        """The best score, and the first roll of each character who reached it."""
        held = [each[name] for each in self.bests.values() if name in each]
        best = max((score for score, _ in held), default=0)
        return best, [self.view.check(roll) for roll in sorted(roll for score, roll in held if score == best)]

    def _shared(self, others: Sequence[Check]) -> str:
        named = listed(f"{self.view.campaign.name_of(each.call.who)} (#{each.id})" for each in others)
        return f"; shared with {named}" if others else ""

    def _of_rolls(self, holders: Sequence[Check], label: str, mood: Mood, figure: str) -> TurningPoint:
        check = holders[0]
        return TurningPoint(
            label=label,
            mood=mood,
            figure=figure,
            title=phrases.title(self.view, check),
            detail=phrases.result(self.view, check) + self._shared(holders[1:]),
            roll=check.id,
            session=check.session or None,
        )

    def of_score(self, name: str, label: str, mood: Mood, figure: Callable[[float], str]) -> Iterator[TurningPoint]:
        score, holders = self._holders(name)
        if holders:
            yield self._of_rolls(holders, label, mood, figure(score))

    def of_rescue(self) -> Iterator[TurningPoint]:
        if holders := self._holders("rescue")[1]:
            feat = feat_of(holders[0], self.view.campaign)
            if rescue := feat.rescue:
                yield self._of_rolls(holders, f"Saved by {rescue.by}", "good", f"{rescue.total_before} → {feat.total}")

    def of_streak(self, *choices: str) -> Iterator[TurningPoint]:
        """Of the first kind of run that anyone has had."""
        for name in choices:
            if not (found := [streak for each in self.streaks.values() if (streak := longest_of(each, name))]):
                continue
            longest, run = max(each.length for each in found), RUNS[name]
            streak, *others = sorted((each for each in found if each.length == longest), key=lambda each: each.first)
            first, what = self.view.check(streak.first), f"{longest:,} {run.what}"
            if results.has_own_names(streak.results) or results.times(streak.results, ["partial"]):
                what = results.worded(self.view, streak.results)
            shared = self._shared([self.view.check(each.first) for each in others])
            yield TurningPoint(
                label=run.label,
                mood=run.mood,
                figure=f"{longest:,} in a row",
                title=self.view.campaign.name_of(first.call.who),
                detail=f"{what}, from #{first.id} to #{streak.last}{shared}",
                roll=first.id,
                session=first.session or None,
            )
            return


def turning_points(
    view: CampaignView, bests: Mapping[int, Bests], streaks: Mapping[int, Streaks]
) -> list[TurningPoint]:
    """The most telling first. A log without DCs has only faces and totals to tell of."""
    records = _Records(view, bests, streaks)
    points = [
        *records.of_score("beaten", "Longest odds beaten", "good", lambda score: f"{percent(-score)} chance"),
        *records.of_rescue(),
        *records.of_score("missed", "A sure thing missed", "bad", lambda score: f"{percent(1 + score)} sure"),
        *records.of_streak("won", "unbeaten", "high"),
        *records.of_streak("lost", "low"),
        *records.of_streak("twenties"),
        *records.of_streak("ones"),
    ]
    told = {point.roll for point in points}
    for name, label in (("total", "Highest total"), ("plain", "Biggest plain roll")):
        points += [each for each in records.of_score(name, label, "good", "{:,.0f}".format) if each.roll not in told]
    return points[:_MOST]
