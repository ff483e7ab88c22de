"""Printing answers: as one line of JSON, or as text in which nothing that a user typed can act on the terminal."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from typing import Any, TextIO, TypeVar, cast
from unicodedata import category, east_asian_width

import click

from cli.settings import Settings
from cli.text.hints import hint_for
from domain.hints import Step
from domain.refusals import Refusal

D = TypeVar("D")

_ACTIVE = "\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff"
# Few commands need these, so they are not compiled at start-up.
_UNSAFE = f"[\x00-\x1f{_ACTIVE}]"
_UNSAFE_IN_JSON = f"[{_ACTIVE}]"


def _escaped(found: re.Match[str]) -> str:
    return {"\n": " ↵ ", "\r": "", "\t": " "}.get(found[0], ascii(found[0])[1:-1])


def _inert(value: Any) -> Any:
    if isinstance(value, str):
        return value if value.isprintable() else re.sub(_UNSAFE, _escaped, value)
    if not value or isinstance(value, int):
        return value
    if isinstance(value, dict):
        return {_inert(key): _inert(each) for key, each in value.items()}
    if fields := getattr(value, "__struct_fields__", None) or getattr(value, "__dataclass_fields__", None):
        return type(value)(**{name: _inert(getattr(value, name)) for name in fields})
    return [_inert(each) for each in value] if isinstance(value, list | tuple) else value


def inert(document: D) -> D:
    """A document, or any part of one, with its control characters spelled out."""
    return cast(D, _inert(document))


def has_colour(stream: TextIO) -> bool:
    is_wanted = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    if is_wanted and sys.platform == "win32":
        # Older Windows consoles print colour codes as text until they are switched over, and the oldest can't be.
        from colorama.winterm import enable_vt_processing

        return bool(enable_vt_processing(stream.fileno()))
    return is_wanted


def say(lines: Iterable[str], err: bool = False) -> None:
    if text := "\n".join(lines):
        click.echo(text, err=err, color=has_colour(sys.stderr if err else sys.stdout))


def json_bytes(document: object) -> bytes:
    from msgspec import json

    try:
        encoded = json.encode(document)
    except UnicodeEncodeError:
        encoded = json.encode(inert(document))
    if encoded.isascii():
        return encoded
    return re.sub(_UNSAFE_IN_JSON, lambda found: f"\\u{ord(found[0]):04x}", encoded.decode()).encode()


def say_json(document: object) -> None:
    sys.stdout.buffer.write(json_bytes(document) + b"\n")
    sys.stdout.buffer.flush()


def say_json_list(key: str, items: Iterable[object], **rest: object) -> None:
    """One document, of which a list is too long to hold in memory."""
    from tempfile import SpooledTemporaryFile

    with SpooledTemporaryFile(2**23) as spool:
        # Nothing is printed until the list is whole, so that an error can still be the one document.
        for number, item in enumerate(items):
            spool.write((b"," if number else b"") + json_bytes(item))
        spool.seek(0)
        sys.stdout.buffer.write(json_bytes(rest | {key: []})[:-2])
        sys.stdout.buffer.writelines(iter(lambda: spool.read(2**16), b""))
    sys.stdout.buffer.write(b"]}\n")
    sys.stdout.buffer.flush()


def show(settings: Settings, document: D, render: Callable[[D], Iterable[str]]) -> None:
    if settings.json:
        say_json(document)
    else:
        say(render(inert(document)))


def complain(refusal: Refusal, as_json: bool, typed: Mapping[str, str] = {}) -> None:
    hint = hint_for(refusal.steps, typed)
    if as_json:
        # If stdout is what failed, stderr is left to say so.
        with suppress(OSError):
            say_json(refusal.document(hint, refusal.steps))
            return
    message, hint = ("\n      ".join(inert(text.split("\n"))) for text in (refusal.message, hint))
    say([f"{click.style('Error:', fg='red', bold=True)} {message}", f"{dim('Hint:')} {hint}"], err=True)


def unexpected(error: Exception) -> Refusal:
    """What to tell the user of an error that no code expected."""
    from infrastructure.diagnostics import is_verbose, logger
    from infrastructure.faults import explain

    if isinstance(error, OSError):
        return explain(error, str(error.filename or "the output"))
    if is_verbose():
        logger().exception("command.failed")
    return Refusal(
        "internal",
        "internal",
        f"letitroll met something that it can't handle ({type(error).__name__}).",
        "check the record: letitroll verify",
        "for the details, run the command again with LETITROLL_LOG=1",
    )


def pasteable(*steps: Step) -> str:
    """Steps that follow the command that is running."""
    context = click.get_current_context(silent=True)
    return hint_for(steps, inert(context.obj.typed) if context else {})


def advice(notices: Iterable[str], steps: Iterable[Step]) -> Iterator[str]:
    """What an answer says beside its result."""
    yield from (f"{click.style('Note:', fg='yellow')} {notice}" for notice in notices)
    yield from (f"{dim('Hint:')} {pasteable(step)}" for step in steps)


def dim(text: str) -> str:
    return text and click.style(text, dim=True)


def bold(text: str) -> str:
    return click.style(text, bold=True)


def struck(text: str) -> str:
    return click.style(text, dim=True, strikethrough=True)


def local(stamp: str | None, layout: str = "%Y-%m-%d %H:%M") -> str:
    return datetime.fromisoformat(stamp).astimezone().strftime(layout) if stamp else ""


def _width(cell: str) -> int:
    """On a terminal an emoji or a Chinese character takes two places, and an accent of its own takes none."""
    text = click.unstyle(cell)
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(each) in "WF" else 1 for each in text if category(each) not in ("Mn", "Cf"))


def columns(rows: Sequence[Sequence[str]], indent: str = "") -> Iterator[str]:
    sizes = [[_width(cell) for cell in row] for row in rows]
    widths = [max(column) for column in zip(*sizes, strict=True)]
    for row, lengths in zip(rows, sizes, strict=True):
        cells = (cell + " " * (width - length) for cell, width, length in zip(row, widths, lengths, strict=True))
        yield (indent + "  ".join(cells)).rstrip()


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on stderr, which appears only at a terminal and once the work has proved long."""
    start = time.monotonic()
    bars: list[Any] = []
    with ExitStack() as stack:

        def advance(done: int, total: int) -> None:
            if not bars and sys.stderr.isatty() and time.monotonic() - start > 0.25:
                from rich.console import Console
                from rich.progress import Progress

                bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True, redirect_stdout=False))
                bars.append((bar, bar.add_task(label)))
            for bar, task in bars:
                bar.update(task, completed=done, total=total)

        yield advance
