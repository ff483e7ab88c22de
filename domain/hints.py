"""Next steps as data. Each front words them its own way: as a command line, a request or a button."""

from dataclasses import dataclass, field
from typing import Any, Literal

Kind = Literal["advice", "run", "consult", "retry"]


class Blank(str):
    """An argument that only the user can fill in, by the word that stands in for it."""


WHY = Blank("WHY")
FILE = Blank("FILE")


@dataclass(frozen=True)
class Step:
    """One thing to do next. Its words make sense alone, since a page shows nothing else."""

    words: str
    kind: Kind = "advice"
    command: str | None = None
    arguments: dict[str, Any] = field(default_factory=dict)
    blanks: dict[str, str] = field(default_factory=dict)
    """The arguments that the user must fill in, each with the word that stands in for it."""
    without: tuple[str, ...] = ()


def _step(words: str, kind: Kind, command: str | None, given: dict[str, object]) -> Step:
    blanks = {name: str(value) for name, value in given.items() if isinstance(value, Blank)}
    return Step(words, kind, command, {name: value for name, value in given.items() if name not in blanks}, blanks)


def run(words: str, command: str, /, **arguments: object) -> Step:
    """Another command."""
    return _step(words, "run", command, arguments)


def consult(words: str, command: str, /, **arguments: object) -> Step:
    """Another command, whose other options the user has to look up."""
    return _step(words, "consult", command, arguments)


def retry(words: str, /, **options: object) -> Step:
    """The same command, with these options."""
    return _step(words, "retry", None, options)


def without(*options: str, words: str = "") -> Step:
    """The same command, without these options."""
    options = tuple(each.removesuffix("_") for each in options)
    return Step(words or f"leave out {' and '.join(options).replace('_', ' ')}", "retry", without=options)


def only_leaves_out(step: Step) -> bool:
    """Whether its words say no more than which options to leave out, which a front can say in its own terms."""
    return step.words == without(*step.without).words


def as_steps(steps: tuple[Step | str, ...]) -> tuple[Step, ...]:
    """Plain words are advice."""
    return tuple(Step(step) if isinstance(step, str) else step for step in steps)


ASK_THE_GM = Step("ask the GM")
