"""All that the fronts need to know of a command, said once beside its decision."""

from collections.abc import Callable, Collection
from typing import Any, Literal, TypeVar

from msgspec import Struct

from domain.commands import Command
from domain.model.view import Draft

C = TypeVar("C", bound=Command)

AnswerKind = Literal["roll", "character", "rules", "session", "change", "fight", "campaign", "roll or campaign"]
"""What a command's answer is about. application/answers.py has the document for each."""


class Declaration(Struct, frozen=True):
    name: str
    command: type[Command]
    decide: Callable[[Draft, Any], None]
    arguments: tuple[str, ...]
    example: str | None
    answer: AnswerKind
    seat: frozenset[str]
    is_own_play: bool
    unlisted: Collection[str]

    @property
    def summary(self) -> str:
        """The first sentence of what the command says of itself."""
        return (self.command.__doc__ or "").partition("\n")[0].partition(". ")[0].removesuffix(".") + "."


def declare(
    name: str,
    command: type[C],
    decide: Callable[[Draft, C], None],
    arguments: str,
    *,
    example: str | None,
    answer: AnswerKind,
    seat: str = "",
    is_own_play: bool = False,
    unlisted: Collection[str] = (),
) -> Declaration:
    """A command by the name that every front knows it by.

    `arguments` names the fields that are typed by their place on the command line. The others are options.
    `example` is what might follow the name there. None leaves it to the command line to build this command by hand.
    `seat` names the fields that a player may give. With none, the command is the GM's alone.
    `is_own_play` opens it to a seat only under the house rule `players-roll`.
    `unlisted` are options that its help leaves out. They are still read, so that a refusal can say why.
    """
    return Declaration(
        name, command, decide, tuple(arguments.split()), example, answer, frozenset(seat.split()), is_own_play, unlisted
    )
