"""Many commands in one process: at a prompt, or from a pipe."""

import io
import sys
from collections.abc import Iterator
from dataclasses import replace

import click
from click.shell_completion import get_completion_class

from cli.builder import command
from cli.interactive.words import split
from cli.main import execute, letitroll
from cli.output import complain, show
from cli.settings import Settings
from domain.refusals import bad_input


def _piped() -> Iterator[str]:
    yield from io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="surrogateescape")


def _words(line: str) -> list[str]:
    words = split(line)
    if words[:1] == ["letitroll"]:
        # Hints name the program, and get pasted whole.
        del words[0]
    return words


@command("shell", "shell")
def shell(settings: Settings) -> int:
    """Type commands without the program's name, with history and completion. Leave with exit or Ctrl-D.

    From a pipe it takes one command per line, quoted as in a POSIX shell, and carries on after an error.
    A Windows path keeps its backslashes.
    """
    if sys.stdin.isatty():
        from cli.interactive.prompt import prompted

        lines = prompted(settings)
    else:
        lines = _piped()
    status = 0
    for line in filter(None, map(str.strip, lines)):
        if line in ("exit", "quit"):
            break
        if line.startswith("#"):
            continue
        try:
            words = _words(line)
            if words[:1] == ["shell"]:
                raise ValueError("This is the shell already")
        except ValueError as error:
            complain(
                bad_input("bad_quoting", f"{error}.", "put double quotes around any words that hold an apostrophe"),
                settings.json,
            )
            status = 2
            continue
        status = execute(words, replace(settings, request_id=None, typed={}))
        if not status and words[0] in ("new", "use"):
            settings.campaign = None
    return status


@command("completion", "completion bash", reads=False)
@click.argument("kind", type=click.Choice(["bash", "zsh", "fish"]))
def completion(settings: Settings, kind: str) -> None:
    """Print the script that completes commands, names and tasks in your shell.

    For bash, put this in ~/.bashrc: eval "$(letitroll completion bash)"
    """
    shell_kind = get_completion_class(kind)
    assert shell_kind
    script = shell_kind(letitroll, {}, "letitroll", "_LETITROLL_COMPLETE").source()
    # click leaves a task such as "vault door" unquoted, which bash would take as two words.
    script = script.replace("COMPREPLY+=($value)", 'COMPREPLY+=("$(printf %q "$value")")')
    show(settings, {"script": script}, lambda _: [script])
