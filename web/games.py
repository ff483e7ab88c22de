"""What a campaign's game has, so that a page shows no field or switch that it lacks."""

import re
from collections.abc import Callable
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from domain.checks.calls import hides_dc
from domain.model.campaign import Campaign
from domain.rulebooks.rulebook import SWITCHES
from domain.terms import LEANS, Kind, Scheme
from domain.text import capitalised, listed
from web import forms

_ROLLS = ("check", "save", "attack", "team", "group", "contest", "initiative", "dice")
_LABELS = {
    "hide-dc": "Hide DCs",
    "players-roll": "Players roll for themselves",
    "reroll-window": "Time for rerolls",
    "degree-step": "Degrees of success",
    "rank-step": "Bonus for a rank",
}
_MEANINGS = {
    "let-it-roll": "A result stands until the situation changes.",
    "natural-20": "A natural 20 succeeds at any DC.",
    "partial-success": "A near miss is a partial success.",
    "deal": "How often a player may take a natural 20 and owe you a natural 1.",
    "help": "What help gives: advantage, or this bonus for each helper.",
    "degree-step": "How far past the DC each degree of success or failure lies.",
    "hide-dc": "Which rolls keep their DC from the players, unless you show it.",
    "reroll-window": "Whether rerolls and boosts end with the session, or stay open, as play-by-post needs.",
    "players-roll": "Players roll from their own sheets, without waiting for your call.",
    "take-20": "The table offers to take 10 or 20 in place of a roll.",
    "rank-step": "What each rank of proficiency is worth.",
}


class HouseRule(Struct):
    name: str
    label: str
    meaning: str
    values: list[str]


class GameDocument(Struct):
    """The house rules that matter in a campaign's game."""

    campaign: str
    house_rules: list[HouseRule]


class Game:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.book = campaign, campaign.book
        self.kinds = [kind for kind in _ROLLS if kind != "initiative" or kind in self.book.rolls]
        # Plain dice are the same in every game.
        self._schemes = {
            kind: self._thrown_for(kind) for kind in get_args(Kind) if kind in self.kinds and kind != "dice"
        }
        formulas = (scheme.dice for schemes in self._schemes.values() for scheme in schemes)
        self.signs = any(re.search("df", each, re.IGNORECASE) for each in formulas)
        self._needs = self._conditions()

    def _thrown_for(self, kind: str) -> list[Scheme]:
        book = self.book
        rules = [book.rolls.get(kind, book.rolls["check"]), *book.approaches.values()]
        return [rule.scheme for rule in (*rules, *(book.saves.values() if kind == "save" else ()))]

    def _conditions(self) -> dict[str, Callable[[Scheme], object]]:
        """What a roll's dice and results must be like for a term to mean something."""
        book, is_on = self.book, self.campaign.is_on
        sells_advantage = is_on("heroic-points") and "advantage" in book.points.buys
        conditions: dict[str, Callable[[Scheme], object]] = {
            "dc hide_dc show_dc": lambda scheme: scheme.needs_dc,
            "advantage advantage_for": lambda scheme: scheme.has_advantage,
            "disadvantage disadvantage_for": lambda scheme: scheme.leaning(-1),
            "heroic heroic_for": lambda scheme: sells_advantage and scheme.has_advantage,
            "take passive floor pressure risky": lambda scheme: scheme.is_d20,
            "binary": lambda _: is_on("partial-success"),
            "repeatable": lambda scheme: is_on("partial-success") or _has_partials(scheme),
            "approach technical": lambda _: book.approaches,
            "with": lambda scheme: scheme.numbers or scheme.stacks,
            "number": lambda _: book.numbers,
            "knowledge": lambda _: book.knowledge,
            "combine": lambda _: book.combines,
        }
        return {term: condition for terms, condition in conditions.items() for term in terms.split()}

    def _lacking(self, term: str) -> list[Kind]:
        """The kinds of roll that don't have a term in this game."""
        if not (condition := self._needs.get(term)):
            return []
        return [kind for kind, schemes in self._schemes.items() if not any(map(condition, schemes))]

    def _numbers(self) -> str:
        names = [*self.book.numbers, *(LEANS if any(each.scheme.stacks for each in self.book.rules) else ())]
        example = max(self.book.numbers[names[0]].default - 1, 1) if self.book.numbers else 1
        return f"Set {listed(names, 'or')}, like {names[0]}={example}."

    def _in_its_words(self, field: forms.Field) -> forms.Field:
        point, not_for = capitalised(self.book.points.name), self._lacking(field.name)
        if field.name in ("hide_dc", "show_dc"):
            # Only the one that departs from the house rule is of any use.
            not_for += [kind for kind in self._schemes if hides_dc(self.campaign, kind) == (field.name == "hide_dc")]
        return replace(
            field,
            label={"heroic": point, "heroic_for": f"{point} for"}.get(field.name, field.label),
            help=self._numbers() if field.name == "with" else field.help,
            not_for=(*field.not_for, *not_for),
            signs=self.signs and field.kind == "faces",
        )

    def fields(self, declared: str | type[Struct]) -> dict[str, forms.Field]:
        """Those of a command's fields that some roll of this game has."""
        return {
            name: self._in_its_words(field)
            for name, field in forms.fields(declared).items()
            if len(self._lacking(name)) < len(self._schemes)
        }

    def _switches(self) -> dict[str, list[str]]:
        """The house rules that would change something in this game, with their values."""
        book = self.book
        matters = {
            "hide-dc": "dc" in self.fields("check"),
            "degree-step": not (book.check.results or book.rolls["check"].lists_results),
            "heroic-points": book.check.is_d20 or book.switches["heroic-points"] == "on",
        }
        return {
            name: [each for each in SWITCHES[name] if each != "advantage" or book.check.has_advantage]
            for name, value in self.campaign.switches.items()
            if matters.get(name, True) or value != book.switches[name]
        }

    def document(self) -> GameDocument:
        book = self.book
        labels = _LABELS | {"heroic-points": capitalised(book.points.plural)}
        meanings = _MEANINGS | {"heroic-points": f"Each buys {' or '.join(book.points.buys)}."}
        house_rules = [
            HouseRule(name, labels.get(name, name.replace("-", " ").capitalize()), meanings.get(name, ""), values)
            for name, values in self._switches().items()
        ]
        return GameDocument(self.campaign.name, house_rules)


def _has_partials(scheme: Scheme) -> bool:
    return any(each.outcome == "partial" for each in scheme.ladder)
