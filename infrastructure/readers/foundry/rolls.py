"""The rolls in one version of one Foundry message."""

import re

from domain.imports.finds import Find, FoundRoll, GmOnly
from infrastructure.readers.found_log import Keys
from infrastructure.readers.foundry.cards import flavor_of, inline_throws
from infrastructure.readers.foundry.dice import DieResult, throw_of
from infrastructure.readers.foundry.message import Json, Message, part
from infrastructure.readers.foundry.modules import with_modules
from infrastructure.readers.foundry.systems import apply_dnd5e, apply_pf2e, shortened
from infrastructure.readers.values import has_d20, kind_named, moment, spelled

_NOTHING = GmOnly()


def finds_in(message: Message) -> list[Find]:
    flags = part(message.flags)
    content = message.content if isinstance(message.content, str) else ""
    stored = message.rolls or ([message.roll] if message.roll else ())
    throws = with_modules([throw for roll in stored if roll and (throw := throw_of(roll)).dice], flags)
    if throws:
        _describe(throws, flags, message.flavor if isinstance(message.flavor, str) else "", content)
    if "data-roll=" in content:
        throws += [throw for throw in inline_throws(content) if throw.dice]
    keys = Keys()
    return [_find(throw, message, keys) for throw in throws]


def _describe(throws: list[DieResult], flags: Json, flavor: str, content: str) -> None:
    heading = "Initiative" if part(flags.get("core")).get("initiativeRoll") else flavor_of(flavor).heading
    for throw in throws:
        own = throw.options.get("flavor")
        throw.what = shortened(throw.what or heading or (flavor_of(own).heading if isinstance(own, str) else None))
        if "pf2e" not in flags:
            apply_dnd5e(throw, flags)
        elif throw is throws[0]:
            apply_pf2e(throw, part(flags, "pf2e", "context"), flavor, content)
        if throw.is_damage:
            throw.kind = "dice"
            # One card can hold an attack and its damage, under the attack's heading.
            throw.what = throw.what and re.sub(" attack$", " damage", throw.what)
            throw.what = throw.what or ("Healing" if throw.options.get("type") == "healing" else "Damage")
        elif throw.kind == "attack":
            throw.what = throw.what or "Attack"


def _find(throw: DieResult, message: Message, keys: Keys) -> Find:
    roll = FoundRoll(
        where=f"message {message.id}",
        kind=throw.kind or (kind_named(throw.what) if has_d20(throw.dice) else "dice"),
        what=throw.what,
        formula=throw.formula,
        dice=throw.dice,
        modifiers=throw.modifiers,
        total=throw.total,
        dc=throw.dc,
        outcome=throw.outcome,
        note=throw.note,
        time=moment(message.timestamp),
    )
    return Find(
        keys.key(f"{message.id} {spelled(throw.dice)}"),
        roll,
        throw.speaker or message.alias(),
        secret=throw.secret or bool(message.whisper or message.blind),
        withheld=None if throw.withheld == _NOTHING else throw.withheld,
    )
