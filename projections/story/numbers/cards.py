"""How one character, or the whole party, has fared."""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from msgspec import Struct

from domain.model.view import CampaignView
from domain.notation.spelling import die_name
from domain.notation.tree import faces_of
from domain.text import counted, listed
from projections.luck.dice import is_testable
from projections.luck.tally import WHOLE
from projections.story.documents import Card, CardLine, Figure
from projections.story.numbers import results
from projections.story.numbers.feats import Feat
from projections.story.numbers.results import Results, key_of
from projections.text import phrases

FEWEST_THROWS = 10
"""Fewer say nothing of anyone's luck."""
_STRAY = 20
_FEWEST_TRIES = 3
_ENOUGH_TRIES = 10
_NO_SKILL = re.compile(r"|initiative|flat check|\d*d\d+.*|other|unknown")
"""What an import may call a check that used no skill."""
_BY_THE_ODDS = ("unlucky", "a little unlucky", "even dice", "a little lucky", "lucky")
_BY_THE_FACES = ("rolls low", "rolls a little low", "even dice", "rolls a little high", "rolls high")


class _Skill(Struct, array_like=True, gc=False):
    roll: int
    """The first that used it, which has its name."""
    results: Results = {}
    totals: int = 0
    sum: int = 0


class Luck(NamedTuple):
    """`lead` is how far the dice ran above what was to be expected, in standard deviations."""

    lead: float
    word: str | None
    """None if there are too few throws for a verdict."""
    why: str
    is_luck: bool = True
    """Not for faces, unless high ones are known to be good."""


@lru_cache(maxsize=1024)
def _skill_key(name: str) -> int | None:
    return None if _NO_SKILL.fullmatch(folded := name.casefold()) else key_of(folded)


@lru_cache(maxsize=256)
def _testable_faces(sides: int) -> range:
    return faces_of(sides) if is_testable(sides) else range(0)


