"""What a roller adds to the GM's call before the dice are thrown."""

from typing import Annotated

from msgspec import field
from msgspec.structs import replace

from domain.campaigns.rulebook_changes import under_its_rulebook
from domain.checks.calls import given_numbers
from domain.checks.guards import ensure_rollable, ensure_throwable
from domain.checks.options import Id, Mods, With, Without
from domain.checks.rolls import ensure_ready
from domain.commands import Command, means
from domain.corrections.amendments import Amend, ensure_lean_is_new, record_amendment, with_its_numbers, without_effects
from domain.declarations import declare
from domain.dice.modifiers import with_modifiers
from domain.hints import ASK_THE_GM, consult
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import Draft
from domain.refusals import bad_input, not_allowed
from domain.terms import BY_THE_GM, BY_THE_PLAYER, Call, Settings


class Adjust(Command, frozen=True):
    """Add advantage, a modifier or a number to a call, before it is rolled. The log says who added what."""

    id: Id
    advantage: Annotated[bool, means("Add advantage.")] = False
    disadvantage: Annotated[bool, means("Add disadvantage.")] = False
    mod: Mods = ()
    with_: With = field(default=(), name="with")
    without: Without = ()


def fixed_numbers(call: Call) -> Settings:
    """Those that were given with a call and don't stack, which only an amendment can change."""
    fixed = {each.name for each in call.scheme.numbers if not each.stacks}
    return tuple(each for each in call.numbers if each[0] in fixed)


def _with_more(check: Check, added: Settings) -> Settings:
    numbers, fixed = dict(check.call.numbers), dict(fixed_numbers(check.call))
    for name, value in added:
        if name in fixed and value != fixed[name]:
            step = consult("the GM can amend it", "amend", id=check.id)
            raise not_allowed("number_is_given", f"#{check.id} was called with {name} {fixed[name]}.", step)
        numbers[name] = value if name in fixed else numbers.get(name, 0) + value
    return tuple(numbers.items())


def adjust(draft: Draft, command: Adjust) -> None:
    check = draft.check(command.id)
    ensure_ready(draft, check)
    if command.without and draft.by_player and not draft.campaign.is_on("players-roll"):
        raise not_allowed("effects_are_the_gms", "at this table, only the GM leaves an effect out.", ASK_THE_GM)
    ensure_lean_is_new(check, Amend(check.id, advantage=command.advantage, disadvantage=command.disadvantage))
    old = check.call
    call = replace(
        without_effects(check, old, command.without),
        advantage=(BY_THE_PLAYER if draft.by_player else BY_THE_GM,) if command.advantage else old.advantage,
        disadvantage=old.disadvantage or command.disadvantage,
        mods=with_modifiers(old.mods, command.mod),
        numbers=_with_more(check, given_numbers(under_its_rulebook(draft, check), command.with_)),
    )
    if call == old:
        raise bad_input("nothing_to_add", "that adds nothing.", "give advantage, disadvantage or a modifier")
    ensure_rollable(call := with_its_numbers(draft, check, call))
    ensure_throwable(call)
    record_amendment(draft, check, e.CheckAmended(check.id, call, purpose="addition", by_player=draft.by_player))


DECLARED = (
    declare(
        "adjust",
        Adjust,
        adjust,
        "id",
        example="4 --mod rope=2",
        answer="roll",
        seat="id advantage disadvantage mod with_ without",
    ),
)
