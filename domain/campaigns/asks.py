"""What a player can put to the GM: what they try, and their wish for a deal."""

from typing import Annotated

from domain.checks.options import Id, Who
from domain.checks.second_chances import ensure_deal
from domain.commands import Command, means
from domain.declarations import declare
from domain.hints import run
from domain.model import events as e
from domain.model.campaign import Character
from domain.model.check import Check
from domain.model.transitions import repeats
from domain.model.view import CampaignView, Draft
from domain.refusals import bad_input, not_allowed, not_found
from domain.text import tidy_task

HOW_LIMIT = 1_000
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


class Dismiss(Command, frozen=True):
    """Put aside what a player asked, with no roll and no deal."""

    event: Annotated[int, means("The event in which they asked.")]


def _record_ask(draft: Draft, new: e.Ask) -> None:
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
    if len(how) > HOW_LIMIT:
        raise bad_input(
            "approach_too_long", f"the approach is over {HOW_LIMIT:,} characters.", "say it in a sentence or two"
        )


def try_task(draft: Draft, command: Try) -> None:
    character, how = draft.campaign.named(command.who), (command.how or "").strip()
    ensure_may_try(character, how)
    _record_ask(draft, e.TaskTried(character.id, tidy_task(command.task), how or None, stays=True))


def ensure_may_ask_deal(view: CampaignView, check: Check) -> None:
    if check.secret:
        raise not_allowed(
            "deal_on_a_secret", f"no player knows of #{check.id}.", run("make the deal itself", "deal", id=check.id)
        )
    ensure_deal(view, check)


def ask_deal(draft: Draft, command: AskDeal) -> None:
    check = draft.check(command.id)
    ensure_may_ask_deal(draft, check)
    _record_ask(draft, e.DealAsked(check.id, draft.campaign.who(check.call.who), stays=True))


def dismiss(draft: Draft, command: Dismiss) -> None:
    ask = next((each for each in draft.campaign.asks if each.position == command.event), None)
    if not ask:
        message = f"nothing that was asked at event {command.event} waits for the GM."
        raise not_found("unknown_ask", message, run("see whether it was answered", "log"))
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
    declare("dismiss", Dismiss, dismiss, "event", example="12", answer="character"),
)
