"""The results that an amendment runs into when it moves a check to another task, skill or roller."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.checks.lock_refusals import amended_into
from domain.locks.reach import Attempt, attempt, in_the_way, meets_locks, must_be_personal, standing_on
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView, Draft
from domain.refusals import not_allowed
from domain.terms import Call


def locks_met(view: CampaignView, whole: Check, before: Attempt, after: Attempt) -> list[e.LockSet]:
    """The results on what an amendment moves a check to."""
    moves = after != before and meets_locks(view.campaign, whole.call)
    return standing_on(view, after.meets, but=whole.id) if moves else []


def run_into(view: CampaignView, standing: Sequence[e.LockSet], before: Attempt, after: Attempt) -> list[e.LockSet]:
    """A later result that took this one's place on its own task is not something that an amendment runs into."""
    since = in_the_way(view.campaign, standing_on(view, before.meets), before) if standing else []
    return [lock for lock in in_the_way(view.campaign, standing, after) if lock not in since]


def ensure_way_is_clear(draft: Draft, whole: Check, calls: dict[int, Call]) -> None:
    members = whole.rounds[0] if whole.rounds else (whole.id,)
    before = attempt([draft.check(each).call for each in members])
    after = attempt([calls.get(each) or draft.check(each).call for each in members])
    standing, amended = locks_met(draft, whole, before, after), calls.get(whole.id) or whole.call
    if blocking := run_into(draft, standing, before, after):
        raise amended_into(draft, blocking[-1])
    if whole.call.task_key != amended.task_key and must_be_personal(amended, whole.secret, standing):
        calls.update({check: replace(call, each=True) for check, call in calls.items()})
    # Two of its rollers may have been merged since, which is no fault of this amendment.
    had, has = set(map(draft.campaign.who, before.rollers)), set(map(draft.campaign.who, after.rollers))
    if len(has) < len(had) or len(set(after.rollers)) < len(after.rollers):
        raise not_allowed("already_a_roller", "that character takes part in this roll already.", "name someone else")
