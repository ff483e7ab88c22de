"""One spreadsheet row for each roll, as it now stands."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from domain.dice.judge import main_dice, sides_in, throw_of
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.notation.spelling import die_name, face_name
from domain.notation.tree import FATE
from domain.terms import Call
from projections.documents import history
from projections.documents.roll import main_dice_of, numbers
from projections.documents.times import time_of
from projections.exports.excerpt import Excerpt
from projections.index.entries import ROLLS
from projections.text import phrases

COLUMNS = (
    *("Id", "Session", "Time", "Scene", "Character", "Kind", "What", "Task", "Formula", "Dice", "Sides"),
    *("Die", "Modifier", "Total", "DC", "Outcome", "Origin", "Status", "Secret", "History", "Notes", "Result"),
)
TIME = COLUMNS.index("Time")
WORDS = tuple(
    map(COLUMNS.index, ("Scene", "Character", "What", "Task", "Formula", "Dice", "History", "Notes", "Result"))
)
"""The columns that can hold what a user typed, or start with the minus of a Fate die."""

Row = list[Any]
"""Time is in milliseconds, or is an imported roll's own words for it. A blank cell is an empty string."""


def rows(excerpt: Excerpt) -> Iterator[Row]:
    view = excerpt.view
    for entry in excerpt.entries(excerpt.after, excerpt.upto):
        if entry.check and type(entry.event) in ROLLS:
            yield _row(view, entry.check)


@lru_cache(maxsize=1024)
def _spaced(*values: int | None) -> str:
    return " ".join(["?" if each is None else str(each) for each in values])


@lru_cache(maxsize=1024)
def _sizes(*sides: int | None) -> str:
    return " ".join(["F" if each == FATE else _spaced(each) for each in sides])


@lru_cache(maxsize=4096)
def _thrown(call: Call, heroic: bool) -> tuple[str, int, str]:
    """Its formula, and the number and sizes of the main dice that it throws for certain."""
    sides = sides_in(main_dice(call, heroic))
    return phrases.formula(call, heroic), len(sides), _sizes(*sides)


def _formula_and_sides(check: Check) -> tuple[str, str]:
    if found := check.found:
        return found.formula or "", _sizes(*[each.sides for each in main_dice_of(found)])
    if check.rounds:
        return "", ""
    # Without its place in the story, a call is like many others, which makes the cache worth having.
    call = replace(check.call, group=0, task=None, task_key="", how=None, scene=None, scene_key="", dc=None)
    formula, count, sides = _thrown(call, check.heroic)
    if not (roll := check.roll):
        return formula, ""
    if len(roll.dice) > count:
        sides = _sizes(*[each.sides for each in throw_of(call, check.heroic, roll).main.dice])
    return formula, sides


def _row(view: CampaignView, check: Check) -> Row:
    call, found, result = check.call, check.found, numbers(check)
    faces, die, modifier, total = result.dice, result.die, result.modifier, result.total
    formula, sides = _formula_and_sides(check)
    notes = history.notes(check) if check.notes or found else ()
    return [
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
        check.outcome or "",
        result.origin,
        found.fate if found and found.fate != "live" and not check.void else check.status,
        "yes" if check.secret or check.dice_hidden else "dc" if call.hide_dc else "",
        "; ".join(_circumstances(view, check)),
        "\n".join([f"[secret] {text}" if secret else text for text, secret in notes]) if notes else "",
        phrases.result_name(check) or "",
    ]


def _circumstances(view: CampaignView, check: Check) -> list[str]:
    call, roll, found, told = check.call, check.roll, check.found, []
    if found and len(main_dice_of(found)) < len(found.dice):
        others = (
            f"{'-' if phrases.is_subtracted(die, adds) else ''}d{_sizes(die.sides)} ({_spaced(die.face)})"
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
    if call.how:
        told.append(call.how)
    if check.heroic:
        told.append(f"{view.campaign.book.points.name} for advantage")
    if roll and roll.bonus:
        thrown = throw_of(call, check.heroic, roll).bonus.dice
        told.append("bonus dice: " + ", ".join(f"{die_name(d.sides)} ({face_name(d.sides, d.face)})" for d in thrown))
    if check.changes:
        for event, was in zip(check.changes, history.struck(view, check), strict=True):
            told.append(f"{history.cause(view.campaign, check, event)}, was {was}")
    if check.void:
        told.append(history.cause(view.campaign, check, check.latest(e.CheckVoided)))
    return told
