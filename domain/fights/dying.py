"""Counting the saves of someone who is down, as the rulebook does."""

from typing import Literal

from msgspec import Struct

from domain.model import events as e
from domain.model.check import Check
from domain.model.index_keys import roller_key
from domain.model.view import CampaignView
from domain.rulebooks.rulebook import Dying


class DeathSaves(Struct):
    successes: int = 0
    failures: int = 0
    state: Literal["dying", "stable", "dead", "revived"] = "dying"


def with_a_save(rule: Dying, tally: DeathSaves | None, check: Check) -> DeathSaves:
    # Someone who was stable, and rolls again, was hurt again.
    tally = tally if tally and tally.state == "dying" else DeathSaves()
    count = 2 if check.result in rule.twice else 1
    if check.outcome == "success":
        tally.successes = min(tally.successes + count, rule.successes)
    else:
        tally.failures = min(tally.failures + count, rule.failures)
    if check.result in rule.rises:
        tally.state = "revived"
    elif rule.failures == tally.failures or rule.successes == tally.successes:
        tally.state = "dead" if tally.failures == rule.failures else "stable"
    return tally


def death_saves(view: CampaignView, who: int, since: int, until: int | None = None) -> DeathSaves | None:
    """Of those rolled after a fall at a position. None if there are none that this view can see."""
    if not (rule := view.campaign.book.dying):
        return None
    ids = view.campaign.ids_of(who)
    events = [event for each in ids for event in view.archive.about(roller_key(each), since)]
    rolls = {event.check for event in events if isinstance(event, e.CheckEvent)} | view.checks.keys()
    saves = [
        check
        for check in map(view.check, rolls)
        if check.call.threat == rule.save and check.call.who in ids and check.outcome and not check.void
    ]
    tally = None
    for check in sorted(saves, key=lambda each: each.rolled_at):
        if not since < check.rolled_at <= (until or view.campaign.position) or (tally and tally.state == "dead"):
            continue
        tally = with_a_save(rule, tally, check)
    return tally
