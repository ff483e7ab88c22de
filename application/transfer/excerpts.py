"""What an export is made from, read from the database."""

from collections.abc import Iterator
from functools import partial

from application.queries.history.log import entries, filed_entries
from application.queries.luck import luck_of
from application.queries.sessions import sessions_of
from application.scope import Progress, StoredView, quietly
from domain.log.chain import GM, fingerprint
from projections.exports.excerpt import Chapter, Excerpt
from projections.index.entries import Entry


def pin(view: StoredView, position: int) -> str:
    return fingerprint(position, view.archive.link(position))


def _chapters(view: StoredView, only: int | None) -> list[Chapter]:
    chapters, after = [], 0
    for session in sessions_of(view):
        upto = session.end or view.position
        if only in (None, session.session):
            is_sealed = session.end and not session.imported
            chapters.append(Chapter(session, after, upto, pin(view, upto) if is_sealed else None))
        after = upto
    if only is None and after < view.position:
        chapters.append(Chapter(None, after, view.position, None))
    return chapters


def span(view: StoredView, session: int | None) -> tuple[int, int]:
    return (0, view.position) if session is None else view.session_span(session)


def excerpt_of(view: StoredView, session: int | None, progress: Progress = quietly, brief: bool = False) -> Excerpt:
    start, end = span(view, session)
    furthest = 0

    def advance(position: int, _: int) -> None:
        nonlocal furthest
        furthest = max(furthest, position - start)
        progress(furthest, end - start)

    def lines(after: int, upto: int) -> Iterator[Entry]:
        return entries(view, after=after, upto=upto, page=500, progress=advance)

    return Excerpt(
        view,
        view.audience == GM,
        session,
        start,
        end,
        # A session's log export may end here, and would fail against a later fingerprint.
        pin(view, end),
        lines,
        partial(sessions_of, view),
        partial(filed_entries, view),
        lambda: _chapters(view, session),
        lambda die: luck_of(view, session=session, die=die),
        brief,
    )
