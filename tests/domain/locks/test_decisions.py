"""The events that set and release a lock, and the steps that a locked task offers."""

from domain.checks.rolls import CallCheck, MakeCheck
from domain.corrections.void import Void
from domain.hints import WHY, run
from domain.locks.release import Change
from domain.model import events as e
from tests.domain.scenario import BRYN, Some, given

FAILED = MakeCheck("Ash", "climb", task="mast", dc=15, dice=(3,))
AGAIN = MakeCheck("Bryn", "climb", task="the mast", dc=15, dice=(18,))
BRYN_ROLLS = (Some(e.CheckRolled, check=2, character=BRYN), Some(e.LockSet, check=2, outcome="success"))


def test_a_result_stands_for_everyone_and_the_refusal_lists_the_ways_on():
    refusal = given(FAILED).when(AGAIN).then_refused("locked", "result_stands")
    assert [(step.command, step.arguments | step.blanks) for step in refusal.steps] == [
        ("reroll", {"id": 1}),
        ("change", {"why": "WHAT CHANGED", "task": ("mast",)}),
        ("amend", {"id": 1, "each": True, "why": WHY}),
        (None, {"override": WHY}),
    ]


def test_an_open_call_locks_its_task_until_it_is_rolled_or_struck():
    refusal = given(CallCheck("Ash", "climb", task="mast", dc=15)).when(AGAIN).then_refused("locked", "call_waits")
    assert refusal.steps[:2] == (run("roll it", "roll", id=1), run("void it", "void", id=1, why=WHY))


def test_a_change_releases_the_lock_that_it_names():
    given(FAILED).when(Change("a rope", task=("mast",))).then(
        Some(e.SituationChanged, why="a rope", tasks=("mast",)), Some(e.LockReleased, check=1, lapsed=False)
    )


def test_a_struck_roll_leaves_its_task_free():
    given(FAILED, Void(1, "a slip")).when(AGAIN).then(Some(e.CheckCalled, check=2), *BRYN_ROLLS)


def test_a_named_task_stays_locked_in_the_next_scene():
    given(FAILED, e.SceneEntered("Deck", "deck")).when(AGAIN).then_refused("locked", "result_stands")
