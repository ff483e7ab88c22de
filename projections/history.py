"""A check as it stood before and after each of its events."""

from itertools import takewhile

from domain import events as e
from domain.check import Check, fold_check
from domain.table import Table
from projections import wording

CHANGES = (e.CheckRerolled, e.CheckDealt, e.CheckCollected, e.CheckRestored, e.CheckAmended)


def before(check: Check, event: e.Event) -> Check:
    return fold_check(each for each in check.events if each.position < event.position) or check


def after(check: Check, event: e.Event) -> Check:
    """With the hidden DC and the veiled sheet that travel right behind an event."""
    later = (each for each in check.events if each.position > event.position)
    behind = list(takewhile(lambda each: isinstance(each, e.DcHidden | e.SheetVeiled), later))
    end = (behind[-1] if behind else event).position
    if end == check.events[-1].position:
        return check
    return fold_check(each for each in check.events if each.position <= end) or check


def struck(table: Table, check: Check) -> list[str]:
    """The earlier versions of a roll, oldest first, to be shown struck through."""
    if not (check.rerolled or check.turned or check.amended):
        return []
    title, versions = wording.title(table, check), []
    for event in check.events:
        if isinstance(event, CHANGES):
            old = before(check, event)
            old_title = wording.title(table, old)
            versions.append(("" if old_title == title else f"{old_title}: ") + wording.result(table, old))
    return versions
