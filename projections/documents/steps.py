"""One step of a replay: an event, and what it changed."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from domain.model import events as e
from domain.model.view import CampaignView
from projections.documents.times import stamp
from projections.text.narration import narrate, sheet_text


class StepChange(Struct, gc=False):
    what: str
    before: str | int | None
    after: str | int | None


class ReplayStep(Struct, kw_only=True):
    """An event, and what it changed."""

    position: int
    command: int
    time: str | None
    actor: str
    type: str
    text: str
    check: int | None
    secret: bool
    changes: list[StepChange]


def _watched(view: CampaignView, event: Any) -> Iterator[tuple[str, str | int | None]]:
    """The things that an event can change, each with the value that it has now."""
    campaign = view.campaign
    if isinstance(event, e.CharacterEvent) and (character := campaign.characters.get(event.character)):
        points = campaign.book.points.plural
        yield f"{character.name}'s {'points' if points.endswith('points') else points}", character.points
        yield f"{character.name}'s debts", len(campaign.debts_of(character))
        if isinstance(event, e.SheetSet):
            yield f"{character.name}'s sheet", sheet_text(character.sheet, campaign.book.armour) or None
    elif isinstance(event, e.LockSet | e.LockReleased):
        lock = view.lock(event.check)
        yield (
            f"lock #{event.check}",
            ("held" if lock.waiting else lock.result or lock.outcome or "rolled") if lock else None,
        )
    elif isinstance(event, e.CheckEvent) and event.check and (check := view.find(event.check)):
        yield f"#{check.id}", check.result if check.outcome and not check.void else check.status
        yield f"#{check.id} total", check.roll.total if check.roll else None
        if check.call.scheme.score:
            yield f"#{check.id} score", check.roll.score if check.roll else None
    elif isinstance(event, e.RulesSet | e.RulesLoaded):
        yield "rulebook", campaign.rulebook
        yield from campaign.switches.items()
    else:
        yield "session", campaign.session
        yield "scene", campaign.scene


def step(view: CampaignView, event: e.Event) -> ReplayStep:
    """Apply an event to a view, and say what it changed."""
    before = dict(_watched(view, event))
    view.apply(event)
    changes = [
        StepChange(what, before[what], value)
        for what, value in _watched(view, event)
        if before.get(what, value) != value
    ]
    return ReplayStep(
        position=event.position,
        command=event.command,
        time=stamp(event.found.time if isinstance(event, e.RollImported) else event.time),
        actor=event.actor,
        type=e.TAGS[type(event)],
        text=narrate(view, event),
        check=event.check or None if isinstance(event, e.CheckEvent) else None,
        secret=event.is_secret,
        changes=changes,
    )