class Record(Struct, array_like=True, gc=False):
    """Takes in rolls one by one, and holds only counts."""

    rolls: int = 0
    spent: int = 0
    rescues: int = 0
    results: Results = {}
    d20s: int = 0
    twenties: int = 0
    ones: int = 0
    faces: dict[tuple[int, int], int] = {}
    high_is_good: int = 0
    """Of the rolls that have faces: those in which a high one is good, less the others."""
    skills: dict[int, _Skill] = {}
    thrown: int = 0
    with_odds: int = 0
    first_successes: int = 0
    expected: int = 0
    variance: int = 0
    """These two are in parts of `WHOLE`, so that the order of adding can't change them."""
    is_imported: bool = False

    def add(self, feat: Feat) -> None:
        check, faces = feat.check, self.faces
        self.rolls += 1
        if check.found:
            self.is_imported = True
        elif check.roll:
            self.spent += check.points_spent
        if feat.rescue:
            self.rescues += feat.rescue.is_paid
        if feat.outcome:
            results.count(self.results, check, feat.outcome)
        if d20 := feat.d20:
            self.d20s += 1
            self.twenties += d20 == 20
            self.ones += d20 == 1
        for face in feat.faces:
            faces[face] = faces.get(face, 0) + 1
        if feat.faces and (feat.direction or feat.is_thrown):
            self.high_is_good += 1 if feat.direction > 0 else -1
        if feat.success is not None:
            self.with_odds += 1
            self.first_successes += feat.first == "success"
            self.expected += round(feat.success * WHOLE)
            self.variance += round(feat.success * (1 - feat.success) * WHOLE)
        if feat.is_thrown:
            self.thrown += 1
            if check.call.kind in ("check", "team") and (key := _skill_key(phrases.what(check))):
                self._add_to_its_skill(feat, self.skills.get(key) or self.skills.setdefault(key, _Skill(check.id)))

    def _add_to_its_skill(self, feat: Feat, skill: _Skill) -> None:
        if feat.outcome:
            results.count(skill.results, feat.check, feat.outcome)
        # Elsewhere a high total may be a bad one.
        if feat.total is not None and feat.d20 and feat.direction > 0:
            skill.totals += 1
            skill.sum += feat.total

    def include_figures(self, other: "Record") -> None:
        """Only what `figures` are made of."""
        self.rolls += other.rolls
        self.thrown += other.thrown
        self.d20s += other.d20s
        self.twenties += other.twenties
        self.ones += other.ones
        results.include(self.results, other.results)

    def include(self, later: "Record") -> None:
        """Parts of `later` are taken over, so it can't be used again."""
        self.include_figures(later)
        self.spent += later.spent
        self.high_is_good += later.high_is_good
        self.rescues += later.rescues
        self.with_odds += later.with_odds
        self.first_successes += later.first_successes
        self.expected += later.expected
        self.variance += later.variance
        self.is_imported |= later.is_imported
        faces, skills = self.faces, self.skills
        for face, times in later.faces.items():
            faces[face] = faces.get(face, 0) + times
        for key, each in later.skills.items():
            if (skill := skills.setdefault(key, each)) is not each:
                skill.totals += each.totals
                skill.sum += each.sum
                if each.results:
                    results.include(skill.results, each.results)

    def figures(self, view: CampaignView, noun: str = "roll") -> list[Figure]:
        figures = [_figure(self.rolls, noun)]
        # A stray d20 doesn't make a game of other dice one of natural 20s.
        if not self.d20s or _STRAY * self.d20s < self.rolls:
            return figures + [Figure(f"{times:,}×", name) for name, times in results.by_name(view, self.results)]
        # A few known outcomes among many rolls would look like the whole record.
        if (judged := results.times(self.results)) and 5 * judged >= self.thrown:
            figures.append(Figure(f"{results.times(self.results, ['success']):,}", f"of {judged:,} succeeded"))
        return [*figures, _figure(self.twenties, "natural 20"), _figure(self.ones, "natural 1")]

    def luck(self) -> Luck | None:
        """Against the odds or, where most of those are unknown, against a fair die."""
        if self.variance and 2 * self.with_odds >= self.thrown:
            expected = self.expected / WHOLE
            lead = (self.first_successes - expected) / sqrt(self.variance / WHOLE)
            won = f"{self.first_successes:,} of {counted(self.with_odds, 'first throw')} succeeded"
            return Luck(
                lead, _graded(lead, self.with_odds, _BY_THE_ODDS), f"{won}, where the odds gave {expected:,.1f}"
            )
        by_sides: dict[int, tuple[int, int]] = {}
        for (sides, face), times in self.faces.items():
            if face in _testable_faces(sides):
                count, total = by_sides.get(sides, (0, 0))
                by_sides[sides] = count + times, total + face * times
        if not by_sides:
            return None
        sides = max(by_sides, key=lambda each: (each == 20, by_sides[each][0], each))
        scale, (count, total) = faces_of(sides), by_sides[sides]
        average, fair = total / count, (scale[0] + scale[-1]) / 2
        lead = (average - fair) / sqrt((len(scale) ** 2 - 1) / 12 / count)
        die = f"known {die_name(sides)}" if self.is_imported else die_name(sides)
        why = f"{average:.1f} on average over {counted(count, die)} (fair: {fair:g})"
        return Luck(lead, _graded(lead, count, _BY_THE_FACES), why, sides != 100 and self.high_is_good > 0)

    def _scores(self) -> tuple[list[tuple[float, _Skill]], bool]:
        """Each skill that was tried often enough, and whether its score is by success and not by its average total."""
        skills = [(results.times(each.results) if each.results else 0, each) for each in self.skills.values()]
        judged, totals = sum(tries for tries, _ in skills), sum(each.totals for _, each in skills)
        by_success = 2 * judged >= totals
        fewest = _fewest_tries(judged if by_success else totals)
        if by_success:
            return [(_success(each), each) for tries, each in skills if tries >= fewest], True
        return [(each.sum / each.totals, each) for _, each in skills if each.totals >= fewest], False

    def _best_and_worst(self, view: CampaignView) -> Iterator[tuple[str, str, str]]:
        """For each of the two: its label, the names of the skills that share the place, and their record."""
        scores, by_success = self._scores()
        places = sorted({score for score, _ in scores})
        for label, place, unfit in (("Best skill", -1, "failure"), ("Worst skill", 0, "success")) if places[1:] else ():
            skills = [each for score, each in scores if score == places[place]]
            # Nobody's best skill is one that never worked, or their worst one that never failed.
            skills = [
                each for each in skills if not by_success or {r.outcome for r in each.results.values()} != {unfit}
            ]
            named = {phrases.what(view.check(each.roll)): _record(view, each, by_success) for each in skills}
            if named:
                yield label, listed(named), "; ".join(f"{name}: {record}" for name, record in named.items())

    def card(self, view: CampaignView, who: int, honours: list[str], luck: Luck | None) -> Card:
        skills = list(self._best_and_worst(view))
        lines = [CardLine(label, text) for label, _, text in skills]
        if self.d20s and results.has_own_names(self.results):
            lines.append(CardLine("Results", results.worded(view, self.results)))
        if self.spent:
            saved = f"saved {counted(self.rescues, 'roll')}" if self.rescues else "saved no roll"
            lines.append(CardLine("Spent", f"{view.campaign.book.points.counted(self.spent)}, which {saved}"))
        if luck and luck.word:
            lines.append(CardLine("Luck", f"{luck.word}: {luck.why}"))
        names = {label: names for label, names, _ in skills}
        return Card(
            id=who,
            name=view.campaign.name_of(who),
            rolls=self.rolls,
            honours=honours,
            figures=self.figures(view),
            best=names.get("Best skill"),
            worst=names.get("Worst skill"),
            luck=luck.word if luck else None,
            lines=lines,
        )


def _figure(number: int, noun: str) -> Figure:
    value, _, label = counted(number, noun).partition(" ")
    return Figure(value, label)


def _graded(lead: float, throws: int, words: tuple[str, ...]) -> str | None:
    return words[2 + max(-2, min(2, int(lead)))] if throws >= FEWEST_THROWS else None


def _fewest_tries(tries: int) -> int:
    """A few tries say something about an evening, and nothing about a campaign."""
    return max(_FEWEST_TRIES, min(_ENOUGH_TRIES, tries // 25))


def _success(skill: _Skill) -> float:
    # As if each skill had one more success and one more failure, so that 9 of 10 ranks above 3 of 3.
    won = results.times(skill.results, ["success"]) + results.times(skill.results, ["partial"]) / 2
    return (won + 1) / (results.times(skill.results) + 2)


def _record(view: CampaignView, skill: _Skill, by_success: bool) -> str:
    if not by_success:
        return f"averages {skill.sum / skill.totals:.1f} in {skill.totals:,} rolls"
    if results.times(skill.results, ["partial"]):
        return results.worded(view, skill.results)
    return f"{results.times(skill.results, ['success']):,} of {results.times(skill.results):,} succeeded"
