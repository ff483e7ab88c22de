"""Bringing characters in from a file, and writing the party out."""

from pathlib import Path
from typing import BinaryIO

from msgspec import Struct
from msgspec.structs import asdict, replace

from application.access.seats import play_from, vet
from application.answers import answer
from application.commands import play, rehearse
from application.scope import Scope, reading
from application.transfer.export_report import Exported
from application.transfer.party_reading import Reading, read_party_file
from domain.log.chain import GM
from domain.model.events import CharacterAdded, Event
from domain.refusals import Refusal
from domain.text import name_key
from infrastructure.files import writing_file
from infrastructure.store.tokens import Grant
from projections.documents.answers import Answer, CampaignAnswer, CharacterAnswer
from projections.exports.party import as_csv, as_toml


class SheetImported(Struct):
    """What a file gave for one character, in lines to show."""

    name: str
    new: bool
    lines: list[str]


class PartyImported(CampaignAnswer, kw_only=True):
    """How many characters a file held, and those that it added or changed, or would in a dry run."""

    imported: int
    dry_run: bool
    source: str
    read: list[SheetImported]
    left_out: list[str]


class CharacterImported(CharacterAnswer, kw_only=True):
    """How many characters a file held, and the one that it added or changed, or would in a dry run."""

    imported: int
    dry_run: bool
    source: str
    read: list[SheetImported]
    left_out: list[str]


PartyAnswer = PartyImported | CharacterImported


def import_party(
    scope: Scope,
    path: Path,
    encoding: str = "utf-8",
    *,
    character: str | None = None,
    dry_run: bool = False,
    seat: Grant | None = None,
) -> PartyAnswer:
    """Add the file's characters, or update those that are there: all of them or none."""
    return take_reading(scope, read_party_file(scope, path, encoding, character=character, seat=seat), dry_run)


def take_reading(scope: Scope, found: Reading, dry_run: bool = False) -> PartyAnswer:
    if found.seat:
        scope = replace(scope, view="players", by_player=True)
    try:
        document, events = (_rehearse if dry_run else _record)(scope, found)
    except Refusal as refusal:
        if not (place := found.places.get(name_key(str(refusal.details.get("entry", ""))))):
            raise
        mend = f"nothing was imported: mend {found.file}, and import it again"
        raise refusal.reworded(f"{place}, {refusal.message}", mend) from None
    added = {name_key(event.name) for event in events if isinstance(event, CharacterAdded)}
    document.notices = found.notices
    return (CharacterImported if isinstance(document, CharacterAnswer) else PartyImported)(
        **asdict(document),
        imported=len(found.sheets),
        dry_run=dry_run,
        source=found.source,
        read=[SheetImported(name, name_key(name) in added, lines) for name, lines in found.sheets],
        left_out=found.left_out,
    )


def _record(scope: Scope, found: Reading) -> tuple[Answer, list[Event]]:
    document = play_from(found.seat, scope, found.command) if found.seat else play(scope, found.command)
    with reading(scope) as view:
        return document, list(view.archive.command(document.position))


def _rehearse(scope: Scope, found: Reading) -> tuple[Answer, list[Event]]:
    with reading(scope) as view:
        command = vet(found.seat, found.command, view) if found.seat else found.command
        draft = rehearse(scope, view, command)
        return answer(command, draft, view.archive, draft.events), draft.events


def export_party(scope: Scope, format: str, out: BinaryIO) -> Exported:
    with reading(scope) as view:
        campaign = view.campaign
    out.write((as_csv if format == "csv" else as_toml)(campaign, scope.audience == GM).encode())
    return Exported(campaign.name, format, scope.view, exported=len(campaign.characters))


def export_party_file(scope: Scope, format: str, path: Path) -> Exported:
    with writing_file(path, private=scope.audience == GM, is_csv=format == "csv") as out:
        return replace(export_party(scope, format, out), file=str(path), bytes=out.tell())
