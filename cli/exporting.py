"""Writing a recap, a spreadsheet or the whole log."""

import io
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

import click

from application import exporting
from cli.building import NUMBER, command
from cli.output import Document, inert, json_bytes, progress, show
from cli.settings import Settings
from domain.errors import bad_input
from domain.words import listed

_SUFFIXES = {"markdown": "md", "htm": "html", "ndjson": "jsonl"}
_VIEWS = {"gm": "the GM's view, with any secrets", "players": "the players' view, with no secrets"}

output_option = click.option(
    "-o", "--output", type=click.Path(readable=False), metavar="FILE", help="Write to this file. Default: stdout."
)


def destination(output: str | None) -> Path | None:
    return None if output in (None, "-") else Path(output or "").expanduser()


def format_of(chosen: str | None, path: Path | None, formats: tuple[str, ...]) -> str:
    """The format that was asked for, or else the one that the file's name ends in. On stdout it is the first."""
    if chosen or not path:
        return chosen or formats[0]
    suffix = path.suffix.lower().removeprefix(".")
    if (suffix := _SUFFIXES.get(suffix, suffix)) not in formats:
        raise bad_input(f'the name "{path.name}" doesn\'t say which format.', f"add --format {listed(formats, 'or')}")
    return suffix


def written(document: Document) -> Iterator[str]:
    yield f"Wrote {document['file']} ({document['bytes']:,} bytes): {_VIEWS[document['view']]}."


def print_export(settings: Settings, write: Callable[[BinaryIO], Document]) -> None:
    """Send text to stdout: as it is, inside one JSON document, or to a terminal."""
    if not (settings.json or sys.stdout.isatty()):
        write(sys.stdout.buffer)
        sys.stdout.buffer.flush()
        return
    with TemporaryFile() as spool:
        # Nothing is printed until the export is whole, so that an error can still be the one document.
        document = write(spool)
        spool.seek(0)
        text = io.TextIOWrapper(spool, "utf-8", newline="")
        if settings.json:
            sys.stdout.buffer.write(json_bytes(document | {"content": ""})[:-2])
            sys.stdout.buffer.writelines(json_bytes(part)[1:-1] for part in iter(lambda: text.read(2**16), ""))
            sys.stdout.buffer.write(b'"}\n')
            sys.stdout.buffer.flush()
        else:
            for line in text:
                click.echo(inert(line.rstrip("\r\n")))


@command("export", "export --session 2 -o recap.html")
@click.option(
    "--format",
    "chosen",
    type=click.Choice(exporting.FORMATS, case_sensitive=False),
    help="Default: as the file's name ends, or else jsonl.",
)
@click.option("--session", type=NUMBER, metavar="N", help="Only this session. For jsonl: all up to its end.")
@output_option
def export(settings: Settings, chosen: str | None, session: int | None, output: str | None) -> None:
    """Write the campaign as a recap (md, html), a spreadsheet (csv, xlsx) or the whole log (jsonl).

    Exports get passed around, so they hold the players' view unless you ask for --view gm. A jsonl export in the
    GM's view is also a backup.
    """
    path = destination(output)
    layout, scope = format_of(chosen, path, exporting.FORMATS), settings.to_read("players")
    if layout == "jsonl" and not settings.view and exporting.needs_a_view(scope, session):
        raise bad_input(
            "this campaign holds secrets, so say whom the export is for.",
            "a backup, secrets and all: add --view gm\na copy for the players to verify: add --view players",
        )
    if layout == "xlsx" and not path and (settings.json or sys.stdout.isatty()):
        raise bad_input("a workbook is not text, so it can't be printed.", "name a file: -o rolls.xlsx")

    def write(out: BinaryIO) -> Document:
        with progress("Exporting") as advance:
            return exporting.export(scope, layout, session, out, advance)

    if path:
        with progress("Exporting") as advance:
            document = exporting.export_file(scope, layout, session, path, advance)
        show(settings, document, written)
    else:
        print_export(settings, write)
