"""What pf2e records about a roll: its kind, target, DC, outcome and round."""

import re

from infrastructure.readers.foundry.cards import discarded_dice
from infrastructure.readers.foundry.dice import DieResult, Target, Verdict
from infrastructure.readers.foundry.flavor import flavor_of, stated_dc
from infrastructure.readers.foundry.message import Json, Message, part, words
from infrastructure.readers.foundry.settings import Settings
from infrastructure.readers.markup import parsed, text_at
from infrastructure.readers.values import Kind, Outcome, adds_up, tidy, whole

_KINDS: dict[object, Kind] = {
    "attack-roll": "attack", "spell-attack-roll": "attack", "saving-throw": "save", "skill-check": "check",
    "damage-roll": "dice",
}  # fmt: skip
_OUTCOMES: dict[object, Outcome] = {
    "criticalSuccess": "success", "success": "success", "failure": "failure", "criticalFailure": "failure",
}  # fmt: skip
_ROUND = re.compile(r"\nencounter:round:(\d{1,6})\n")
_POINT = re.compile(r"(hero|mythic)[ -]point", re.IGNORECASE)
_FALLS = re.compile(r"\b(destroyed|fine powder|killed|slain|dies?|dead)\b")


def pf2e_in(flags: Json) -> Json | None:
    """Starfinder's second edition is built from pf2e's code."""
    found = flags.get("pf2e", flags.get("sf2e"))
    return None if found is None else part(found)


def apply_pf2e(throw: DieResult, pf2e: Json, heading: str, content: str, settings: Settings) -> None:
    context, flavor = part(pf2e.get("context")), flavor_of(heading)
    facts = "\n".join(["", *(context.get("options") or ()), ""])
    throw.kind = _KINDS.get(context.get("type"))
    throw.is_damage |= throw.kind == "dice"
    throw.round = int(marked[1]) or None if (marked := _ROUND.search(facts)) else None
    named = flavor.all_modifiers if throw.dice_hidden else flavor.modifiers
    if named and throw.doubled is None and adds_up(named, throw.dice, throw.counts, throw.total):
        throw.modifiers = named
    if "reroll-discard" in content:
        _add_the_other_try(throw, content, flavor.reroll, facts)
    aimed_at = part(context.get("target"))
    if item := part(pf2e.get("origin")).get("uuid"):
        throw.action = f"{item} {aimed_at.get('token')}"
    if throw.is_damage:
        return  # its context repeats the outcome of the attack
    throw.is_dying = "\nself:condition:dying" in facts
    against = part(context.get("dc"))
    dc = whole(against.get("value"))
    if dc is None and "reroll-discard" in content:
        dc = stated_dc(heading)  # 0.8 drops the context from a reroll, and leaves the outcome of the first die
    critical = context.get("outcome") in ("criticalSuccess", "criticalFailure")
    verdict = throw.verdict = Verdict(dc, _OUTCOMES.get(context.get("outcome")), critical)
    verdict.shown(against.get("visibility") == "all" or against.get("visible") is True, flavor.shows_outcome)
    # In the same place a save names whoever forced it.
    if flavor.opposer and throw.kind != "save" and (aimed_at or throw.kind == "attack"):
        verdict.targets = (Target(flavor.opposer, (words(aimed_at.get("actor")) or "").partition("Actor.")[2] or None),)
        may_be_hidden = settings.hides_names and "\ntarget:type:character\n" not in facts
        verdict.shows_targets, verdict.hides_names = True, may_be_hidden or not flavor.shows_opposer


def _add_the_other_try(throw: DieResult, content: str, reason: str | None, facts: str) -> None:
    discarded, is_the_first = discarded_dice(content)
    throw.dice = discarded + throw.dice
    throw.note = reason or "Rerolled"
    if is_the_first and len(discarded) == 1:
        point = _POINT.search(f"{reason} {facts.partition('reroll:')[2][:12]}")
        throw.rerolled_by = f"a {point[1].title()} Point" if point else "a free reroll"


def felled(message: Message, settings: Settings) -> Target | None:
    """Whom a public card about applied damage declares dead or destroyed."""
    applied = part(pf2e_in(part(message.flags)), "appliedDamage")
    content = message.content if applied and isinstance(message.content, str) else ""
    if not content or settings.hides_names or message.is_secret() or not _FALLS.search(content):
        return None
    statements = parsed(content).css_first(".statements:not([data-visibility])")
    if not statements or not _FALLS.search(statements.text(deep=False)):
        return None
    name = tidy(text_at(statements, ".target-name:not([data-visibility])"))
    return Target(name, message.who()[0]) if name else None
