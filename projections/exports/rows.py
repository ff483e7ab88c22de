"""One spreadsheet row for each roll, as it now stands."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from domain.dice.judge import throw_of
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.notation.spelling import die_name, face_name
from domain.notation.tree import FATE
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


def _main_sides(check: Check) -> list[int | None]:
    call, roll = check.call, check.roll
    if not roll:
        return []
    # Most rolls are these, and need not be thrown again to learn their dice.
    if call.scheme.is_d20 and not (call.scheme.advantage or call.scheme.disadvantage):
        return [20] * len(roll.dice)
    return [each.sides for each in throw_of(call, check.heroic, roll).main.dice]


def _row(view: CampaignView, check: Check) -> Row:
    call, found, result = check.call, check.found, numbers(check)
    faces, die, modifier, total = result.dice, result.die, result.modifier, result.total
    if found:
        formula, sides = found.formula or "", [each.sides for each in main_dice_of(found)]
    else:
        formula = "" if check.rounds else phrases.formula(call, check.heroic)
        sides = _main_sides(check)
    notes = history.notes(check)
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
        _sizes(*sides),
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
