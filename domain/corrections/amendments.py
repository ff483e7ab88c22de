"""Mending a check. What it corrects stays in the log."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from domain.campaigns.rulebook_changes import as_it_stood, under_its_rulebook
from domain.characters.sheets import introduce
from domain.characters.skills import NO_ABILITY
from domain.checks.calls import dc_named, ensure_ability_is_known, hides_dc, uses, with_usual_dc
from domain.checks.guards import ensure_modifiable, ensure_rollable, ensure_throwable
from domain.checks.lock_refusals import amended_into
from domain.checks.options import Id
from domain.checks.rulings import by_the_rules, given_places
from domain.checks.secrecy import as_told, cast_of, keep_back
from domain.checks.throws import by_chance
from domain.checks.verdicts import follow_roll
from domain.commands import Command, means
from domain.corrections.typed_faces import NewTerms, with_typed_faces
from domain.declarations import declare
from domain.dice.faces import Kept, on_new_terms
from domain.dice.modifiers import ensure_few_enough, with_modifiers
from domain.dice.replacements import replaced
from domain.hints import WHY, Blank, consult, retry, run, without
from domain.locks.reach import Attempt, attempt, in_the_way, meets_locks, must_be_personal, standing_on
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.view import CampaignView, Draft
from domain.refusals import bad_input, final, not_allowed
from domain.terms import Call, Roll
from domain.text import listed, task_key, tidy_task, tidy_text


class Amend(Command, frozen=True):
    """Mend a mistake in a check of any session. It is judged again, and the old version stays visible."""

    id: Id
    why: Annotated[str, means("What was wrong.", "TEXT")]
    dc: Annotated[int | str | None, means("The right DC.", "N")] = None
    mod: Annotated[tuple[str, ...], means("A modifier. It replaces one with the same label and sign.", "M")] = ()
    replace_mods: Annotated[bool, means("The modifiers given now replace all that were given with the roll.")] = False
    dice: Annotated[tuple[int | str, ...], means("The right faces, or those of dice now added.", "FACES")] = ()
    advantage: Annotated[bool, means("Add forgotten advantage. The first die stays.")] = False
    disadvantage: Annotated[bool, means("Add forgotten disadvantage. The first die stays.")] = False
    who: Annotated[str | None, means("Who really rolled.", "WHO")] = None
    what: Annotated[str | None, means("The right skill or ability.", "WHAT")] = None
    task: Annotated[str | None, means('The right task, or "" for none.', "T")] = None
    each: Annotated[bool, means("Everyone must do the task, so this result binds only who rolled.")] = False
    hide_dc: Annotated[bool, means("Keep a DC that the roll didn't have before from the players.")] = False


def ensure_amendable(check: Check) -> None:
    if check.void:
        raise final("void", f"#{check.id} is void.", consult("make a new check", "check"))
    if check.found:
        raise not_allowed("imported", f"#{check.id} was imported, and stays as it was found.", "add a note, or void it")


def ensure_movable(check: Check, call: Call) -> None:
    """A roll that a point or a deal went on keeps its roller, skill and task."""
    old = check.call
    moved = (call.who, call.what, call.task_key) != (old.who, old.what, old.task_key)
    if moved and (check.points_spent or check.dealt or check.collected):
        raise not_allowed(
            "point_or_deal_spent",
            f"a point or a deal went on #{check.id}, so it stays with its roller, skill and task.",
            run("strike it and roll anew", "void", id=check.id, why=WHY),
        )


def amend(draft: Draft, command: Amend) -> None:
    named = draft.check(command.id)
    whole = draft.whole(named)
    # A DC and a task belong to the whole group. The rest belongs to the roll that is named.
    shared = Amend(whole.id, command.why, dc=command.dc, task=command.task, each=command.each, hide_dc=command.hide_dc)
    everyone = [whole, *map(draft.check, whole.members)] if shared != Amend(whole.id, command.why) else [named]
    everyone.sort(key=lambda check: check is not named)
    changes = {check.id: command if check is named else shared for check in everyone}
    calls = {
        check.id: _with_new_names(under_its_rulebook(draft, check), check.call, changes[check.id]) for check in everyone
    }
    _ensure_way_is_clear(draft, whole, calls)
    ensure_amendable(named)
    if named.rounds and command != shared:
        rolls = listed((f"#{member}" for member in named.members), "or")
        raise not_allowed(
            "amend_one_roll",
            f"a whole {named.call.kind} has only a DC, a task and its reach to mend.",
            f"amend one roll: {rolls}",
        )
    amended = {check.id: _with_new_arithmetic(draft, check, calls[check.id], changes[check.id]) for check in everyone}
    why = tidy_text(command.why, "reason")
    keeps_its_mods = amended[named.id].call.mods == named.call.mods
    if keeps_its_mods and replace(command, mod=(), replace_mods=False) == Amend(command.id, command.why):
        raise bad_input(
            "nothing_to_amend",
            "that amends nothing.",
            consult("say what to mend: the DC, a modifier, the dice, the roller, the skill or the task", "amend"),
        )
    for check in everyone:
        call, removes = terms = amended[check.id]
        roll = _judged_again(draft, check, terms, changes[check.id].dice)
        if not check.secret:
            introduce(draft, cast_of(call))
        # The reason for changing a hidden DC is apt to name it.
        hidden = call.hide_dc and command.dc is not None
        draft.emit(e.CheckAmended(check.id, as_told(call), roll, None if hidden else why, removes=removes))
        keep_back(draft, check.id, call, why if hidden else None)
    follow_roll(draft, named)


def _with_new_names(campaign: Campaign, call: Call, command: Amend) -> Call:
    """The roller, skill, task and DC looked up, which is enough to tell whether a lock is in the way."""
    if command.who is not None:
        who = campaign.named(command.who).id
        call = replace(call, who=who, team=tuple(who if each == call.who else each for each in call.team))
    if command.what is not None:
        rollers = [campaign.character(each) for each in call.rollers if each]
        use, threat = uses(campaign, call.kind, command.what, rollers)
        call = replace(call, ability=use[0], skill=use[1], threat=threat)
    if command.task is not None:
        task = tidy_task(command.task) if command.task else None
        call = replace(call, task=task, task_key=task_key(task) if task and call.kind != "dice" else "")
    if command.dc is not None:
        dc, dc_name = dc_named(campaign, command.dc)
        is_asked = command.hide_dc or call.hide_later_dc or hides_dc(campaign, call.kind)
        hide = call.hide_dc or (call.dc is None and is_asked)
        call = replace(call, dc=dc, dc_name=dc_name, hide_dc=hide)
    return replace(call, each=True) if command.each else call


def locks_met(view: CampaignView, whole: Check, before: Attempt, after: Attempt) -> list[e.LockSet]:
    """The results on what an amendment moves a check to."""
    moves = after != before and meets_locks(view.campaign, whole.call)
    return standing_on(view, after.meets, but=whole.id) if moves else []


def run_into(view: CampaignView, standing: Sequence[e.LockSet], before: Attempt, after: Attempt) -> list[e.LockSet]:
    """A later result that took this one's place on its own task is not something that an amendment runs into."""
    since = in_the_way(view.campaign, standing_on(view, before.meets), before) if standing else []
    return [lock for lock in in_the_way(view.campaign, standing, after) if lock not in since]


