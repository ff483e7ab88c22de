"""Reading how a kind of roll is made: its dice, its modifiers and its results."""

import re
from collections.abc import Collection, Mapping
from sys import intern
from typing import Any

from msgspec.structs import replace

from domain.dice.targets import is_roll_under
from domain.notation.formulas import about_dice, filled, names_in
from domain.notation.parser import parsed
from domain.notation.spelling import spelled
from domain.notation.tree import Binary, Name, Node
from domain.rulebooks.chances import ensure_chances_fit, points_given, with_chances
from domain.rulebooks.rulebook import RollRule, SheetModifier
from domain.rulebooks.section import Section
from domain.rulebooks.slips import ensure_results_are_reached, ensure_scheme_is_meant, ensure_some_sheet_can_throw
from domain.terms import LEANS, OTHERWISE, OUTCOMES, PLAIN_RESULTS, PLAIN_SCHEME, Number, Result, Scheme

SHEET_NAMES = ("ability", "skill", "stat", "level", "focused", "has_ability", "has_skill")
ROLL_NAMES = ("total", "dc", "modifier", "natural", "count", "face")
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_PLACEHOLDERS = {"ability": "ability", "score": "ability", "skill": "skill", "rating": "skill", "level": None}
"""Each {word} that a modifier's label can hold, and whether it needs a roll with an ability or with a skill."""
_MOST_COUNTED = 10
_FORMULAS = ("dice", "advantage", "disadvantage", "no_dice")
_BY_THE_SCORE = (Result("success", "success", "score >= dc"), Result("failure", "failure"))


