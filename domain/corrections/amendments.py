"""Mending a check. What it corrects stays in the log."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import field
from msgspec.structs import replace

from domain.campaigns.rulebook_changes import as_it_stood, under_its_rulebook
from domain.characters.raises import follow_new_terms
from domain.characters.rewards import follow_reward
from domain.characters.sheets import introduce
from domain.characters.skills import NO_ABILITY
from domain.checks.calls import (
    dc_named,
    ensure_ability_is_known,
    given_numbers,
    hides_dc,
    targets_named,
    uses,
    with_usual_dc,
)
from domain.checks.guards import ensure_modifiable, ensure_rollable, ensure_throwable
from domain.checks.options import Id, With, Without
from domain.checks.rulings import by_the_rules, given_places, lacks_a_dc
from domain.checks.secrecy import as_told, cast_of, keep_back
from domain.checks.throws import by_chance
from domain.checks.verdicts import follow_roll
from domain.commands import Command, means
from domain.corrections.amended_locks import ensure_way_is_clear
from domain.corrections.rulings import uphold_what_is_granted
from domain.corrections.typed_faces import with_typed_faces
from domain.declarations import declare
from domain.dice.faces import Kept, NewTerms, on_new_terms
from domain.dice.modifiers import ensure_few_enough, with_modifiers
from domain.dice.replacements import replaced
from domain.effects.reach import with_effects
from domain.effects.uses import give_back, still_used_by, use_up
from domain.hints import WHY, Blank, consult, retry, run, without
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.view import CampaignView, Draft
from domain.refusals import bad_input, final, not_allowed
from domain.terms import BY_THE_GM, Call, Roll, Settings
from domain.text import listed, name_key, task_key, tidy_task, tidy_text, unknown


class Amend(Command, frozen=True):
    """Mend a mistake in a check of any session. It is judged again, and the old version stays visible."""

    id: Id
    why: Annotated[
        str | None, means("What was wrong. The first DC or task of a player's own roll needs none.", "TEXT")
    ] = None
    dc: Annotated[int | str | None, means("The right DC.", "N")] = None
    mod: Annotated[tuple[str, ...], means("A modifier. It replaces one with the same label and sign.", "M")] = ()
    with_: With = field(default=(), name="with")
    replace_mods: Annotated[bool, means("The modifiers given now replace all that were given with the roll.")] = False
    dice: Annotated[tuple[int | str, ...], means("The right faces, or those of dice now added.", "FACES")] = ()
    advantage: Annotated[bool, means("Add forgotten advantage. The first die stays.")] = False
    disadvantage: Annotated[bool, means("Add forgotten disadvantage. The first die stays.")] = False
    who: Annotated[str | None, means("Who really rolled.", "WHO")] = None
    what: Annotated[str | None, means("The right skill or ability.", "WHAT")] = None
    task: Annotated[str | None, means('The right task, or "" for none.', "T")] = None
    target: Annotated[str | None, means("The right target. An attack takes their AC as its DC.", "WHO")] = None
    without: Without = ()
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
    moved = (call.who, call.what) != (old.who, old.what) or (
        call.task_key != old.task_key and not (old.own and not old.task)
    )
    if moved and (check.points_spent or check.dealt or check.collected):
        raise not_allowed(
            "point_or_deal_spent",
            f"a point or a deal was spent on #{check.id}, so its roller, skill and task can't change.",
            run("void it and roll again", "void", id=check.id, why=WHY),
        )


def completes(check: Check, command: Amend) -> bool:
    """Whether an amendment only gives a player's own roll its first DC or task."""
    only_those = Amend(command.id, command.why, dc=command.dc, task=command.task or None, hide_dc=command.hide_dc)
    is_first = (command.dc is None or lacks_a_dc(check)) and not (command.task and check.call.task)
    return check.call.own and command == only_those and is_first


