"""Writing a campaign, or one session of it, in a format that can be passed around."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from application.queries.log import entries
from application.queries.reports import luck_of, sessions_of
from application.scope import Progress, Reading, Scope, quietly, reading
from domain.log.chain import GM, fingerprint
from domain.refusals import bad_input
from domain.text import listed
from infrastructure.files import writing_file
from projections.documents.state import Document
from projections.exports.excerpt import Chapter, Excerpt
from projections.index.entries import Entry

_WRITERS = {"csv": "csv_file", "xlsx": "workbook", "md": "markdown", "html": "page"}
FORMATS = ("jsonl", *_WRITERS)


def _pin(table: Reading, position: int) -> str:
    return fingerprint(position, table.archive.link(position))


def _chapters(table: Reading, only: int | None) -> list[Chapter]:
    chapters, after = [], 0
    for session in sessions_of(table):
        upto = session["end"] or table.position
        if only in (None, session["session"]):
            is_sealed = session["end"] and not session["imported"]
            chapters.append(Chapter(session, after, upto, _pin(table, upto) if is_sealed else None))
        after = upto
    if only is None and after < table.position:
        chapters.append(Chapter(None, after, table.position, None))
    return chapters


def _span(table: Reading, session: int | None) -> tuple[int, int]:
    return (0, table.position) if session is None else table.session_span(session)


def excerpt_of(table: Reading, session: int | None, progress: Progress = quietly) -> Excerpt:
    start, end = _span(table, session)
    furthest = 0

    def advance(position: int, _: int) -> None:
        nonlocal furthest
        furthest = max(furthest, position - start)
        progress(furthest, end - start)

    def lines(after: int, upto: int) -> Iterator[Entry]:
        return entries(table, after=after, upto=upto, progress=advance)

    return Excerpt(
        table,
        table.audience == GM,
        session,
        start,
        end,
        _pin(table, table.position),
        lines,
        lambda: _chapters(table, session),
        lambda: luck_of(table, session=session),
    )


def needs_a_view(scope: Scope, session: int | None = None) -> bool:
    """Whether a jsonl export would be a leak in one view, and a backup with holes in the other."""
    from infrastructure.jsonl.export_file import holds_secrets

    with reading(scope) as table:
        return holds_secrets(table.stream, _span(table, session)[1])


def export(scope: Scope, format: str, session: int | None, out: BinaryIO, progress: Progress = quietly) -> Document:
    """Write what the scope's view may see. A jsonl export of a session holds all up to that session's end."""
    if format not in FORMATS:
        raise bad_input(f'there is no format "{format[:80]}".', f"choose {listed(FORMATS, 'or')}")
    with reading(scope) as table:
        if format == "jsonl":
            from infrastructure.jsonl.export_file import write_log

            position = table.stream.whole_command(_span(table, session)[1])
            write_log(table.stream, position, table.audience, out, progress)
        else:
            position = table.position
            import_module(f"projections.exports.{_WRITERS[format]}").write(excerpt_of(table, session, progress), out)
        return {
            "campaign": table.campaign.name,
            "format": format,
            "view": scope.view,
            "session": session,
            "fingerprint": _pin(table, position),
        }


def export_file(scope: Scope, format: str, session: int | None, path: Path, progress: Progress = quietly) -> Document:
    with writing_file(path, private=scope.audience == GM, is_csv=format == "csv") as out:
        document = export(scope, format, session, out, progress)
        return document | {"file": str(path), "bytes": out.tell()}
