"""Imports, from uploaded files."""

import dataclasses
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal, TypeVar
from zipfile import ZipFile

from fastapi import APIRouter, Request
from msgspec import Struct, ValidationError, convert, field, json
from python_multipart.multipart import parse_options_header
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.types import Message

from application.access.links import forbidden
from application.scope import Scope, reading
from application.transfer.import_report import ImportReport, headline
from application.transfer.imports import Import, import_log
from application.transfer.party import PartyAnswer, take_reading
from application.transfer.party_reading import read_party_file
from domain.commands import means
from domain.imports.finds import SheetAnswer
from domain.imports.showing import Show
from domain.refusals import Refusal, bad_input
from infrastructure.jsonl import export_file
from infrastructure.jsonl.recognition import is_log
from infrastructure.readers import characters
from infrastructure.readers.found_log import GAP_HOURS
from web.access import ONE_AT_A_TIME, Anyone, Caller, Gm, Host, RequestId
from web.answers import JsonResponse
from web.declarations import CAMPAIGN
from web.limits import capped
from web.schemas import TypedRoute

S = TypeVar("S", bound=Struct)

_MOST_FILES = 1_000
_TAIL = 1_024
_ENDINGS = (".csv", ".toml")
"""These say how a party is read."""

router = APIRouter(tags=["Files"], route_class=TypedRoute)


class TextOptions(Struct, frozen=True, forbid_unknown_fields=True):
    encoding: Annotated[str, means("Of a text file that isn't UTF-8, like cp1252.")] = "utf-8"
    dry_run: Annotated[bool, means("Give the report, and record nothing.")] = False


class SheetOptions(TextOptions, frozen=True):
    character: Annotated[str | None, means("Whose sheet the file is. Default: the name in it, or a seat's own.")] = None


class LogOptions(TextOptions, frozen=True):
    as_: Annotated[tuple[str, ...], means("Give a speaker's rolls to a character: Sam=Mira.")] = field(
        default=(), name="as"
    )
    party: Annotated[tuple[str, ...], means("The players' characters. Default: a guess.")] = ()
    show: Annotated[tuple[Show, ...], means("Say that the players saw the GM's rolls, or what hit and missed.")] = ()
    chat: Annotated[bool, means("Bring in speech, emotes and narration too.")] = False
    column: Annotated[tuple[str, ...], means("Say what a sheet's column holds: My header=total.")] = ()
    sheet: Annotated[
        SheetAnswer | None,
        means("Whether a spreadsheet is a new sheet, a later save of an earlier one, or one to read all afresh."),
    ] = None
    dates: Annotated[Literal["dmy", "mdy"] | None, means("Whether 01/02/2024 has its day or month first.")] = None
    gap: Annotated[float, means(f"The hours without a roll that start a new session. Default: {GAP_HOURS}.")] = (
        GAP_HOURS
    )


class CampaignOptions(LogOptions, frozen=True):
    name: Annotated[str | None, means("The new campaign's name. Default: the file's.")] = None
    rules: Annotated[str | None, means("Its rulebook: a name, or a file's text. A jsonl export keeps its own.")] = None


def _shape(declared: type[Struct]) -> dict[str, Any]:
    return dict(json.schema_components([declared])[1][declared.__name__]["properties"])


def _uploading(declared: type[Struct]) -> dict[str, Any]:
    properties = {"file": {"type": "string", "format": "binary"}, **_shape(declared)}
    schema: dict[str, Any] = {"type": "object", "properties": properties}
    if issubclass(declared, LogOptions):
        about = (
            "Instead of a file: the files of a Foundry world or chat folder, named like crypt/data/messages/CURRENT."
        )
        properties["folder"] = {"type": "array", "items": properties["file"], "description": about}
    else:
        schema["required"] = ["file"]
    return {"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": schema}}}}


