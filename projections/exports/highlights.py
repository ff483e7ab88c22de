"""The few rolls of a session that the table will talk about."""

from collections import Counter
from collections.abc import Iterator

from domain.model.check import Check
from domain.model.view import CampaignView
from domain.text import counted, listed
from projections.documents.roll import numbers
from projections.luck.throws import first_throw
from projections.text import phrases

_FEW = 3
_MOST_MARKS = 300
_MOMENTS = ("Natural 20", "Natural 1", "Saved by a heroic point", "A deal is struck", "A debt comes due")
_RECORDS = {"By a hair": 0, "Highest total": 20, "Biggest plain roll": 10}
"""What each has to reach to be worth a mention."""

Mark = tuple[int, int, str | None, str]
"""A d20 roll on the timeline: its id, its face, its outcome, and its line of the log."""


class Highlights:
    """Takes in a session's rolls one by one, and keeps only a few, however long the session is."""

    def __init__(self, view: CampaignView) -> None:
        self.view = view
        self.rolls = 0
        self.outcomes: Counter[str | None] = Counter()
        self.moments: dict[str, list[Check]] = {name: [] for name in _MOMENTS}
        self.rollers: dict[str, Counter[int]] = {name: Counter() for name in _MOMENTS}
        self.records: dict[str, tuple[int, Check]] = {}
        self.d20s: list[tuple[Check, int]] = []
        self.d20_count, self.stride = 0, 1

    def add(self, check: Check) -> None:
        if check.rounds or not counts(check):
            return
        self.rolls += 1
        self.outcomes[check.outcome] += 1
        natural = None if check.dealt or check.collected else phrases.natural(check)
        saved = _is_saved_by_a_reroll(check)
        for name, applies in zip(_MOMENTS, (natural == 20, natural == 1, saved, check.dealt, check.collected)):  # noqa: B905
            if applies:
                self.rollers[name][check.call.who] += 1
                self.moments[name] = [*self.moments[name], check][:_FEW]
        result, dc = numbers(check), check.call.dc
        if (total := result.total) is not None and not check.call.take:
            self._record("Biggest plain roll" if check.call.kind == "dice" else "Highest total", total, check)
            if dc is not None and total - dc in (0, -1):
                self._record("By a hair", dc, check)
        is_d20 = any(die.sides == 20 for die in check.found.dice) if check.found else check.call.is_d20
        if is_d20 and result.die and 1 <= result.die <= 20:
            self._plot(check, result.die)

    def _record(self, name: str, score: int, check: Check) -> None:
        if name not in self.records or score > self.records[name][0]:
            self.records[name] = (score, check)

    def _plot(self, check: Check, face: int) -> None:
        if self.d20_count % self.stride == 0:
            self.d20s.append((check, face))
        self.d20_count += 1
        if len(self.d20s) > _MOST_MARKS:
            self.d20s, self.stride = self.d20s[::2], self.stride * 2

    def marks(self) -> list[Mark]:
        return [(check.id, face, check.outcome, phrases.line(self.view, check)) for check, face in self.d20s]

    def summary(self) -> str:
        won, partly, lost = (self.outcomes[each] for each in ("success", "partial", "failure"))
        parts = [f"{won:,} succeeded"] * bool(won) + [f"{partly:,} partly"] * bool(partly)
        parts += [f"{lost:,} failed"] * bool(lost)
        return counted(self.rolls, "roll") + (f", of which {listed(parts)}" if parts else "")

    def lines(self) -> Iterator[tuple[str, str]]:
        """A label and a sentence each."""
        name_of = self.view.campaign.name_of
        for name, checks in self.moments.items():
            if self.rollers[name].total() > _FEW:
                most = self.rollers[name].most_common(8)
                named = [name_of(who) + f" ×{times}" * (times > 1) for who, times in most]
                yield name, listed(named + ["others"] * (len(self.rollers[name]) > len(most)))
            elif checks:
                yield name, "; ".join(map(self._named, checks))
        for name, least in _RECORDS.items():
            if name in self.records and self.rolls > _FEW and self.records[name][0] >= least:
                check = self.records[name][1]
                missed = phrases.against(check.call) if name == "By a hair" else ""
                yield name, f"{self._named(check)}, with {numbers(check).total}{missed}"

    def _named(self, check: Check) -> str:
        call = check.call
        about = call.task or phrases.what(check)
        return f"{self.view.campaign.name_of(call.who)}{f', {about}' if about else ''} (#{check.id})"


def _is_saved_by_a_reroll(check: Check) -> bool:
    if not (check.replaced and check.roll and check.outcome == "success"):
        return False
    _, _, first = first_throw(check, check.roll)
    return first.outcome != "success"


def counts(check: Check) -> bool:
    """Whether a roll was made and still counts."""
    return check.status == "resolved" and not (check.found and check.found.fate != "live")
