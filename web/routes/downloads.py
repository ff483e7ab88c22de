"""Exports, as files to download."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import Annotated, BinaryIO, Literal
from urllib.parse import quote

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from application.scope import ViewName
from application.transfer import exports
from application.transfer.export_report import Exported
from application.transfer.party import export_party
from application.transfer.rulebook import write_rules
from infrastructure.files import opening
from web.access import Anyone
from web.declarations import CAMPAIGN, Number

_MEDIA = {
    "jsonl": "application/x-ndjson",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "toml": "application/toml",
    "md": "text/markdown",
    "html": "text/html",
}
_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f\x7f"*/:<>?\\|]')

Whose = Annotated[ViewName | None, Query(description="Exports get passed around, so the default is the players' view.")]

router = APIRouter(prefix=CAMPAIGN, tags=["Files"])


def _chunks(spool: BinaryIO) -> Iterator[bytes]:
    with spool:
        spool.seek(0)
        yield from iter(lambda: spool.read(2**18), b"")


def _download(write: Callable[[BinaryIO], Exported], format: str, part: str | None) -> StreamingResponse:
    """The file is whole before any of it is sent, so a refusal is never half a download."""
    with ExitStack() as unless_sent:
        spool = unless_sent.enter_context(TemporaryFile())
        spool.write(opening(format == "csv"))
        about = write(spool)
        unless_sent.pop_all()
    name = _NOT_IN_A_NAME.sub("_", " - ".join(filter(None, (about.campaign[:60], part, about.view))))
    headers = {
        "Content-Disposition": f"attachment; filename=letitroll.{format}; filename*=UTF-8''{quote(name)}.{format}",
        "Content-Length": str(spool.tell()),
    }
    return StreamingResponse(_chunks(spool), headers=headers, media_type=_MEDIA[format])


@router.get("/export", response_class=StreamingResponse)
def export(
    who: Anyone,
    format: Annotated[str, Query(json_schema_extra={"enum": list(exports.FORMATS)})] = "jsonl",
    session: Number = None,
    view: Whose = None,
    at: str | None = None,
    brief: Annotated[bool, Query(description="A recap without its rolls. As md, it fits one chat message.")] = False,
) -> StreamingResponse:
    """A recap, a spreadsheet or the whole log. A GM's jsonl export of a campaign with secrets needs `view`."""
    who.pace_as_a_write()
    scope, asked = who.scope(view, at), exports.Export(format, session, view, brief)
    part = " - ".join(filter(None, (f"session {session}" if session else None, "brief" if brief else None)))
    return _download(lambda out: exports.export(scope, asked, out), format, part)


@router.get("/party/export", response_class=StreamingResponse)
def export_sheets(
    who: Anyone, format: Literal["toml", "csv"] = "toml", view: Whose = None, at: str | None = None
) -> StreamingResponse:
    """The characters' sheets, as a file that can be imported again."""
    scope = who.scope(view or "players", at)
    return _download(lambda out: export_party(scope, format, out), format, "party")


@router.get("/rules/export", response_class=StreamingResponse)
def export_rules(who: Anyone, at: str | None = None) -> StreamingResponse:
    """The campaign's rulebook, as a file to change and load."""
    scope = who.scope("players", at)
    return _download(lambda out: write_rules(scope, out), "toml", "rulebook")
