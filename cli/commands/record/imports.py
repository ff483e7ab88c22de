"""The import command."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, get_args

import click

from application.transfer.imports import Import, import_log
from cli.builder import PATH, command
from cli.output import progress, show
from cli.rulebook_files import rules_from
from cli.settings import Settings
from cli.text.import_report import report_lines
from domain.imports.finds import SheetAnswer
from domain.imports.showing import Show
from domain.refusals import bad_input
from infrastructure.readers.found_log import GAP_HOURS


def _pairs(given: Sequence[str], flag: str, example: str) -> dict[str, str]:
    pairs = {}
    for each in given:
        left, _, right = (part.strip() for part in each.rpartition("="))
        if not (left and right):
            raise bad_input(
                "not_a_pair", f'{flag} takes two parts, and "{each}" lacks one.', f'write it like {flag} "{example}"'
            )
        pairs[left] = right
    return pairs


@command("import", 'import worlds/crypt --new "Sunless Crypt" --as "Sam=Mira"', writes=True, reads=False)
@click.argument("path", type=PATH)
@click.option("--new", metavar="NAME", help="Make a campaign of it. Default: add to the campaign in use.")
@click.option("--rules", metavar="NAME|FILE", help="The new campaign's rulebook, such as 5e, or a TOML file.")
@click.option("--dry-run", is_flag=True, help="Show the report, and record nothing.")
@click.option("--watch", is_flag=True, help="Go on bringing in each new roll, until Ctrl-C.")
@click.option("--as", "aliases", multiple=True, metavar="OLD=NEW", help="Give a speaker's rolls to a character.")
@click.option("--party", multiple=True, metavar="NAME,NAME", help="The players' characters. Default: a guess.")
@click.option(
    "--show",
    "shown",
    multiple=True,
    type=click.Choice(get_args(Show)),
    help="Say that the players saw the GM's rolls, or what hit and what missed. Later imports follow it.",
)
@click.option("--chat", is_flag=True, help="Bring in speech, emotes and narration too. Whispers never come in.")
@click.option("--column", "headers", multiple=True, metavar="HEADER=FIELD", help="Say what a sheet's column holds.")
@click.option(
    "--sheet",
    type=click.Choice(get_args(SheetAnswer)),
    help="Say that a spreadsheet is a new sheet, a later save of an earlier one, or one to read all afresh.",
)
@click.option("--encoding", default="utf-8", metavar="NAME", help="Of a text file that isn't UTF-8, like cp1252.")
@click.option("--dates", type=click.Choice(["dmy", "mdy"]), help="Whether 01/02/2024 has its day or month first.")
@click.option(
    "--gap",
    type=float,
    default=GAP_HOURS,
    metavar="HOURS",
    help=f"The pause that starts a new session. Default: {GAP_HOURS}.",
)
def import_(
    settings: Settings,
    path: Path,
    new: str | None,
    rules: str | None,
    dry_run: bool,
    watch: bool,
    aliases: Sequence[str],
    party: Sequence[str],
    shown: Sequence[Show],
    chat: bool,
    headers: Sequence[str],
    sheet: SheetAnswer | None,
    encoding: str,
    dates: Literal["dmy", "mdy"] | None,
    gap: float,
) -> None:
    """Bring in a Foundry VTT world, a Roll20 or Fantasy Grounds chat log, a spreadsheet or a letitroll export.

    The format is recognised from the content, and the source is only read. The same log again, or a later save of
    it, adds only what is new.
    """
    asked = Import(
        new=new,
        rules=None if rules is None else rules_from(rules),
        dry_run=dry_run,
        aliases=_pairs(aliases, "--as", "Old name=Mira"),
        columns=_pairs(headers, "--column", "My header=total"),
        party=party,
        show=shown,
        chat=chat,
        sheet=sheet,
        encoding=encoding,
        dates=dates,
        gap=gap,
    )
    if new:
        settings.point_hints_at(new)
    if watch:
        from cli.watch import started, until_interrupted

        until_interrupted(settings, *started(settings, path, asked))
        return
    with progress("Importing") as advance:
        report = import_log(settings.to_write(), path, asked, advance)
    show(settings, report, report_lines)