def amend(draft: Draft, command: Amend) -> None:
    named = draft.check(command.id)
    whole = draft.whole(named)
    has_that_task = named.call.task and task_key(command.task or "") == named.call.task_key
    if named.call.own and command.dc is not None and command.task and has_that_task:
        # The GM repeats the task that the player gave, so only the DC is new.
        command = replace(command, task=None)
    # A DC and a task belong to the whole group. The rest belongs to the roll that is named.
    shared = Amend(whole.id, command.why, dc=command.dc, task=command.task, each=command.each, hide_dc=command.hide_dc)
    everyone = [whole, *map(draft.check, whole.members)] if shared != Amend(whole.id, command.why) else [named]
    everyone.sort(key=lambda check: check is not named)
    changes = {check.id: command if check is named else shared for check in everyone}
    calls = {
        check.id: _with_new_names(under_its_rulebook(draft, check), check.call, changes[check.id]) for check in everyone
    }
    ensure_way_is_clear(draft, whole, calls)
    ensure_amendable(named)
    if named.rounds and command != shared:
        rolls = listed((f"#{member}" for member in named.members), "or")
        raise not_allowed(
            "amend_one_roll",
            f"a whole {named.call.kind} can have only its DC, its task or whom it binds amended.",
            f"amend one roll: {rolls}",
        )
    amended = {check.id: _with_new_arithmetic(draft, check, calls[check.id], changes[check.id]) for check in everyone}
    purpose: Literal["mend", "completion"] = "completion" if completes(named, command) else "mend"
    if command.why is None and purpose == "mend":
        raise bad_input("no_reason", "an amendment needs a reason.", retry("say what was wrong", why=WHY))
    why = None if command.why is None else tidy_text(command.why, "reason")
    keeps_its_mods = (amended[named.id].call.mods, amended[named.id].call.numbers) == (
        named.call.mods,
        named.call.numbers,
    )
    if keeps_its_mods and replace(command, mod=(), with_=(), replace_mods=False) == Amend(command.id, command.why):
        raise bad_input(
            "nothing_to_amend",
            "that amendment would change nothing.",
            consult("say what to mend: the DC, a modifier, the dice, the roller, the skill or the task", "amend"),
        )
    for check in everyone:
        call, removes = terms = amended[check.id]
        roll = _judged_again(draft, check, terms, changes[check.id].dice)
        if not check.secret:
            introduce(draft, cast_of(call))
        # The reason for changing a hidden DC is apt to name it. Whether a new target changes it is a secret too.
        hidden = call.hide_dc and ((command.dc, command.target) != (None, None) or call.dc != check.call.dc)
        record_amendment(draft, check, e.CheckAmended(check.id, call, roll, why, 0, removes, purpose), hidden)
    follow_roll(draft, named)
    uphold_what_is_granted(draft, named)


def ensure_can_be_amended(draft: Draft, check: Check, command: Amend) -> None:
    """For an amendment that gives only advantage, disadvantage or modifiers. Nothing is recorded."""
    ensure_amendable(check)
    if check.rounds:
        rolls = listed((f"#{member}" for member in check.members), "or")
        raise not_allowed(
            "amend_one_roll", f"a whole {check.call.kind} has no dice of its own.", f"name one roll: {rolls}"
        )
    _with_new_arithmetic(draft, check, check.call, command)


def record_amendment(draft: Draft, check: Check, amendment: e.CheckAmended, hides_why: bool = False) -> None:
    """`amendment` holds the whole call, of which the players get their part. One-roll effects follow the new terms."""
    call, old = amendment.call, check.call
    had, has = ({(each.who, effect.name) for effect in each.effects} for each in (old, call))
    freed = [each for each in still_used_by(draft, check) if (old.who, each.effect.name) not in has]
    draft.emit(replace(amendment, call=as_told(call), why=None if hides_why else amendment.why))
    keep_back(draft, check.id, call, amendment.why if hides_why else None)
    follow_reward(draft, check)
    follow_new_terms(draft, check, old)
    give_back(draft, freed)
    use_up(draft, check, [each for each in call.effects if each.has_terms and (call.who, each.name) not in had])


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
        call = replace(call, task=task, task_key=task_key(task) if task and not call.is_plain else "")
    if command.target is not None:
        call = _with_new_target(campaign, call, command)
    if command.dc is not None:
        dc, dc_name = dc_named(campaign, command.dc)
        is_asked = command.hide_dc or call.hide_later_dc or hides_dc(campaign, call.kind)
        hide = call.hide_dc or (call.dc is None and is_asked)
        call = replace(call, dc=dc, dc_name=dc_name, hide_dc=hide)
    return replace(call, each=True) if command.each else call


def _with_new_target(campaign: Campaign, call: Call, command: Amend) -> Call:
    if call.kind not in ("attack", "damage"):
        raise not_allowed("term_not_taken", "only an attack or damage has a target.", without("target"))
    targets = targets_named(campaign, call.kind, command.target)
    call = replace(call, targets=tuple(each.id for each in targets))
    if command.dc is not None or not call.takes_dc or call.auto:
        return call
    if (armour := targets[0].sheet.ac) is not None:
        hide = call.hide_dc or targets[0].npc or hides_dc(campaign, call.kind)
        return replace(call, dc=armour, dc_name=None, hide_dc=hide)
    if call.dc is not None:
        message = f"{targets[0].name} has no {campaign.book.armour} on their sheet."
        raise not_allowed("no_armour", message, retry("give the number to hit them", dc=Blank("N")))
    return call