def _options(declared: type[S], given: list[tuple[str, Any]]) -> S:
    shape, values = _shape(declared), dict[str, Any]()
    for name, value in given:
        if name not in ("file", "folder") and value != "":
            values[name] = [*values.get(name, ()), value] if shape.get(name, {}).get("type") == "array" else value
    try:
        return convert(values, declared, strict=False)
    except ValidationError as error:
        raise bad_input(
            "bad_option", f"an option can't be read: {str(error)[:300]}.", "see the options: /openapi.json"
        ) from None


def _keep(upload: UploadFile, path: Path) -> None:
    with path.open("wb") as copy:
        shutil.copyfileobj(upload.file, copy)


def _pack(uploads: list[UploadFile], path: Path) -> None:
    """Keep a folder as a zip file, whose reader picks out the chat log and trusts no path in it."""
    names = [(each.filename or "").partition("/")[2] for each in uploads]
    if len(set(names)) < len(names) or not all(0 < len(name) < 1_000 for name in names):
        raise bad_input(
            "not_one_folder", "these files are not those of one folder.", "name each like crypt/data/messages/CURRENT"
        )
    # A chat database that was picked by itself may have been copied under any name.
    prefix = "messages/" if "CURRENT" in names else ""
    with ZipFile(path, "w") as archive:
        for upload, name in zip(uploads, names, strict=True):
            with archive.open(prefix + name, "w", force_zip64=True) as copy:
                shutil.copyfileobj(upload.file, copy)


def _whole(request: Request) -> Request:
    """The same request, refused if its form is cut off. The parser would pass that, less options such as `dry_run`."""
    boundary, tail = parse_options_header(request.headers.get("content-type"))[1].get(b"boundary"), b""

    async def receive() -> Message:
        nonlocal tail
        message = await request.receive()
        tail = (tail + message.get("body", b"")[-_TAIL:])[-_TAIL:]
        if boundary and not message.get("more_body") and b"--%b--" % boundary not in tail:
            raise bad_input("upload_cut_off", "the upload is cut off.", "pick the file again, and send it once more")
        return message

    return Request(request.scope, receive)


