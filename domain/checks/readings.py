"""What a sheet gives a roll under its rulebook: the labelled modifiers, and any dice or targets that rest on it."""

from collections.abc import Callable
from functools import lru_cache
from sys import intern
from typing import NamedTuple

from msgspec.structs import replace

from domain.model.campaign import Campaign
from domain.notation.formulas import filled, names_in, value_of
from domain.notation.parser import parsed
from domain.notation.spelling import spelled
from domain.rulebooks.rulebook import RollRule, Rulebook
from domain.terms import Call, Modifier, Scheme, Sheet


class Reading(NamedTuple):
    modifiers: tuple[Modifier, ...]
    scheme: Scheme
    strength: tuple[int, ...]
    """Of two readings for one roll, the one with more of this is the better."""


def rule_for(book: Rulebook, call: Call) -> RollRule:
    if call.approach:
        return book.approaches[call.approach]
    return book.saves[call.threat] if call.threat else book.rolls.get(call.kind, book.rolls["check"])


def numbers_of(campaign: Campaign, sheet: Sheet, ability: str | None, skill: str | None) -> dict[str | int, int]:
    """What the names in a rulebook's formulas stand for."""
    book = campaign.book
    numbers: dict[str | int, int] = {"level": sheet.level, "rank_step": int(campaign.switches.get("rank-step", 0))}
    for name, formula in book.values.items():
        numbers[name] = value_of(formula, numbers)
    held = sheet.ratings.get(skill or "", book.skill_scale.unset)
    numbers["skill"] = value_of(book.ranks[held], numbers) if isinstance(held, str) else held
    numbers["ability"] = sheet.abilities.get(ability or "", book.ability_scale.unset)
    numbers["stat"] = numbers["ability" if ability and not skill else "skill"]
    numbers.update(focused=ability in sheet.focus, has_ability=bool(ability), has_skill=bool(skill))
    return numbers


def has_whole_bonus(book: Rulebook, sheet: Sheet, skill: str | None) -> bool:
    return book.whole_bonus and type(sheet.ratings.get(skill or "")) is int


def is_trained(campaign: Campaign, sheet: Sheet, skill: str | None) -> bool:
    return skill in sheet.ratings and numbers_of(campaign, sheet, None, skill)["skill"] > 0


def read_sheet(campaign: Campaign, rule: RollRule, sheet: Sheet, ability: str | None, skill: str | None) -> Reading:
    book, numbers = campaign.book, numbers_of(campaign, sheet, ability, skill)
    if skill and has_whole_bonus(book, sheet, skill):
        modifiers = [Modifier(skill, numbers["skill"])]
    else:
        used = {name for name, word in (("ability", ability), ("skill", skill)) if word}
        rating = sheet.ratings.get(skill or "", book.skill_scale.unset)
        shown = {
            "ability": ability,
            "score": numbers["ability"],
            "skill": skill,
            "rating": rating,
            "level": sheet.level,
        }
        modifiers = [
            Modifier(each.label.format_map(shown), value_of(each.add, numbers))
            for each in rule.modifiers
            if each.needs <= used and value_of(each.when, numbers)
        ]
    strength, scheme = [sum(each.value for each in modifiers)], rule.scheme
    if rule.sheet_names:
        scheme = _with_numbers(scheme, tuple((name, int(numbers[name])) for name in sorted(rule.sheet_names)))
        strength.insert(0, sum(numbers[name] for name in rule.sheet_names & {"ability", "skill", "stat"}))
    return Reading(tuple(modifiers), scheme, tuple(strength))


def is_from_some_sheet(rule: RollRule, scheme: Scheme) -> bool:
    """Whether a scheme is the rule's own, but for the formulas that take numbers from a sheet."""
    if not rule.sheet_names:
        return scheme == rule.scheme
    own = _with_numbers(rule.scheme, ())
    if _with_formulas(own, lambda _: "") != _with_formulas(scheme, lambda _: ""):
        return False
    return all(
        formula == given or (formula and given and names_in(parsed(formula)) & rule.sheet_names)
        for formula, given in zip(own.formulas, scheme.formulas, strict=True)
    )


@lru_cache(maxsize=256)
def _with_numbers(scheme: Scheme, numbers: tuple[tuple[str, int], ...]) -> Scheme:
    def fill(formula: str) -> str:
        return formula and spelled(filled(parsed(formula), dict(numbers)))

    return _with_formulas(scheme, fill)


def _with_formulas(scheme: Scheme, fill: Callable[[str], str]) -> Scheme:
    results = tuple(replace(each, when=fill(each.when), always=fill(each.always)) for each in scheme.results)
    fields = ("dice", "advantage", "disadvantage", "no_dice", "better", "worse")
    return replace(scheme, results=results, **{field: intern(fill(getattr(scheme, field))) for field in fields})
