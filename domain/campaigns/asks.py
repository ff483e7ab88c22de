"""What a player can put to the GM: what they try, and their wish for a deal."""

from typing import Annotated

from domain.characters.skills import NO_ABILITY
from domain.checks.calls import outline
from domain.checks.lock_refusals import locked
from domain.checks.options import Id, RollOptions, What, Who
from domain.checks.own_rolls import ensure_how_is_short
from domain.checks.rolls import CallCheck, call_check
from domain.checks.second_chances import ensure_deal
from domain.commands import Command, means
from domain.declarations import declare
from domain.hints import WHY, run
from domain.locks.reach import attempt, in_the_way, meets_locks, met_by, standing_on
from domain.model import events as e
from domain.model.campaign import Character
from domain.model.check import Check
from domain.model.transitions import repeats
from domain.model.view import CampaignView, Draft
from domain.refusals import not_allowed, not_found
from domain.text import tidy_task

MOST_WAITING = 10
"""How many asks of one character can wait for the GM."""


class Try(Command, frozen=True):
    """Say what a player's character tries. Whether it takes a roll is up to the GM."""

    who: Who
    task: Annotated[str, means("What they are after.")]
    how: Annotated[str | None, means("How they go about it.", "TEXT")] = None


class AskDeal(Command, frozen=True):
    """Ask the GM for a deal on a player's roll."""

    id: Id


class AskAgain(Command, frozen=True):
    """Ask the GM for another try at a player's own check, where a result stands in its way."""

    who: Who
    what: What
    task: Annotated[str | None, means("What is attempted.", "T")] = None
    how: Annotated[str | None, means("What is different this time.", "TEXT")] = None


class Allow(Command, frozen=True):
    """Allow the try that a player asked for. The change is recorded, and the roll is called."""

    event: Annotated[int, means("The event in which they asked.")]
    why: Annotated[str | None, means("What is different now. Default: what the player said.", "TEXT")] = None


class Dismiss(Command, frozen=True):
    """Turn down what a player asked, with no roll and no deal."""

    event: Annotated[int, means("The event in which they asked.")]


def record_ask(draft: Draft, new: e.Ask) -> None:
    campaign, ids = draft.campaign, draft.campaign.ids_of(new.character)
    waiting = [ask for ask in campaign.asks if ask.character in ids and not repeats(campaign, new, ask)]
    if len(waiting) >= MOST_WAITING:
        name = campaign.name_of(new.character)
        raise not_allowed(
            "too_many_asks", f"{name} has {MOST_WAITING} asks waiting.", "wait until the GM answers or dismisses one"
        )
    draft.emit(new)


def ensure_may_try(character: Character, how: str) -> None:
    if character.npc or character.retired:
        raise not_allowed("not_in_party", f"{character.name} is not in the party.", "name a player character")
    ensure_how_is_short(how)


def try_task(draft: Draft, command: Try) -> None:
    character, how = draft.campaign.named(command.who), (command.how or "").strip()
    ensure_may_try(character, how)
    record_ask(draft, e.TaskTried(character.id, tidy_task(command.task), how or None, stays=True))


def ensure_may_ask_deal(view: CampaignView, check: Check) -> None:
    if check.secret:
        raise not_allowed(
            "deal_on_a_secret",
            f"#{check.id} is secret, so no player can ask about it.",
            run("make the deal itself", "deal", id=check.id),
        )
    ensure_deal(view, check)


def ask_deal(draft: Draft, command: AskDeal) -> None:
    check = draft.check(command.id)
    ensure_may_ask_deal(draft, check)
    record_ask(draft, e.DealAsked(check.id, draft.campaign.who(check.call.who), stays=True))


def ask_again(draft: Draft, command: AskAgain) -> None:
    campaign, how = draft.campaign, (command.how or "").strip()
    ensure_may_try(character := campaign.named(command.who), how)
    call = outline(campaign, "check", [character], command.what, RollOptions(task=command.task), own=True)
    trying = attempt([call])
    blocking = in_the_way(campaign, met_by(call, standing_on(draft, trying.meets)), trying)
    if not (blocking and meets_locks(campaign, call)):
        raise not_allowed("nothing_stands", "no result stands in the way of that check.", "roll it")
    if waiting := [lock for lock in blocking if lock.waiting]:
        raise locked(draft, waiting, [call])
    what = call.what if call.ability or not campaign.book.abilities else NO_ABILITY + call.what
    record_ask(draft, e.RetryAsked(character.id, what, blocking[-1].check, call.task, how or None))


def _waiting_ask(draft: Draft, position: int) -> e.Ask:
    if ask := next((each for each in draft.campaign.asks if each.position == position), None):
        return ask
    message = f"nothing that was asked at event {position} waits for the GM."
    raise not_found("unknown_ask", message, run("see whether it was answered", "log"))


def allow(draft: Draft, command: Allow) -> None:
    if not isinstance(ask := _waiting_ask(draft, command.event), e.RetryAsked):
        raise not_allowed(
            "not_a_retry", f"event {ask.position} is not a request for another try.", "answer it with a call or a deal"
        )
    why = (command.why or "").strip() or ask.how or "the GM allows another try"
    ensure_may_try(character := draft.campaign.character(ask.character), "")
    call = CallCheck(character.name, ask.what, task=ask.task, how=ask.how, changed=why)
    call_check(draft, call, own=draft.campaign.is_on("players-roll"))


def dismiss(draft: Draft, command: Dismiss) -> None:
    if isinstance(ask := _waiting_ask(draft, command.event), e.Appealed):
        step = run("decline it", "reject", id=ask.check, event=ask.position, why=WHY)
        raise not_allowed("appeal_needs_a_ruling", "an appeal can't be dismissed: uphold it or reject it.", step)
    draft.emit(e.AskDismissed(ask.character, ask.position))


DECLARED = (
    declare(
        "try",
        Try,
        try_task,
        "who task",
        example='Mira "the cellar door" --how "with a hairpin"',
        answer="character",
        seat="who task how",
    ),
    declare("ask-deal", AskDeal, ask_deal, "id", example="1", answer="character", seat="id"),
    declare(
        "ask-again",
        AskAgain,
        ask_again,
        "who what",
        example='Mira str --how "with the rope now"',
        answer="character",
        seat="who what task how",
        is_own_play=True,
    ),
    declare("allow", Allow, allow, "event", example="12", answer="roll"),
    declare("dismiss", Dismiss, dismiss, "event", example="12", answer="character"),
)
