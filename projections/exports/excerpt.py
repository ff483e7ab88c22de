"""What an export is made from: a campaign, or one session of it, in one view."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from domain.model.view import CampaignView
from projections.documents.session import SessionDocument
from projections.index.entries import Entry
from projections.luck.documents import LuckDocument


class Excerpt(Struct, frozen=True):
    """The long parts are functions, so that each writer reads only what it needs, and holds none of it."""

    view: CampaignView
    is_gms: bool
    session: int | None
    after: int
    upto: int
    fingerprint: str
    entries: Callable[[int, int], Iterator[Entry]]
    """The lines of the log after one position and up to another."""
    sessions: Callable[[int, int], list[SessionDocument]]
    """From one number to another."""
    filed: Callable[[int], list[Entry]]
    """A session's summary and the notes that were added to it afterwards."""
    luck: Callable[[str | None], LuckDocument]
    """With a die, or else the rulebook's own."""
    is_brief: bool
    """A recap leaves out the list of rolls."""
