"""Whether a check's terms are those that play would have given it: when it was called, and when it was amended."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.campaigns.rulebook_changes import under_its_rulebook
from domain.characters.skills import ability_named
from domain.checks.calls import uses, with_usual_dc
from domain.checks.guards import (
    ensure_fits_kind,
    ensure_has_initiative,
    ensure_modifiable,
    ensure_none_retired,
    ensure_rollable,
    ensure_taken,
    ensure_throwable,
)
from domain.checks.options import NOT_ON_A_CALL, RollOptions
from domain.checks.readings import is_from_some_sheet, rule_for
from domain.checks.rulings import by_the_rules, given_places, lacks_a_dc
from domain.corrections.additions import fixed_numbers
from domain.corrections.amendment_undo import ensure_is_latest, terms_before
from domain.corrections.amendments import (
    Amend,
    ensure_amendable,
    ensure_lean_is_new,
    ensure_mendable,
    has_other_numbers,
    reread,
)
from domain.dice.modifiers import ensure_few_enough, read_number
from domain.dice.replacements import replacement_key, without_places
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.events import CheckAmended
from domain.model.view import CampaignView
from domain.terms import BY_THE_GM, BY_THE_PLAYER, LEANS, Call, Modifier, Scheme
from domain.text import NAME_LIMIT, task_key, tidy_task
from domain.verify.arithmetic import judge_kept_dice, judge_modifiers, require
from domain.verify.sheet_terms import judge_sheet_terms
from domain.verify.veiled_numbers import with_some_numbers

_MENDABLE = (
    "dc",
    "dc_name",
    "task",
    "task_key",
    "each",
    "hide_dc",
    "mods",
    "advantage",
    "disadvantage",
    "targets",
    "effects",
    "without",
    "numbers",
)
_FROM_THE_SHEET = ("who", "team", "ability", "skill", "threat", "sheet", "sheet_numbers", "scheme", "veiled")
_ADDABLE = ("mods", "advantage", "disadvantage", "effects", "without", "numbers", "sheet", "scheme")
_OF_DAMAGE = (
    *("revision", "who", "skill", "task", "how", "scene", "sheet", "veiled", "mods"),
    *("own", "targets", "effects", "without", "attack", "critical", "least"),
)


def _options_of(call: Call) -> RollOptions:
    """What the GM must have asked for, as far as some kind of roll refuses it."""
    return RollOptions(
        dc=call.dc,
        hide_dc=call.hide_dc,
        helper=tuple(map(str, call.helpers)),
        each=call.each,
        also=call.also,
        combine="advantage" if call.combine else None,
        take=None if call.passive else call.take,
        passive=call.passive,
        auto=call.auto,
        target="someone" if call.targets else None,
    )


def _rests_on_the_gms_sheet(campaign: Campaign, call: Call) -> bool:
    characters = campaign.merged | campaign.characters if campaign.merged else campaign.characters
    return any(each not in characters or characters[each].npc for each in call.rollers + call.helpers)


def _judge_aim(campaign: Campaign, call: Call) -> None:
    """The task and the DC, which differ from roll to roll."""
    task = None if call.is_plain else call.task
    require(call.task_key == (task_key(task) if task else ""), "wrong_task_key", "its task is filed under another name")
    if task and (not call.task_key or len(task) > NAME_LIMIT):
        tidy_task(task)
    if call.dc is not None:
        read_number(call.dc, "DC")
    require(
        not call.dc_name or campaign.book.dcs.get(call.dc_name) == call.dc,
        "wrong_dc_name",
        "its DC is not the one that it names",
    )


def _judge_shape_of_damage(campaign: Campaign, call: Call) -> None:
    kept = {field: getattr(call, field) for field in _OF_DAMAGE}
    is_plain = call == Call(
        kind="damage", scheme=Scheme(dice=call.scheme.dice, reroll=campaign.book.damage_reroll), **kept
    )
    require(is_plain, "terms_on_damage", "it has terms that damage can't have")


def _judge_shape(campaign: Campaign, call: Call) -> None:
    """What needs no sheet."""
    ensure_fits_kind(call.kind, _options_of(call))
    judge_modifiers(call.mods)
    ensure_few_enough(call.mods)
    ensure_throwable(call)
    if call.kind == "damage":
        _judge_shape_of_damage(campaign, call)
        return
    require(
        not (call.attack or call.critical or call.least), "terms_of_damage", "it has terms that only damage can have"
    )
    if call.kind == "dice":
        kept = {field: getattr(call, field) for field in ("revision", "who", "task", "scene", "dc", "hide_dc", "mods")}
        require(
            call == Call(kind="dice", scheme=Scheme(dice=call.scheme.dice), **kept),
            "terms_on_plain_dice",
            "it has terms that plain dice can't have",
        )
        return
    together = (call.kind == "team", call.kind in ("group", "contest"))
    require(
        together == (bool(call.team), bool(call.group or call.members)),
        "wrong_rollers",
        "its rollers don't fit its kind",
    )
    require(
        call.what or call.members or call.threat or call.kind in ("attack", "initiative"),
        "no_skill_or_ability",
        "it uses no skill or ability",
    )
    use, threat = (call.ability and ability_named(campaign, call.ability), call.skill), None
    if call.kind == "initiative":
        ensure_has_initiative(campaign)
    if call.threat or call.kind == "initiative" or (call.kind == "save" and campaign.book.abilities):
        (_, skill), threat = uses(campaign, call.kind, call.threat or call.what, ())
        # Which ability a skill is paired with may have changed since, so only the rulebook's own is held to.
        named = rule_for(campaign.book, replace(call, approach=None, threat=threat)).uses[0]
        use = named or (use[0] if skill or not threat else None), skill
    require(
        (use, threat) == ((call.ability, call.skill), call.threat),
        "wrong_ability",
        "its ability is not the one that it names",
    )


def judge_open_call(call: Call) -> None:
    ensure_taken(_options_of(call), NOT_ON_A_CALL, "a call")
    require(
        call.kind in ("check", "save", "attack", "initiative", "damage"),
        "not_callable",
        f"a {call.kind} roll can't be called ahead",
    )


def judge_call(campaign: Campaign, call: Call, sees_secrets: bool, passed: dict[Call, bool]) -> bool:
    """Whether all of it could be judged. `passed` remembers the terms that were right under these sheets and rules."""
    _judge_aim(campaign, call)
    if call.members:
        # A group's rolls are judged one by one. The group's own call is compared with them when the command ends.
        return True
    dc, group = None if call.dc is None else 0, min(call.group, 1)
    terms = replace(call, task=None, how=None, scene=None, task_key="", scene_key="", dc=dc, dc_name=None, group=group)
    if (whole := passed.get(terms)) is None:
        _judge_shape(campaign, terms)
        whole = passed[terms] = call.is_plain or _judge_terms(campaign, terms, sees_secrets)
    if campaign.lapsed_at is not None or call.effects or call.own or call.kind == "damage":
        whole &= judge_sheet_terms(campaign, call, sees_secrets)
    return whole


def _judge_unseen_scheme(campaign: Campaign, call: Call) -> None:
    """Without the sheet, only the formulas that take numbers from it are beyond checking."""
    rule = rule_for(campaign.book, call)
    require(
        is_from_some_sheet(rule, call.scheme), "wrong_scheme", "its dice or its results are not those of the rulebook"
    )


def _judge_terms(campaign: Campaign, call: Call, sees_secrets: bool) -> bool:
    withheld = not sees_secrets and _rests_on_the_gms_sheet(campaign, call)
    if withheld and any(each not in campaign.characters for each in call.rollers + call.helpers):
        return False
    ensure_none_retired(campaign, call)
    ruled = by_the_rules(campaign, replace(call, trained_only=False, combine=False) if withheld else call)
    if withheld:
        _judge_unseen_scheme(campaign, call)
        known = ("who", "sheet", "scheme", "veiled", "advantage", "trained_only", "combine")
        ruled = replace(ruled, **{field: getattr(call, field) for field in known})
    require(ruled.sheet == call.sheet, "wrong_sheet", "it has a modifier that the sheet didn't give")
    require(call.mods[: len(ruled.mods)] == ruled.mods, "missing_bonus", "it lacks a bonus that the rules give")
    ensure_modifiable(call, call.mods[len(ruled.mods) :])
    require(replace(ruled, mods=call.mods) == call, "wrong_terms", "its terms are not those of the rules in force")
    require(call.hide_dc or with_usual_dc(campaign, call) == call, "lacks_dc", "it lacks the DC that the rules give")
    return not withheld


def _judge_additions(campaign: Campaign, old: Call, call: Call) -> None:
    """Once a roll's terms are fixed, they can only be added to."""
    leans = (
        call.advantage in (old.advantage, (BY_THE_GM, *old.advantage), (BY_THE_PLAYER, *old.advantage))
        and call.disadvantage >= old.disadvantage
    )
    mods = call.mods[: len(old.mods)] == old.mods
    require(
        leans and mods and call.each >= old.each and call.hide_dc >= old.hide_dc,
        "term_dropped",
        "it drops a term that the roll had",
    )
    _judge_shape(campaign, call)
    ensure_rollable(call)