def ensure_mendable(check: Check, call: Call, command: Amend) -> None:
    """Whether this kind of roll has the terms that an amendment changes."""
    ensure_movable(check, call)
    if command.dc is not None and not call.takes_dc:
        raise not_allowed("has_no_dc", f"#{check.id} has no DC.", without("dc"))
    if command.hide_dc and not (call.hide_dc and command.dc is not None):
        raise not_allowed(
            "dc_was_shown", "only a DC that is given now for the first time can be hidden.", without("hide_dc")
        )
    if command.what is not None and call.kind in ("dice", "initiative", "damage"):
        raise not_allowed(
            "plain_dice_have_no_skill",
            f"#{check.id} names no skill.",
            retry("say what they were for", task=Blank("TASK")),
        )
    if call.kind == "damage" and call.who != check.call.who:
        step = run("void it and roll again", "void", id=check.id, why=WHY)
        raise not_allowed("damage_stays", f"#{check.id} uses its roller's own dice, so the roller can't change.", step)
    if command.each and (check.call.each or not (call.task and call.is_attempt)):
        raise not_allowed(
            "already_personal",
            f"#{check.id} already binds only those who rolled.",
            run("see what stands", "state"),
        )
    ensure_modifiable(call, command.mod)


def ensure_lean_is_new(check: Check, command: Amend) -> None:
    call, lean = check.call, "advantage" if command.advantage else "disadvantage"
    if command.advantage and command.disadvantage:
        raise bad_input(
            "advantage_and_disadvantage", "advantage and disadvantage cancel each other.", "give one of them"
        )
    if (command.advantage and (call.advantage or check.heroic)) or (command.disadvantage and call.disadvantage):
        raise not_allowed(
            "already_leans",
            f"#{check.id} has that already.",
            *([f"to give it one more, set the number {lean}=1"] if call.scheme.stacks else []),
            run("see its terms", "audit", check=check.id),
        )


def _with_new_arithmetic(draft: Draft, check: Check, call: Call, command: Amend) -> NewTerms:
    ensure_mendable(check, call, command)
    if given := given_numbers(under_its_rulebook(draft, check), command.with_):
        call = replace(call, numbers=tuple((dict(call.numbers) | dict(given)).items()))
    if (command.who is not None or command.what is not None) and not call.is_plain:
        call = reread(draft, check, call)
        # Someone with abilities can have rolled a skill alone only as none/skill.
        asked = NO_ABILITY if draft.campaign.own(check.call.who).sheet.abilities else ""
        then = under_its_rulebook(draft, check)
        ensure_ability_is_known(then, command.what or asked, call)
        call = with_usual_dc(then, call)
    ensure_lean_is_new(check, command)
    advantage = (BY_THE_GM,) if command.advantage else call.advantage
    call = replace(call, advantage=advantage, disadvantage=call.disadvantage or command.disadvantage)
    call = with_its_numbers(draft, check, without_effects(check, call, command.without))
    ensure_rollable(call)
    cleared = given_places(check) if command.replace_mods else ()
    mods, removes = replaced(call.mods, with_modifiers((), command.mod), cleared)
    ensure_few_enough(mods)
    call = replace(call, mods=mods)
    ensure_throwable(call)
    return NewTerms(call, removes)


def without_effects(check: Check, call: Call, names: Sequence[str]) -> Call:
    in_force = [each.name for each in call.effects]
    for name in names:
        if name_key(name) not in in_force:
            raise unknown(
                "unknown_effect",
                f"effect on #{check.id} called",
                name,
                in_force,
                run("see its terms", "audit", check=check.id),
            )
    gone = tuple(dict.fromkeys(map(name_key, names)))
    return replace(
        call, effects=tuple(each for each in call.effects if each.name not in gone), without=call.without + gone
    )


def has_other_numbers(old: Call, call: Call) -> bool:
    def settings(each: Call) -> list[Settings]:
        return [each.numbers, *(effect.numbers for effect in each.effects if effect.numbers)]

    return not call.is_plain and settings(old) != settings(call)


def with_its_numbers(view: CampaignView, check: Check, call: Call) -> Call:
    """The dice and the sheet's modifiers may rest on named numbers, and so have to be read again when those change."""
    return reread(view, check, call) if has_other_numbers(check.call, call) else call


def reread(view: CampaignView, check: Check, call: Call) -> Call:
    """A call for another roller or skill, from the sheet as it stood."""
    then = as_it_stood(view, check)
    ruled = by_the_rules(then, call)
    is_npc = view.campaign.character(ruled.who).npc
    veiled = ruled.veiled or (is_npc and not call.auto)
    reread = replace(
        call, who=ruled.who, sheet=ruled.sheet, sheet_numbers=ruled.sheet_numbers, scheme=ruled.scheme, veiled=veiled
    )
    return with_effects(then, reread)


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
    return on_new_terms(check.call, terms, check.heroic, check.roll, more)


DECLARED = (declare("amend", Amend, amend, "id", example='1 --mod rope=2 --why "forgot the rope"', answer="roll"),)
