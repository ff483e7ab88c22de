"""Whether a roll's result follows from its dice."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from domain import moves
from domain.checks.throws import by_witness, end_of_call, ensure_witnessable, read_word
from domain.corrections.undo import ensure_restorable
from domain.dice.conditions import first_stands
from domain.dice.faces import Kept, NewTerms, kept_of, recorded
from domain.dice.judge import Face, judge_again, throw_of
from domain.dice.modifiers import read_number
from domain.dice.rethrows import after_a_reroll, as_recorded
from domain.dice.schemes import dice_of
from domain.heroics.boosts import boosted
from domain.heroics.places import ensure_places
from domain.log.chain import seal
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.notation.limits import Fault
from domain.notation.tree import dice_in
from domain.refusals import Refusal
from domain.terms import Call, Modifier, Roll


def broken(reason: str, fault: str) -> Refusal:
    return Refusal("broken_rule", reason, fault)


def require(holds: object, reason: str, fault: str) -> None:
    if not holds:
        raise broken(reason, fault)


def judge_modifiers(mods: Sequence[Modifier]) -> None:
    """Each is a number, some dice, or a formula with a sign."""
    for modifier in mods:
        read_number(modifier.value, "modifier")
        if modifier.dice:
            try:
                dice = dice_in(dice_of(modifier.dice))
            except Fault:
                dice = []
            is_one_kind = not modifier.formula or (abs(modifier.value), modifier.sides) == (1, 0)
            require(
                (dice or modifier.is_a_shift) and is_one_kind,
                "bad_bonus_dice",
                "it has bonus dice that can't be thrown",
            )


def compare(call: Call, recorded: Roll, expected: Roll) -> bool:
    """Whether the outcome could be judged too, which takes the DC."""
    withheld = call.hide_dc and call.dc is None
    if withheld and not call.auto:
        expected = replace(expected, outcome=recorded.outcome, result=recorded.result)
    if withheld and call.veiled and call.scheme.numbers:
        expected = replace(expected, score=recorded.score)
    if recorded != expected:
        require(recorded.score == expected.score, "wrong_score", f"its score is not {expected.score}")
        require(
            recorded.total == expected.total,
            "wrong_total",
            f"its total is {recorded.total}, but its parts make {expected.total}",
        )
        require(
            (recorded.outcome, recorded.result) == (expected.outcome, expected.result),
            "wrong_outcome",
            f"it says {recorded.result or recorded.outcome}, but the rules say {expected.result or expected.outcome}",
        )
        raise broken("wrong_die", "its dice are not the ones that count")
    return not withheld


def _judge_witness(
    view: CampaignView, check: Check, event: e.CheckRolled | e.CheckRerolled, faces: Sequence[Face]
) -> None:
    witness, called, sources = event.witness, check.events[0], [each.origin for each in faces]
    require(len(set(sources)) <= 1 and "none" not in sources, "mixed_origins", "its dice have no single origin")
    require(
        # Damage that is only a number has no dice, and is called and rolled with a word like any other.
        ("witnessed" in sources) == bool(witness and faces),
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
        ensure_witnessable(check, witness.word)
        derived = by_witness(witness.key, view.archive.link(witness.position), read_word(witness.word))
        require(
            all(derived(each.sides)[0] == each.face for each in faces),
            "wrong_witnessed_dice",
            "its dice are not those that the key and the word give",
        )


def judge_kept_dice(check: Check, before: Roll, call: Call, roll: Roll, amendment: e.CheckAmended | None) -> bool:
    """Judge a roll on new terms. The dice that it had stay, unless an amendment corrects typed ones."""
    throw, may_correct = recorded(call, check.heroic, roll), amendment is not None
    main, bonus = kept_of(check.call, check.heroic, before, NewTerms(call, amendment.removes if amendment else ()))
    spare = Kept(check.spare if may_correct else ())
    for place, face in enumerate(throw.faces):
        had = (main if place < throw.main_count else bonus).take(face.sides)
        is_corrected = may_correct and had and had.origin == face.origin == "typed"
        again = None if had or face.origin == "typed" else spare.take(face.sides)
        is_new = face == again if again else not had and face.origin in ("typed", "rolled")
        require(had == face or is_corrected or is_new, "untyped_die_changed", "it changes a die that was not typed in")
    return compare(call, roll, throw.judged(before.turned))


def _judge_reroll(view: CampaignView, check: Check, before: Roll, event: e.CheckRerolled) -> bool:
    call, heroic, new = check.call, check.heroic, event.thrown
    ensure_places(throw_of(call, heroic, before), event.only)
    recorded(after_a_reroll(call), heroic, new)
    again = as_recorded(call, heroic, before, event.only, new)
    _judge_witness(view, check, event, list(again.new.values()))
    is_whole = compare(call, new, again.roll)
    is_right = first_stands(call, before, new) == bool(event.lost) and (not event.lost or event.roll == before)
    require(is_right, "wrong_throw_stands", "it lets the wrong one of its two throws stand")
    return is_whole


def judge_roll(view: CampaignView, check: Check, event: Any) -> bool:
    """Judge an event that gives a check a result, with the check as it stood before."""
    call, roll, kind = check.call, event.roll, type(event)
    if kind is e.CheckRolled:
        throw = recorded(call, event.heroic, roll)
        if event.witness or roll.origins or roll.origin in ("witnessed", "none"):
            _judge_witness(view, check, event, throw.faces)
        return compare(call, roll, throw.judged())
    require(check.roll, "changes_no_roll", "it changes a roll that was never made")
    assert check.roll
    if kind is e.CheckRerolled:
        return _judge_reroll(view, check, check.roll, event)
    if kind is e.CheckBoosted:
        judge_modifiers(event.mods)
        return judge_kept_dice(check, check.roll, boosted(call, event.mods), roll, None)
    if kind is e.CheckRestored:
        return compare(call, roll, ensure_restorable(check, moves.BY_NAME[event.undone]))
    return compare(call, roll, judge_again(call, check.heroic, check.roll, 20 if kind is e.CheckDealt else 1))
