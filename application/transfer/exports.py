"""Writing a campaign, or one session of it, in a format that can be passed around."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from application.queries.log import entries
from application.queries.reports import luck_of, sessions_of
from application.scope import Progress, Scope, StoredView, quietly, reading
from domain.log.chain import GM, fingerprint
from domain.refusals import bad_input
from domain.text import listed
from infrastructure.files import writing_file
from projections.documents.state import Document
from projections.exports.excerpt import Chapter, Excerpt
from projections.index.entries import Entry

_WRITERS = {"csv": "csv_file", "xlsx": "workbook", "md": "markdown", "html": "page"}
FORMATS = ("jsonl", *_WRITERS)


def _pin(view: StoredView, position: int) -> str:
    return fingerprint(position, view.archive.link(position))


def _chapters(view: StoredView, only: int | None) -> list[Chapter]:
    chapters, after = [], 0
    for session in sessions_of(view):
        upto = session["end"] or view.position
        if only in (None, session["session"]):
            is_sealed = session["end"] and not session["imported"]
            chapters.append(Chapter(session, after, upto, _pin(view, upto) if is_sealed else None))
        after = upto
    if only is None and after < view.position:
        chapters.append(Chapter(None, after, view.position, None))
    return chapters


def _span(view: StoredView, session: int | None) -> tuple[int, int]:
    return (0, view.position) if session is None else view.session_span(session)


def excerpt_of(view: StoredView, session: int | None, progress: Progress = quietly) -> Excerpt:
    start, end = _span(view, session)
    furthest = 0

    def advance(position: int, _: int) -> None:
        nonlocal furthest
        furthest = max(furthest, position - start)
        progress(furthest, end - start)

    def lines(after: int, upto: int) -> Iterator[Entry]:
        return entries(view, after=after, upto=upto, progress=advance)

    return Excerpt(
        view,
        view.audience == GM,
        session,
        start,
        end,
        _pin(view, view.position),
        lines,
        lambda: _chapters(view, session),
        lambda: luck_of(view, session=session),
    )


def needs_a_view(scope: Scope, session: int | None = None) -> bool:
    """Whether a jsonl export would be a leak in one view, and a backup with holes in the other."""
    from infrastructure.jsonl.export_file import holds_secrets

    with reading(scope) as view:
        return holds_secrets(view.stream, _span(view, session)[1])


def export(scope: Scope, format: str, session: int | None, out: BinaryIO, progress: Progress = quietly) -> Document:
    """Write what the scope's view may see. A jsonl export of a session holds all up to that session's end."""
    if format not in FORMATS:
        raise bad_input("unknown_format", f'there is no format "{format[:80]}".', f"choose {listed(FORMATS, 'or')}")
    with reading(scope) as view:
        if format == "jsonl":
            from infrastructure.jsonl.export_file import write_log

            position = view.stream.whole_command(_span(view, session)[1])
            write_log(view.stream, position, view.audience, out, progress)
        else:
            position = view.position
            import_module(f"projections.exports.{_WRITERS[format]}").write(excerpt_of(view, session, progress), out)
        return {
            "campaign": view.campaign.name,
            "format": format,
            "view": scope.view,
            "session": session,
            "fingerprint": _pin(view, position),
        }


def export_file(scope: Scope, format: str, session: int | None, path: Path, progress: Progress = quietly) -> Document:
    with writing_file(path, private=scope.audience == GM, is_csv=format == "csv") as out:
        document = export(scope, format, session, out, progress)
        return document | {"file": str(path), "bytes": out.tell()}
