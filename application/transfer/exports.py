"""Writing a campaign, or one session of it, in a format that can be passed around."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct
from msgspec.structs import replace

from application.queries.history.log import entries
from application.queries.luck import luck_of
from application.queries.sessions import sessions_of
from application.scope import Progress, Scope, StoredView, ViewName, quietly, reading
from application.transfer.export_report import Exported
from domain.hints import retry
from domain.log.chain import GM, fingerprint
from domain.refusals import bad_input
from domain.text import listed
from infrastructure.files import writing_file
from projections.exports.excerpt import Chapter, Excerpt
from projections.index.entries import Entry

_WRITERS = {"csv": "csv_file", "xlsx": "workbook", "md": "markdown", "html": "page"}
FORMATS = ("jsonl", *_WRITERS)


class Export(Struct, frozen=True):
    format: str
    session: int | None = None
    view: ViewName | None = None
    """The view that was asked for by name. Exports get passed around, so without one it is the players'."""
    brief: bool = False


def _pin(view: StoredView, position: int) -> str:
    return fingerprint(position, view.archive.link(position))


def _chapters(view: StoredView, only: int | None) -> list[Chapter]:
    chapters, after = [], 0
    for session in sessions_of(view):
        upto = session.end or view.position
        if only in (None, session.session):
            is_sealed = session.end and not session.imported
            chapters.append(Chapter(session, after, upto, _pin(view, upto) if is_sealed else None))
        after = upto
    if only is None and after < view.position:
        chapters.append(Chapter(None, after, view.position, None))
    return chapters


def _span(view: StoredView, session: int | None) -> tuple[int, int]:
    return (0, view.position) if session is None else view.session_span(session)


def excerpt_of(view: StoredView, session: int | None, progress: Progress = quietly, brief: bool = False) -> Excerpt:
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
        lambda die: luck_of(view, session=session, die=die),
        brief,
    )


def _in_its_view(scope: Scope, asked: Export) -> Scope:
    """The scope's view is the most that the caller may see."""
    if asked.format not in FORMATS:
        raise bad_input(
            "unknown_format", f'there is no format "{asked.format[:80]}".', f"choose {listed(FORMATS, 'or')}"
        )
    if asked.brief and asked.format not in ("md", "html"):
        raise bad_input(
            "brief_needs_a_recap",
            f"only a recap can be brief, and {asked.format} holds every roll.",
            retry("for one chat message", format="md"),
            retry("for a web page", format="html"),
        )
    if asked.view == "gm" or scope.audience != GM:
        return scope
    players = replace(scope, view="players")
    if asked.format == "jsonl" and not asked.view:
        from infrastructure.jsonl.export_file import holds_secrets

        # It would be a leak in one view, and a backup with holes in the other.
        with reading(players) as view:
            if holds_secrets(view.stream, _span(view, asked.session)[1]):
                raise bad_input(
                    "export_needs_a_view",
                    "this campaign holds secrets, so say whom the export is for.",
                    retry("for a backup, secrets and all", view="gm"),
                    retry("for a copy that the players can verify", view="players"),
                )
    return players


def _write(scope: Scope, asked: Export, out: BinaryIO, progress: Progress) -> Exported:
    with reading(scope) as view:
        if asked.format == "jsonl":
            from infrastructure.jsonl.export_file import write_log

            position = write_log(view.stream, _span(view, asked.session)[1], view.audience, out, progress)
        else:
            position, writer = view.position, import_module(f"projections.exports.{_WRITERS[asked.format]}")
            writer.write(excerpt_of(view, asked.session, progress, asked.brief), out)
        return Exported(view.campaign.name, asked.format, scope.view, asked.session, _pin(view, position))


def export(scope: Scope, asked: Export, out: BinaryIO, progress: Progress = quietly) -> Exported:
    """A jsonl export of a session holds all up to that session's end."""
    return _write(_in_its_view(scope, asked), asked, out, progress)


def export_file(scope: Scope, asked: Export, path: Path, progress: Progress = quietly) -> Exported:
    scope = _in_its_view(scope, asked)
    with writing_file(path, private=scope.audience == GM, is_csv=asked.format == "csv") as out:
        return replace(_write(scope, asked, out, progress), file=str(path), bytes=out.tell())
