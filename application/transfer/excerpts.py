"""What an export is made from, read from the database."""

from collections.abc import Iterator
from functools import partial

from application.queries.history.log import entries, filed_entries
from application.queries.luck import luck_of
from application.queries.sessions import sessions_of
from application.scope import Progress, StoredView, quietly
from domain.log.chain import GM
from projections.exports.excerpt import Excerpt
from projections.index.entries import Entry

_PAGE = 4_000
"""How many lines are read at once. An export takes a fifth longer with pages of 500."""


def excerpt_of(view: StoredView, session: int | None, progress: Progress = quietly, brief: bool = False) -> Excerpt:
    start, end = view.session_span(session)
    read = 0

    def lines(after: int, upto: int) -> Iterator[Entry]:
        """Progress goes by how much was read, since a story doesn't read in order."""
        reached = after

        def advance(position: int, _: int) -> None:
            nonlocal read, reached
            read, reached = min(read + position - reached, end - start), position
            progress(read, end - start)

        return entries(view, after=after, upto=upto, page=_PAGE, progress=advance)

    return Excerpt(
        view,
        view.audience == GM,
        session,
        start,
        end,
        # A session's log export may end here, and would fail against a later fingerprint.
        view.archive.fingerprint(end),
        lines,
        partial(sessions_of, view),
        partial(filed_entries, view),
        lambda die: luck_of(view, session=session, die=die),
        brief,
    )
