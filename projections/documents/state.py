"""The state of a campaign at one position."""

from collections.abc import Iterable

from msgspec import Struct

from domain.model.campaign import Campaign
from domain.model.events import LockSet
from domain.terms import Call, Kind
from projections.documents.character import CharacterDocument, character_documents
from projections.documents.locks import LockDocument, lock_documents
from projections.text import phrases


class CallDocument(Struct, kw_only=True):
    """A check that waits for its roll, or a tied contest."""

    id: int
    check: int
    kind: Kind
    character: str | None
    what: str
    task: str | None
    dc: int | None


class StateDocument(Struct, kw_only=True):
    """Sheets, points, debts, standing results and open calls."""

    campaign: str
    rulebook: str
    position: int
    session: int | None
    sessions: int
    scene: str | None
    switches: dict[str, str]
    characters: dict[str, CharacterDocument]
    locks: list[LockDocument]
    calls: list[CallDocument]


def _call_document(campaign: Campaign, check: int, call: Call) -> CallDocument:
    return CallDocument(
        id=check,
        check=check,
        kind=call.kind,
        character=None if call.members else campaign.name_of(call.who),
        what=phrases.called_for(call),
        task=call.task,
        dc=call.dc,
    )


def state_document(campaign: Campaign, locks: Iterable[LockSet]) -> StateDocument:
    return StateDocument(
        campaign=campaign.name,
        rulebook=campaign.rulebook,
        position=campaign.position,
        session=campaign.session,
        sessions=campaign.sessions,
        scene=campaign.scene,
        switches=campaign.switches,
        characters=character_documents(campaign),
        locks=lock_documents(campaign, locks),
        calls=[_call_document(campaign, check, call) for check, call in sorted(campaign.calls.items())],
    )