def judge_next_round(campaign: Campaign, earlier: Call, call: Call, sees_secrets: bool) -> None:
    """The tied ones roll again on the terms that they had, and what the GM adds."""
    added: dict[str, object] = {"mods": call.mods, "advantage": call.advantage, "disadvantage": call.disadvantage}
    leans = {
        name: value for name, value in call.numbers if name in LEANS and value > dict(earlier.numbers).get(name, 0)
    }
    added["numbers"] = tuple((dict(earlier.numbers) | leans).items())
    if call.veiled and not sees_secrets:
        # The players can't tell which part of the GM's sheet was an effect for one roll.
        added |= {"sheet": call.sheet, "effects": call.effects}
    require(replace(earlier, **added) == call, "round_terms", "its terms are not those of the round before")
    _judge_additions(campaign, earlier, call)


def _amendment_between(check: int, old: Call, call: Call) -> Amend:
    """The command that the GM must have given."""
    return Amend(
        check,
        "",
        dc=None if call.dc == old.dc else call.dc,
        mod=tuple(each.label for each in call.mods[len(old.mods) :]),
        advantage=call.advantage != old.advantage,
        disadvantage=call.disadvantage != old.disadvantage,
        what=None if call.what == old.what else call.what,
        # Naming a target can hide the DC, and another task can make a result personal, without either being asked for.
        hide_dc=call.hide_dc > old.hide_dc and old.dc is not None and not call.targets,
        each=call.each > old.each and call.task_key == old.task_key,
    )


