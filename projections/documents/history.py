"""A check as it stood before and after each of its events."""

from bisect import bisect_left
from operator import attrgetter

from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.view import CampaignView
from projections.text import phrases


def _place(check: Check, event: e.Event) -> int:
    return bisect_left(check.events, event.position, key=attrgetter("position"))


def _behind(check: Check, event: e.Event) -> list[e.Event]:
    start = end = _place(check, event) + 1
    while end < len(check.events) and check.events[end].is_a_secret_part:
        end += 1
    return check.events[start:end]


def before(check: Check, event: e.Event) -> Check:
    return check.after(_place(check, event) or len(check.events))


def after(check: Check, event: e.Event) -> Check:
    """A check after an event, and after the GM's events that hold the hidden parts of that event."""
    return check.after(_place(check, event) + 1 + len(_behind(check, event)))


def strikes_through(change: e.Event) -> bool:
    """Whether a change replaces a version of its roll. An addition or a completion only fills one in."""
    if isinstance(change, e.CheckRerolled):
        return not change.lost
    return not isinstance(change, e.CheckAmended) or change.purpose == "mend"


def struck(view: CampaignView, check: Check, latest: int | None = None) -> list[str]:
    """The earlier versions of a roll, or only the latest of them, oldest first, to be shown struck through."""
    if not check.changes:
        return []
    title, versions = phrases.title(view, check), []
    for event in [each for each in check.changes if strikes_through(each)][-(latest or 0) :]:
        old = before(check, event)
        old_title = title if old.call is check.call and not check.rounds else phrases.title(view, old)
        versions.append(("" if old_title == title else f"{old_title}: ") + phrases.result(view, old))
    return versions


def reason(check: Check, event: e.CheckAmended | e.CheckVoided) -> str | None:
    """The reason for amending a hidden DC travels with that DC."""
    return event.why or next((each.why for each in _behind(check, event) if isinstance(each, e.DcHidden)), None)


def why_void(campaign: Campaign, check: Check) -> str:
    voided = check.latest(e.CheckVoided)
    return cause(campaign, check, voided) if voided else "void: mended in its spreadsheet"


def cause(campaign: Campaign, check: Check, event: e.Event) -> str:
    """In a few words, what changed or struck a roll."""
    if isinstance(event, e.CheckAmended) and event.undoes:
        return "amendment undone"
    if isinstance(event, e.CheckAmended) and event.purpose != "mend":
        return "added to before the roll" if event.purpose == "addition" else "given its first DC or task"
    if isinstance(event, e.CheckAmended | e.CheckVoided):
        why = reason(check, event)
        return ("void" if isinstance(event, e.CheckVoided) else "amended") + (f": {why}" if why else "")
    if isinstance(event, e.CheckRestored):
        return f"{phrases.move_name(check, event.undone)} undone"
    if isinstance(event, e.CheckRerolled):
        rule = check.call.scheme.reroll_rule
        done = f"rerolled ({rule.name})" if rule.name else "rerolled"
        if event.free:
            done += f" for free: {event.free}"
        elif rule.cost:
            done += f" for {phrases.price(campaign.points_at(event.position), rule.cost)}"
        return f"{done}, and the earlier throw was the better" if event.lost else done
    if isinstance(event, e.CheckBoosted):
        return f"boosted by {phrases.labelled(event.mods)}"
    return "turned by a deal" if isinstance(event, e.CheckDealt) else "turned to pay a debt"


def is_secret(check: Check | None, event: e.Event) -> bool:
    """Whether the players still can't see an event. A reveal opens a roll's own, but no private note."""
    return event.is_secret and not (check and event.position in check.opened)


def notes(check: Check, latest: int | None = None) -> list[tuple[str, bool]]:
    """Each note on a roll, or only the latest of them, and whether it is the GM's own."""
    own = [(check.found.note, False)] if check.found and check.found.note else []
    return own + [(event.text, event.private) for event in check.notes[-(latest or 0) :]]
