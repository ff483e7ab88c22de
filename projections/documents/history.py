"""A check as it stood before and after each of its events."""

from itertools import takewhile

from domain.model import events as e
from domain.model.check import Check, fold_check
from domain.model.view import CampaignView
from projections.text import phrases

CHANGES = (e.CheckRerolled, e.CheckDealt, e.CheckCollected, e.CheckRestored, e.CheckAmended)


def before(check: Check, event: e.Event) -> Check:
    return fold_check(each for each in check.events if each.position < event.position) or check


def after(check: Check, event: e.Event) -> Check:
    """With the hidden DC and the veiled sheet that travel right behind an event."""
    later = (each for each in check.events if each.position > event.position)
    behind = list(takewhile(lambda each: isinstance(each, e.DcHidden | e.DiceHidden | e.SheetVeiled), later))
    end = (behind[-1] if behind else event).position
    if end == check.events[-1].position:
        return check
    return fold_check(each for each in check.events if each.position <= end) or check


def struck(view: CampaignView, check: Check) -> list[str]:
    """The earlier versions of a roll, oldest first, to be shown struck through."""
    if not (check.rerolled or check.turned or check.amended):
        return []
    title, versions = phrases.title(view, check), []
    for event in check.events:
        if isinstance(event, CHANGES):
            old = before(check, event)
            old_title = phrases.title(view, old)
            versions.append(("" if old_title == title else f"{old_title}: ") + phrases.result(view, old))
    return versions


def cause(check: Check, event: e.Event) -> str:
    """In a few words, what changed or struck a roll."""
    if isinstance(event, e.CheckAmended | e.CheckVoided):
        behind = (each for each in check.events if isinstance(each, e.DcHidden) and each.command == event.command)
        why = event.why or next((each.why for each in behind), None)
        return ("void" if isinstance(event, e.CheckVoided) else "amended") + (f": {why}" if why else "")
    if isinstance(event, e.CheckRestored):
        return f"{event.undone} undone"
    if isinstance(event, e.CheckRerolled):
        return "rerolled for a heroic point"
    return "turned by a deal" if isinstance(event, e.CheckDealt) else "turned to pay a debt"


def is_secret(check: Check | None, event: e.Event) -> bool:
    """Whether the players still can't see an event. A reveal opens a roll's own, but no private note."""
    reveals = (each for each in (check.events if check else ()) if isinstance(each, e.CheckRevealed))
    return bool(event.salt) and not any(event.position == at for each in reveals for at, _ in each.opened)


def notes(check: Check) -> list[tuple[str, bool]]:
    """Each note on a roll, and whether it is the GM's own."""
    own = [(check.found.note, False)] if check.found and check.found.note else []
    return own + [(event.text, event.private) for event in check.events if type(event) is e.NoteAdded]