def _judge_removals(check: Check, added: Sequence[Modifier], removes: Sequence[int]) -> None:
    """What the rules or a boost gave goes only for a modifier with the same label and sign."""
    keys = {replacement_key(each) for each in added if each.label}
    replaceable = {place for place, each in enumerate(check.call.mods) if replacement_key(each) in keys}
    require(
        not removes or replaceable.union(given_places(check)).issuperset(removes),
        "modifier_removed",
        "it takes away a modifier that was not given with the roll",
    )


def _judge_purpose(before: Check, after: Check, amendment: CheckAmended) -> None:
    """A receipt holds through a completion, and an addition needs no reason, so each may do only that."""
    old, call = before.call, after.call
    if amendment.purpose == "addition":
        added = {field: getattr(call, field) for field in _ADDABLE}
        is_so = not (before.roll or amendment.removes) and replace(old, **added) == call
        is_so &= set(fixed_numbers(old)) <= set(call.numbers)
        require(is_so, "not_an_addition", "it does more than add to an open call")
    elif amendment.purpose == "completion":
        given = {field: getattr(call, field) for field in ("dc", "dc_name", "hide_dc", "task", "task_key", "each")}
        keeps_its_dc = (old.dc, old.hide_dc) == (call.dc, call.hide_dc)
        is_first = (keeps_its_dc or lacks_a_dc(before)) and old.task in (None, call.task)
        thrown = [
            each.roll and (each.roll if keeps_its_dc else (each.roll.dice, each.roll.bonus)) for each in (before, after)
        ]
        is_so = old.own and is_first and replace(old, **given) == call and thrown[0] == thrown[1]
        require(is_so, "not_a_completion", "it does more than give a player's own roll its first DC or task")


def judge_amendment(view: CampaignView, before: Check, after: Check, sees_secrets: bool) -> bool:
    amendment: CheckAmended = after.latest(CheckAmended)
    if undoes := amendment.undoes:
        ensure_is_latest(before, undoes)
        is_as_it_was = (after.call, after.roll) == (terms_before(before), before.amendments[-1].roll)
        require(is_as_it_was, "not_as_it_was", "it doesn't bring back the terms and the dice from before the amendment")
        return True
    call, whole, campaign = after.call, True, under_its_rulebook(view, before)
    old = replace(before.call, mods=without_places(before.call.mods, amendment.removes))
    _judge_removals(before, call.mods[len(old.mods) :], amendment.removes)
    command = _amendment_between(before.id, old, call)
    ensure_amendable(before)
    mended = {field: getattr(call, field) for field in _MENDABLE + _FROM_THE_SHEET}
    require(replace(old, **mended) == call, "not_amendable", "it changes what can't be amended")
    require(
        old.dc is None or call.dc is not None or (call.hide_dc and call.targets),
        "dc_dropped",
        "it takes the roll's DC away",
    )
    ensure_mendable(before, call, command)
    _judge_additions(campaign, old, call)
    ensure_lean_is_new(before, command)
    _judge_aim(campaign, call)
    _judge_purpose(before, after, amendment)
    require(not call.is_plain or call.scheme == old.scheme, "other_dice", "it changes which dice were thrown")
    is_reread = any(getattr(old, field) != getattr(call, field) for field in _FROM_THE_SHEET) and not call.is_plain
    is_reread |= has_other_numbers(old, call)
    if not is_reread and (sees_secrets or not call.veiled):
        left = tuple(each for each in old.effects if each.name not in call.without)
        require(
            (call.effects, call.sheet) == (left, old.sheet),
            "effect_changed",
            "it changes what an effect or the sheet gave",
        )
    if is_reread:
        then = view.archive.past(before.events[0].position)
        whole = sees_secrets or not (
            _rests_on_the_gms_sheet(then, call) or _rests_on_the_gms_sheet(view.campaign, call)
        )
        _judge_unseen_scheme(campaign, call)
        require(
            not whole or replace(reread(view, before, call), veiled=call.veiled, who=call.who) == call,
            "wrong_amended_sheet",
            "its new modifiers are not the sheet's",
        )
    require(bool(before.roll) == bool(after.roll), "roll_added_or_removed", "it adds or removes a roll")
    if before.roll and (roll := after.roll):
        had = before.roll
        whole &= with_some_numbers(after, lambda terms: judge_kept_dice(before, had, terms, roll, amendment))
    return whole
