"""A player questions a roll, and the GM rules on it."""

from typing import Annotated

from domain.campaigns.asks import ensure_may_try, record_ask
from domain.checks.options import Id, Mods
from domain.checks.own_rolls import HOW_LIMIT
from domain.commands import Command, means
from domain.corrections.amendments import Amend, amend, ensure_can_be_amended
from domain.corrections.rulings import is_granted, open_appeals
from domain.declarations import declare
from domain.dice.modifiers import with_modifiers
from domain.dice.replacements import as_typed
from domain.hints import consult, run
from domain.model import events as e
from domain.model.check import Appeal, Check
from domain.model.view import Draft
from domain.refusals import bad_input, not_allowed
from domain.text import tidy_text

Which = Annotated[int | None, means("The event of the appeal, if the roll has several. Default: the oldest.", "EVENT")]


class RaiseAppeal(Command, frozen=True):
    """Question a roll that the players can see, and perhaps propose a correction."""

    id: Id
    why: Annotated[str, means("What is wrong with it.")]
    advantage: Annotated[bool, means("Propose advantage.")] = False
    disadvantage: Annotated[bool, means("Propose disadvantage.")] = False
    mod: Mods = ()
    who: Annotated[str | None, means("The character of the player who appeals. Default: the roller.", "WHO")] = None


class Uphold(Command, frozen=True):
    """Uphold an appeal, and apply what it proposes."""

    id: Id
    dice: Annotated[tuple[int | str, ...], means("Real dice: the faces of those that it adds.", "FACES")] = ()
    why: Annotated[str | None, means("A remark for the player.", "TEXT")] = None
    event: Which = None


class Reject(Command, frozen=True):
    """Decline an appeal."""

    id: Id
    why: Annotated[str, means("The reason, for the player.", "TEXT")]
    event: Which = None


def ensure_appealable(check: Check) -> None:
    if check.secret:
        raise not_allowed(
            "appeal_on_a_secret",
            f"#{check.id} is secret, so no player can ask about it.",
            consult("mend it", "amend", id=check.id),
        )


def _as_an_amendment(appeal: e.Appealed, dice: tuple[int | str, ...] = ()) -> Amend:
    """The amendment's reason is a fixed text, since the appeal's own words can be erased."""
    mods = tuple(map(as_typed, appeal.mods))
    return Amend(
        appeal.check,
        "an appeal is upheld",
        mod=mods,
        dice=dice,
        advantage=appeal.advantage,
        disadvantage=appeal.disadvantage,
    )


def appeal(draft: Draft, command: RaiseAppeal) -> None:
    check, campaign = draft.check(command.id), draft.campaign
    ensure_appealable(check)
    if command.who is not None:
        ensure_may_try(character := campaign.named(command.who), "")
        who = character.id
    else:
        who = campaign.who(check.call.who) if check.call.who and not campaign.character(check.call.who).npc else 0
    if len(text := tidy_text(command.why, "reason")) > HOW_LIMIT:
        raise bad_input(
            "appeal_too_long", f"an appeal is over {HOW_LIMIT:,} characters.", "say it in a sentence or two"
        )
    raised = e.Appealed(check.id, who, text, command.advantage, command.disadvantage, with_modifiers((), command.mod))
    if raised.has_a_proposal:
        ensure_can_be_amended(draft, check, _as_an_amendment(raised))
    record_ask(draft, raised)


def ensure_open(check: Check, position: int | None) -> Appeal:
    if found := next((each for each in open_appeals(check) if position in (None, each.event.position)), None):
        return found
    raise not_allowed(
        "no_open_appeal", f"#{check.id} has no such open appeal.", run("see its appeals", "audit", check=check.id)
    )


def uphold(draft: Draft, command: Uphold) -> None:
    check = draft.check(command.id)
    raised = ensure_open(check, command.event)
    # The ruling comes first, so that the amendment finds this appeal closed and the GM's word is kept with it.
    draft.emit(e.AppealRuled(check.id, raised.event.position, True, (command.why or "").strip()))
    if raised.event.has_a_proposal and not is_granted(check, raised):
        amend(draft, _as_an_amendment(raised.event, command.dice))
    elif command.dice:
        raise not_allowed(
            "nothing_to_throw", "that appeal adds no dice.", consult("correct the faces", "amend", id=check.id)
        )


def reject(draft: Draft, command: Reject) -> None:
    raised = ensure_open(draft.check(command.id), command.event)
    draft.emit(e.AppealRuled(command.id, raised.event.position, False, tidy_text(command.why, "reason")))


DECLARED = (
    declare(
        "appeal",
        RaiseAppeal,
        appeal,
        "id why",
        example='1 "I had the rope" --mod rope=2',
        answer="roll",
        seat="id why advantage disadvantage mod who",
    ),
    declare("uphold", Uphold, uphold, "id", example="1", answer="roll"),
    declare("reject", Reject, reject, "id", example='1 --why "it was called at 15"', answer="roll"),
)
