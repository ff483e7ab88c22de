"""Plain dice, such as damage: no DC, no lock and no second chance."""

from typing import Annotated

from msgspec import field

from domain.campaigns.sessions import open_session
from domain.checks.options import Faces, Npc, Secret, Who
from domain.checks.rolls import one_roller, roll_now
from domain.checks.secrecy import announce
from domain.commands import Command, means
from domain.dice.notation import read_modifiers, with_modifiers
from domain.model.view import Draft
from domain.refusals import bad_input
from domain.terms import RULES_REVISION, Call
from domain.text import tidy_name


class RollDice(Command, frozen=True):
    """Roll plain dice, such as damage or initiative."""

    who: Who
    formula: Annotated[str, means("The dice, like 2d6+3.", "DICE")]
    for_: Annotated[str | None, means("What they are for.", "TEXT")] = field(default=None, name="for")
    dice: Faces = ()
    secret: Secret = False
    npc: Npc = False


def roll_dice(draft: Draft, command: RollDice) -> None:
    open_session(draft)
    roller = one_roller(draft, command.who, command.npc, command.secret)
    rest = read_modifiers(command.formula)
    if not (main := next((term for term in rest if term.sides and term.value > 0), None)):
        raise bad_input("no_dice", f'"{command.formula}" adds no dice.', "write it like 2d6+3")
    rest.remove(main)
    call = Call(
        revision=RULES_REVISION,
        kind="dice",
        who=roller.id,
        task=tidy_name(command.for_, "purpose") if command.for_ else main.label or None,
        scene=draft.campaign.scene,
        count=main.value,
        sides=main.sides,
        mods=with_modifiers(rest, ()),
    )
    roll_now(draft, announce(draft, call, command.secret), False, command.dice)
