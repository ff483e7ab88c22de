"""What pf2e records about a roll: its kind, target, DC, outcome and round."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import Raw, Struct, field, json

from domain.patterns import regex
from infrastructure.readers.foundry.cards import discarded_dice
from infrastructure.readers.foundry.dice import DieResult, Target, Verdict
from infrastructure.readers.foundry.flavor import flavor_of, stated_dc
from infrastructure.readers.foundry.message import Message, part, words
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
_ROUND = regex(r'"encounter:round:(\d{1,6})"')
_POINT = regex(r"(hero|mythic)[ -]point", re.IGNORECASE)
_FALLS = regex(r"\b(destroyed|fine powder|killed|slain|dies?|dead)\b")


class _Context(Struct, gc=False):
    type: Any = None
    target: Any = None
    dc: Any = None
    outcome: Any = None
    options: Raw = Raw()
    """Hundreds of facts, which are quicker to search as JSON than to decode."""


class _Origin(Struct, gc=False):
    uuid: Any = None


class Pf2eFlags(Struct, gc=False):
    context: _Context | list[Any] | str | None = None
    origin: _Origin | list[Any] | str | None = None
    applied_damage: Any = field(default=None, name="appliedDamage")


_decode: Callable[[Raw], Pf2eFlags | list[Any] | None] = json.Decoder(Pf2eFlags | list | None).decode


def pf2e_in(message: Message) -> Pf2eFlags | None:
    """Starfinder's second edition is built from pf2e's code."""
    stored = message.flagged.get("pf2e") or message.flagged.get("sf2e")
    found = _decode(stored) if stored else None
    return Pf2eFlags() if isinstance(found, list) else found


def apply_pf2e(throw: DieResult, pf2e: Pf2eFlags, heading: str, content: str, settings: Settings) -> None:
    context = pf2e.context if isinstance(pf2e.context, _Context) else _Context()
    flavor, facts = flavor_of(heading), str(context.options, "utf-8", "replace")
    throw.kind = _KINDS.get(context.type)
    throw.is_damage |= throw.kind == "dice"
    throw.round = int(marked[1]) or None if (marked := _ROUND.search(facts)) else None
    named = flavor.all_modifiers if throw.dice_hidden else flavor.modifiers
    if named and throw.doubled is None and adds_up(named, throw.dice, throw.counts, throw.total):
        throw.modifiers = named
    if "reroll-discard" in content:
        _add_the_other_try(throw, content, flavor.reroll, facts)
    aimed_at = part(context.target)
    if isinstance(pf2e.origin, _Origin) and (item := pf2e.origin.uuid):
        throw.action = f"{item} {aimed_at.get('token')}"
    if throw.is_damage:
        return  # its context repeats the outcome of the attack
    throw.is_dying = '"self:condition:dying' in facts
    against = part(context.dc)
    dc = whole(against.get("value"))
    if dc is None and "reroll-discard" in content:
        dc = stated_dc(heading)  # 0.8 drops the context from a reroll, and leaves the outcome of the first die
    critical = context.outcome in ("criticalSuccess", "criticalFailure")
    verdict = throw.verdict = Verdict(dc, _OUTCOMES.get(context.outcome), critical)
    verdict.shown(against.get("visibility") == "all" or against.get("visible") is True, flavor.shows_outcome)
    # In the same place a save names whoever forced it.
    if flavor.opposer and throw.kind != "save" and (aimed_at or throw.kind == "attack"):
        verdict.targets = (Target(flavor.opposer, (words(aimed_at.get("actor")) or "").partition("Actor.")[2] or None),)
        may_be_hidden = settings.hides_names and '"target:type:character"' not in facts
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
    content = message.content
    if settings.hides_names or message.is_secret() or not (isinstance(content, str) and "statements" in content):
        return None
    if not (_FALLS.search(content) and (pf2e := pf2e_in(message)) and pf2e.applied_damage):
        return None
    statements = parsed(content).css_first(".statements:not([data-visibility])")
    if not statements or not _FALLS.search(statements.text(deep=False)):
        return None
    name = tidy(text_at(statements, ".target-name:not([data-visibility])"))
    return Target(name, message.speaking[0]) if name else None
