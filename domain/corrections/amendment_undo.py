"""Taking back an amendment: one more amendment, to just the terms and the dice that the roll had before."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.checks.verdicts import follow_roll
from domain.corrections.amended_locks import locks_met, run_into
from domain.corrections.amendments import ensure_amendable, record_amendment
from domain.corrections.dependents import ensure_nothing_depends
from domain.hints import consult, run
from domain.locks.reach import attempt_of, must_be_personal, tried_again
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView, Draft
from domain.refusals import not_allowed
from domain.terms import Call


def amendments_in(command: Sequence[e.Event]) -> list[e.CheckAmended]:
    """One, or one for a group and each of its rolls."""
    return [event for event in command if isinstance(event, e.CheckAmended) and not event.undoes]


def terms_before(check: Check) -> Call:
    """Its terms before the latest amendment that stands. A DC that was revealed since stays in the open."""
    call = check.amendments[-1].call
    return replace(call, hide_dc=call.hide_dc and check.call.hide_dc)


def ensure_is_latest(check: Check, amendment: int) -> None:
    """Nothing that stands may have changed the roll since the amendment at this position."""
    ensure_amendable(check)
    latest = check.amendments[-1] if check.amendments else None
    if latest and latest.event.position > amendment:
        raise not_allowed(
            "amended_since",
            f"#{check.id} was amended again since.",
            run("take that back first", "undo", event=latest.event.position),
        )
    if not latest or latest.event.position != amendment or latest.play != check.play:
        raise not_allowed(
            "played_since_amendment",
            f"#{check.id} was rolled, or its dice were changed, since that amendment.",
            run("see what came later", "audit", check=check.id),
            consult("mend it with another amendment", "amend", id=check.id),
        )


def ensure_amendment_is_unused(view: CampaignView, command: Sequence[e.Event]) -> None:
    amendments = amendments_in(command)
    for each in amendments:
        ensure_is_latest(view.check(each.check), each.position)
    whole, end = view.whole(view.check(amendments[0].check)), command[-1].position
    later = [whole for event in whole.events if type(event) is e.ContestSettled and event.position > end]
    ensure_nothing_depends(later + _tried_since(view, whole, end))
    restored = {each.check: terms_before(view.check(each.check)).who for each in amendments}
    rollers = [restored.get(each) or view.check(each).call.who for each in whole.call.members]
    if len(set(rollers)) < len(rollers):
        raise not_allowed(
            "already_a_roller",
            "the earlier roller now takes part in this roll in another way.",
            run("see what came later", "audit", check=whole.id),
        )


def _tried_since(view: CampaignView, whole: Check, position: int) -> list[Check]:
    return list(tried_again(view, whole, position)) if whole.call.is_attempt else []


def undo_amendment(draft: Draft, command: Sequence[e.Event]) -> None:
    amendments = amendments_in(command)
    whole = draft.whole(draft.check(amendments[0].check))
    before, task = attempt_of(draft, whole), whole.call.task_key
    for each in amendments:
        check = draft.check(each.check)
        call, roll = terms_before(check), check.amendments[-1].roll
        record_amendment(draft, check, e.CheckAmended(check.id, call, roll, undoes=each.position))
    # The result reaches as far as it did before, and others may have rolled there since.
    after = attempt_of(draft, whole)
    standing = locks_met(draft, whole, before, after)
    ousted = run_into(draft, standing, before, after)
    if task != whole.call.task_key and not whole.call.each and must_be_personal(whole.call, whole.secret, standing):
        ousted = standing
    later = _tried_since(draft, whole, command[-1].position)
    ensure_nothing_depends([*later, *(draft.check(lock.check) for lock in ousted)])
    follow_roll(draft, whole)
