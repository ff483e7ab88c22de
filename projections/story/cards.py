"""How one character, or the whole party, has fared."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from msgspec import Struct

from domain.notation.spelling import die_name
from domain.notation.tree import faces_of
from domain.rulebooks.rulebook import Points
from domain.terms import OUTCOMES, Outcome
from domain.text import counted
from projections.luck.dice import is_testable
from projections.story.documents import Card, CardLine, Figure
from projections.story.feats import Feat, Rescue
from projections.text import phrases

_ENOUGH_TRIES = 10
_NO_SKILL = re.compile(r"|initiative|flat check|\d*d\d+.*|other|unknown")
"""What an import may call a check that used no skill."""
_BY_THE_ODDS = ("unlucky", "a little unlucky", "even dice", "a little lucky", "lucky")
_BY_THE_FACES = ("rolls low", "rolls a little low", "even dice", "rolls a little high", "rolls high")


class _Skill(Struct):
    name: str
    results: Counter[tuple[Outcome, str]]
    judged: int = 0
    successes: int = 0
    partials: int = 0
    totals: int = 0
    sum: int = 0


class _Ranked(NamedTuple):
    score: float
    name: str
    text: str


class Fortune(NamedTuple):
    """`lead` is how far the dice ran above what was to be expected, in standard deviations."""

    lead: float
    word: str
    why: str
    is_luck: bool = True
    """Not for the faces of a die that may be rolled under."""


class Record:
    """Takes in rolls one by one, and holds only counts."""

    def __init__(self) -> None:
        self.rolls = self.spent = self.rescues = 0
        self.results: Counter[tuple[Outcome, str]] = Counter()
        self.d20s: Counter[int] = Counter()
        self.faces: dict[tuple[int, int], int] = defaultdict(int)
        self.skills: dict[str, _Skill] = {}
        self.thrown = self.with_odds = self.first_successes = 0
        self.expected = self.variance = 0.0
        self.is_imported = False

    def add(self, feat: Feat, rescue: Rescue | None) -> None:
        check = feat.check
        self.rolls += 1
        self.is_imported |= bool(check.found)
        self.spent += check.points_spent if check.roll else 0
        self.rescues += bool(rescue and rescue.is_paid)
        result = (outcome, phrases.result_name(check) or outcome) if (outcome := check.outcome) else None
        if result:
            self.results[result] += 1
        if feat.d20:
            self.d20s[feat.d20] += 1
        for face in feat.faces:
            self.faces[face] += 1
        self.thrown += feat.is_thrown
        if feat.success is not None:
            self.with_odds += 1
            self.first_successes += feat.first == "success"
            self.expected += feat.success
            self.variance += feat.success * (1 - feat.success)
        if feat.is_thrown and check.call.kind in ("check", "team"):
            self._add_to_its_skill(feat, result)

    def _add_to_its_skill(self, feat: Feat, result: tuple[Outcome, str] | None) -> None:
        name = phrases.what(feat.check)
        if _NO_SKILL.fullmatch(key := name.casefold()):
            return
        skill = self.skills.get(key) or self.skills.setdefault(key, _Skill(name, Counter()))
        if result:
            outcome, _ = result
            skill.results[result] += 1
            skill.judged += 1
            skill.successes += outcome == "success"
            skill.partials += outcome == "partial"
        # Elsewhere a high total may be a bad one.
        if feat.total is not None and feat.d20 and feat.check.call.scheme.adds:
            skill.totals += 1
            skill.sum += feat.total

    def include(self, other: "Record") -> None:
        """Add what another's figures are made of."""
        self.rolls += other.rolls
        self.results += other.results
        self.d20s += other.d20s

    def figures(self, noun: str = "roll") -> list[Figure]:
        figures = [_figure(self.rolls, noun)]
        if not self.d20s:
            return figures + [Figure(f"{times:,}×", name) for name, times in _by_name(self.results)]
        if judged := self.results.total():
            won = sum(times for (outcome, _), times in self.results.items() if outcome == "success")
            figures.append(Figure(f"{won:,}", f"of {judged:,} succeeded"))
        return [*figures, _figure(self.d20s[20], "natural 20"), _figure(self.d20s[1], "natural 1")]

    def fortune(self) -> Fortune | None:
        """Against the odds or, where most of those are unknown, against a fair die."""
        if self.variance and 2 * self.with_odds >= self.thrown:
            lead = (self.first_successes - self.expected) / sqrt(self.variance)
            won = f"{self.first_successes:,} of {counted(self.with_odds, 'first throw')} succeeded"
            return Fortune(lead, _graded(lead, _BY_THE_ODDS), f"{won}, where the odds gave {self.expected:,.1f}")
        by_sides: dict[int, Counter[int]] = defaultdict(Counter)
        for (sides, face), times in self.faces.items():
            if is_testable(sides) and face in faces_of(sides):
                by_sides[sides][face] = times
        if not by_sides:
            return None
        sides = max(by_sides, key=lambda each: (each == 20, by_sides[each].total()))
        scale, count = faces_of(sides), by_sides[sides].total()
        average, fair = sum(face * n for face, n in by_sides[sides].items()) / count, (scale[0] + scale[-1]) / 2
        lead = (average - fair) / sqrt((len(scale) ** 2 - 1) / 12 / count)
        die = f"known {die_name(sides)}" if self.is_imported else die_name(sides)
        why = f"{average:.1f} on average over {counted(count, die)} (fair: {fair:g})"
        return Fortune(lead, _graded(lead, _BY_THE_FACES), why, sides != 100)

    def best_and_worst(self) -> tuple[_Ranked | None, _Ranked | None]:
        """By how often each succeeded or, where most outcomes are unknown, by its average total."""
        skills = self.skills.values()
        if 2 * sum(each.judged for each in skills) >= sum(each.totals for each in skills):
            fewest = _fewest_tries([each.judged for each in skills])
            tried = [each for each in skills if each.judged >= fewest]
            # Nobody's best skill is one that never worked, or their worst one that never failed.
            good = [_by_success(each) for each in tried if each.successes or each.partials]
            bad = [_by_success(each) for each in tried if each.successes < each.judged]
        else:
            fewest = _fewest_tries([each.totals for each in skills])
            good = bad = [_by_total(each) for each in skills if each.totals >= fewest]
        best, worst = max(good, default=None), min(bad, default=None)
        return (None, None) if best and worst and best.score == worst.score else (best, worst)

    def card(self, name: str, honours: list[str], points: Points) -> Card:
        (best, worst), fortune = self.best_and_worst(), self.fortune()
        skills = (("Best skill", best), ("Worst skill", worst))
        lines = [CardLine(label, f"{skill.name}: {skill.text}") for label, skill in skills if skill]
        lines += self._other_lines(points)
        if fortune:
            lines.append(CardLine("Luck", f"{fortune.word}: {fortune.why}"))
        return Card(
            name=name,
            rolls=self.rolls,
            honours=honours,
            figures=self.figures(),
            best=best.name if best else None,
            worst=worst.name if worst else None,
            luck=fortune.word if fortune else None,
            lines=lines,
        )

    def _other_lines(self, points: Points) -> Iterator[CardLine]:
        if self.d20s and any(name != outcome for outcome, name in self.results):
            yield CardLine("Results", _listed(self.results))
        if self.spent:
            saved = f"saved {counted(self.rescues, 'roll')}" if self.rescues else "saved no roll"
            yield CardLine("Spent", f"{points.counted(self.spent)}, which {saved}")


