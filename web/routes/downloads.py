"""Exports and the published story, as files to download, and the site's preview."""

import mimetypes
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import Annotated, BinaryIO, Literal
from urllib.parse import quote

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse, StreamingResponse

from application.publishing.contents import Format
from application.publishing.previews import Publication, read_publication
from application.publishing.publications import Publish, publish_zip
from application.scope import ViewName
from application.transfer import exports
from application.transfer.export_report import Exported
from application.transfer.party import export_party
from application.transfer.rulebook import write_rules
from infrastructure.files import opening
from web.access import ONE_AT_A_TIME, Anyone, Gm
from web.answers import JsonResponse
from web.checker import checker_page
from web.declarations import CAMPAIGN, Number
from web.schemas import TypedRoute

_MEDIA = {
    "jsonl": "application/x-ndjson",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "toml": "application/toml",
    "md": "text/markdown",
    "html": "text/html",
    "zip": "application/zip",
}
_FRAMED = {"content-security-policy": "frame-ancestors 'self'"}
"""Each page of the site brings the rest of its policy itself, as it must on any other host."""
_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f\x7f"*/:<>?\\|]')

Whose = Annotated[ViewName | None, Query(description="Exports get passed around, so the default is the players' view.")]

router = APIRouter(prefix=CAMPAIGN, tags=["Files"], route_class=TypedRoute)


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


@router.get("/publish", response_class=StreamingResponse, dependencies=ONE_AT_A_TIME)
def publish(who: Gm, format: Format = "html", view: Whose = None, at: str | None = None) -> StreamingResponse:
    """The story as a zip: a static site, or Markdown notes for Obsidian and Quartz."""
    scope, part = who.scope(view, at), "site" if format == "html" else "notes"
    return _download(lambda out: publish_zip(scope, Publish(format, view), out, checker_page), "zip", part)


@router.get("/publication")
def publication(who: Gm) -> JsonResponse[Publication]:
    """The earlier versions of notes and summaries that the players' log holds, to be looked over before publishing."""
    return JsonResponse(read_publication(who.scope()))


@router.get("/preview/{path:path}", include_in_schema=False, dependencies=ONE_AT_A_TIME)
def preview(who: Gm, path: str) -> Response:
    content = who.hosting.preview.file(who.scope(), path, checker_page)
    if content is None:
        # The page that was being read may have gone, with an undo or a merge.
        return RedirectResponse(f"{CAMPAIGN.format(campaign=who.campaign)}/preview/index.html", 303)
    return Response(content, media_type=mimetypes.guess_type(path)[0] or _MEDIA["jsonl"], headers=_FRAMED)
