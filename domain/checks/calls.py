"""From the GM's terms to a call: names first, then what the rules allow, then the arithmetic."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.characters.names import several
from domain.characters.skills import ensure_paired, save_named, skill_named, use_named, use_of
from domain.checks.guards import (
    ensure_fits_kind,
    ensure_has_initiative,
    ensure_modifiable,
    ensure_none_retired,
    ensure_throwable,
)
from domain.checks.options import RollOptions
from domain.checks.readings import has_whole_bonus, rule_for
from domain.checks.rulings import by_the_rules
from domain.dice.modifiers import as_number, read_number, with_modifiers
from domain.dice.settings import MORE_LEANS, read_settings
from domain.effects.reach import with_effects
from domain.hints import run
from domain.model.campaign import Campaign, Character, suggesting_an_update
from domain.refusals import bad_input
from domain.rulebooks.rulebook import Use
from domain.terms import BY_THE_GM, BY_THE_PLAYER, RULES_REVISION, Call, Kind, Settings
from domain.text import name_key, task_key, tidy_task, unknown


def dc_named(campaign: Campaign, dc: int | str | None) -> tuple[int | None, str | None]:
    if dc is None:
        return None, None
    name, dcs = name_key(str(dc)).replace(" ", "-"), campaign.book.dcs
    if name in dcs:
        return dcs[name], name
    if as_number(dc) is None and name[:1].isalpha():
        raise unknown("unknown_dc", "DC called", str(dc), dcs, "give a number", run("see the names", "rules"))
    return read_number(dc, "DC"), None


def uses(campaign: Campaign, kind: Kind, what: str | None, rollers: Sequence[Character]) -> tuple[Use, str | None]:
    """What a roll takes from the sheet and, for a save or a check that the rulebook names, that name."""
    if kind == "initiative":
        ensure_has_initiative(campaign)
        return use_of(campaign, campaign.book.rolls[kind].uses, rollers), None
    if what is None:
        return (None, None), None
    if kind == "check" and (name := name_key(what).removesuffix(" check")) in campaign.book.checks:
        return use_of(campaign, campaign.book.checks[name].uses, rollers), name
    return save_named(campaign, what, rollers) if kind == "save" else (use_named(campaign, what, rollers), None)


def hides_dc(campaign: Campaign, kind: Kind) -> bool:
    """Whether the house rules hide the DC of this kind of roll."""
    return kind != "dice" and campaign.switches["hide-dc"] in ("on", f"{kind}s")


def targets_named(campaign: Campaign, kind: Kind, names: str | None) -> list[Character]:
    targets = [] if names is None else several(campaign, names)
    if kind == "attack" and targets[1:]:
        raise bad_input("one_target_only", "an attack has one target.", "make an attack for each of them")
    return targets


def given_numbers(campaign: Campaign, texts: Sequence[str]) -> Settings:
    if not texts:
        return ()
    book = campaign.book
    with suggesting_an_update(campaign):
        return read_settings(
            texts, {**book.numbers, **(MORE_LEANS if any(each.scheme.stacks for each in book.rules) else {})}
        )


def outline(
    campaign: Campaign,
    kind: Kind,
    rollers: Sequence[Character],
    what: str | None,
    terms: RollOptions,
    own: bool = False,
) -> Call:
    """A call with every name looked up, which is enough to tell whether a lock is in its way."""
    (ability, skill), threat = uses(campaign.with_public_skills() if own else campaign, kind, what, rollers)
    dc, dc_name = dc_named(campaign, terms.dc)
    targets, is_the_gms = targets_named(campaign, kind, terms.target), False
    if targets and dc is None and kind == "attack" and campaign.book.rolls[kind].scheme.needs_dc and not terms.auto:
        dc, is_the_gms = targets[0].sheet.ac, targets[0].npc
    can_hide = dc is not None or bool(terms.auto)
    hides = dc is not None and not terms.show_dc and (is_the_gms or hides_dc(campaign, kind))
    task = None if terms.task is None else tidy_task(terms.task)
    return Call(
        revision=RULES_REVISION,
        kind=kind,
        who=rollers[0].id,
        team=tuple(each.id for each in rollers) if kind == "team" else (),
        helpers=tuple(each.id for each in several(campaign, *terms.helper, but=rollers)),
        ability=ability,
        skill=skill,
        also=None if terms.also is None else skill_named(campaign, terms.also),
        combine=bool(terms.combine),
        threat=threat,
        task=task,
        task_key=task_key(task) if task else "",
        how=(terms.how or "").strip() or None,
        scene=campaign.scene,
        scene_key=campaign.scene_key,
        dc=dc,
        dc_name=dc_name,
        hide_dc=can_hide and (terms.hide_dc or hides),
        hide_later_dc=terms.hide_dc and not can_hide,
        advantage=(BY_THE_PLAYER if own else BY_THE_GM,) if terms.advantage else (),
        disadvantage=terms.disadvantage,
        approach=None if terms.approach is None else name_key(terms.approach),
        technical=terms.technical,
        knowledge=terms.knowledge,
        trained_only=terms.trained_only,
        solo=terms.solo,
        each=terms.each,
        binary=terms.binary,
        repeatable=terms.repeatable,
        pressure=terms.pressure,
        risky=terms.risky,
        take=terms.take or (10 if terms.passive else None),
        passive=terms.passive,
        floor=terms.floor or 0,
        auto=terms.auto,
        own=own,
        targets=tuple(each.id for each in targets),
        numbers=given_numbers(campaign, terms.with_),
    )


def complete(campaign: Campaign, call: Call, what: str | None, terms: RollOptions, mods: Sequence[str]) -> Call:
    """Put the rules' arithmetic, the given modifiers and the roller's effects on an outline."""
    ensure_fits_kind(call.kind, terms)
    ensure_none_retired(campaign, call)
    # The dice may rest on a number that an effect sets.
    call = by_the_rules(campaign, replace(call, without=tuple(map(name_key, terms.without))) if terms.without else call)
    ensure_modifiable(call, mods)
    if not call.auto:
        ensure_ability_is_known(campaign, what or "", call)
    call = with_usual_dc(campaign, call)
    if mods:
        call = replace(call, mods=with_modifiers(call.mods, mods))
    call = with_effects(campaign, call)
    ensure_throwable(call)
    return call


def with_usual_dc(campaign: Campaign, call: Call) -> Call:
    """A rulebook may give a kind of roll a DC, for when the GM names none."""
    if call.dc is not None or call.auto or not call.takes_dc:
        return call
    usual = rule_for(campaign.book, call).dc
    return call if usual is None else replace(call, dc=usual)


def ensure_ability_is_known(campaign: Campaign, what: str, call: Call) -> None:
    """A number that is the whole bonus needs no ability, and nor does a named save, or a roll that reads none."""
    if call.ability or not rule_for(campaign.book, call).names & {"ability", "focused"}:
        return
    rollers = (campaign.character(each) for each in call.rollers)
    adding = [each for each in rollers if not has_whole_bonus(campaign.book, each.sheet, call.skill)]
    ensure_paired(what, (call.ability, call.skill), [] if call.threat else adding)
