"""Whether a check's terms follow from its sheet, and its result from its dice."""

from typing import Any

from msgspec.structs import replace

from domain.checks.calls import by_the_rules, ensure_rollable
from domain.corrections.amendments import ensure_amendable, ensure_movable, reread, slots
from domain.corrections.undo import restored
from domain.dice.judge import all_dice, judge, judge_again, main_dice, with_main_dice
from domain.dice.notation import ensure_faces
from domain.log.chain import seal, witnessed_faces
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.refusals import Refusal
from domain.terms import MOST_DICE, Call, Roll
from domain.text import task_key


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Refusal("broken_rule", fault, "")


def _rests_on_the_gms_sheet(campaign: Campaign, call: Call) -> bool:
    characters = campaign.characters
    return any(each not in characters or characters[each].npc for each in call.rollers + call.helpers)


def _ensure_named_right(campaign: Campaign, call: Call) -> None:
    named = call.task and call.kind != "dice"
    require(call.task_key == (task_key(call.task or "") if named else ""), "its task is filed under another name")
    require(not call.dc_name or campaign.book.dcs.get(call.dc_name) == call.dc, "its DC is not the one that it names")
    if call.mods:
        dice = sum(abs(each.value) for each in call.mods if each.sides)
        require(dice <= MOST_DICE, "it has an impossible number of dice")


def judge_call(campaign: Campaign, call: Call, sees_secrets: bool, passed: dict[Call, bool]) -> bool:
    """Whether all of it could be judged. `passed` remembers the terms that were right under these sheets and rules."""
    _ensure_named_right(campaign, call)
    if call.members or call.kind == "dice":
        require(not call.sheet and (call.members or call.dc is None), "it has terms that its kind can't have")
        return True
    require(call.dc is not None or call.hide_dc or call.auto or call.kind == "contest", "it has no DC")
    terms = replace(call, task=None, task_key="", how=None, scene=None, scene_key="", dc=None, dc_name=None, group=0)
    if (whole := passed.get(terms)) is None:
        whole = passed[terms] = _judge_terms(campaign, terms, sees_secrets)
    return whole


def _judge_terms(campaign: Campaign, call: Call, sees_secrets: bool) -> bool:
    withheld = not sees_secrets and _rests_on_the_gms_sheet(campaign, call)
    if withheld:
        if any(each not in campaign.characters for each in call.rollers + call.helpers):
            return False
        ruled = by_the_rules(campaign, replace(call, trained_only=False, combine=False))
        known = ("who", "sheet", "veiled", "advantage", "trained_only", "combine")
        ruled = replace(ruled, **{field: getattr(call, field) for field in known})
    else:
        ruled = by_the_rules(campaign, call)
    if ruled != call:
        require(ruled.sheet == call.sheet, "it has a modifier that the sheet didn't give")
        require(call.mods[: len(ruled.mods)] == ruled.mods, "it lacks a bonus that the rules give")
        require(replace(ruled, mods=call.mods) == call, "its terms are not those of the rules in force")
    require(campaign.book.approaches or (call.count, call.sides) == (1, 20), "it doesn't use a d20")
    return not withheld


def judge_next_round(earlier: Call, call: Call) -> None:
    """The tied ones roll again on the terms that they had, and what the GM adds."""
    require(call.mods[: len(earlier.mods)] == earlier.mods, "it drops a modifier of the round before")
    added = {"mods": call.mods, "advantage": call.advantage, "disadvantage": call.disadvantage}
    require(replace(earlier, **added) == call, "its terms are not those of the round before")


def _compare(call: Call, recorded: Roll, expected: Roll | None) -> bool:
    withheld = call.hide_dc and call.dc is None
    if expected and withheld and not call.auto:
        expected = replace(expected, outcome=recorded.outcome)
    if recorded != expected:
        require(expected, "there was nothing to take back")
        assert expected
        require(recorded.total == expected.total, f"its total is {recorded.total}, but its parts make {expected.total}")
        require(
            recorded.outcome == expected.outcome, f"it says {recorded.outcome}, but the rules say {expected.outcome}"
        )
        require(False, "its dice are not the ones that count")
    return not withheld


