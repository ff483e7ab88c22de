"""How far a result reaches: which later checks its lock refuses."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.mentions import attempt_keys, scene_prefix
from domain.model.view import CampaignView
from domain.terms import Call


class Attempt(Struct, frozen=True, gc=False):
    """How far a check reaches."""

    claims: tuple[str, ...]
    """The keys that it locks."""
    meets: tuple[str, ...]
    """The keys on which a lock refuses it."""
    rollers: tuple[int, ...]
    personal: bool


def attempt(calls: Sequence[Call]) -> Attempt:
    """The reach of one roll, or of the rolls of a group or contest."""
    first = calls[0]
    if len(calls) == 1:
        keys, rollers = attempt_keys(first), first.rollers
    else:
        keys = tuple(dict.fromkeys(key for call in calls for key in attempt_keys(call)))
        rollers = tuple(call.who for call in calls)
    personal = first.each or not first.task_key
    if first.kind == "contest" and not first.task_key:
        together = scene_prefix(first.scene_key) + "|".join(sorted(key.split(":", 2)[2] for key in keys))
        return Attempt((together,), (together, *keys), rollers, personal)
    return Attempt(keys, keys, rollers, personal)


def attempt_of(view: CampaignView, check: Check) -> Attempt:
    if not check.rounds:
        return attempt((check.call,))
    # A look back can stop in the middle of a command, before all of a group's rolls are called.
    called = [part.call for each in check.call.members if (part := view.find(each))]
    return attempt(called or [check.call])


def _binds(personal: bool, held_by: tuple[int, ...], rollers: tuple[int, ...]) -> bool:
    return not personal or any(each in held_by for each in rollers)


def meets_locks(campaign: Campaign, call: Call) -> bool:
    return call.is_attempt and call.locking and campaign.is_on("let-it-roll")


def must_be_personal(call: Call, is_secret: bool, standing: Sequence[e.LockSet]) -> bool:
    """While a personal result stands on a task, later ones on it are personal too.

    A secret result leaves a public roll as it is, since the players would see the difference.
    """
    return bool(call.task) and any(lock.personal and (is_secret or not lock.is_secret) for lock in standing)


def standing_on(view: CampaignView, keys: Sequence[str], but: int = 0) -> list[e.LockSet]:
    found = {lock.check: lock for key in keys for lock in view.locks_on(key) if lock.check != but}
    return [found[check] for check in sorted(found)]


def in_the_way(locks: Sequence[e.LockSet], trying: Attempt) -> list[e.LockSet]:
    return [lock for lock in locks if _binds(lock.personal, lock.rollers, trying.rollers)]


def later_tries(view: CampaignView, check: Check, after: int) -> Iterator[Check]:
    """The checks since a position that are at the same task, or at the same skill in the same scene."""
    seen = {check.id}
    keys = attempt_of(view, check).meets
    for event in (each for key in keys for each in view.archive.about(key, after)):
        later = view.whole(view.check(event.check)) if isinstance(event, e.CheckEvent) else check
        if later.id not in seen and not later.void and later.call.is_attempt:
            seen.add(later.id)
            if later.events[0].position > after and set(keys) & set(attempt_of(view, later).meets):
                yield later


def tried_again(view: CampaignView, check: Check, after: int) -> Iterator[Check]:
    """The later checks that this one's lock would have refused."""
    reach = attempt_of(view, check)
    for later in later_tries(view, check, after):
        trying = attempt_of(view, later)
        if set(reach.claims) & set(trying.meets) and _binds(reach.personal, reach.rollers, trying.rollers):
            yield later


def in_its_place(view: CampaignView, check: Check) -> list[e.LockSet]:
    """The other results that would refuse this check if it were made now."""
    reach = attempt_of(view, check)
    return in_the_way(standing_on(view, reach.meets, but=check.id), reach)
