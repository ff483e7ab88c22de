"""Writes the command reference from the commands themselves: python -m cli.reference docs/reference/commands.md"""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from inspect import cleandoc
from pathlib import Path

import click
from msgspec.structs import fields

from cli.builder import CliCommand, parameters
from cli.contents import sections
from cli.main import command_named, letitroll
from cli.settings import EVERYWHERE, ON_READS, ON_WRITES, Setting
from domain.checks.options import RollOptions
from domain.text import listed

_TERMS = {field.name for field in fields(RollOptions)}
_INTRODUCTION = """\
# Commands

`make generated` writes this page from the program's own `--help`. [JSON and errors](json.md) covers `--json`.

## Everywhere

These go before or after the command. `--at` and `--view` are for reads; `--request-id` and `--actor` are for writes.
"""
_ABOUT_TERMS = """\
## Terms of a roll

WHAT is `skill`, `ability`, `ability/skill` or `none/skill`. `party` stands for the player characters present.
A term that the rulebook or the kind of roll doesn't have is refused with the reason.
"""


Explained = dict[tuple[str, str], str]
"""Each option and meaning that the page has given so far, with the words that point to its place."""


def _options(params: Iterable[click.Parameter], place: str, explained: Explained) -> Iterator[str]:
    """Where a command shares several options with an earlier part of the page, it only names them."""
    context = click.Context(letitroll)
    found = (param.get_help_record(context) for param in params if isinstance(param, click.Option))
    records = [record for record in found if record]
    places = Counter(explained.setdefault(record, place) for record in records)
    elsewhere = [each for each, count in places.items() if each != place and count > 1]
    if rows := [[cell.replace("|", "\\|") for cell in each] for each in records if explained[each] not in elsewhere]:
        yield "| option | meaning |\n|---|---|\n" + "".join(f"| `{flag}` | {meaning} |\n" for flag, meaning in rows)
    for each in elsewhere:
        flags = (f"`{record[0].split()[0]}`" for record in records if explained[record] == each)
        yield f"It takes {listed(flags)}, {each}.\n"


def _entry(path: str, command: click.Command, explained: Explained) -> Iterator[str]:
    if isinstance(command, click.Group):
        if command.invoke_without_command:
            yield f"### `{path}`\n\n{command.help}\n"
        for name, inner in command.commands.items():
            yield from _entry(f"{path} {name}", inner, explained)
        return
    assert isinstance(command, CliCommand)
    arguments = command.collect_usage_pieces(click.Context(command))[1:]
    takes_terms = {param.name for param in command.params} >= _TERMS
    yield f"### `{' '.join([path, *arguments])}`\n\n{cleandoc(command.help or '')}\n"
    if takes_terms:
        yield "It takes the [terms of a roll](#terms-of-a-roll).\n"
    own = (p for p in command.params if not (isinstance(p, Setting) or (takes_terms and p.name in _TERMS)))
    yield from _options(own, f"as `{path}` does", explained)
    yield f"```sh\nletitroll {command.example}\n```\n"


def reference() -> str:
    explained: Explained = {}
    parts = [
        _INTRODUCTION,
        *_options(EVERYWHERE + ON_READS + ON_WRITES, "as above", explained),
        _ABOUT_TERMS,
        *_options(parameters(RollOptions), "as in the [terms of a roll](#terms-of-a-roll)", explained),
    ]
    for title, commands in sections().items():
        parts.append(f"## {title}\n")
        for name in commands:
            parts += _entry(name, command_named(name), explained)
    return "\n".join(parts)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(reference(), encoding="utf-8", newline="\n")
