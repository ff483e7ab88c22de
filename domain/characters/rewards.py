"""The points that a result gives. They follow the result that stands, so whatever changes it takes them back."""

from domain.characters.points import ensure_points, return_points, within_the_cap
from domain.dice.conditions import result_in, values_after
from domain.dice.schemes import condition_of
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.view import Draft
from domain.notation.formulas import value_of
from domain.notation.tree import LARGEST_NUMBER
from domain.refusals import Refusal


def _worth(campaign: Campaign, check: Check) -> int:
    """A secret roll gives nothing until it is revealed, since everyone sees a balance change."""
    call = check.call
    if not (check.roll and call.is_thrown) or check.void or check.secret:
        return 0
    result = result_in(call, check.roll)
    if not (result and result.gives) or campaign.character(call.who).npc:
        return 0
    values = values_after(call, check.heroic, check.roll, len(check.rerolls), len(check.boosts))
    return min(max(value_of(condition_of(result.gives), values), 0), LARGEST_NUMBER)


def given_to(campaign: Campaign, check: Check, who: int) -> int:
    """The points that a character has had from a roll, less those that were taken back."""
    return sum(each.amount for each in check.rewards if campaign.who(each.character) == campaign.who(who))


def next_reward(campaign: Campaign, check: Check) -> e.CheckRewarded | None:
    """The next step that brings the balances into line with a roll's result.

    A point that the cap cut off is lost. One that is spent already can't be taken back, and is not given twice.
    """
    worth = _worth(campaign, check)
    if not (worth or check.rewards):
        return None
    roller = campaign.who(check.call.who)
    was_due = {campaign.who(each.character): each.due for each in check.rewards}
    for who in dict.fromkeys((*was_due, roller)):
        if not (character := campaign.characters.get(who)):
            continue
        due, before, given = worth * (who == roller), was_due.get(who, 0), given_to(campaign, check, who)
        if not campaign.is_on("heroic-points"):
            due = min(due, before)
        owed = due - given if due > before else min(due - given, 0)
        balance = within_the_cap(campaign, character.points + owed) if owed else character.points
        if due != before or balance != character.points:
            return e.CheckRewarded(check.id, who, balance, balance - character.points, due)
    return None


def follow_reward(draft: Draft, check: Check) -> None:
    while reward := next_reward(draft.campaign, check):
        draft.emit(reward)


def refund(draft: Draft, check: Check, points: int) -> None:
    """After a void or an undo. A reward goes first, so that it can't crowd out the points that return under a cap."""
    follow_reward(draft, check)
    return_points(draft, check.call.who, points)
    follow_reward(draft, check)


def ensure_can_pay(campaign: Campaign, check: Check, points: int) -> None:
    """A result's own points can't pay to change it, since a new result would take them back."""
    character = campaign.character(check.call.who)
    ensure_points(campaign, character, points)
    if character.points - points < (given := given_to(campaign, check, character.id)):
        message = (
            f"#{check.id} gave {character.name} {campaign.book.points.counted(given)}, which can't pay to change it."
        )
        raise Refusal("no_points", "points_of_this_roll", message, "let the result stand")
