"""Whether the results that stand let a check be made, and what a change or an override clears for it."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.checks.lock_refusals import locked, overruled
from domain.checks.options import (
    RollOptions,
)
from domain.hints import without
from domain.locks.reach import attempt, in_its_place, in_the_way, meets_locks, met_by, must_be_personal, standing_on
from domain.locks.release import Change, change
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView, Draft
from domain.refusals import bad_input
from domain.terms import Call


def clear_the_way(draft: Draft, calls: Sequence[Call], options: RollOptions) -> tuple[list[Call], list[e.LockSet]]:
    """Refuse an attempt at what already has a result. Returns the calls, and the locks that the GM overrides."""
    if not meets_locks(draft.campaign, calls[0]):
        return list(calls), []
    trying = attempt(calls)
    standing = met_by(calls[0], standing_on(draft, trying.meets))
    blocking = in_the_way(draft.campaign, standing, trying)
    if options.changed is not None and options.override is not None:
        raise bad_input(
            "override_and_changed",
            "a roll can override a result or name a change, but not both.",
            without("override"),
            without("changed"),
        )
    if options.changed is not None and (results := tuple(lock.check for lock in blocking if not lock.waiting)):
        change(draft, Change(options.changed, secret=options.secret, check=results))
        standing = met_by(calls[0], standing_on(draft, trying.meets))
        blocking = in_the_way(draft.campaign, standing, trying)
    if blocking and options.override is None:
        raise locked(draft, blocking, calls)
    if must_be_personal(calls[0], options.secret, standing):
        return [replace(call, each=True) for call in calls], blocking
    return list(calls), blocking


def ensure_not_overruled(view: CampaignView, check: Check) -> None:
    """An open call or a tied contest that lost its hold on a task can't roll past the result that took its place."""
    if check.released and view.campaign.is_on("let-it-roll") and (blocking := in_its_place(view, check)):
        raise overruled(view, check, blocking[-1])
