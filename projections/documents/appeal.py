"""The appeals on a roll."""

from typing import Literal

from msgspec import Struct

from domain.dice.replacements import as_typed
from domain.model.campaign import Campaign
from domain.model.check import Check
from projections.text.phrases import proposal


class AppealDocument(Struct, kw_only=True):
    """An appeal and the GM's ruling. `proposal` says `advantage`, `disadvantage` and `mod` in words."""

    event: int
    by: str | None
    why: str
    advantage: bool
    disadvantage: bool
    mod: list[str]
    proposal: str | None
    status: Literal["open", "upheld", "rejected"]
    ruling: str | None
    ruling_event: int | None


def appeal_documents(campaign: Campaign, check: Check) -> list[AppealDocument]:
    return [
        AppealDocument(
            event=event.position,
            by=campaign.name_of(event.character) if event.character else None,
            why=event.text,
            advantage=event.advantage,
            disadvantage=event.disadvantage,
            mod=list(map(as_typed, event.mods)),
            proposal=proposal(event) or None,
            status="open" if not ruling else "upheld" if ruling.upheld else "rejected",
            ruling=(ruling and ruling.text) or None,
            ruling_event=ruling.position if ruling else None,
        )
        for event, ruling in check.appeals
    ]
