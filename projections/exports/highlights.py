"""The few rolls of a session that the table will talk about."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from operator import attrgetter

from domain.dice.judge import plainest
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.terms import OUTCOMES, Outcome
from domain.text import counted, listed
from projections.documents.roll import numbers
from projections.exports.timeline import Timeline
from projections.story.numbers.feats import BIG_PLAIN_ROLL, HIGH_D20_TOTAL, counts, rescue_of
from projections.text import phrases

_FEW = 3
_RECORDS = ("By a hair", "Highest total", "Biggest plain roll")
_OUTCOME_VERBS = ("succeeded", "partly", "failed")

Moment = tuple[int, str]
"""Something that befell a roll: its place among the highlights, and its label."""


class Highlights:
    """Takes in a session's rolls one by one, and keeps only a few, however long the session is."""

    def __init__(self, view: CampaignView) -> None:
        self.view = view
        self.rolls = 0
        self.results: dict[Outcome, Counter[str]] = {outcome: Counter() for outcome in OUTCOMES}
        self.moments: dict[Moment, list[Check]] = defaultdict(list)
        self.rollers: dict[Moment, Counter[int]] = defaultdict(Counter)
        self.records: dict[str, tuple[int, Check]] = {}
        self.d20s, self.other_dice = Timeline("d20s", 1, 20), Timeline("dice")

    @property
    def timeline(self) -> Timeline:
        return max(self.d20s, self.other_dice, key=attrgetter("count"))

    def add(self, check: Check) -> None:
        if not counts(check):
            return
        self.rolls += 1
        if outcome := check.outcome:
            self.results[outcome][check.result or outcome] += 1
        for moment in self._moments(check):
            self.rollers[moment][self.view.campaign.who(check.call.who)] += 1
            self.moments[moment] = [*self.moments[moment], check][:_FEW]
        call, result = check.call, numbers(check)
        # Where the sheet sizes a pool or is rolled under, a high total is no feat.
        if result.total is not None and not call.take and call.scheme.adds:
            self._hold_against_records(check, result.total)
        if result.die is None:
            return
        if any(die.sides == 20 for die in check.found.dice) if check.found else call.is_d20:
            if 1 <= result.die <= 20:
                self.d20s.add(check, result.die)
        elif call.is_thrown:
            self.other_dice.add(check, result.die)

    def _moments(self, check: Check) -> Iterator[Moment]:
        if not (check.dealt or check.collected) and (natural := phrases.natural(check)):
            yield (0 if natural == 20 else 1), f"Natural {natural}"
        if name := _uncommon_result(check):
            yield (2 if check.outcome == "success" else 3), name[0].upper() + name[1:]
        if (rescue := rescue_of(check, self.view.campaign)) and rescue.is_whole:
            yield 4, f"Saved by {rescue.by}"
        if check.dealt:
            yield 5, "A deal is struck"
        if check.collected:
            yield 6, "A debt comes due"

    def _hold_against_records(self, check: Check, total: int) -> None:
        call = check.call
        if call.is_plain:
            if total >= BIG_PLAIN_ROLL:
                self._record("Biggest plain roll", total, check)
        elif total >= HIGH_D20_TOTAL or not call.scheme.is_d20:
            self._record("Highest total", total, check)
        if call.dc is not None and total - call.dc in (0, -1):
            self._record("By a hair", call.dc, check)

    def _record(self, name: str, score: int, check: Check) -> None:
        if name not in self.records or score > self.records[name][0]:
            self.records[name] = (score, check)

    def summary(self) -> str:
        rolls, results = counted(self.rolls, "roll"), self.results
        if any(name != outcome for outcome, names in results.items() for name in names):
            named = (f"{name} ×{times:,}" for names in results.values() for name, times in names.most_common())
            return f"{rolls}: {', '.join(named)}"
        verbs = zip(results.values(), _OUTCOME_VERBS, strict=True)
        parts = [f"{names.total():,} {verb}" for names, verb in verbs if names]
        return rolls + (f", of which {listed(parts)}" if parts else "")

    def naturals(self) -> list[str]:
        """Like "3 natural 20s", to show on a session that is folded away."""
        return [
            counted(rollers.total(), label.lower())
            for (place, label), rollers in sorted(self.rollers.items())
            if place < 2
        ]

    def lines(self) -> Iterator[tuple[str, str]]:
        """A label and a sentence each."""
        name_of = self.view.campaign.name_of
        for moment, rollers in sorted(self.rollers.items()):
            _, label = moment
            if rollers.total() > _FEW:
                most = rollers.most_common(8)
                named = [f"{name_of(who)} ×{times}" if times > 1 else name_of(who) for who, times in most]
                yield label, listed([*named, "others"] if len(rollers) > len(most) else named)
            else:
                yield label, "; ".join(map(self._named, self.moments[moment]))
        for name in _RECORDS:
            if name in self.records and self.rolls > _FEW:
                _, check = self.records[name]
                missed = phrases.against(check.call) if name == "By a hair" else ""
                yield name, f"{self._named(check)}, with {numbers(check).total}{missed}"

    def _named(self, check: Check) -> str:
        call = check.call
        about = call.task or phrases.what(check)
        return f"{self.view.campaign.name_of(call.who)}{f', {about}' if about else ''} (#{check.id})"


def _uncommon_result(check: Check) -> str | None:
    """A result beyond its rulebook's ordinary success or failure, such as a critical."""
    outcome = check.outcome
    alike = [each for each in check.call.scheme.results if each.outcome == outcome]
    if not outcome or outcome == "partial" or len(alike) < 2:
        return None
    ordinary = plainest(alike, outcome)
    return None if check.result == ordinary.name else check.result