def _by_name(results: Counter[tuple[Outcome, str]]) -> list[tuple[str, int]]:
    """From the successes to the failures, by the rulebook's names."""
    ordered = sorted(results.most_common(), key=lambda each: OUTCOMES.index(each[0][0]))
    return [(name, times) for (_, name), times in ordered]


def _listed(results: Counter[tuple[Outcome, str]]) -> str:
    return ", ".join(f"{name} ×{times:,}" for name, times in _by_name(results))


def _figure(number: int, noun: str) -> Figure:
    value, _, label = counted(number, noun).partition(" ")
    return Figure(value, label)


def _graded(lead: float, words: tuple[str, ...]) -> str:
    return words[2 + max(-2, min(2, int(lead)))]


def _fewest_tries(tries: list[int]) -> int:
    """One try says something about an evening, and nothing about a campaign."""
    return max(1, min(_ENOUGH_TRIES, sum(tries) // 25))


def _by_success(skill: _Skill) -> _Ranked:
    # As if each skill had one more success and one more failure, so that 5 of 6 ranks above 1 of 1.
    score = (skill.successes + skill.partials / 2 + 1) / (skill.judged + 2)
    told = _listed(skill.results) if skill.partials else f"{skill.successes:,} of {skill.judged:,} succeeded"
    return _Ranked(score, skill.name, told)


def _by_total(skill: _Skill) -> _Ranked:
    average = skill.sum / skill.totals
    text = f"averages {average:.1f} in {skill.totals:,} rolls" if skill.totals > 1 else f"{skill.sum} in 1 roll"
    return _Ranked(average, skill.name, text)
