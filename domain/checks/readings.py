"""What a sheet gives a roll under its rulebook: the labelled modifiers, and any dice or targets that rest on it."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from sys import intern
from typing import NamedTuple

from msgspec.structs import replace

from domain.dice.numbers import resolved
from domain.model.campaign import Campaign
from domain.notation.formulas import filled, names_in, value_of
from domain.notation.parser import parsed
from domain.notation.spelling import spelled
from domain.rulebooks.contests import for_a_contest, total_misleads
from domain.rulebooks.rulebook import RollRule, Rulebook, Use, in_a_formula
from domain.terms import Call, Modifier, Scheme, Settings, Sheet

_DICE = ("dice", "advantage", "disadvantage", "no_dice")


class Reading(NamedTuple):
    modifiers: tuple[Modifier, ...]
    scheme: Scheme
    strength: tuple[int, ...]
    """Of two readings for one roll, the one with more of this is the better."""
    numbers: Settings
    """The named numbers that the roll takes from the sheet."""


def rule_for(book: Rulebook, call: Call) -> RollRule:
    rule = _written_for(book, call)
    return for_a_contest(rule) if call.kind == "contest" and _is_mended(book, call) else rule


def _is_mended(book: Rulebook, call: Call) -> bool:
    """Whether a contest may go by something other than the total. A rulebook that asks for the total gets it."""
    return call.revision > 2 and not book.names_its_contest


def goes_by_result(book: Rulebook, call: Call) -> bool:
    if call.kind != "contest":
        return (call.kind, book.group) == ("group", "best")
    scheme = rule_for(book, call).scheme
    return book.contest == "result" or (_is_mended(book, call) and total_misleads(scheme) and not scheme.needs_dc)


def _written_for(book: Rulebook, call: Call) -> RollRule:
    if call.approach:
        return book.approaches[call.approach]
    if call.threat:
        return (book.saves if call.kind == "save" else book.checks)[call.threat]
    return book.rolls.get(call.kind, book.rolls["check"])


def rating_of(book: Rulebook, sheet: Sheet, skill: str | None, constants: dict[str, int]) -> int:
    """What a sheet has in a skill or, if it lacks the skill, what the rulebook gives for it."""

    def held(name: str | None) -> int:
        rating = sheet.ratings.get(name or "", book.skill_scale.unset)
        return value_of(book.ranks[rating], constants) if isinstance(rating, str) else rating

    if not skill or skill in sheet.ratings or skill not in book.skill_defaults:
        return held(skill)
    entries = {each: held(each) for each in (*book.skills, *book.pairs)}
    entries |= {word: sheet.abilities.get(each, book.ability_scale.unset) for word, each in book.ability_words.items()}
    return value_of(
        book.skill_defaults[skill], {in_a_formula(name): each for name, each in entries.items()} | constants
    )


def numbers_of(campaign: Campaign, sheet: Sheet, ability: str | None, skill: str | None) -> dict[str, int]:
    """What the names in a rulebook's formulas stand for."""
    book = campaign.book
    numbers = {"level": sheet.level, "rank_step": int(campaign.switches.get("rank-step", 0))}
    for name, formula in book.values.items():
        numbers[name] = value_of(formula, numbers)
    numbers["skill"] = rating_of(book, sheet, skill, numbers)
    numbers["ability"] = sheet.abilities.get(ability or "", book.ability_scale.unset)
    numbers["stat"] = numbers["ability" if ability and not skill else "skill"]
    numbers.update(focused=ability in sheet.focus, has_ability=bool(ability), has_skill=bool(skill))
    return numbers


def has_whole_bonus(book: Rulebook, sheet: Sheet, skill: str | None) -> bool:
    return book.whole_bonus and type(sheet.ratings.get(skill or "")) is int


def is_trained(campaign: Campaign, sheet: Sheet, skill: str | None) -> bool:
    return skill in sheet.ratings and numbers_of(campaign, sheet, None, skill)["skill"] > 0


