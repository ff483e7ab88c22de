"""The few rolls, and runs of rolls, that a campaign or a session turned on."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec import Struct, field

from domain.dice.judge import main_dice, sides_in
from domain.model.check import Check
from domain.model.view import CampaignView
from projections.story.documents import Mood, TurningPoint
from projections.story.feats import BIG_PLAIN_ROLL, HIGH_D20_TOTAL, Feat, Rescue
from projections.text import phrases
from projections.text.chances import percent

_MOST = 8
_LONG_ODDS = 0.5
_SMALL_RISK = 1 / 3


class _Run(NamedTuple):
    label: str
    mood: Mood
    shortest: int
    what: str


_BY_OUTCOME = {
    "success": _Run("Longest winning streak", "good", 3, "successes"),
    "failure": _Run("Longest losing streak", "bad", 3, "failures"),
}
_UNBEATEN = _Run("Longest unbeaten streak", "good", 4, "rolls without a failure")
_HIGH, _LOW = (
    _Run("Longest high streak", "good", 3, "d20s of 16 or more"),
    _Run("Longest low streak", "bad", 3, "d20s of 5 or less"),
)
_BY_FACE = dict.fromkeys(range(16, 21), _HIGH) | dict.fromkeys(range(1, 6), _LOW)
_BY_NATURAL = {
    20: _Run("Back-to-back 20s", "good", 2, "natural 20s"),
    1: _Run("Back-to-back 1s", "bad", 2, "natural 1s"),
}


class _Streak(Struct):
    run: _Run
    first: Check
    last: int = 0
    length: int = 0
    results: Counter[str | None] = field(default_factory=Counter)


class TurningPoints:
    """Takes in the party's rolls in order, and keeps only the record holders. Of equals, the earliest stays."""

    def __init__(self, view: CampaignView) -> None:
        self.view = view
        self.records: dict[str, tuple[float, Feat]] = {}
        self.rescue: tuple[tuple[bool, bool, float], Feat, Rescue] | None = None
        self.running: dict[tuple[int, str], _Streak] = {}
        self.longest: dict[_Run, _Streak] = {}

    def add(self, feat: Feat, rescue: Rescue | None) -> None:
        check, call, total = feat.check, feat.check.call, feat.total
        if call.is_plain and total and total >= BIG_PLAIN_ROLL and not _is_percentile(check):
            self._record("plain", total, feat)
        if not feat.is_thrown:
            return
        outcome = check.outcome
        if feat.success is not None and feat.failure is not None and feat.first == outcome:
            if outcome == "success" and feat.success < _LONG_ODDS:
                self._record("beaten", -feat.success, feat)
            elif outcome == "failure" and feat.failure <= _SMALL_RISK:
                self._record("missed", -feat.failure, feat)
        if rescue:
            drama = (rescue.is_whole, rescue.is_paid, -1 if feat.success is None else -feat.success)
            if not self.rescue or drama > self.rescue[0]:
                self.rescue = (drama, feat, rescue)
        if feat.d20 and total and total >= HIGH_D20_TOTAL and call.scheme.adds:
            self._record("total", total, feat)
        # An imported roll had an outcome at its table, and one that the log lacks may have ended the streak.
        if outcome or check.found:
            self._extend(check, "outcome", _BY_OUTCOME.get(outcome or ""))
            self._extend(check, "unbeaten", _UNBEATEN if outcome in ("success", "partial") else None)
        self._extend(check, "face", _BY_FACE.get(feat.d20 or 0))
        self._extend(check, "natural", _BY_NATURAL.get(feat.d20 or 0))

    def _record(self, name: str, score: float, feat: Feat) -> None:
        if name not in self.records or score > self.records[name][0]:
            self.records[name] = (score, feat)

    def _extend(self, check: Check, measure: str, run: _Run | None) -> None:
        key = (self.view.campaign.who(check.call.who), measure)
        if not run:
            self.running.pop(key, None)
            return
        streak = self.running.get(key)
        if not streak or streak.run is not run:
            streak = self.running[key] = _Streak(run, check)
        streak.last, streak.length = check.id, streak.length + 1
        if measure in ("outcome", "unbeaten"):
            streak.results[phrases.result_name(check)] += 1
        if streak.length >= run.shortest and (run not in self.longest or streak.length > self.longest[run].length):
            self.longest[run] = streak

    def told(self) -> list[TurningPoint]:
        """The most telling first. A log without DCs has only faces and totals to tell of."""
        points = [
            *self._of_record("beaten", "Longest odds beaten", "good", lambda score: f"{percent(-score)} chance"),
            *self._of_rescue(),
            *self._of_record("missed", "A sure thing missed", "bad", lambda score: f"{percent(1 + score)} sure"),
        ]
        for choices in ((_BY_OUTCOME["success"], _UNBEATEN, _HIGH), (_BY_OUTCOME["failure"], _LOW)):
            points += self._of_streak(next((run for run in choices if run in self.longest), choices[0]))
        points += [point for run in _BY_NATURAL.values() for point in self._of_streak(run)]
        told = {point.roll for point in points}
        for name, label in (("total", "Highest total"), ("plain", "Biggest plain roll")):
            points += [each for each in self._of_record(name, label, "good", "{:,}".format) if each.roll not in told]
        return points[:_MOST]

    def _of_roll(self, check: Check, label: str, mood: Mood, figure: str) -> TurningPoint:
        return TurningPoint(
            label=label,
            mood=mood,
            figure=figure,
            title=phrases.title(self.view, check),
            detail=phrases.result(self.view, check),
            roll=check.id,
            session=check.session or None,
        )

    def _of_record(self, name: str, label: str, mood: Mood, figure: Callable[[float], str]) -> Iterator[TurningPoint]:
        if name in self.records:
            score, feat = self.records[name]
            yield self._of_roll(feat.check, label, mood, figure(score))

    def _of_rescue(self) -> Iterator[TurningPoint]:
        if self.rescue:
            _, feat, rescue = self.rescue
            yield self._of_roll(feat.check, f"Saved by {rescue.by}", "good", f"{rescue.total_before} → {feat.total}")

    def _of_streak(self, run: _Run) -> Iterator[TurningPoint]:
        if streak := self.longest.get(run):
            first, what = streak.first, f"{streak.length:,} {run.what}"
            if streak.results.keys() - _BY_OUTCOME.keys():
                what = ", ".join(f"{name} ×{times:,}" for name, times in streak.results.most_common())
            yield TurningPoint(
                label=run.label,
                mood=run.mood,
                figure=f"{streak.length:,} in a row",
                title=self.view.campaign.name_of(first.call.who),
                detail=f"{what}, from #{first.id} to #{streak.last}",
                roll=first.id,
                session=first.session or None,
            )


def _is_percentile(check: Check) -> bool:
    """Such a roll looks something up in a table, so a high one is no feat."""
    if check.found:
        return any(die.sides == 100 for die in check.found.dice)
    return 100 in sides_in(main_dice(check.call, False))
