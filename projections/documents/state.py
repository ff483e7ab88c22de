"""The JSON that every front speaks: a check, a character, and the state of the table."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from typing import Any

from domain.dice.judge import degree
from domain.imports.finds import FoundDie, FoundRoll
from domain.model.campaign import Campaign, Character
from domain.model.check import Check
from domain.model.events import LockSet
from domain.model.view import CampaignView
from domain.terms import Call
from projections.documents import history
from projections.text import phrases
from projections.text.narration import sheet_text

Document = dict[str, Any]
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SECONDS = [f"{second:02}+00:00" for second in range(60)]


def moment(time: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=time)


@lru_cache(maxsize=64)
def _day(days: int) -> str:
    return moment(days * 86_400_000).date().isoformat()


@cache
def _minute(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def stamp(time: int | None) -> str | None:
    """ISO 8601 in UTC. An export spells one for every roll, and datetime takes three times as long."""
    if time is None:
        return None
    return f"{_day(time // 86_400_000)}T{_minute(time // 60_000 % 1440)}:{_SECONDS[time // 1000 % 60]}"


def time_of(check: Check) -> int | None:
    """When it was rolled or, until then, called. An imported roll keeps its own time, or has none."""
    if check.found:
        return check.found.time
    for event in check.events:
        if event.position == check.rolled_at:
            return int(event.time)
    return int(check.events[0].time)


def main_dice_of(found: FoundRoll) -> Sequence[FoundDie]:
    return [die for die in found.dice if die.sides == 20] or found.dice


def _found_numbers(found: FoundRoll) -> Document:
    main = main_dice_of(found)
    kept = [die.face for die in main if die.kept]
    if found.counts:
        # A die that is taken away is part of the modifier, as Bane's d4 is.
        sizes = {die.sides for die in main}
        counted = [(die, adds) for die, adds in found.counted() if die.kept and die.sides in sizes]
        kept = [adds for die, adds in counted if not phrases.is_subtracted(die, adds)] or [adds for _, adds in counted]
    die = sum(filter(None, kept)) if kept and None not in kept else None
    modifier = None if die is None or found.total is None else found.total - die
    return {"dice": [each.face for each in main], "die": die, "modifier": modifier, "total": found.total}


def numbers(check: Check) -> Document:
    if check.found:
        return _found_numbers(check.found) | {"degree": None, "origin": "imported"}
    if not (roll := check.roll):
        return {"dice": [], "die": None, "modifier": None, "total": None, "degree": None, "origin": "none"}
    return {
        "dice": list(roll.dice),
        "die": roll.die,
        "modifier": None if roll.total is None or roll.die is None else roll.total - roll.die,
        "total": roll.total,
        "degree": degree(check.call, roll),
        "origin": roll.origin,
    }


def check_document(view: CampaignView, check: Check, latest: int | None = None) -> Document:
    """`latest` limits its earlier versions and its notes to that many."""
    call, campaign = check.call, view.campaign
    document = {
        "id": check.id,
        "kind": call.kind,
        "status": check.status,
        "character": None if check.rounds else campaign.name_of(call.who),
        "what": phrases.what(check),
        "ability": call.ability,
        "skill": call.skill,
        "task": call.task,
        "how": call.how,
        "dc": call.dc,
        **numbers(check),
        "outcome": check.outcome,
        "penalty": call.take == 20 and call.risky,
        "natural": phrases.natural(check),
        "session": check.session or None,
        "scene": call.scene,
        "time": stamp(time_of(check)),
        "group": call.group or None,
        "secret": check.secret,
        "hide_dc": call.hide_dc,
        "title": phrases.title(view, check),
        "working": phrases.working(view, check),
        "verdict": phrases.verdict(campaign, check),
        "marks": phrases.marks(check),
        "struck": history.struck(view, check, latest),
        "notes": [text for text, _ in history.notes(check, latest)],
    }
    if check.found:
        found = check.found
        document |= {"fate": found.fate, "clock": found.clock, "where": found.where, "remark": found.note}
        document["dice_hidden"] = check.dice_hidden
    if check.rounds:
        document["members"] = [
            check_document(view, part, latest) for each in check.members if (part := view.find(each))
        ]
    if check.rounds and call.kind == "contest":
        winner, tied = (check.verdict.winner, check.verdict.tied) if check.verdict else (0, ())
        document |= {"winner": campaign.name_of(winner) if winner else None, "tied": list(map(campaign.name_of, tied))}
    return document


def character_document(campaign: Campaign, character: Character) -> Document:
    sheet = character.sheet
    return {
        "name": character.name,
        "points": character.points,
        "debts": len(campaign.debts_of(character)),
        "npc": character.npc,
        "unseen": character.unseen,
        "player": character.player,
        "retired": character.retired,
        "absent": character.id in campaign.absent,
        "abilities": sheet.abilities,
        "skills": sheet.skills,
        "pairs": sheet.pairs,
        "level": sheet.level,
        "focus": list(sheet.focus),
        "sheet": sheet_text(sheet),
    }


def lock_documents(campaign: Campaign, locks: Iterable[LockSet]) -> list[Document]:
    names = cache(lambda rollers: [campaign.name_of(each) for each in rollers])
    return [
        {
            "check": lock.check,
            "task": lock.task,
            "outcome": lock.outcome,
            "winner": campaign.name_of(lock.winner) if lock.winner else None,
            "characters": names(lock.rollers),
            "personal": lock.personal,
            "what": lock.what,
            "scene": lock.scene,
            "secret": lock.salt is not None,
        }
        for lock in locks
        if not lock.waiting
    ]


def _call_document(campaign: Campaign, check: int, call: Call) -> Document:
    return {
        "id": check,
        "check": check,
        "kind": call.kind,
        "character": None if call.members else campaign.name_of(call.who),
        "what": phrases.called_for(call),
        "task": call.task,
        "dc": call.dc,
    }


def state_document(campaign: Campaign, locks: Iterable[LockSet]) -> Document:
    characters = (campaign.characters[each] for each in sorted(campaign.characters))
    return {
        "campaign": campaign.name,
        "rulebook": campaign.rulebook,
        "position": campaign.position,
        "session": campaign.session,
        "sessions": campaign.sessions,
        "scene": campaign.scene,
        "switches": campaign.switches,
        "characters": {each.name: character_document(campaign, each) for each in characters},
        "locks": lock_documents(campaign, locks),
        "calls": [_call_document(campaign, check, call) for check, call in sorted(campaign.calls.items())],
    }


def rules_document(campaign: Campaign) -> Document:
    book = campaign.book
    return {
        "rulebook": book.name,
        "formulas": list(book.formulas),
        "switches": campaign.switches,
        "pairs": campaign.unseen_pairs | campaign.pairs,
        "dcs": dict(book.dcs),
        "saves": dict(book.threats),
        "approaches": list(book.approaches),
        "ranks": list(book.ranks),
        "sheet": list(book.sheet),
    }