def read_sheet(
    campaign: Campaign, rule: RollRule, sheet: Sheet, use: Use, settings: Sequence[Settings] = ()
) -> Reading:
    """`settings` are what the roller's effects and the call give the named numbers."""
    (ability, skill), book = use, campaign.book
    held: Settings = ()
    named: dict[str, int] = {}
    if rule.scheme.numbers:
        held = tuple(
            (each.name, sheet.numbers[each.name]) for each in rule.scheme.numbers if each.name in sheet.numbers
        )
        named = resolved(rule.scheme.numbers, (held, *settings))
    numbers = numbers_of(campaign, sheet, ability, skill) | named
    modifiers, parts = [], rule.modifiers
    if skill and has_whole_bonus(book, sheet, skill):
        # A penalty for wounds, say, is no part of the bonus that a sheet lists.
        modifiers = [Modifier(skill, numbers["skill"])]
        parts = tuple(each for each in parts if named and names_in(each.add) & named.keys())
    if parts:
        used = {name for name, word in (("ability", ability), ("skill", skill)) if word}
        rating = sheet.ratings.get(skill or "", numbers["skill"])
        shown = {
            "ability": ability,
            "score": numbers["ability"],
            "skill": skill,
            "rating": rating,
            "level": sheet.level,
        }
        modifiers += [
            Modifier(each.label.format_map(shown), value_of(each.add, numbers))
            for each in parts
            if each.needs <= used and value_of(each.when, numbers)
        ]
    strength, scheme = [sum(each.value for each in modifiers)], rule.scheme
    if rule.sheet_names:
        scheme = _with_numbers(scheme, tuple((name, int(numbers[name])) for name in sorted(rule.sheet_names)))
        strength.insert(0, sum(numbers[name] for name in rule.sheet_names & {"ability", "skill", "stat"}))
    if named:
        scheme = _with_dice_of(scheme, tuple(named.items()))
    return Reading(tuple(modifiers), scheme, tuple(strength), held)


def is_from_some_sheet(rule: RollRule, scheme: Scheme) -> bool:
    """Whether a scheme is the rule's own, but for the formulas that take numbers from a sheet."""
    if not (rule.sheet_names or rule.scheme.numbers):
        return scheme == rule.scheme
    own = _with_dice_of(_with_numbers(rule.scheme, ()) if rule.sheet_names else rule.scheme, ())
    of_dice = {getattr(own, field) for field in _DICE}
    in_dice = rule.sheet_names | {each.name for each in own.numbers}
    if _with_formulas(own, lambda _: "") != _with_formulas(scheme, lambda _: ""):
        return False
    return all(
        formula == given
        or (formula and given and names_in(parsed(formula)) & (in_dice if formula in of_dice else rule.sheet_names))
        for formula, given in zip(own.formulas, scheme.formulas, strict=True)
    )


def _filled(numbers: Settings, formula: str) -> str:
    return formula and spelled(filled(parsed(formula), dict(numbers)))


@lru_cache(maxsize=256)
def _with_numbers(scheme: Scheme, numbers: Settings) -> Scheme:
    return _with_formulas(scheme, partial(_filled, numbers))


@lru_cache(maxsize=256)
def _with_dice_of(scheme: Scheme, numbers: Settings) -> Scheme:
    """Everyone sees which dice are thrown. In the conditions, the numbers of a GM's character can stay unknown."""
    return replace(scheme, **{field: intern(_filled(numbers, getattr(scheme, field))) for field in _DICE})


def _with_formulas(scheme: Scheme, fill: Callable[[str], str]) -> Scheme:
    results = tuple(replace(each, when=fill(each.when), always=fill(each.always)) for each in scheme.results)
    fields = (*_DICE, "better", "worse", "score")
    return replace(scheme, results=results, **{field: intern(fill(getattr(scheme, field))) for field in fields})
