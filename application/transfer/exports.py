"""Writing a campaign, or one session of it, in a format that can be passed around."""

from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct
from msgspec.structs import replace

from application.scope import Progress, Scope, ViewName, quietly, reading
from application.transfer.excerpts import excerpt_of
from application.transfer.export_report import Exported
from domain.hints import retry
from domain.log.chain import GM
from domain.refusals import bad_input
from domain.text import listed
from infrastructure.files import writing_file

_WRITERS = {"xlsx": "exports.workbook", "md": "exports.vault.recap", "html": "site.recap"}
FORMATS = ("jsonl", "csv", *_WRITERS)


class Export(Struct, frozen=True):
    format: str
    session: int | None = None
    view: ViewName | None = None
    """The view that was asked for by name. Exports get passed around, so without one it is the players'."""
    brief: bool = False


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
            if holds_secrets(view.stream, view.session_span(asked.session)[1]):
                raise bad_input(
                    "export_needs_a_view",
                    "this campaign holds secrets, so say whom the export is for.",
                    retry("for a backup, secrets and all", view="gm"),
                    retry("for a copy that the players can verify", view="players"),
                )
    return players


def _write(scope: Scope, asked: Export, out: BinaryIO, progress: Progress) -> Exported:
    with reading(scope) as view:
        position = view.session_span(asked.session)[1]
        if asked.format == "jsonl":
            from infrastructure.jsonl.export_file import write_log

            position = write_log(view.stream, position, view.audience, out, progress)
        elif asked.format == "csv":
            from application.transfer.csv_export import write_csv

            write_csv(scope.database.location, view, excerpt_of(view, asked.session, progress), out)
        else:
            writer = import_module(f"projections.{_WRITERS[asked.format]}")
            writer.write(excerpt_of(view, asked.session, progress, asked.brief), out)
        return Exported(view.campaign.name, asked.format, scope.view, asked.session, view.archive.fingerprint(position))


def export(scope: Scope, asked: Export, out: BinaryIO, progress: Progress = quietly) -> Exported:
    """A jsonl export of a session holds all up to that session's end."""
    return _write(_in_its_view(scope, asked), asked, out, progress)


def export_file(scope: Scope, asked: Export, path: Path, progress: Progress = quietly) -> Exported:
    scope = _in_its_view(scope, asked)
    with writing_file(path, private=scope.audience == GM, is_csv=asked.format == "csv") as out:
        return replace(_write(scope, asked, out, progress), file=str(path), bytes=out.tell())
