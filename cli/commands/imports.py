"""The import command, and its report."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

import click

from application.transfer.imports import Import, import_log
from cli.builder import command
from cli.output import Document, bold, columns, dim, progress, show
from cli.settings import Settings
from domain.refusals import bad_input
from domain.text import counted, listed

_NAMES_SHOWN = 12


def _pairs(given: Sequence[str], flag: str, example: str) -> dict[str, str]:
    pairs = {}
    for each in given:
        left, _, right = (part.strip() for part in each.rpartition("="))
        if not (left and right):
            raise bad_input(f'{flag} takes two parts, and "{each}" has not both.', f'write it like {flag} "{example}"')
        pairs[left] = right
    return pairs


def _names(names: list[str], report: Document) -> str:
    if not report["dry_run"] and len(names) > _NAMES_SHOWN:
        names = [*names[:_NAMES_SHOWN], f"{len(names) - _NAMES_SHOWN} more"]
    return listed(names)


def _facts(report: Document) -> Iterator[tuple[str, str]]:
    cast = {each["name"]: f"{each['name']} ({each['rolls']:,})" for each in report["characters"]}
    npcs = set(report["npcs"])
    kept_back = {
        counted(report["secret"], "secret roll"): report["secret"],
        counted(report["hidden_dcs"], "hidden DC"): report["hidden_dcs"],
        counted(report["deleted"], "deleted roll"): report["deleted"],
        counted(report["overwritten"], "overwritten roll"): report["overwritten"],
    }
    gone = [f"#{each['id']} {each['fate']}" for each in report["superseded"]]
    yield "Read as", report["format"]
    yield "Events", f"{report.get('events', 0):,} new" * ("events" in report)
    yield "Fingerprint", report.get("fingerprint", "")
    yield "Sessions", f"{report['sessions']:,} new" * bool(report["sessions"])
    yield "Characters", _names([text for name, text in cast.items() if name not in npcs], report)
    yield "The GM's", _names([text for name, text in cast.items() if name in npcs], report)
    yield "GM only", listed(text for text, count in kept_back.items() if count)
    yield "Already there", counted(report["already_there"], "roll") * bool(report["already_there"])
    yield "Gone since", ", ".join(gone[:20]) + f" and {len(gone) - 20:,} more" * (len(gone) > 20)
    for each in report["skipped_because"]:
        yield "Skipped", f"{each['count']:,} × {each['reason']}, such as {each['example']}"
    for each in report["assumed"]:
        yield "Assumed", f"{each['what']} ({counted(each['rolls'], 'roll')})"
    yield "Left out", f"{counted(report['chat'], 'message')} with no roll" * bool(report["chat"])


def _report_lines(report: Document) -> Iterator[str]:
    verb = "Would import" if report["dry_run"] else "Imported"
    into = f"{'the new campaign ' * report['created']}{report['campaign']}"
    yield bold(f"{verb} {counted(report['imported'], 'roll')} from {report['source']} into {into}")
    yield from columns([(dim(label), text) for label, text in _facts(report) if text], "  ")
    for notice in report["notices"]:
        yield f"{click.style('Note:', fg='yellow')} {notice}"
    if report["dry_run"]:
        yield dim("Nothing was recorded. Leave out --dry-run to import.")


@command("import", 'import worlds/crypt --new "Sunless Crypt" --as "Sam=Mira"', writes=True, reads=False)
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--new", metavar="NAME", help="Make a campaign of it. Default: add to the campaign in use.")
@click.option("--dry-run", is_flag=True, help="Show the report, and record nothing.")
@click.option("--as", "aliases", multiple=True, metavar="OLD=NEW", help="Give a speaker's rolls to a character.")
@click.option("--column", "headers", multiple=True, metavar="HEADER=FIELD", help="Say what a sheet's column holds.")
@click.option("--encoding", default="utf-8", metavar="NAME", help="Of a text file that isn't UTF-8, like cp1252.")
@click.option("--dates", type=click.Choice(["dmy", "mdy"]), help="Whether 01/02/2024 has its day or month first.")
def import_(
    settings: Settings,
    path: Path,
    new: str | None,
    dry_run: bool,
    aliases: Sequence[str],
    headers: Sequence[str],
    encoding: str,
    dates: Literal["dmy", "mdy"] | None,
) -> None:
    """Bring in a Foundry VTT world, a Roll20 chat archive, a spreadsheet or a letitroll export.

    The format is recognised from the content, and the source is only read. The same log again, or a later save of
    it, adds only what is new.
    """
    asked = Import(
        new=new,
        dry_run=dry_run,
        aliases=_pairs(aliases, "--as", "Old name=Mira"),
        columns=_pairs(headers, "--column", "My header=total"),
        encoding=encoding,
        dates=dates,
    )
    with progress("Importing") as advance:
        report = import_log(settings.to_write(), path.expanduser(), asked, advance)
    show(settings, report, _report_lines)
