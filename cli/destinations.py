"""Where an export goes: to a file, down a pipe, into a JSON document, or onto a terminal."""

import io
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

import click

from application.in_use import is_one_of_several
from application.transfer.export_report import Exported
from cli.output import inert, json_bytes, say, show
from cli.settings import Settings
from domain.refusals import bad_input
from domain.text import listed
from infrastructure.paths import with_home

_SUFFIXES = {"markdown": "md", "htm": "html", "ndjson": "jsonl"}
VIEWS = {"gm": "the GM's view, with any secrets", "players": "the players' view, with no secrets"}

output_option = click.option(
    "-o", "--output", type=click.Path(readable=False), metavar="FILE", help="Write to this file. Default: stdout."
)


def destination(output: str | None) -> Path | None:
    """None stands for stdout."""
    return None if output is None or output == "-" else with_home(output)


def format_of(chosen: str | None, path: Path | None, formats: tuple[str, ...]) -> str:
    """The format that was asked for, or else the one that the file's name ends in. On stdout it is the first."""
    if chosen or not path:
        return chosen or formats[0]
    suffix = path.suffix.lower().removeprefix(".")
    if (suffix := _SUFFIXES.get(suffix, suffix)) not in formats:
        raise bad_input(
            "no_format", f'the name "{path.name}" doesn\'t say which format.', f"add --format {listed(formats, 'or')}"
        )
    return suffix


def _source(settings: Settings, document: Exported) -> Iterator[str]:
    if is_one_of_several(settings.to_read()):
        yield f"Exported from the campaign {document.campaign}."


def show_written(settings: Settings, document: Exported, has_a_view: bool = True) -> None:
    def lines(done: Exported) -> Iterator[str]:
        yield f"Wrote {done.file}" + (f" ({done.bytes:,} bytes): {VIEWS[done.view]}." if has_a_view else "")
        yield from _source(settings, done)

    show(settings, document, lines)


def print_export(settings: Settings, write: Callable[[BinaryIO], object]) -> None:
    """Send text to stdout: as it is, inside one JSON document, or to a terminal."""
    document = _print(settings, write)
    if isinstance(document, Exported) and not settings.json:
        # On stderr, it stays out of the export.
        say(_source(settings, inert(document)), err=True)


def _print(settings: Settings, write: Callable[[BinaryIO], object]) -> object:
    if not (settings.json or sys.stdout.isatty()):
        document = write(sys.stdout.buffer)
        sys.stdout.buffer.flush()
        return document
    with TemporaryFile() as spool:
        # Nothing is printed until the export is whole, so that an error can still be the one document.
        document = write(spool)
        spool.seek(0)
        text = io.TextIOWrapper(spool, "utf-8", newline="")
        if settings.json:
            sys.stdout.buffer.write(json_bytes(document)[:-1] + b',"content":"')
            sys.stdout.buffer.writelines(json_bytes(part)[1:-1] for part in iter(lambda: text.read(2**16), ""))
            sys.stdout.buffer.write(b'"}\n')
            sys.stdout.buffer.flush()
        else:
            for line in text:
                click.echo(inert(line.rstrip("\r\n")))
    return document
