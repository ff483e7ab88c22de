"""Next steps as data. Each front words them its own way: as a command line, a request or a button."""

from collections.abc import Mapping
from typing import Literal, NamedTuple


class Blank(str):
    """An argument that only the user can fill in, by the word that stands in for it."""


WHY = Blank("WHY")
FILE = Blank("FILE")


class Step(NamedTuple):
    """One thing to do next. Its words make sense alone, since a page shows nothing else."""

    words: str
    kind: Literal["advice", "run", "consult", "retry"] = "advice"
    command: str | None = None
    arguments: Mapping[str, object] = {}
    without: tuple[str, ...] = ()

    @property
    def in_words(self) -> str:
        """The whole step, for a page."""
        return self.words or f"leave out {' and '.join(name.replace('_', ' ') for name in self.without)}"

    def document(self) -> dict[str, object]:
        blanks = [name for name, value in self.arguments.items() if isinstance(value, Blank)]
        return {
            "words": self.in_words,
            "kind": self.kind,
            "command": self.command,
            "arguments": {name: value for name, value in self.arguments.items() if name not in blanks},
            "blanks": blanks,
            "without": list(self.without),
        }


def run(words: str, command: str, /, **arguments: object) -> Step:
    """Another command."""
    return Step(words, "run", command, arguments)


def consult(words: str, command: str, /, **arguments: object) -> Step:
    """Another command, whose other options the user has to look up."""
    return Step(words, "consult", command, arguments)


def retry(words: str, /, **options: object) -> Step:
    """The same command, with these options."""
    return Step(words, "retry", None, options)


def without(*options: str, words: str = "") -> Step:
    """The same command, without these options."""
    return Step(words, "retry", without=options)


def as_steps(steps: tuple[Step | str, ...]) -> tuple[Step, ...]:
    """Plain words are advice."""
    return tuple(Step(step) if isinstance(step, str) else step for step in steps)


ASK_THE_GM = Step("ask the GM")
