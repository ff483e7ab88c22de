"""Points that the GM gives or takes away."""

from typing import Annotated

from domain.characters.points import ensure_points, ensure_room
from domain.characters.sheets import introduce
from domain.commands import Command, means
from domain.declarations import declare
from domain.dice.modifiers import read_number
from domain.hints import consult
from domain.model import events as e
from domain.model.view import Draft
from domain.refusals import bad_input


class PointsChange(Command, frozen=True):
    name: Annotated[str, means("The character.")]
    amount: Annotated[int, means("How many points.", "N")] = 1
    why: Annotated[str | None, means("The reason, for the log.", "TEXT")] = None


class GrantPoints(PointsChange, frozen=True):
    """Give a character points."""


class RemovePoints(PointsChange, frozen=True):
    """Take points from a character."""


def ensure_amount(amount: int) -> None:
    if read_number(amount, "number of points") < 1:
        raise bad_input(
            "bad_amount",
            "the number of points must be 1 or more.",
            consult("add points", "points grant"),
            consult("take points away", "points remove"),
        )


def change_points(draft: Draft, command: PointsChange) -> None:
    character, amount = draft.campaign.named(command.name), command.amount
    if isinstance(command, RemovePoints):
        ensure_points(draft.campaign, character, amount, is_to_spend=False)
    ensure_amount(amount)
    amount = -amount if isinstance(command, RemovePoints) else amount
    ensure_room(draft.campaign, character, amount)
    introduce(draft, [character.id])
    draft.emit(e.PointsGranted(character.id, character.points + amount, amount, (command.why or "").strip() or None))


DECLARED = (
    declare(
        "points grant",
        GrantPoints,
        change_points,
        "name amount",
        example='Mira 1 --why "a fine speech"',
        answer="character",
    ),
    declare("points remove", RemovePoints, change_points, "name amount", example="Mira 1", answer="character"),
)
