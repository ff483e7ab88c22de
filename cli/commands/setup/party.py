"""Characters from a file, and the party as one."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cli.builder import PATH, command
from cli.destinations import destination, format_of, output_option, print_export, show_written
from cli.output import advice, bold, show
from cli.settings import Settings
from cli.text.characters import character_rows
from domain.text import counted

if TYPE_CHECKING:
    from application.transfer.party import PartyAnswer

FORMATS = ("toml", "csv")


def _imported(answer: "PartyAnswer") -> Iterator[str]:
    from application.transfer.party_reading import PARTY_FILE

    source = "" if answer.source == PARTY_FILE else f" from {answer.source}"
    yield f"{'Would import' if answer.dry_run else 'Imported'} {counted(answer.imported, 'character')}{source}."
    if source:
        for each in answer.read:
            yield bold(each.name) + (" (new)" if each.new else "")
            yield from (f"  {line}" for line in each.lines)
    else:
        yield from character_rows(answer.characters.values())
    yield from advice([*answer.left_out, *answer.notices], answer.steps)


@command("import", "character import party.toml", writes=True)
@click.argument("file", type=PATH)
@click.option("--encoding", default="utf-8", metavar="NAME", help="Of a file that isn't UTF-8, like cp1252.")
@click.option("--character", metavar="WHO", help="Whose sheet the file is. Default: the name in it.")
@click.option("--dry-run", is_flag=True, help="Show what would be read, and record nothing.")
def import_party(settings: Settings, file: Path, encoding: str, character: str | None, dry_run: bool) -> None:
    """Add or update characters from a file, all of them or none.

    The file is a filled 5e PDF, Pathbuilder's JSON, a Foundry dnd5e actor, or a party in TOML, CSV or xlsx.
    A spreadsheet has a column Name, and one for each ability and skill. A header like dex/stealth also pairs the skill.
    """
    from application.transfer import party

    answer = party.import_party(settings.to_write(), file, encoding, character=character, dry_run=dry_run)
    show(settings, answer, _imported)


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
