"""What verify found."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from domain.hints import Step


class Fault(Struct):
    """A fault in the record. A broken rule gives its `reason`, and a failed fingerprint the `range` of events."""

    position: int
    kind: str
    message: str
    reason: str | UnsetType = UNSET
    range: list[int] | UnsetType = UNSET
    steps: list[Step] | UnsetType = UNSET


class ReceiptDocument(Struct, kw_only=True):
    """The verdict on a player's receipt."""

    receipt: str
    check: int
    verdict: Literal["confirmed", "unused", "failed", "unchecked"]
    message: str
    position: int | None
    since: list[str]


class RollCounts(Struct, kw_only=True):
    """How many rolls there are of each origin."""

    confirmed: int
    witnessed: int
    rolled: int
    typed: int
    imported: int
    withheld: int


class Verification(Struct, kw_only=True):
    """What is proved of a record, what is not, and any problems."""

    ok: bool
    events: int
    problems: list[Fault]
    campaign: str
    fingerprint: str | None
    sound_until: int | None
    pinned: int
    rolls: RollCounts
    receipts: list[ReceiptDocument]
    withheld_events: int
    not_checked: int
    projections: bool | None