class RollReader:
    def __init__(self, names: Collection[str], has_abilities: bool, numbers: Mapping[str, Number]) -> None:
        """`names` are the sheet's numbers and the rulebook's own values, and `numbers` those that it declares."""
        self.names = (*names, *numbers)
        self.numbers = numbers
        self.has_abilities = has_abilities
        self.has_score = False
        """Whether the roll that is being read has one, which its conditions can then use."""

    def read(self, section: Section, base: RollRule | None) -> RollRule:
        """What the section leaves out is taken from `base`. Only the rule for a check has no base."""
        scheme, named = self._scheme(section, base)
        is_usual = "modifiers" not in section and (not base or base.has_usual_modifiers)
        if is_usual:
            modifiers = self._usual_modifiers(section, named)
        elif base and "modifiers" not in section:
            modifiers = base.modifiers
        else:
            modifiers = tuple(map(self._modifier, section.sections("modifiers", 12)))
        dc = section.number("dc", base and base.dc)
        if "dc" in section and not scheme.needs_dc:
            raise section.mistake("dc", "is used by no result.", 'use it in a result, like when = "total >= dc"')
        used = named.union(*(names_in(each.add) | names_in(each.when) for each in modifiers))
        used = used.union(*(names_in(parsed(each)) for each in scheme.of_second_chances))
        if (numbers := tuple(each for name, each in self.numbers.items() if name in used)) or scheme.numbers:
            scheme = replace(scheme, numbers=numbers)
        return RollRule(
            modifiers=modifiers,
            # msgspec leaves a field out of the log only if its value is the default object itself, and not an equal
            # one. That is also why a scheme's texts are interned.
            scheme=PLAIN_SCHEME if scheme == PLAIN_SCHEME else scheme,
            sheet_names=frozenset(named & {*self.names}).difference(self.numbers),
            dc=dc,
            has_usual_modifiers=is_usual,
            lists_results="results" in section or bool(base and base.lists_results),
        )

    def _usual_modifiers(self, section: Section, named: set[str]) -> tuple[SheetModifier, ...]:
        if self.has_abilities and named & {"ability", "skill", "stat"} == {"skill"}:
            raise section.mistake(
                "modifiers",
                "is missing, and the dice and results use skill without saying what an ability does.",
                "if an ability is rolled just like a skill, write stat in place of skill",
                "or list what is added, with modifiers = [] for nothing",
            )
        plain = (each for each in ("ability", "skill") if not named & {each, "stat"})
        return tuple(SheetModifier(f"{{{each}}}", Name(each), 1, frozenset([each])) for each in plain)

    def _modifier(self, entry: Section) -> SheetModifier:
        label, add, when = entry.text("label"), entry.formula("add", self.names), entry.formula("when", self.names)
        if add is None:
            raise entry.mistake("add", "is missing.", 'say what it adds, like add = "skill"')
        shown = PLACEHOLDER.findall(label)
        if unknown := [each for each in shown if each not in _PLACEHOLDERS]:
            known = ", ".join(f"{{{each}}}" for each in _PLACEHOLDERS)
            raise entry.mistake("label", f"can't show {{{unknown[0]}}}.", f"a label can show {known}")
        if set("{}") & set(PLACEHOLDER.sub("", label)):
            raise entry.mistake("label", "has a brace with no partner.", "write it like {skill}")
        needs = (names_in(add) | {_PLACEHOLDERS[each] for each in shown}) & {"ability", "skill"}
        return SheetModifier(label, add, 1 if when is None else when, frozenset(map(str, needs)))

    def _scheme(self, section: Section, base: RollRule | None) -> tuple[Scheme, set[str]]:
        """The section's dice and results, and all the names that their formulas use."""
        changes: dict[str, Any] = {}
        if "dice" in section:
            # The base's advantage and disadvantage were written for the base's dice, so new dice don't inherit them.
            changes |= dict.fromkeys(_FORMULAS, "")
            if section.path == ("initiative",):
                # Initiative has only a total. Inherited results that name the modifier would keep it out of that total.
                changes |= {"results": (), "better": "", "worse": "", "score": "", "score_name": ""}
        elif not base:
            section.text("dice")
        for field in _FORMULAS:
            if (dice := self._dice(section, field.replace("_", "-"))) is not None:
                changes[field] = intern(spelled(dice))
        self._score(section, changes)
        self.has_score = bool(changes.get("score", base and base.scheme.score))
        if "results" in section:
            changes |= {"results": self._results(section), "better": "", "worse": ""}
        elif "score" in section and not changes.get("results", base and base.scheme.results):
            changes["results"] = _BY_THE_SCORE
        if "dice" in section and "results" in section and "score" not in section:
            # The base's score was written for the base's dice.
            conditions = (parsed(each or "0") for result in changes["results"] for each in (result.when, result.always))
            if not any("score" in names_in(each) for each in conditions):
                changes |= {"score": "", "score_name": ""}
                self.has_score = False
        if "no-dice-if" in section:
            changes["no_dice_if"] = intern(section.choice("no-dice-if", ("any", "all"), None))
        for step in ("better", "worse"):
            if step in section:
                changes[step] = self._condition(section, step)
        if "types" in section:
            changes["types"] = tuple(each.casefold() for each in section.texts("types"))
        scheme = replace(base.scheme if base else Scheme(), **changes)
        scheme = with_chances(section, scheme, self._more_names)
        if scheme.is_d20 and is_roll_under(scheme):
            scheme = replace(
                scheme, advantage=scheme.advantage or "2d20kl1", disadvantage=scheme.disadvantage or "2d20kh1"
            )
        elif base and is_roll_under(base.scheme) and (scheme.advantage, scheme.disadvantage) == ("2d20kl1", "2d20kh1"):
            scheme = replace(scheme, advantage="", disadvantage="")
        if scheme.reroll == "lower" and (scheme.dice, scheme.advantage, scheme.disadvantage) != ("d20", "", ""):
            raise section.mistake("reroll", 'is "lower", which is for two d20s.', 'write reroll = "all"')
        trees = [parsed(each) for each in scheme.formulas if each]
        if sum(each.name == "count" for each in about_dice(filled(tree, {}) for tree in trees)) > _MOST_COUNTED:
            raise section.mistake(
                "results", f"count over {_MOST_COUNTED} faces.", "count successes in the dice, with cs"
            )
        named = {name for tree in trees for name in names_in(tree)}
        scheme = replace(scheme, adds="modifier" not in named, stacks="stack" in named and "stack" not in self.names)
        scheme = replace(scheme, counts_rerolls="rerolls" in named and "rerolls" not in self.names)
        if section.is_new:
            ensure_scheme_is_meant(section, scheme)
            ensure_chances_fit(section, scheme)
        return scheme, named

    @property
    def _more_names(self) -> tuple[str, ...]:
        """What the formulas of a second chance can use beside the dice."""
        return (*self.numbers, *["score"] * self.has_score)

    def _score(self, section: Section, changes: dict[str, Any]) -> None:
        if (score := section.formula("score", (*ROLL_NAMES, "rerolls", *self.names))) is not None:
            if "dc" in names_in(score):
                raise section.mistake(
                    "score",
                    "uses dc, which a contest lacks, and which the GM may be hiding.",
                    'leave it out here, and compare the two in a result, like when = "score >= dc + 2"',
                )
            changes["score"] = spelled(score)
        if "score-name" in section:
            changes["score_name"] = section.text("score-name")

    def _dice(self, section: Section, key: str) -> Node | None:
        names = (*self.names, "modifier", "rerolls", *["stack"] * (key in LEANS))
        if (dice := section.formula(key, names, has_dice=True)) is None:
            return None
        if type(dice) is Binary and (dice.sign, dice.right) == ("+", Name("modifier")):
            # The modifier is added to any dice that don't name it.
            dice = dice.left
        if section.is_new:
            ensure_some_sheet_can_throw(section, key, dice)
        return filled(dice, {})

    def _condition(self, section: Section, key: str) -> str:
        condition = section.formula(key, (*ROLL_NAMES, "rerolls", *["score"] * self.has_score, *self.names))
        return "" if condition is None else spelled(condition)

    def _results(self, section: Section) -> tuple[Result, ...]:
        entries = section.sections("results", 12)
        if len(entries) < 2:
            raise section.mistake("results", "has fewer than two.", "list them from the best to the worst")
        earlier: list[Result] = []
        for entry in entries:
            name, outcome = entry.text("name"), entry.choice("is", OUTCOMES, None)
            result = Result(name, outcome, self._condition(entry, "when"), self._condition(entry, "always"))
            result = replace(result, final=entry.get("final", bool, False), gives=points_given(entry, self._more_names))
            if any(each.name.casefold() == name.casefold() for each in earlier):
                raise entry.mistake("name", "is taken by an earlier result.", "join their two conditions with or")
            if earlier and OUTCOMES.index(outcome) < OUTCOMES.index(earlier[-1].outcome):
                raise entry.mistake(
                    "is",
                    f"is {outcome}, after a {earlier[-1].outcome}.",
                    "list the results from the best to the worst; one that beats all others takes always = ...",
                )
            if entry is entries[-1] and result.when:
                raise entry.mistake(
                    "when",
                    "is on the last result.",
                    "leave it out, so that this result takes all that is left",
                    "for a fumble, which beats the results above it, write always in place of when",
                )
            if entry is not entries[-1] and not (result.when or result.always):
                if not all("always" in each and "when" not in each for each in entries[len(earlier) + 1 :]):
                    raise entry.mistake("when", "is missing.", 'give its condition, like when = "total >= dc"')
                result = replace(result, when=OTHERWISE)
            earlier.append(result)
        if section.is_new:
            ensure_results_are_reached(entries, earlier)
        return () if tuple(earlier) == PLAIN_RESULTS else tuple(earlier)
