"""The text by which a search finds a line of the log: all that the line shows, and the terms of its roll."""

import re
from functools import lru_cache

from domain.found_rolls import FoundRoll
from domain.locks.reach import secret_clashes
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.patterns import regex
from domain.text import letters, task_key
from projections.documents import history
from projections.index.entries import Entry
from projections.text import phrases
from projections.text.narration import narrate

_SIGNS = bytes(each for each in range(128) if not (bytes([each]).isalnum() or bytes([each]).isspace()))
_KEEPS_ONE_D20 = regex(r"[23]d20[a-z0-9<=]*?(?:(kh|adv|dl|k1)|kl|dis|dh)", re.IGNORECASE)
"""Matches a formula such as 2d20kh1. The group is set if the higher die is kept."""


def tokens_of(text: str) -> list[str]:
    """The search tokens of a text: its words, without case, accents or punctuation."""
    if text.isascii():
        # This gives the same tokens as the last line, and is fast enough to run for each roll of an import.
        return text.encode().translate(None, _SIGNS).decode().lower().split()
    return list(filter(None, map(letters, text.split())))


def characters_of(view: CampaignView, entry: Entry) -> list[int]:
    """Whose line it is. A later line about a roll belongs to those whose roll it was just before or after that line."""
    event, check = entry.event, entry.check
    if not check:
        return [event.character] if isinstance(event, e.CharacterEvent | e.ChatImported) and event.character else []
    calls = [check.call]
    if not entry.is_roll:
        before, after = history.before(check, event), history.after(check, event)
        # The rolls of a round that this line begins are called after it.
        members = filter(None, map(view.find, before.members))
        calls = [before.call, after.call, *(each.events[0].call for each in members)]
    return [who for call in calls for who in call.rollers + call.helpers]


def _skills(check: Check) -> list[str]:
    call, found = check.call, check.found
    names = (call.skill, call.ability, call.also, call.threat, found.what if found else None)
    return [*filter(None, names), *([call.kind] if call.kind in ("initiative", "damage") else [])]


def skills_of(entry: Entry) -> list[str]:
    return _skills(entry.check) if entry.check and entry.is_roll else []


def tasks_of(entry: Entry) -> tuple[str, ...]:
    if entry.check and entry.is_roll:
        return (entry.check.call.task,) if entry.check.call.task else ()
    return entry.event.tasks if isinstance(entry.event, e.SituationChanged) else ()


def attempt_text(view: CampaignView, check: Check) -> str:
    """Who tried what, and the names of the sheet's modifiers. A GM's character's sheet is secret, and is left out."""
    call = check.call
    # The filters for a skill and a task compare names without their spaces.
    unspaced = [*map(letters, _skills(check)), task_key(call.task or "")]
    sheet = [] if call.veiled else [each.label for each in call.sheet if each.value]
    sheet += [] if call.veiled else [each.name for each in call.effects]
    return " ".join([phrases.title(view, check), call.how or "", *unspaced, *sheet])


@lru_cache(maxsize=1024)
def _advantage_in(formula: str) -> str:
    # A plain check starts sooner without the pattern.
    kept = formula != "d20" and _KEEPS_ONE_D20.search(formula)
    return ("advantage" if kept[1] else "disadvantage") if kept else ""


def _imported_advantage(found: FoundRoll) -> str:
    """Other tools' logs seldom say it, so it is read from the formula, or else from which of two d20s was kept."""
    formula = (found.formula or "").lower()
    if (stated := _advantage_in(formula)) or "d20r" in formula or found.rerolled_by:
        return stated
    kept, dropped = (
        [die.face for die in found.dice if die.sides == 20 and die.face and die.kept is each] for each in (True, False)
    )
    if len(kept) != 1 or len(dropped) != 1 or kept == dropped:
        return ""
    return "advantage" if kept > dropped else "disadvantage"


def _terms_text(check: Check) -> str:
    """What a roll's arithmetic leaves unsaid: advantage, disadvantage, and the names of its modifiers."""
    if found := check.found:
        return " ".join([_imported_advantage(found), *(label for label, _ in found.modifiers)])
    call = check.call
    advantage = "advantage" if call.advantage_from or check.heroic else _advantage_in(call.scheme.dice)
    return " ".join([advantage, "disadvantage" if call.has_disadvantage else "", *(each.label for each in call.mods)])


def result_text(view: CampaignView, check: Check) -> str:
    marks = phrases.marks(view.campaign, check)
    return " ".join([phrases.result(view, check), *marks, f"{check.outcome or ''};", _terms_text(check)])


def aside_text(check: Check) -> str:
    """The roll's id and, if it was imported, the time and the remark that its source gave."""
    found = check.found
    return f"#{check.id} {found.clock or ''} {found.note or ''}" if found else f"#{check.id}"


def text_of(view: CampaignView, entry: Entry) -> str:
    event, check = entry.event, entry.check
    if check and entry.is_roll:
        return f"{attempt_text(view, check)}; {result_text(view, check)}; {aside_text(check)}"
    secret = "secret" if history.is_secret(check, event) else ""
    return " ".join([narrate(view, event), secret, *map(task_key, tasks_of(entry))])


def whole_text_of(view: CampaignView, entry: Entry) -> str:
    """A line's text and the earlier versions of its roll, which are shown struck through."""
    if not (entry.is_roll and (check := entry.check)):
        return text_of(view, entry)
    earlier_terms = (_terms_text(history.before(check, event)) for event in check.changes)
    clash = phrases.CLASH if secret_clashes(view, check) else ""
    return "; ".join([text_of(view, entry), *history.struck(view, check), *earlier_terms, clash])
