"""One spreadsheet row for each roll, as it now stands."""

from collections.abc import Iterator
from typing import Any

from domain import events as e
from domain.check import Check
from domain.found import FoundRoll
from domain.judging import bonus_dice
from domain.table import Table
from projections import history, wording
from projections.documents import main_dice_of, numbers, time_of
from projections.exports.excerpt import Excerpt

COLUMNS = (
    *("Id", "Session", "Time", "Scene", "Character", "Kind", "What", "Task", "Formula", "Dice", "Sides"),
    *("Die", "Modifier", "Total", "DC", "Outcome", "Origin", "Status", "Secret", "History", "Notes"),
)
TIME = COLUMNS.index("Time")
WORDS = tuple(map(COLUMNS.index, ("Scene", "Character", "What", "Task", "Formula", "History", "Notes")))
"""The columns that can hold what a user typed."""

Row = list[Any]
"""Time is in milliseconds, or is an imported roll's own words for it. None is a blank cell."""


def rows(excerpt: Excerpt) -> Iterator[Row]:
    table = excerpt.table
    for entry in excerpt.entries(excerpt.after, excerpt.upto):
        if entry.check and entry.is_roll:
            yield _row(table, entry.check)


def _spaced(values: list[int | None]) -> str:
    return " ".join(["?" if each is None else str(each) for each in values])


def _row(table: Table, check: Check) -> Row:
    call, found, result = check.call, check.found, numbers(check)
    faces = result["dice"]
    if found:
        formula, sides = found.formula, [die.sides for die in main_dice_of(found)]
    else:
        formula, sides = None if check.rounds else wording.formula(call, check.heroic), [call.sides] * len(faces)
    return [
        check.id,
        check.session or None,
        time_of(check) or (found and found.clock),
        call.scene,
        None if check.rounds else table.campaign.name_of(call.who),
        # "group" and "contest" mark the heading, which is no roll of its own.
        "check" if call.group else call.kind,
        wording.what(check),
        call.task,
        formula,
        _spaced(faces),
        _spaced(sides),
        result["die"],
        result["modifier"],
        result["total"],
        call.dc,
        check.outcome,
        result["origin"],
        found.fate if found and found.fate != "live" and not check.void else check.status,
        "yes" if check.secret else "dc" if call.hide_dc else None,
        "; ".join(_other_dice(found) if found else _circumstances(table, check)) or None,
        "\n".join([f"[secret] {text}" if secret else text for text, secret in history.notes(check)]) or None,
    ]


def _other_dice(found: FoundRoll) -> Iterator[str]:
    if len(main_dice_of(found)) < len(found.dice):
        others = (die for die in found.dice if die.sides != 20)
        yield "other dice: " + ", ".join(f"d{die.sides or '?'} ({_spaced([die.face])})" for die in others)


def _circumstances(table: Table, check: Check) -> Iterator[str]:
    call, roll = check.call, check.roll
    if check.rounds:
        yield f"{wording.title(table, check)}: {wording.result(table, check)}"
    elif call.group:
        yield f"part of {call.kind} #{call.group}"
    elif call.team or call.helpers:
        yield wording.roller(table.campaign, call)
    if call.how:
        yield call.how
    if check.heroic:
        yield "heroic point for advantage"
    if roll and roll.bonus:
        thrown = zip(bonus_dice(call), roll.bonus, strict=True)
        yield "bonus dice: " + ", ".join(f"d{abs(sides)} ({face})" for sides, face in thrown)
    if check.rerolled or check.turned or check.amended:
        changes = (event for event in check.events if isinstance(event, history.CHANGES))
        for event, was in zip(changes, history.struck(table, check), strict=True):
            yield f"{history.cause(check, event)}, was {was}"
    if check.void:
        yield history.cause(check, check.latest(e.CheckVoided))
