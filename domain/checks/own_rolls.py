"""The limits on a player's own rolls, which no GM has looked at before they are recorded."""

from domain.hints import run
from domain.locks.reach import meets_locks
from domain.model.view import CampaignView
from domain.refusals import bad_input, not_allowed
from domain.terms import Call

HOW_LIMIT = 1_000
MOST_OPEN_CALLS = 10
"""How many own calls of one character can wait for their roll."""


def ensure_how_is_short(how: str) -> None:
    if len(how) > HOW_LIMIT:
        raise bad_input(
            "approach_too_long", f"the approach is over {HOW_LIMIT:,} characters.", "say it in a sentence or two"
        )


def _is_the_same_try(call: Call, other: Call) -> bool:
    return other.is_attempt and (call.skill or call.ability) == (other.skill or other.ability)


def ensure_within_limits(view: CampaignView, call: Call) -> None:
    """A call that was left open in an earlier scene would be a second try, to be rolled if this one fails."""
    ensure_how_is_short(call.how or "")
    campaign = view.campaign
    theirs = (check for check, each in campaign.calls.items() if each.own and campaign.who(each.who) == call.who)
    waiting = [check for check in map(view.check, theirs) if not check.released]
    alike = [each for each in waiting if meets_locks(campaign, call) and _is_the_same_try(call, each.call)]
    if alike or len(waiting) >= MOST_OPEN_CALLS:
        first = (alike or waiting)[0].id
        message = f"{campaign.name_of(call.who)} has yet to roll #{first}."
        raise not_allowed("own_call_waits", message, run("roll it first", "roll", id=first))