@asynccontextmanager
async def _received(request: Request, who: Caller, declared: type[S]) -> AsyncIterator[tuple[Path, str, S]]:
    """The file, its name and the options, from the form or the query. Nothing is read until the caller is known."""
    hint = "import it on the command line, or start the server with a larger limit on uploads"
    most_mb = who.hosting.upload_mb
    if who.role == "seat":
        most_mb = min(most_mb, characters.MAX_BYTES // 2**20)
        hint = "export the one character again, without large pictures"
    async with capped(_whole(request), most_mb, hint).form(max_files=_MOST_FILES) as form:
        files, in_a_folder = (
            [each for each in form.getlist(name) if isinstance(each, UploadFile)] for name in ("file", "folder")
        )
        is_a_folder = bool(in_a_folder) and not files and issubclass(declared, LogOptions)
        if not is_a_folder and (len(files) != 1 or in_a_folder):
            raise bad_input(
                "no_file", "this request needs one file.", 'send it as multipart/form-data, in the field "file"'
            )
        options = _options(declared, [*request.query_params.multi_items(), *form.multi_items()])
        with TemporaryDirectory() as folder:
            # The uploader's name for it is only ever text, and never part of a path.
            name = ((in_a_folder[0].filename or "").partition("/")[0] if is_a_folder else files[0].filename) or "upload"
            path = Path(
                folder, next((f"uploaded{end}" for end in _ENDINGS if name.lower().endswith(end)), "uploaded.file")
            )
            if is_a_folder:
                await run_in_threadpool(_pack, in_a_folder, path)
            else:
                await run_in_threadpool(_keep, files[0], path)
            try:
                yield path, name, options
            except Refusal as refusal:
                message, *words = (
                    text.replace(str(path), path.name).replace(path.name, name[:200])
                    for text in (refusal.message, *(step.words for step in refusal.steps))
                )
                steps = (dataclasses.replace(step, words=each) for step, each in zip(refusal.steps, words, strict=True))
                raise refusal.reworded(message).with_steps(*steps) from refusal


def _pairs(given: tuple[str, ...]) -> dict[str, str]:
    pairs = {left.strip(): right.strip() for left, _, right in (each.rpartition("=") for each in given)}
    if not all((*pairs, *pairs.values())):
        raise bad_input(
            "not_a_pair", '"as" and "column" take two parts.', "write them like Old name=Mira and My header=total"
        )
    return pairs


def _import(scope: Scope, path: Path, name: str, options: LogOptions) -> ImportReport:
    new = (options.name or "").strip() or None if isinstance(options, CampaignOptions) else None
    rules = None
    if is_log(path):
        # An export names its own campaign, whichever one it is sent to.
        with export_file.opened(path) as file:
            if scope.campaign not in (None, file.header.campaign):
                raise forbidden(
                    "other_campaign",
                    "this is the export of another campaign.",
                    "the host can import it as a new campaign",
                )
    elif isinstance(options, CampaignOptions):
        # A form sends every line break as CRLF.
        rules = options.rules and options.rules.replace("\r\n", "\n")
    asked = Import(
        new=new,
        make=isinstance(options, CampaignOptions),
        rules=rules,
        dry_run=options.dry_run,
        aliases=_pairs(options.as_),
        columns=_pairs(options.column),
        party=options.party,
        show=options.show,
        chat=options.chat,
        sheet=options.sheet,
        encoding=options.encoding,
        dates=options.dates,
        gap=options.gap,
        name=name,
    )
    report = import_log(scope, path, asked)
    if scope.campaign is None and not options.dry_run and not report.campaign_id:
        with reading(Scope(scope.database, report.campaign)) as view:
            report.campaign_id = view.stream.campaign
    report.headline = headline(report)
    return report


async def _imported(who: Caller, request_id: str | None, *upload: object) -> JsonResponse[ImportReport]:
    report = await who.write(_import, who.scope(request_id=request_id), *upload)
    who.hosting.stories.ask(who.campaign or report.campaign_id)
    return JsonResponse(report)


@router.post("/api/import", openapi_extra=_uploading(CampaignOptions))
async def import_campaign(request: Request, who: Host, request_id: RequestId = None) -> JsonResponse[ImportReport]:
    """Make a campaign of another tool's log, or restore a jsonl export."""
    async with _received(request, who, CampaignOptions) as upload:
        return await _imported(who, request_id, *upload)


@router.post(f"{CAMPAIGN}/import", openapi_extra=_uploading(LogOptions))
async def import_rolls(request: Request, who: Gm, request_id: RequestId = None) -> JsonResponse[ImportReport]:
    """Add what is new in another tool's log, or in a later jsonl export of this campaign."""
    async with _received(request, who, LogOptions) as upload:
        return await _imported(who, request_id, *upload)


@router.post(f"{CAMPAIGN}/party/import", openapi_extra=_uploading(SheetOptions), dependencies=ONE_AT_A_TIME)
async def import_sheets(request: Request, who: Anyone, request_id: RequestId = None) -> JsonResponse[PartyAnswer]:
    """Add or update characters from a 5e PDF, Pathbuilder's JSON, a Foundry actor, or a TOML, CSV or xlsx file.

    Under the house rule players-roll, a seat may send a file for its own character.
    """
    who.pace_as_a_write()
    scope, seat = who.scope(request_id=request_id), who.grant if who.role == "seat" else None
    async with _received(request, who, SheetOptions) as (path, _, options):
        # A slow file is read before the campaign's turn is taken, so that it holds up nobody's roll.
        found = await run_in_threadpool(
            read_party_file, scope, path, options.encoding, character=options.character, seat=seat
        )
        return JsonResponse(await who.write(take_reading, scope, found, options.dry_run))
