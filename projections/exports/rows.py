"""One spreadsheet row for each roll, as it now stands."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import Any

from domain.dice.judge import main_dice, sides_in, throw_of
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.notation.spelling import die_name, face_name
from domain.terms import RULES_REVISION, Call
from domain.text import listed
from projections.documents import history
from projections.documents.roll import main_dice_of, numbers
from projections.documents.times import time_of
from projections.exports.excerpt import Excerpt
from projections.index.entries import ROLLS
from projections.text import phrases
from projections.text.found import is_subtracted
from projections.text.modifiers import BY_DEFAULT, named_modifiers, named_numbers, numbers_in_words

COLUMNS = (
    *("Id", "Session", "Time", "Scene", "Character", "Kind", "What", "Task", "Formula", "Dice", "Sides"),
    *("Die", "Modifier", "Total", "DC", "Outcome", "Origin", "Status", "Secret", "History", "Notes", "Result"),
    *("Modifiers", "Score", "Numbers"),
)
TIME = COLUMNS.index("Time")

_IN_A_FORMULA = (
    *("kind", "scheme", "sheet", "mods", "advantage", "disadvantage", "take", "auto", "passive"),
    *("effects", "critical", "veiled", "numbers"),
)
_formula_terms = attrgetter(*_IN_A_FORMULA)
"""Few rolls differ in these, so each formula is worded once."""

Row = tuple[Any, ...]
"""Time is in milliseconds, or is an imported roll's own words for it. A blank cell is an empty string."""


def rows(excerpt: Excerpt) -> Iterator[Row]:
    view, entries = excerpt.view, excerpt.entries(excerpt.after, excerpt.upto)
    return (_row(view, entry.check) for entry in entries if entry.check and type(entry.event) in ROLLS)


@lru_cache(maxsize=1024)
def _spaced(*values: int | None) -> str:
    return " ".join(["?" if each is None else str(each) for each in values])


@lru_cache(maxsize=1024)
def _sizes(*sides: int | None) -> str:
    return " ".join([die_name(each).removeprefix("d") if each and each < 0 else _spaced(each) for each in sides])


@lru_cache(maxsize=4096)
def _thrown(terms: tuple[Any, ...], heroic: bool) -> tuple[str, int, str]:
    """A formula, and the number and sizes of the main dice that it throws for certain."""
    call = Call(revision=RULES_REVISION, **dict(zip(_IN_A_FORMULA, terms, strict=True)))
    sides = sides_in(main_dice(call, heroic))
    return phrases.formula(call, heroic), len(sides), _sizes(*sides)


def _formula_and_sides(check: Check) -> tuple[str, str]:
    if found := check.found:
        return found.formula or "", _sizes(*[each.sides for each in main_dice_of(found)])
    if check.rounds:
        return "", ""
    formula, count, sides = _thrown(_formula_terms(check.call), check.heroic)
    if not (roll := check.roll):
        return formula, ""
    if len(roll.dice) > count:
        sides = _sizes(*[each.sides for each in throw_of(check.call, check.heroic, roll).main.dice])
    return formula, sides


def _row(view: CampaignView, check: Check) -> Row:
    call, found, roll, result = check.call, check.found, check.roll, numbers(check)
    faces, die, modifier, total = result.dice, result.die, result.modifier, result.total
    formula, sides = _formula_and_sides(check)
    outcome = check.outcome or ""
    notes = history.notes(check) if check.notes or found else ()
    return (
        check.id,
        check.session or "",
        time_of(check) or (found and found.clock) or "",
        call.scene or "",
        "" if check.rounds else view.campaign.name_of(call.who),
        # "group" and "contest" mark the heading, which is no roll of its own.
        "check" if call.group else call.kind,
        phrases.what(check),
        call.task or "",
        formula,
        _spaced(*faces),
        sides,
        "" if die is None else die,
        "" if modifier is None else modifier,
        "" if total is None else total,
        "" if call.dc is None else call.dc,
        outcome,
        result.origin,
        found.fate if found and found.fate != "live" and not check.void else check.status,
        "yes" if check.secret or check.dice_hidden else "dc" if call.hide_dc else "",
        "; ".join(_circumstances(view, check)),
        "\n".join([f"[secret] {text}" if secret else text for text, secret in notes]) if notes else "",
        (roll.result or outcome) if roll else phrases.result_name(check) or "",
        named_modifiers(check),
        "" if not roll or roll.score is None else roll.score,
        _set_numbers(check) if call.scheme.numbers or call.numbers else "",
    )


def _set_numbers(check: Check) -> str:
    return numbers_in_words(
        each for each in named_numbers(check) if each.value is not None and each.source != BY_DEFAULT
    )


def _circumstances(view: CampaignView, check: Check) -> list[str]:
    call, roll, found, told = check.call, check.roll, check.found, []
    if found and len(main_dice_of(found)) < len(found.dice):
        others = (
            f"{'-' if is_subtracted(die, adds) else ''}d{_sizes(die.sides)} ({_spaced(die.face)})"
            for die, adds in found.counted()
            if die.sides != 20
        )
        told.append(f"other dice: {', '.join(others)}")
    if found and found.critical:
        told.append(phrases.verdict(view.campaign, check))
    if check.rounds:
        told.append(f"{phrases.title(view, check)}: {phrases.result(view, check)}")
    elif call.group:
        told.append(f"part of {call.kind} #{call.group}")
    elif call.team or call.helpers:
        told.append(phrases.roller(view.campaign, call))
    if call.targets:
        told.append(f"on {listed(map(view.campaign.name_of, call.targets))}")
    if call.attack:
        told.append(f"of attack #{call.attack}")
    if call.how:
        told.append(call.how)
    if check.heroic:
        told.append(f"{view.campaign.points_at(check.thrown_at).name} for advantage")
    if roll and roll.bonus:
        thrown = throw_of(call, check.heroic, roll).bonus.dice
        told.append("bonus dice: " + ", ".join(f"{die_name(d.sides)} ({face_name(d.sides, d.face)})" for d in thrown))
    if check.changes:
        versions = iter(history.struck(view, check))
        for event in check.changes:
            was = f", was {next(versions)}" if history.strikes_through(event) else ""
            told.append(history.cause(view.campaign, check, event) + was)
    if check.void:
        told.append(history.why_void(view.campaign, check))
    return told
