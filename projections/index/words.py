"""The words that a line of the log is found by: all that it shows, and the terms of its roll."""

import string

from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.text import letters, task_key
from projections.documents import history
from projections.index.entries import Entry
from projections.text import phrases
from projections.text.narration import narrate

_SIGNS = bytes(each for each in range(128) if chr(each) not in string.ascii_letters + string.digits + string.whitespace)


def searchable(text: str) -> list[str]:
    """Its words, without case, accents or punctuation."""
    if text.isascii():
        # The same as below, and fast enough for each roll of an import.
        return text.encode().translate(None, _SIGNS).decode().lower().split()
    return list(filter(None, map(letters, text.split())))


def characters_of(entry: Entry) -> tuple[int, ...]:
    if entry.check and entry.is_roll:
        return entry.check.call.rollers + entry.check.call.helpers
    return (entry.event.character,) if isinstance(entry.event, e.CharacterEvent) else ()


def _skills(check: Check) -> list[str]:
    call, found = check.call, check.found
    names = (call.skill, call.ability, call.also, call.threat, found.what if found else None)
    return [*filter(None, names), *([call.kind] if call.kind == "initiative" else [])]


def skills_of(entry: Entry) -> list[str]:
    return _skills(entry.check) if entry.check and entry.is_roll else []


def tasks_of(entry: Entry) -> tuple[str, ...]:
    if entry.check and entry.is_roll:
        return (entry.check.call.task,) if entry.check.call.task else ()
    return entry.event.tasks if isinstance(entry.event, e.SituationChanged) else ()


def attempt_text(view: CampaignView, check: Check) -> str:
    """Who tried what. Its skills and its task come again with their words run together, as a filter may name them."""
    call = check.call
    return " ".join(
        [phrases.title(view, check), call.how or "", *map(letters, _skills(check)), task_key(call.task or "")]
    )


def result_text(view: CampaignView, check: Check) -> str:
    return " ".join([phrases.result(view, check), *phrases.marks(view.campaign, check), check.outcome or ""])


def aside_text(check: Check) -> str:
    found = check.found
    return f"#{check.id} {found.clock or ''} {found.note or ''}" if found else f"#{check.id}"


def text_of(view: CampaignView, entry: Entry) -> str:
    event, check = entry.event, entry.check
    if check and entry.is_roll:
        return f"{attempt_text(view, check)}; {result_text(view, check)}; {aside_text(check)}"
    secret = "secret" if history.is_secret(check, event) else ""
    return " ".join([narrate(view, event), secret, *map(task_key, tasks_of(entry))])


def whole_text_of(view: CampaignView, entry: Entry) -> str:
    """With the earlier versions of its roll, which are shown struck through."""
    struck = history.struck(view, entry.check) if entry.check and entry.is_roll else []
    return "; ".join([text_of(view, entry), *struck])
