"""Next steps as lines that can be pasted into a shell."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import click

from domain.hints import Step, only_leaves_out

_OF_NO_CAMPAIGN = ("new", "demo", "campaigns", "use", "delete", "backup", "restore")


def _flag(option: str) -> str:
    return f"--{option.replace('_', '-')}"


def _values(step: Step, name: str) -> list[str]:
    from domain.text import quoted

    if blank := step.blanks.get(name):
        return [blank if blank.endswith("...") or blank in ("N", "FILE") else f'"{blank}"']
    value = step.arguments[name]
    return [quoted(str(each)) for each in (value if isinstance(value, tuple | list) else [value])]


def arguments_of(command: str) -> Sequence[str]:
    """What a command takes by its place on the line. All else is an option."""
    from domain.decisions import declaration_named

    # An import often ends with such a hint, and making a whole family of commands would add a fifth to its time.
    if " " in command and (declared := declaration_named(command)) and declared.example is not None:
        return declared.arguments
    # The commands import this module to print their refusals.
    from cli.main import command_named

    return [each.name or "" for each in command_named(command).params if isinstance(each, click.Argument)]


def _arguments(step: Step) -> Iterator[str]:
    by_place, given = arguments_of(step.command) if step.command else (), step.arguments | step.blanks
    if step.kind == "retry" and "what" in given:
        given = {"what": given["what"]} | given
    for name in by_place:
        if name in given:
            yield from _values(step, name)
    for name, value in given.items():
        if name == "what" and step.kind == "retry":
            # Every command that rolls takes this by its place, and has no --what.
            yield f"{_values(step, name)[0]} as what is rolled{', and' * (len(given) > 1)}"
        elif name not in by_place:
            yield from [_flag(name)] if value is True else (f"{_flag(name)} {each}" for each in _values(step, name))


def _in_place(step: Step, typed: Mapping[str, str]) -> Step:
    """A command with the database and the campaign that the line before it named."""
    if not step.command or step.kind == "consult":
        return step
    place = {name: value for name, value in typed.items() if name == "db" or step.command not in _OF_NO_CAMPAIGN}
    # A URL may hold a password.
    blanks = {"db": "URL"} if "://" in place.get("db", "") else {}
    own = {name: value for name, value in place.items() if name not in step.arguments}
    return replace(step, arguments=step.arguments | own, blanks=blanks | step.blanks)


def line_for(step: Step) -> str:
    """What to type. Nothing, for plain advice."""
    if step.command:
        line = " ".join(["letitroll", step.command, *_arguments(step)])
        return f"{line} --help" if step.kind == "consult" else line
    if step.without:
        return f"leave out {' and '.join(map(_flag, step.without))}"
    return " ".join(["the same command with", *_arguments(step)]) if step.kind == "retry" else ""


def hint_for(steps: Sequence[Step], typed: Mapping[str, str] = {}) -> str:
    """One line for each step. Commands that follow each other are alternatives, and start in one column."""
    rows: list[tuple[str, str]] = []
    for step in steps:
        line = line_for(_in_place(step, typed))
        joint = "or " if line and rows and rows[-1][1] else ""
        if not line:
            rows.append((step.words, ""))
        else:
            rows.append(("", joint + line) if only_leaves_out(step) else (f"{joint}{step.words}:", line))
    width = max((len(label) for label, line in rows if line), default=0)
    return "\n".join(f"{label:{width}} {line}" if label and line else label or line for label, line in rows)