def _ensure_way_is_clear(draft: Draft, whole: Check, calls: dict[int, Call]) -> None:
    members = whole.rounds[0] if whole.rounds else (whole.id,)
    before = attempt([draft.check(each).call for each in members])
    after = attempt([calls.get(each) or draft.check(each).call for each in members])
    standing, amended = locks_met(draft, whole, before, after), calls.get(whole.id) or whole.call
    if blocking := run_into(draft, standing, before, after):
        raise amended_into(draft, blocking[-1])
    if whole.call.task_key != amended.task_key and must_be_personal(amended, whole.secret, standing):
        calls.update({check: replace(call, each=True) for check, call in calls.items()})
    # Two of its rollers may have been merged since, which is no fault of this amendment.
    had, has = set(map(draft.campaign.who, before.rollers)), set(map(draft.campaign.who, after.rollers))
    if len(has) < len(had) or len(set(after.rollers)) < len(after.rollers):
        raise not_allowed("already_a_roller", "that character has a part in this roll already.", "name someone else")


def ensure_mendable(check: Check, call: Call, command: Amend) -> None:
    """Whether this kind of roll has the terms that an amendment changes."""
    ensure_movable(check, call)
    if command.dc is not None and not call.takes_dc:
        raise not_allowed("has_no_dc", f"#{check.id} has no DC.", without("dc"))
    if command.hide_dc and not (call.hide_dc and command.dc is not None):
        raise not_allowed(
            "dc_was_shown", "only a DC that is given now for the first time can be hidden.", without("hide_dc")
        )
    if command.what is not None and call.kind in ("dice", "initiative"):
        raise not_allowed(
            "plain_dice_have_no_skill",
            f"#{check.id} names no skill.",
            retry("say what they were for", task=Blank("TASK")),
        )
    if command.each and (check.call.each or not (call.task and call.is_attempt)):
        raise not_allowed(
            "already_personal",
            f"#{check.id} binds nobody but its own rollers already.",
            run("see what stands", "state"),
        )
    ensure_modifiable(call, command.mod)


