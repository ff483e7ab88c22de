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


class ChangeDocument(Struct):
    """What the GM did to a roll after its dice, with the result `before` and `after`. A secret reason is left out."""

    position: int
    what: Literal["amended", "voided", "restored"]
    before: str
    after: str | None
    why: str | None


class ReceiptDocument(Struct, kw_only=True):
    """The verdict on a player's receipt."""

    receipt: str
    check: int
    verdict: Literal["confirmed", "changed", "unused", "failed", "unchecked"]
    message: str
    position: int | None
    since: list[str]
    changes: list[ChangeDocument]


class RollCounts(Struct, kw_only=True):
    """How many rolls there are of each origin."""

    confirmed: int
    changed: int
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
    secret_events: int
    """Those of the withheld events that hold more than the keys of a call."""
    not_checked: int
    projections: bool | None
