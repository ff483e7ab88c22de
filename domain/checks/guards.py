"""Terms that don't go together, or not with this kind of roll. Play and verify refuse them alike."""

import re
from collections.abc import Mapping, Sequence

from domain.checks.options import NOT_TAKEN, Misfit, RollOptions
from domain.dice.judge import main_dice, type_of
from domain.dice.schemes import ensure_readable_conditions
from domain.dice.settings import MORE_LEANS, ensure_in_range
from domain.hints import consult, run, without
from domain.model.campaign import Campaign
from domain.notation.limits import Fault, NoDice
from domain.notation.parser import parsed
from domain.notation.spelling import spelled
from domain.notation.tree import without_empty_terms
from domain.refusals import bad_input, not_allowed
from domain.terms import BY_THE_GM, LARGEST_MODIFIER, PLAIN_SCHEME, Call, Kind
from domain.text import NAME_LIMIT, listed


def ensure_taken(terms: RollOptions, not_taken: Mapping[str, Misfit], roll: str) -> None:
    for term, misfit in not_taken.items():
        if (given := getattr(terms, term)) or (given is not None and term == "dc"):
            raise not_allowed(
                "term_not_taken",
                f'{roll} takes no "{term.replace("_", " ").strip()}": {misfit.why}.',
                without(term),
                *misfit.instead,
            )


def ensure_fits_kind(kind: Kind, terms: RollOptions) -> None:
    ensure_taken(
        terms,
        NOT_TAKEN.get(kind, {}),
        kind if kind in ("damage", "initiative") else f"{'an' if kind == 'attack' else 'a'} {kind}",
    )


def ensure_has_initiative(campaign: Campaign) -> None:
    if "initiative" not in campaign.book.rolls:
        message = f"the {campaign.rulebook} rulebook has no initiative."
        raise not_allowed("no_initiative", message, consult("roll plain dice", "dice"))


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
            "an automatic success or failure takes no modifier.",
            without("mod", words="let the GM decide"),
            without("auto", words="roll it"),
        )


def _ensure_numbers_are_used(call: Call) -> None:
    used = {each.name: each for each in call.scheme.numbers} | (MORE_LEANS if call.scheme.stacks else {})
    for name, value in call.numbers:
        if name not in used or call.auto or (name in MORE_LEANS and not call.is_thrown):
            what = f"let {name} stack" if name in MORE_LEANS else f"use {name}"
            raise not_allowed(
                "number_not_used", f"this {call.kind} doesn't {what}.", without("with"), run("see what does", "rules")
            )
        ensure_in_range(used[name], value)


def ensure_rollable(call: Call) -> None:
    if call.numbers:
        _ensure_numbers_are_used(call)
    if call.take and call.auto:
        raise not_allowed(
            "auto_with_take",
            "an automatic success or failure can't also take 10 or 20.",
            without("take"),
            without("auto"),
        )
    if call.passive and call.take != 10:
        raise not_allowed(
            "passive_with_take",
            "a passive score can't take 10 or 20: its die always counts as 10.",
            without("take"),
            without("passive"),
        )
    if call.take and call.pressure and not call.passive:
        raise not_allowed(
            "take_under_pressure", f"nobody can take {call.take} under pressure.", without("take", words="roll it")
        )
    if call.take and not call.scheme.is_d20:
        what, option = ("a passive score", "passive") if call.passive else (f"taking {call.take}", "take")
        raise not_allowed("take_without_d20", f"{what} needs a d20, and this is {_dice_name(call)}.", without(option))
    if call.floor and not call.is_d20:
        raise not_allowed(
            "floor_without_d20", f"a floor needs a rolled d20, and this is {nature_of(call)}.", without("floor")
        )
    if not 0 <= call.floor <= 20:
        raise bad_input("bad_floor", "a floor must be a face of the d20.", "give a number from 2 to 20")
    more = dict(call.numbers)
    for edge, leans in (
        (1, call.advantage or more.get("advantage")),
        (-1, call.disadvantage or more.get("disadvantage")),
    ):
        if leans and not (call.passive or (call.is_thrown and call.scheme.leaning(edge))):
            lean = f"advantage (from {listed(call.advantage or [BY_THE_GM])})" if edge > 0 else "disadvantage"
            raise not_allowed(
                "no_such_lean", f"there is no {lean} on {nature_of(call)}.", "leave it out, or give a modifier"
            )
    if call.dc is not None and not call.takes_dc:
        raise not_allowed("has_no_dc", "this roll has no DC: the dice alone give its result.", without("dc"))


def ensure_throwable(call: Call) -> None:
    """Whether the modifiers leave dice that can be thrown and a total that can be told."""
    for modifier in call.mods:
        if modifier.is_a_shift:
            continue
        if modifier.dice and call.passive:
            raise not_allowed(
                "passive_with_dice", f"a passive score rolls no die, not even {modifier.dice}.", "give a number"
            )
        if modifier.dice and (not call.scheme.adds or type_of(call, modifier)):
            raise not_allowed(
                "modifier_with_dice",
                f"{modifier.dice} can't be a modifier here, since its number has to be known before the roll.",
                "give a number",
            )
    if sum(abs(each.value) for each in call.sheet) > LARGEST_MODIFIER:
        raise not_allowed(
            "sheet_gives_too_much",
            f"with this sheet, the rulebook's modifiers come to over {LARGEST_MODIFIER:,}.",
            run("see the sheets", "character list"),
        )
    try:
        for heroic in (False, True) if call.scheme.has_advantage else (False,):
            main_dice(call, heroic)
        if call.scheme is not PLAIN_SCHEME:
            ensure_readable_conditions(call.scheme)
    except Fault as fault:
        message = f"with this sheet and these modifiers, the roll of {_dice_name(call)[:NAME_LIMIT]} {fault.what}."
        advice = []
        if isinstance(fault, NoDice):
            message = "this sheet and these modifiers leave no dice to roll."
            advice = ["if the game still allows a roll, its rulebook needs no-dice, which says what is thrown then"]
        raise not_allowed("dice_cant_be_thrown", message, run("see the sheets", "character list"), *advice) from None


def nature_of(call: Call) -> str:
    """What a roll is, for saying why something doesn't apply to it."""
    if call.members:
        return f"a whole {call.kind}"
    if call.passive:
        return "a passive score"
    if call.auto or call.take:
        return f"a taken {call.take}" if call.take else "the GM's decision"
    if call.is_plain:
        return "plain dice" if call.kind == "dice" else "damage"
    return f"a roll of {_dice_name(call)}"


def _dice_name(call: Call) -> str:
    """A pool is named by its die, since its formula means nothing at the table."""
    pool = re.match(r"\([^()]*modifier[^()]*\)(d[0-9]+)", call.scheme.dice)
    if pool:
        return f"{pool[1]}s"
    return spelled(without_empty_terms(parsed(call.scheme.dice))) if call.scheme.numbers else call.scheme.dice
