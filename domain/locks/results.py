"""Setting the lock that a result calls for, and keeping it in step with that result."""

from operator import attrgetter

from domain.locks.reach import attempt_of, in_its_place, overlap, tried_again
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView, Draft
from domain.text import listed


def _used(view: CampaignView, check: Check) -> str:
    """What names a lock that has no task."""
    calls = [view.check(each).call for each in check.call.members] or [check.call]
    used = listed(dict.fromkeys(each for call in calls for each in (call.skill or call.ability, call.also) if each))
    return f"contest of {used}" if check.call.kind == "contest" else used


def lock_for(view: CampaignView, check: Check) -> e.LockSet | None:
    """The lock that a check, group or contest calls for as it now stands."""
    call = check.call
    if check.void or call.auto or not (call.locking and call.is_attempt):
        return None
    outcome, result = check.outcome, check.result
    if outcome == "partial" and all(part.call.repeatable for part in view.parts(check)):
        return None
    reach = attempt_of(view, check)
    return e.LockSet(
        check.id,
        reach.claims,
        reach.rollers,
        reach.personal,
        call.task,
        None if call.task else _used(view, check),
        None if call.task else call.scene,
        outcome,
        check.verdict.winner if check.verdict else 0,
        check.status == "open",
        None if result == outcome else result,
    )


_what_stands = attrgetter("keys", "rollers", "personal", "task", "outcome", "result", "winner", "waiting")


def is_same_lock(one: e.LockSet | None, other: e.LockSet | None) -> bool:
    if not (one and other):
        return one is other
    return bool(_what_stands(one) == _what_stands(other))


def is_free_to_stand(view: CampaignView, check: Check) -> bool:
    """Whether an older result can be locked again without undoing what was played since."""
    claims = attempt_of(view, check).claims
    # A contest with no task stands beside the later checks of its rollers.
    return not any(
        overlap(view.campaign, claims, lock.keys) or lock.check < check.id for lock in in_its_place(view, check)
    )


def follow_result(draft: Draft, check: Check) -> None:
    """Make a check's lock agree with its result. A released lock stays released."""
    wanted = None if check.released else lock_for(draft, check)
    is_new = check.events[0].position >= draft.first
    held = None if is_new else draft.lock(check.id)
    if held and not wanted:
        draft.emit(e.LockReleased(check.id, lapsed=True))
    elif wanted and held:
        if not is_same_lock(wanted, held) or held.is_secret != check.secret:
            draft.emit(wanted)
    elif wanted and (
        is_new or (is_free_to_stand(draft, check) and not any(tried_again(draft, check, check.rolled_at)))
    ):
        draft.emit(wanted)


def stand_again(draft: Draft, *checks: Check) -> None:
    """Results that were released together stood together, so none of them is in another's way."""
    for check in [each for each in checks if not draft.lock(each.id) and is_free_to_stand(draft, each)]:
        if wanted := lock_for(draft, check):
            draft.emit(wanted)
