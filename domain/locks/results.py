"""Let it roll: a result stands until something that matters is different."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Struct

from domain.commands import Command, means
from domain.model import events as e
from domain.model.check import Check
from domain.model.mentions import attempt_keys, named_task_key, scene_prefix
from domain.model.view import CampaignView, Draft
from domain.refusals import bad_input
from domain.terms import Call
from domain.text import listed, task_key, tidy_text, unknown


class Change(Command, frozen=True):
    """Record that the situation changed, so that results no longer stand.

    With no task, it releases this scene's results that have no task.
    """

    why: Annotated[str, means("What is different now.")]
    task: Annotated[tuple[str, ...], means("A task whose result no longer stands.", "T")] = ()
    all: Annotated[bool, means("Release every result.")] = False
    secret: Annotated[bool, means("Keep the reason from the players.")] = False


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


def _used(view: CampaignView, check: Check) -> str:
    """What names a lock that has no task."""
    calls = [view.check(each).call for each in check.call.members] or [check.call]
    used = listed(dict.fromkeys(each for call in calls for each in (call.skill or call.ability, call.also) if each))
    return f"contest of {used}" if check.call.kind == "contest" else used


def lock_for(view: CampaignView, check: Check) -> e.LockSet | None:
    """The lock that a check, group or contest calls for as it now stands."""
    call = check.call
    is_progress = call.repeatable and check.outcome == "partial"
    if check.void or call.auto or is_progress or not (call.locking and call.is_attempt):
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
        check.outcome,
        check.verdict.winner if check.verdict else 0,
        check.status == "open",
    )


def is_same_lock(one: e.LockSet | None, other: e.LockSet | None) -> bool:
    if not (one and other):
        return one is other
    return (one.keys, one.rollers, one.personal, one.task, one.outcome, one.winner, one.waiting) == (
        other.keys,
        other.rollers,
        other.personal,
        other.task,
        other.outcome,
        other.winner,
        other.waiting,
    )


def in_its_place(view: CampaignView, check: Check) -> list[e.LockSet]:
    """The other results that would refuse this check if it were made now."""
    reach = attempt_of(view, check)
    return in_the_way(standing_on(view, reach.meets, but=check.id), reach)


def is_free_to_stand(view: CampaignView, check: Check) -> bool:
    """Whether an older result can be locked again without undoing what was played since."""
    claims = set(attempt_of(view, check).claims)
    # A contest with no task stands beside the later checks of its rollers.
    return not any(claims & set(lock.keys) or lock.check < check.id for lock in in_its_place(view, check))


def follow_result(draft: Draft, check: Check) -> None:
    """Make a check's lock agree with its result. A released lock stays released."""
    wanted = None if check.released else lock_for(draft, check)
    is_new = check.events[0].position >= draft.first
    held = None if is_new else draft.lock(check.id)
    if held and not wanted:
        draft.emit(e.LockReleased(check.id, lapsed=True), check.secret)
    elif wanted and held:
        if not is_same_lock(wanted, held) or bool(held.salt) != check.secret:
            draft.emit(wanted, check.secret)
    elif wanted and (
        is_new or (is_free_to_stand(draft, check) and not any(tried_again(draft, check, check.rolled_at)))
    ):
        draft.emit(wanted, check.secret)


def stand_again(draft: Draft, *checks: Check) -> None:
    """Results that were released together stood together, so none of them is in another's way."""
    for check in [each for each in checks if not draft.lock(each.id) and is_free_to_stand(draft, each)]:
        if wanted := lock_for(draft, check):
            draft.emit(wanted, check.secret)


def override(draft: Draft, check: Check, locks: Sequence[e.LockSet], why: str) -> None:
    for lock in locks:
        # Naming the other check would give away whichever of the two is secret.
        draft.emit(e.LockOverridden(check.id, lock.check, tidy_text(why, "reason")), check.secret or bool(lock.salt))
        draft.emit(e.LockReleased(lock.check), bool(lock.salt))


def change(draft: Draft, command: Change) -> None:
    tasks = {task_key(task): task for task in command.task}
    seen = {key: _as_the_table_knows(draft, key, task) for key, task in tasks.items()}
    if tasks and command.all:
        raise bad_input("--all covers every task already.", "give --task or --all")
    public = tuple(task for task in seen.values() if task)
    secret = command.secret or bool(tasks and not public)
    why = tidy_text(command.why, "reason")
    draft.emit(e.SituationChanged(why, tuple(tasks.values()) if secret else public, command.all), secret)
    for lock in changed_locks(draft, list(tasks), command.all):
        draft.emit(e.LockReleased(lock.check), bool(lock.salt))


def changed_locks(view: CampaignView, task_keys: Sequence[str], everything: bool) -> list[e.LockSet]:
    if task_keys:
        locks = standing_on(view, [named_task_key(key) for key in task_keys])
    else:
        locks = list(view.archive.locks_under("" if everything else scene_prefix(view.campaign.scene_key)))
    # What waits for its roll has no result to release.
    return [lock for lock in locks if not lock.waiting]


def _as_the_table_knows(view: CampaignView, key: str, task: str) -> str | None:
    """A task's name if a public check used it, or None if only secret ones did."""
    mentioned = False
    for event in view.archive.about(named_task_key(key)):
        mentioned = True
        if not event.salt:
            return event.call.task if isinstance(event, e.CheckCalled | e.CheckAmended) else task
    if not mentioned:
        standing = {lock.task for lock in view.archive.locks_under(named_task_key("")) if lock.task}
        raise unknown("task", task, standing, "see the results that stand: letitroll state")
    return None
