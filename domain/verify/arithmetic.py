"""Whether a roll's result follows from its dice."""

from typing import Any

from msgspec.structs import replace

from domain.corrections.undo import ensure_restorable
from domain.dice.judge import all_dice, judge, judge_again, main_dice, with_main_dice
from domain.dice.notation import ensure_faces
from domain.dice.throws import end_of_call, read_word
from domain.log.chain import seal, witnessed_faces
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.refusals import Refusal
from domain.terms import Call, Roll


def require(holds: object, reason: str, fault: str) -> None:
    if not holds:
        raise Refusal("broken_rule", reason, fault)


def compare(call: Call, recorded: Roll, expected: Roll) -> bool:
    """Whether the outcome could be judged too, which takes the DC."""
    withheld = call.hide_dc and call.dc is None
    if withheld and not call.auto:
        expected = replace(expected, outcome=recorded.outcome)
    if recorded != expected:
        require(
            recorded.total == expected.total,
            "wrong_total",
            f"its total is {recorded.total}, but its parts make {expected.total}",
        )
        require(
            recorded.outcome == expected.outcome,
            "wrong_outcome",
            f"it says {recorded.outcome}, but the rules say {expected.outcome}",
        )
        require(False, "wrong_die", "its dice are not the ones that count")
    return not withheld


def _judge_witness(
    view: CampaignView, check: Check, event: e.CheckRolled | e.CheckRerolled, faces: tuple[int, ...]
) -> None:
    witness, called, sources = event.witness, check.events[0], event.roll.sources[: len(faces)]
    require(len(set(sources)) <= 1 and "none" not in sources, "mixed_origins", "its dice have no single origin")
    require(
        ("witnessed" in sources) == bool(witness),
        "no_witness",
        "its dice are called witnessed without a word and a key",
    )
    if witness:
        second = isinstance(event, e.CheckRerolled)
        require(
            called.seals[second : second + 1] == (seal(witness.key),),
            "wrong_key",
            "its key is not the one that was sealed",
        )
        require(
            witness.position == end_of_call(check) < event.command,
            "witness_off_call",
            "its dice don't rest on its call",
        )
        sizes = all_dice(check.call, event.heroic if isinstance(event, e.CheckRolled) else check.heroic)[: len(faces)]
        derived = witnessed_faces(witness.key, view.archive.link(witness.position), read_word(witness.word), sizes)
        require(faces == derived, "wrong_witnessed_dice", "its dice are not those that the key and the word give")


def judge_roll(view: CampaignView, check: Check, event: Any) -> bool:
    """Judge an event that gives a check a result, with the check as it stood before."""
    call, roll, kind = check.call, event.roll, type(event)
    if kind is e.CheckRolled:
        faces = roll.dice + roll.bonus
        ensure_faces(faces, all_dice(call, event.heroic))
        if event.witness or roll.origins or roll.origin in ("witnessed", "none"):
            _judge_witness(view, check, event, faces)
        return compare(call, roll, judge(call, event.heroic, faces, roll.sources))
    require(check.roll, "changes_no_roll", "it changes a roll that was never made")
    assert check.roll
    if kind is e.CheckRerolled:
        ensure_faces(roll.dice, main_dice(call, check.heroic))
        _judge_witness(view, check, event, roll.dice)
        return compare(call, roll, with_main_dice(call, check.heroic, check.roll, roll.dice, roll.sources))
    if kind is e.CheckRestored:
        return compare(call, roll, ensure_restorable(check, event.undone))
    return compare(call, roll, judge_again(call, check.heroic, check.roll, 20 if kind is e.CheckDealt else 1))
