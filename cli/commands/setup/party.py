"""A whole party in one file."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cli.builder import PATH, command
from cli.destinations import destination, format_of, output_option, print_export, show_written
from cli.output import advice, show
from cli.settings import Settings
from cli.text.characters import character_rows
from domain.text import counted

if TYPE_CHECKING:
    from application.transfer.party import PartyAnswer

FORMATS = ("toml", "csv")


def _imported(answer: "PartyAnswer") -> Iterator[str]:
    yield f"Imported {counted(answer.imported, 'character')}."
    yield from character_rows(answer.characters.values())
    yield from advice(answer.notices, answer.steps)


@command("import", "character import party.toml", writes=True)
@click.argument("file", type=PATH)
@click.option("--encoding", default="utf-8", metavar="NAME", help="Of a file that isn't UTF-8, like cp1252.")
def import_party(settings: Settings, file: Path, encoding: str) -> None:
    """Add or update characters from a TOML, CSV or xlsx file, all of them or none.

    A sheet has a column Name, and one for each ability and skill. A header like dex/stealth also pairs the skill.
    """
    from application.transfer import party

    show(settings, party.import_party(settings.to_write(), file, encoding), _imported)


@command("export", "character export -o party.csv")
@click.option(
    "--format",
    "chosen",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="Default: as the file's name ends, or else toml.",
)
@output_option
def export_party(settings: Settings, chosen: str | None, output: str | None) -> None:
    """Write the characters and their sheets as a party file. The GM's sheets need --view gm."""
    from application.transfer import party

    path = destination(output)
    layout, scope = format_of(chosen, path, FORMATS), settings.to_read("players")
    if path:
        show_written(settings, party.export_party_file(scope, layout, path))
    else:
        print_export(settings, partial(party.export_party, scope, layout))
