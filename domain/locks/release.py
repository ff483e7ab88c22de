"""Releasing a lock: the situation changes, or the GM overrides the result."""

from collections.abc import Sequence
from typing import Annotated

from domain.commands import Command, means
from domain.declarations import declare
from domain.hints import run
from domain.locks.reach import standing_on
from domain.model import events as e
from domain.model.check import Check
from domain.model.index_keys import named_task_key, scene_prefix
from domain.model.view import CampaignView, Draft
from domain.refusals import bad_input, not_allowed
from domain.text import task_key, tidy_text, unknown


class Change(Command, frozen=True):
    """Record that the situation changed, so that results no longer stand.

    With no task and no roll named, it releases this scene's results that have no task.
    """

    why: Annotated[str, means("What is different now.")]
    task: Annotated[tuple[str, ...], means("A task whose result no longer stands.", "T")] = ()
    all: Annotated[bool, means("Release every result.")] = False
    secret: Annotated[bool, means("Keep the reason from the players.")] = False
    check: Annotated[tuple[int, ...], means("A roll whose result, and no other, no longer stands.", "ID")] = ()


def override(draft: Draft, check: Check, locks: Sequence[e.LockSet], why: str) -> None:
    for lock in locks:
        draft.emit(e.LockOverridden(check.id, lock.check, tidy_text(why, "reason")))
        draft.emit(e.LockReleased(lock.check))


def ensure_releasable(view: CampaignView, tasks: Sequence[str], everything: bool, checks: Sequence[int]) -> None:
    for check in checks:
        if not (lock := view.lock(check)) or lock.waiting:
            raise not_allowed(
                "no_lock", f"#{check} has no result that stands.", run("see the results that stand", "state")
            )
    if bool(tasks) + bool(checks) + everything > 1:
        raise bad_input(
            "change_one_way",
            "a change can't mix tasks, rolls and everything.",
            "name only tasks, only rolls, or everything",
        )


def change(draft: Draft, command: Change) -> None:
    tasks = {task_key(task): task for task in command.task}
    seen = {key: _as_the_players_know(draft, key, task) for key, task in tasks.items()}
    checks = {whole.id: whole for whole in map(draft.whole, map(draft.check, command.check))}
    ensure_releasable(draft, list(tasks), command.all, list(checks))
    public = tuple(task for task in seen.values() if task)
    secret = command.secret or bool(tasks and not public) or any(check.secret for check in checks.values())
    named = tuple(tasks.values()) if secret else public
    draft.emit(e.SituationChanged(tidy_text(command.why, "reason"), named, command.all, tuple(checks)), secret)
    for lock in changed_locks(draft, list(tasks), command.all, list(checks)):
        draft.emit(e.LockReleased(lock.check))


def changed_locks(
    view: CampaignView, task_keys: Sequence[str], everything: bool, checks: Sequence[int]
) -> list[e.LockSet]:
    if checks:
        locks = list(filter(None, map(view.lock, checks)))
    elif task_keys:
        locks = standing_on(view, [named_task_key(key) for key in task_keys])
    else:
        locks = list(view.archive.locks_under("" if everything else scene_prefix(view.campaign.scene_key)))
        # A player's own check on a task is found under its scene too.
        locks = [lock for lock in locks if everything or not lock.task]
    # What waits for its roll has no result to release.
    return [lock for lock in locks if not lock.waiting]


def _as_the_players_know(view: CampaignView, key: str, task: str) -> str | None:
    """A task's name if a public check used it, or None if only secret ones did."""
    mentioned = False
    for event in view.archive.about(named_task_key(key)):
        mentioned = True
        if not event.is_secret:
            return event.call.task if isinstance(event, e.CheckCalled | e.CheckAmended) else task
    if not mentioned:
        standing = {lock.task for lock in view.archive.locks_under(named_task_key("")) if lock.task}
        raise unknown("unknown_task", "task", task, standing, run("see the results that stand", "state"))
    return None


DECLARED = (
    declare("change", Change, change, "why", example='"they found a ladder" --task "the old wall"', answer="change"),
)
