"""From the GM's terms to a call: names first, then what the rules allow, then the arithmetic."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from domain.characters.skills import ensure_paired, save_named, skill_named, use_named
from domain.checks.options import NOT_TAKEN, Misfit, RollOptions
from domain.dice.notation import as_number, read_number, with_modifiers
from domain.hints import Blank, retry, run, without
from domain.model.campaign import Campaign, Character
from domain.refusals import bad_input, not_allowed
from domain.rulebooks.rulebook import Question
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


def outline(campaign: Campaign, kind: Kind, rollers: Sequence[Character], what: str | None, terms: RollOptions) -> Call:
    """A call with every name looked up, which is enough to tell whether a lock is in its way."""
    (ability, skill), threat = (None, None), None
    if what is not None:
        (ability, skill), threat = (
            save_named(campaign, what) if kind == "save" else (use_named(campaign, what, rollers), None)
        )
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
        hide_dc=terms.hide_dc,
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
        take=terms.take,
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
        ensure_paired(what or "", (call.ability, call.skill), [campaign.characters[each] for each in call.rollers])
    return replace(call, mods=with_modifiers(call.mods, mods)) if mods else call


def ensure_dc(call: Call) -> None:
    if call.dc is None and not call.auto and call.kind != "contest":
        raise bad_input(
            "no_dc",
            "this roll needs a DC.",
            retry("give a DC", dc=Blank("N")),
            run("roll with no target", "dice", who=Blank("WHO"), formula="1d20"),
        )


def by_the_rules(campaign: Campaign, call: Call) -> Call:
    """All of a call that follows from the sheets and the rules. Play, odds, amend and verify share this."""
    book, switches = campaign.book, campaign.switches
    approach = _approach(campaign, call)
    changes: dict[str, Any] = {"approach": approach}
    if approach:
        changes.update(count=book.approaches[approach].count, sides=book.approaches[approach].sides)
    _ensure_able(campaign, call)
    readings = {who: _reading(campaign, call, who, approach) for who in call.rollers}
    who = max(readings, key=lambda each: _standing(campaign, call, each, readings[each])) if call.team else call.who
    helpers = 0 if call.auto else len(call.helpers) + len(call.rollers) - 1
    advantage = ["the GM"] if "the GM" in call.advantage else []
    mods = [Modifier("knowledge", book.knowledge)] if call.knowledge else []
    if helpers and switches["help"] == "advantage":
        advantage.append("help")
    elif helpers:
        mods.append(Modifier(counted(helpers, "helper"), helpers * int(switches["help"])))
    if call.combine:
        advantage.append("two skills")
    ruled = replace(
        call,
        who=who,
        sheet=() if call.auto else readings[who],
        veiled=campaign.characters[who].npc and not call.auto,
        mods=tuple(mods),
        advantage=tuple(advantage),
        natural_20=switches["natural-20"] == "on",
        partial=switches["partial-success"] == "on" and call.is_attempt and call.kind != "contest",
        step=int(switches["degree-step"]),
        locking=switches["let-it-roll"] == "on",
        **changes,
    )
    ensure_rollable(ruled)
    return ruled


def ensure_rollable(call: Call) -> None:
    if call.take and call.auto:
        raise not_allowed("auto_with_take", "the GM's decision takes no die.", without("take"), without("auto"))
    if call.take and call.pressure:
        raise not_allowed(
            "take_under_pressure", f"nobody can take {call.take} under pressure.", without("take", words="roll it")
        )
    if call.take and call.sides != 20:
        raise not_allowed(
            "take_with_approach",
            f"taking {call.take} doesn't mix with {call.count}d{call.sides}.",
            "choose another approach",
        )
    if (call.advantage or call.disadvantage) and not call.is_d20:
        lean = f"advantage (from {listed(call.advantage)})" if call.advantage else "disadvantage"
        raise not_allowed(
            "lean_without_d20",
            f"{lean} needs a rolled d20, and this is {instead_of_d20(call)}.",
            "leave out one of the two",
        )


def instead_of_d20(call: Call) -> str:
    if call.members:
        return f"a whole {call.kind}"
    if call.auto or call.take:
        return f"a taken {call.take}" if call.take else "the GM's decision"
    return "a plain roll" if call.kind == "dice" else f"{call.count}d{call.sides}"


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
    everyone, book = call.rollers + call.helpers, campaign.book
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
        untrained = [s for s in (call.skill, call.also) if not book.is_trained(character.sheet, s)]
        if call.trained_only and len(untrained) == 2:
            subject = call.skill or "a skill for this"
            raise not_allowed(
                "untrained", f"{character.name} is not trained in {subject}.", "let someone who is trained try"
            )
        if call.combine and untrained and character.id in call.rollers:
            raise not_allowed(
                "untrained_to_combine", f"{character.name} is not trained in {untrained[0]}.", without("combine")
            )


def _reading(campaign: Campaign, call: Call, who: int, approach: str | None) -> tuple[Modifier, ...]:
    sheet, read = campaign.characters[who].sheet, campaign.book.read
    best = read(sheet, Question(call.ability, call.skill, approach, campaign.switches))
    if call.also and not call.combine:
        best = max(best, read(sheet, Question(call.ability, call.also, approach, campaign.switches)), key=summed)
    return tuple(best)


def summed(modifiers: Sequence[Modifier]) -> int:
    return sum(each.value for each in modifiers)


def _standing(campaign: Campaign, call: Call, who: int, reading: Sequence[Modifier]) -> tuple[int, int]:
    abilities = campaign.characters[who].sheet.abilities
    return abilities.get(call.ability or "", 0) if campaign.book.leads_by_ability else 0, summed(reading)
