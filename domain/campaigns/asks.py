"""What a player can put to the GM: what they try, and their wish for a deal."""

from collections.abc import Iterator
from typing import Annotated

from domain.checks.options import Id, Who
from domain.commands import Command, means
from domain.heroics.second_chances import ensure_deal
from domain.model import events as e
from domain.model.view import CampaignView, Draft
from domain.refusals import Refusal, bad_input, not_allowed
from domain.text import tidy_task

HOW_LIMIT = 1_000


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


def try_task(draft: Draft, command: Try) -> None:
    character, how = draft.campaign.named(command.who), (command.how or "").strip()
    if character.npc or character.retired:
        raise not_allowed(f"{character.name} is not in the party.", "name a player character")
    if len(how) > HOW_LIMIT:
        raise bad_input(f"the approach is over {HOW_LIMIT:,} characters.", "say it in a sentence or two")
    draft.emit(e.TaskTried(character.id, tidy_task(command.task), how or None))


def ask_deal(draft: Draft, command: AskDeal) -> None:
    check = draft.check(command.id)
    if check.secret:
        raise not_allowed(f"no player knows of #{check.id}.", f"make the deal itself: letitroll deal {check.id}")
    ensure_deal(draft, check)
    draft.emit(e.DealAsked(check.id, check.call.who))


def dismiss(draft: Draft, command: Dismiss) -> None:
    ask = next((each for each in draft.campaign.asks if each.position == command.event), None)
    if not ask:
        message = f"nothing that was asked at event {command.event} waits for the GM."
        raise Refusal("unknown_name", message, "it may have been answered: letitroll log", nearest=[])
    draft.emit(e.AskDismissed(ask.character, ask.position))


def pending(view: CampaignView) -> Iterator[e.Ask]:
    """The asks that the GM can still grant."""
    for ask in view.campaign.asks:
        if isinstance(ask, e.DealAsked):
            try:
                ensure_deal(view, view.check(ask.check))
            except Refusal:
                continue
        yield ask
