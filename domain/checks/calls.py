"""From the GM's terms to a call: names first, then what the rules allow, then the arithmetic."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from domain.characters.skills import ensure_paired, save_named, skill_named, use_named, use_of
from domain.checks.options import NOT_TAKEN, Misfit, RollOptions
from domain.checks.readings import Reading, has_whole_bonus, is_trained, read_sheet, rule_for
from domain.dice.judge import main_dice, type_of
from domain.dice.modifiers import as_number, read_number, with_modifiers
from domain.hints import Blank, retry, run, without
from domain.model.campaign import Campaign, Character
from domain.notation.limits import Fault
from domain.refusals import bad_input, not_allowed
from domain.rulebooks.rulebook import Use
from domain.terms import RULES_REVISION, Call, Kind, Modifier
from domain.text import counted, listed, name_key, task_key, tidy_task, unknown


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
    """What a roll takes from the sheet and, for a save that the rulebook names, that name."""
    if kind == "initiative":
        return use_of(campaign, campaign.book.rolls[kind].uses, rollers), None
    if what is None:
        return (None, None), None
    return save_named(campaign, what, rollers) if kind == "save" else (use_named(campaign, what, rollers), None)


def hides_dc(campaign: Campaign, kind: Kind) -> bool:
    """Whether the house rules hide the DC of this kind of roll."""
    return kind != "dice" and campaign.switches["hide-dc"] in ("on", f"{kind}s")


def outline(campaign: Campaign, kind: Kind, rollers: Sequence[Character], what: str | None, terms: RollOptions) -> Call:
    """A call with every name looked up, which is enough to tell whether a lock is in its way."""
    (ability, skill), threat = uses(campaign, kind, what, rollers)
    dc, dc_name = dc_named(campaign, terms.dc)
    task = None if terms.task is None else tidy_task(terms.task)
    return Call(
        revision=RULES_REVISION,
        kind=kind,
        who=rollers[0].id,
        team=tuple(each.id for each in rollers) if kind == "team" else (),
        helpers=tuple(each.id for name in terms.helper for each in several(campaign, name, but=rollers)),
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
        hide_dc=(dc is not None or bool(terms.auto))
        and (terms.hide_dc or (dc is not None and not terms.show_dc and hides_dc(campaign, kind))),
        advantage=("the GM",) if terms.advantage else (),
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
    )


def several(campaign: Campaign, names: str, but: Sequence[Character] = ()) -> list[Character]:
    """Read "party", one name, or several with commas between them."""
    if name_key(names) != "party":
        return [campaign.named(name) for name in ([names] if campaign.find(names) else names.split(","))]
    if party := [each for each in campaign.party() if each not in but]:
        return party
    raise not_allowed(
        "nobody_in_party", "nobody is in the party.", run("add a character", "character add", name=Blank("NAME"))
    )


def ensure_taken(terms: RollOptions, not_taken: Mapping[str, Misfit], roll: str) -> None:
    for term, misfit in not_taken.items():
        if (given := getattr(terms, term)) or (given is not None and term == "dc"):
            raise not_allowed(
                "term_not_taken",
                f'{roll} takes no "{term.replace("_", " ")}": {misfit.why}.',
                without(term),
                *misfit.instead,
            )


def ensure_fits_kind(kind: Kind, terms: RollOptions) -> None:
    ensure_taken(terms, NOT_TAKEN.get(kind, {}), f"{'an' if kind == 'attack' else 'a'} {kind}")


def ensure_none_retired(campaign: Campaign, call: Call) -> None:
    for character in (campaign.characters[each] for each in call.rollers + call.helpers):
        if character.retired:
            raise not_allowed(
                "retired",
                f"{character.name} is retired.",
                run("bring them back", "character recall", name=character.name),
            )


def ensure_modifiable(call: Call, added: Sequence[object]) -> None:
    if call.auto and added:
        raise not_allowed(
            "auto_with_modifier",
            "the GM's decision needs no modifier.",
            without("mod", words="let the GM decide"),
            without("auto", words="roll it"),
        )


def complete(campaign: Campaign, call: Call, what: str | None, terms: RollOptions, mods: Sequence[str]) -> Call:
    """Put the rules' arithmetic and the GM's modifiers on an outline."""
    ensure_fits_kind(call.kind, terms)
    ensure_none_retired(campaign, call)
    call = by_the_rules(campaign, call)
    ensure_modifiable(call, mods)
    if not call.auto:
        ensure_ability_is_known(campaign, what or "", call)
    if call.dc is None and call.takes_dc and not call.auto:
        call = replace(call, dc=rule_for(campaign.book, call).dc)
    if mods:
        call = replace(call, mods=with_modifiers(call.mods, mods))
    ensure_throwable(call)
    return call


def ensure_ability_is_known(campaign: Campaign, what: str, call: Call) -> None:
    """A number that is the whole bonus needs no ability, and nor does a save that the rulebook names."""
    rollers = (campaign.characters[each] for each in call.rollers)
    adding = [each for each in rollers if not has_whole_bonus(campaign.book, each.sheet, call.skill)]
    ensure_paired(what, (call.ability, call.skill), [] if call.threat else adding)


def by_the_rules(campaign: Campaign, call: Call) -> Call:
    """All of a call that follows from the sheets and the rules. Play, odds, amend and verify share this."""
    book, switches = campaign.book, campaign.switches
    approach = _approach(campaign, call)
    call = replace(call, approach=approach)
    _ensure_able(campaign, call)
    readings = {who: _reading(campaign, call, who) for who in call.rollers}
    who = max(readings, key=lambda each: _standing(campaign, call, each, readings[each])) if call.team else call.who
    helpers = 0 if call.auto else len(call.helpers) + len(call.rollers) - 1
    advantage = ["the GM"] if "the GM" in call.advantage else []
    mods = [Modifier("knowledge", book.knowledge)] if call.knowledge else []
    if helpers and switches["help"] == "advantage":
        advantage.append("help")
    elif helpers:
        label = f"{book.help_label} ({counted(helpers, 'helper')})" if book.help_label else counted(helpers, "helper")
        mods.append(Modifier(label, min(helpers, book.most_helpers or helpers) * int(switches["help"])))
    if call.combine:
        advantage.append("two skills")
    ruled = replace(
        call,
        who=who,
        sheet=() if call.auto else readings[who].modifiers,
        scheme=readings[who].scheme,
        veiled=campaign.characters[who].npc and not call.auto,
        mods=tuple(mods),
        advantage=tuple(advantage),
        natural_20=campaign.is_on("natural-20"),
        partial=campaign.is_on("partial-success") and call.is_attempt and call.kind != "contest",
        step=int(switches.get("degree-step", 5)),
        locking=switches["let-it-roll"] == "on",
        by_result=(call.kind, book.group) == ("group", "best") or (call.kind, book.contest) == ("contest", "result"),
    )
    ensure_rollable(ruled)
    return ruled


def ensure_rollable(call: Call) -> None:
    if call.take and call.auto:
        raise not_allowed("auto_with_take", "the GM's decision takes no die.", without("take"), without("auto"))
    if call.passive and call.take != 10:
        raise not_allowed(
            "passive_with_take", "a passive score counts the die as 10.", without("take"), without("passive")
        )
    if call.take and call.pressure and not call.passive:
        raise not_allowed(
            "take_under_pressure", f"nobody can take {call.take} under pressure.", without("take", words="roll it")
        )
    if call.take and not call.scheme.is_d20:
        what, option = ("a passive score", "passive") if call.passive else (f"taking {call.take}", "take")
        raise not_allowed("take_without_d20", f"{what} needs a d20, and this is {call.scheme.dice}.", without(option))
    if call.floor and not call.is_d20:
        raise not_allowed(
            "floor_without_d20", f"a floor needs a rolled d20, and this is {nature_of(call)}.", without("floor")
        )
    if not 0 <= call.floor <= 20:
        raise bad_input("bad_floor", "a floor is a face of the d20.", "give a number from 2 to 20")
    for edge, leans in ((1, call.advantage), (-1, call.disadvantage)):
        if leans and not (call.passive or (call.is_thrown and call.scheme.leaning(edge))):
            lean = f"advantage (from {listed(call.advantage)})" if edge > 0 else "disadvantage"
            raise not_allowed(
                "no_such_lean", f"there is no {lean} on {nature_of(call)}.", "leave it out, or give a modifier"
            )
    if call.dc is not None and not call.takes_dc:
        raise not_allowed("has_no_dc", "this roll has no DC: the dice alone give its result.", without("dc"))


def ensure_throwable(call: Call) -> None:
    """Whether the modifiers leave dice that can be thrown and a total that can be told."""
    for modifier in call.mods:
        if modifier.dice and (not call.scheme.adds or type_of(call, modifier)):
            raise not_allowed(
                "modifier_with_dice",
                f"{modifier.dice} can't be a modifier here, since its number has to be known before the roll.",
                "give a number",
            )
    try:
        for heroic in (False, True) if call.scheme.has_advantage else (False,):
            main_dice(call, heroic)
    except Fault as fault:
        raise not_allowed(
            "dice_cant_be_thrown",
            f"with this sheet and these modifiers, {call.scheme.dice} {fault.what}.",
            run("see the sheets", "character list"),
        ) from None


def nature_of(call: Call) -> str:
    """What a roll is, for saying why something doesn't apply to it."""
    if call.members:
        return f"a whole {call.kind}"
    if call.passive:
        return "a passive score"
    if call.auto or call.take:
        return f"a taken {call.take}" if call.take else "the GM's decision"
    return "a plain roll" if call.kind == "dice" else f"a roll of {call.scheme.dice}"


