"""Next steps as lines that can be pasted into a shell."""

from collections.abc import Iterator, Mapping, Sequence

from cli.usage import USAGE
from domain.hints import Blank, Step

ARGUMENTS = {name: arguments for name, (arguments, _) in USAGE.items()} | {
    "audit": "check",
    "character show": "name",
    "import": "path",
    "replay": "file",
    "restore": "file",
    "use": "name",
    "verify": "file",
}
"""What each command takes by its place on the line. All else is an option."""


def _flag(option: str) -> str:
    return f"--{option.replace('_', '-')}"


def _values(value: object) -> list[str]:
    from domain.text import quoted

    if isinstance(value, Blank):
        return [value if value.endswith("...") or value in ("N", "FILE") else f'"{value}"']
    return [quoted(str(each)) for each in (value if isinstance(value, tuple) else (value,))]


def _words(arguments: Mapping[str, object], by_place: Sequence[str] = ()) -> Iterator[str]:
    for name in by_place:
        if name in arguments:
            yield from _values(arguments[name])
    for name, value in arguments.items():
        if name not in by_place:
            yield from [_flag(name)] if value is True else (f"{_flag(name)} {each}" for each in _values(value))


def line_for(step: Step) -> str:
    """What to type. Nothing, for plain advice."""
    if step.command:
        line = " ".join(["letitroll", step.command, *_words(step.arguments, ARGUMENTS.get(step.command, "").split())])
        return f"{line} --help" if step.kind == "consult" else line
    if step.without:
        return f"leave out {' and '.join(map(_flag, step.without))}"
    return " ".join(["the same command with", *_words(step.arguments)]) if step.arguments else ""


def hint_for(steps: Sequence[Step]) -> str:
    """One line for each step. Commands that follow each other are alternatives, and start in one column."""
    rows: list[tuple[str, str]] = []
    for step in steps:
        line = line_for(step)
        label = f"{step.words}:" if step.words and line else step.words
        if line and rows and rows[-1][1]:
            label = f"or {label}".rstrip()
        rows.append((label, line))
    width = max((len(label) for label, line in rows if line), default=0)
    return "\n".join(
        (f"{label:{width}} {line}" if label.endswith(":") else f"{label} {line}").strip() for label, line in rows
    )