def _judge_witness(
    view: CampaignView, check: Check, event: e.CheckRolled | e.CheckRerolled, faces: tuple[int, ...]
) -> None:
    witness, called, sources = event.witness, check.events[0], event.roll.sources[: len(faces)]
    require(len(set(sources)) <= 1 and "none" not in sources, "its dice have no single origin")
    require(("witnessed" in sources) == bool(witness), "its dice are called witnessed without a word and a key")
    if witness:
        second = isinstance(event, e.CheckRerolled)
        require(called.seals[second : second + 1] == (seal(witness.key),), "its key is not the one that was sealed")
        require(called.position < witness.position < event.command, "its dice don't rest on its call")
        sizes = all_dice(check.call, event.heroic if isinstance(event, e.CheckRolled) else check.heroic)[: len(faces)]
        derived = witnessed_faces(witness.key, view.archive.link(witness.position), witness.word, sizes)
        require(faces == derived, "its dice are not those that the key and the word give")


def judge_roll(view: CampaignView, check: Check, event: Any) -> bool:
    """Judge an event that gives a check a result, with the check as it stood before."""
    call, roll, kind = check.call, event.roll, type(event)
    if kind is e.CheckRolled:
        faces = roll.dice + roll.bonus
        ensure_faces(faces, all_dice(call, event.heroic))
        if event.witness or roll.origins or roll.origin in ("witnessed", "none"):
            _judge_witness(view, check, event, faces)
        return _compare(call, roll, judge(call, event.heroic, faces, roll.sources))
    require(check.roll, "it changes a roll that was never made")
    assert check.roll
    if kind is e.CheckRerolled:
        ensure_faces(roll.dice, main_dice(call, check.heroic))
        _judge_witness(view, check, event, roll.dice)
        return _compare(call, roll, with_main_dice(call, check.heroic, check.roll, roll.dice, roll.sources))
    if kind is e.CheckRestored:
        return _compare(call, roll, restored(check, event.undone))
    return _compare(call, roll, judge_again(call, check.heroic, check.roll, 20 if kind is e.CheckDealt else 1))


_MENDABLE = ("dc", "dc_name", "task", "task_key", "each", "mods", "advantage", "disadvantage")
_FROM_THE_SHEET = ("who", "team", "ability", "skill", "threat", "sheet", "veiled")


def judge_amendment(view: CampaignView, before: Check, after: Check, sees_secrets: bool) -> bool:
    old, call, whole = before.call, after.call, True
    ensure_amendable(before)
    ensure_movable(before, call)
    ensure_rollable(call)
    _ensure_named_right(view.campaign, call)
    mended = {field: getattr(call, field) for field in _MENDABLE + _FROM_THE_SHEET}
    require(
        replace(old, **mended) == call and call.mods[: len(old.mods)] == old.mods, "it changes what can't be amended"
    )
    if any(getattr(old, field) != getattr(call, field) for field in _FROM_THE_SHEET) and call.kind != "dice":
        then = view.archive.past(before.events[0].position)
        whole = sees_secrets or not (
            _rests_on_the_gms_sheet(then, call) or _rests_on_the_gms_sheet(view.campaign, call)
        )
        require(
            not whole or reread(view, before, call).sheet == call.sheet, "it has a modifier that the sheet didn't give"
        )
    require(bool(before.roll) == bool(after.roll), "it adds or removes a roll")
    if before.roll and (roll := after.roll):
        faces = roll.dice + roll.bonus
        ensure_faces(faces, all_dice(call, before.heroic))
        for had, face, origin in zip(slots(before, before.roll, call), faces, roll.sources, strict=True):
            kept = had == (face, origin) or (had[1] == origin == "typed" if had else origin in ("typed", "rolled"))
            require(kept, "it changes a die that was not typed in")
        whole &= _compare(call, roll, judge(call, before.heroic, faces, roll.sources, before.roll.turned))
    return whole
