"""Bringing a party in from a file, and writing one out."""

from pathlib import Path
from typing import BinaryIO

from msgspec.structs import asdict, replace

from application.commands import play
from application.scope import Scope, reading
from application.transfer.export_report import Exported
from domain.log.chain import GM
from domain.refusals import Refusal
from domain.text import listed, name_key
from infrastructure.files import writing_file
from infrastructure.readers.party.files import read_party
from projections.documents.answers import CampaignAnswer, CharacterAnswer
from projections.exports.party import as_csv, as_toml


class PartyImported(CampaignAnswer, kw_only=True):
    """How many characters a file held, and those that it added or changed."""

    imported: int


class CharacterImported(CharacterAnswer, kw_only=True):
    """How many characters a file held, and the one that it added or changed."""

    imported: int


PartyAnswer = PartyImported | CharacterImported


def import_party(scope: Scope, path: Path, encoding: str = "utf-8") -> PartyAnswer:
    """Add the file's characters, or update those that are there: all of them or none."""
    with reading(scope) as view:
        book = view.campaign.book
    party = read_party(path, encoding, book)
    try:
        answer = play(scope, party.command())
    except Refusal as refusal:
        if "entry" not in refusal.details:
            raise
        place = party.places.get(name_key(str(refusal.details["entry"])), "the pairs")
        mend = f"nothing was imported: mend {path.name}, and import it again"
        raise refusal.reworded(f"{place}, {refusal.message}", mend) from None
    notices = [f"Not read, as no part of a sheet: {listed(party.unread)}."] if party.unread else []
    answer.notices = notices + party.notices
    kind = CharacterImported if isinstance(answer, CharacterAnswer) else PartyImported
    return kind(**asdict(answer), imported=len(party.characters))


def export_party(scope: Scope, format: str, out: BinaryIO) -> Exported:
    with reading(scope) as view:
        campaign = view.campaign
    out.write((as_csv if format == "csv" else as_toml)(campaign, scope.audience == GM).encode())
    return Exported(campaign.name, format, scope.view, exported=len(campaign.characters))


def export_party_file(scope: Scope, format: str, path: Path) -> Exported:
    with writing_file(path, private=scope.audience == GM, is_csv=format == "csv") as out:
        return replace(export_party(scope, format, out), file=str(path), bytes=out.tell())
