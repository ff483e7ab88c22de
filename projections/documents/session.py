"""A session, and where it lies in the log."""

from msgspec import Struct


class SessionDocument(Struct, kw_only=True):
    """A session, with the positions at which it starts and ends."""

    session: int
    title: str | None
    name: str = ""
    """Its number and its title, as a list or a heading shows them."""
    summary: str | None = None
    """The GM's, in Markdown, as it was typed."""
    summary_event: int | None = None
    """What `erase` knows the summary by."""
    started: str | None
    absent: list[str]
    imported: bool
    start: int
    end: int | None