def _approach(campaign: Campaign, call: Call) -> str | None:
    book = campaign.book
    for flag, given, offered in (
        ("approach", call.approach is not None, book.approaches),
        ("technical", call.technical, book.approaches),
        ("knowledge", call.knowledge, book.knowledge),
        ("combine", call.combine, book.combines),
    ):
        if given and not offered:
            raise not_allowed(
                "term_not_in_rulebook", f'"{flag}" is no part of the {book.name} rulebook.', without(flag)
            )
    if not book.approaches:
        return None
    fit = [name for name, approach in book.approaches.items() if approach.technical or not call.technical]
    if call.approach is not None and call.approach not in book.approaches:
        raise unknown("unknown_approach", "approach", call.approach, fit, f"choose {listed(fit, 'or')}")
    if call.approach and call.approach not in fit:
        raise not_allowed(
            "approach_not_technical",
            f"a technical task has no {call.approach} approach.",
            f"choose {listed(fit, 'or')}",
        )
    return call.approach or fit[0]


def _ensure_able(campaign: Campaign, call: Call) -> None:
    everyone = call.rollers + call.helpers
    if len(set(everyone)) < len(everyone):
        raise not_allowed(
            "named_twice", "someone is named twice, and nobody helps themselves.", "name each character once"
        )
    if call.solo and len(everyone) > 1:
        raise not_allowed(
            "solo_with_helper",
            "nobody can help with this task.",
            "let one character try alone",
            without("solo", words="allow help"),
        )
    if call.also and call.skill in (None, call.also):
        raise not_allowed(
            "bad_second_skill", "a second skill needs a first one that differs from it.", "name two different skills"
        )
    if call.combine and not call.also:
        raise not_allowed(
            "combine_without_also",
            "combining needs a second skill.",
            retry("name the second skill", also=Blank("SKILL")),
        )
    if not (call.trained_only or call.combine):
        return
    for character in (campaign.characters[each] for each in everyone):
        untrained = [s for s in (call.skill, call.also) if not is_trained(campaign, character.sheet, s)]
        if call.trained_only and len(untrained) == 2:
            subject = call.skill or "a skill for this"
            raise not_allowed(
                "untrained", f"{character.name} is not trained in {subject}.", "let someone who is trained try"
            )
        if call.combine and untrained and character.id in call.rollers:
            raise not_allowed(
                "untrained_to_combine", f"{character.name} is not trained in {untrained[0]}.", without("combine")
            )


def _reading(campaign: Campaign, call: Call, who: int) -> Reading:
    sheet, rule = campaign.characters[who].sheet, rule_for(campaign.book, call)
    skills = (call.skill, call.also) if call.also and not call.combine else (call.skill,)
    return max(
        (read_sheet(campaign, rule, sheet, call.ability, each) for each in skills), key=lambda each: each.strength
    )


def _standing(campaign: Campaign, call: Call, who: int, reading: Reading) -> tuple[int, ...]:
    abilities = campaign.characters[who].sheet.abilities
    return abilities.get(call.ability or "", 0) if campaign.book.team == "ability" else 0, *reading.strength
