"""What the sheets and the rules put on a call: who leads, the modifiers, the dice and the house rules."""

from msgspec.structs import replace

from domain.checks.guards import ensure_rollable
from domain.checks.readings import Reading, goes_by_result, is_trained, read_sheet, rule_for
from domain.effects.reach import settings_of_effects
from domain.hints import Blank, retry, without
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.events import CheckBoosted
from domain.refusals import not_allowed
from domain.terms import BY_THE_GM, BY_THE_PLAYER, Call, Modifier
from domain.text import counted, listed, unknown


def by_the_rules(campaign: Campaign, call: Call) -> Call:
    """All of a call that follows from the sheets and the rules. Play, odds, amend and verify share this."""
    book, switches = campaign.book, campaign.switches
    approach = _approach(campaign, call)
    call = replace(call, approach=approach)
    _ensure_able(campaign, call)
    readings = {who: _reading(campaign, call, who) for who in call.rollers}
    who = (
        max(readings, key=lambda each: _claim_to_lead(campaign, call, each, readings[each])) if call.team else call.who
    )
    helpers = _helpers(call)
    advantage = [each for each in (BY_THE_GM, BY_THE_PLAYER) if each in call.advantage]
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
        sheet_numbers=() if call.auto else readings[who].numbers,
        scheme=readings[who].scheme,
        veiled=campaign.characters[who].npc and not call.auto,
        mods=tuple(mods),
        rerolls=0,
        advantage=tuple(advantage),
        natural_20=campaign.is_on("natural-20"),
        partial=campaign.is_on("partial-success") and call.is_attempt and call.kind != "contest",
        step=_step(campaign, call),
        locking=switches["let-it-roll"] == "on",
        by_result=goes_by_result(book, call),
    )
    ensure_rollable(ruled)
    return ruled


def _step(campaign: Campaign, call: Call) -> int:
    """Degrees are for a d20 game that lists no results. A scheme with results has none at any step."""
    rule = rule_for(campaign.book, call)
    has_degrees = "degree-step" in campaign.switches and not rule.lists_results
    return (
        int(campaign.switches.get("degree-step", 5)) if has_degrees or rule.scheme.results or call.revision < 3 else 0
    )


def _helpers(call: Call) -> int:
    return 0 if call.auto else len(call.helpers) + len(call.rollers) - 1


def given_places(check: Check) -> list[int]:
    """The places of the modifiers that were given with a roll or amended in: not the rules' own, and no boost."""
    if check.found or not check.call.mods:
        return []
    called = check.events[0].call
    ruled = list(called.mods[: called.knowledge + bool(_helpers(called) and "help" not in called.advantage)])
    places = []
    for place, (modifier, added_by) in enumerate(zip(check.call.mods, check.added_by, strict=True)):
        if added_by is None and modifier in ruled:
            ruled.remove(modifier)
        elif not isinstance(added_by, CheckBoosted):
            places.append(place)
    return places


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
    if not book.approaches or (call.threat and call.kind != "save" and call.approach is None):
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
    if not fit:
        raise not_allowed(
            "term_not_in_rulebook", f"the {book.name} rulebook has no technical approach.", without("technical")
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
            "bad_second_skill",
            "a second skill needs a first skill, and the two must differ.",
            "name two different skills",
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
    settings = (*settings_of_effects(campaign, call, who), call.numbers) if rule.scheme.numbers else ()
    return max(
        (read_sheet(campaign, rule, sheet, (call.ability, each), settings) for each in skills),
        key=lambda each: each.strength,
    )


def _claim_to_lead(campaign: Campaign, call: Call, who: int, reading: Reading) -> tuple[int, ...]:
    """The member with the highest of these leads a team."""
    abilities = campaign.characters[who].sheet.abilities
    ability = abilities.get(call.ability or "", 0) if campaign.book.team == "ability" else 0
    return (ability, *reading.strength)


def lacks_a_dc(check: Check) -> bool:
    """Whether nobody has set its DC: at most it has the rulebook's default. That of a named save is a rule."""
    call = check.call
    has_one = call.hide_dc or (call.dc is not None and (call.targets or call.threat))
    return call.takes_dc and not (has_one or any(each.call.dc != call.dc for each in check.amendments))
