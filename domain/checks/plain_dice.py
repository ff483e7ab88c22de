"""Plain dice, such as damage: no lock and no second chance."""

from typing import Annotated

from msgspec import field

from domain.checks.options import Faces, Npc, Secret, Who
from domain.checks.rollers import one_roller
from domain.checks.rolls import roll_now
from domain.checks.secrecy import announce
from domain.commands import Command, means
from domain.declarations import declare
from domain.dice.modifiers import as_modifier, label_end, read_line, read_number, with_modifiers
from domain.model.view import Draft
from domain.notation.spelling import spelled
from domain.notation.tree import Dice, Labelled, Node, dice_in, summands
from domain.refusals import bad_input
from domain.sessions import open_session
from domain.terms import PLAIN_SCHEME, RULES_REVISION, Call, Modifier, Scheme
from domain.text import tidy_name


class RollDice(Command, frozen=True):
    """Roll plain dice, such as damage."""

    who: Who
    formula: Annotated[
        str, means("The dice, like 2d6+3, 4d6kh3 or 5d6>=4. Words after them say what they are for.", "DICE")
    ]
    for_: Annotated[str | None, means("What they are for.", "TEXT")] = field(default=None, name="for")
    dice: Faces = ()
    dc: Annotated[int | None, means("The total to reach, if there is one.", "N")] = None
    secret: Secret = False
    npc: Npc = False


def _split(formula: str, tree: Node) -> tuple[Node, list[Modifier]]:
    """The first dice of a sum are its main dice, and the other terms its modifiers."""
    terms = summands(tree)
    first = next((place for place, (_, term) in enumerate(terms) if dice_in(term)), None)
    if first is None:
        raise bad_input("no_dice", f'"{formula}" has no dice.', "write it like 2d6+3")
    sign, main = terms.pop(first)
    return (main, [as_modifier(*each) for each in terms]) if sign > 0 else (tree, [])


def roll_dice(draft: Draft, command: RollDice) -> None:
    open_session(draft)
    roller = one_roller(draft, command.who, command.npc, command.secret)
    tree, words = read_line(command.formula, label_end(command.formula))
    main, rest = _split(command.formula, tree)
    label = command.formula[: label_end(command.formula)].rstrip("=")
    if type(main) is Labelled and not any(each.label for each in rest):
        label, main = main.label, main.inner
    purpose = command.for_ or words or label
    call = Call(
        revision=RULES_REVISION,
        kind="dice",
        who=roller.id,
        task=tidy_name(purpose, "purpose") if purpose else None,
        scene=draft.campaign.scene,
        dc=None if command.dc is None else read_number(command.dc, "DC"),
        scheme=PLAIN_SCHEME if main == Dice(1, 20) else Scheme(dice=spelled(main)),
        mods=with_modifiers(rest, ()),
    )
    roll_now(draft, announce(draft, call, command.secret), False, command.dice)


DECLARED = (
    declare(
        "dice",
        RollDice,
        roll_dice,
        "who formula",
        example="Bo 2d6+3 --for damage",
        answer="roll",
        seat="who formula for_ dice dc",
    ),
)