def ensure_lean_is_new(check: Check, command: Amend) -> None:
    call = check.call
    if command.advantage and command.disadvantage:
        raise bad_input(
            "advantage_and_disadvantage", "advantage and disadvantage cancel each other.", "give one of them"
        )
    if (command.advantage and (call.advantage or check.heroic)) or (command.disadvantage and call.disadvantage):
        raise not_allowed(
            "already_leans", f"#{check.id} has that already.", run("see its terms", "audit", check=check.id)
        )


def _with_new_arithmetic(draft: Draft, check: Check, call: Call, command: Amend) -> NewTerms:
    ensure_mendable(check, call, command)
    if (command.who is not None or command.what is not None) and call.kind != "dice":
        call = reread(draft, check, call)
        # Someone with abilities can have rolled a skill alone only as none/skill.
        asked = NO_ABILITY if draft.campaign.own(check.call.who).sheet.abilities else ""
        then = under_its_rulebook(draft, check)
        ensure_ability_is_known(then, command.what or asked, call)
        call = with_usual_dc(then, call)
    ensure_lean_is_new(check, command)
    advantage = ("the GM",) if command.advantage else call.advantage
    call = replace(call, advantage=advantage, disadvantage=call.disadvantage or command.disadvantage)
    ensure_rollable(call)
    cleared = given_places(check) if command.replace_mods else ()
    mods, removes = replaced(call.mods, with_modifiers((), command.mod), cleared)
    ensure_few_enough(mods)
    call = replace(call, mods=mods)
    ensure_throwable(call)
    return NewTerms(call, removes)


def reread(view: CampaignView, check: Check, call: Call) -> Call:
    """A call for another roller or skill, from the sheet as it stood."""
    ruled = by_the_rules(as_it_stood(view, check), call)
    veiled = ruled.veiled or (view.campaign.character(ruled.who).npc and not call.auto)
    return replace(call, who=ruled.who, sheet=ruled.sheet, scheme=ruled.scheme, veiled=veiled)


def _judged_again(draft: Draft, check: Check, terms: NewTerms, typed: Sequence[int | str]) -> Roll | None:
    if not check.roll:
        if typed:
            raise not_allowed(
                "not_rolled",
                f"#{check.id} has not been rolled.",
                run("roll it with those faces", "roll", id=check.id, dice=Blank("FACES")),
            )
        return None
    if typed:
        return with_typed_faces(check, check.roll, terms, typed, by_chance(draft))
    more = Kept(check.spare).or_else(by_chance(draft))
    return on_new_terms(check.call, terms.call, check.heroic, check.roll, more, terms.removes)


DECLARED = (declare("amend", Amend, amend, "id", example='1 --mod rope=2 --why "forgot the rope"', answer="roll"),)
