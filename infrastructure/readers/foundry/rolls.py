"""The rolls in one version of one Foundry message."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.found_rolls import FoundRoll
from domain.imports.finds import Actor, Find, GmOnly
from infrastructure.readers.found_log import Keys
from infrastructure.readers.foundry.cards import inline_throws, read_card
from infrastructure.readers.foundry.dice import DieResult, throw_of
from infrastructure.readers.foundry.flavor import flavor_of
from infrastructure.readers.foundry.message import Json, Message, part
from infrastructure.readers.foundry.modules import with_modules
from infrastructure.readers.foundry.speakers import Speakers, joining
from infrastructure.readers.foundry.systems import apply_dnd5e, apply_pf2e, shortened
from infrastructure.readers.values import has_d20, kind_named, moment, spelled

_NOTHING = GmOnly()


class Yield(Struct, gc=False):
    finds: list[Find]
    assumed: Sequence[str] = ()
    unread: bool = False
    """The message shows dice that are not among the finds."""


def rolls_in(message: Message, speakers: Speakers) -> Yield:
    flags = part(message.flags)
    flavor = message.flavor if isinstance(message.flavor, str) else ""
    content = message.content if isinstance(message.content, str) else ""
    stored = message.rolls or ([message.roll] if message.roll else ())
    throws = [throw for roll in stored if roll and (throw := throw_of(roll)).dice] if stored else []
    throws = with_modules(throws, flags) if flags else throws
    if throws:
        _describe(throws, flags, flavor, content)
    unread = False
    if "<" in content:
        if "data-roll=" in content:
            throws += [throw for throw in inline_throws(content) if throw.dice]
        if card := read_card(content, throws):
            # Last, so that the keys of the other rolls don't depend on what is read from the card.
            throws += [_titled(throw, flavor_of(flavor).heading or card.title) for throw in card.throws]
            unread = card.unread
    if not throws:
        return Yield([], (), unread)
    keys = Keys()
    finds = [_find(throw, message, speakers, keys) for throw in throws]
    return Yield(finds, [assumed for throw in throws for assumed in throw.assumed], unread)


def _describe(throws: list[DieResult], flags: Json, flavor: str, content: str) -> None:
    heading = "Initiative" if part(flags.get("core")).get("initiativeRoll") else flavor_of(flavor).heading
    # Starfinder's second edition is built from pf2e's code.
    pf2e = flags.get("pf2e", flags.get("sf2e"))
    for throw in throws:
        own = throw.options.get("flavor")
        throw.what = shortened(throw.what or heading or (flavor_of(own).heading if isinstance(own, str) else None))
        if throw.formula and ("dt" in throw.formula or "do" in throw.formula):
            from infrastructure.readers.foundry.percentile import apply_percentile

            apply_percentile(throw, flavor, content, len(throws) == 1)
        if pf2e is None:
            apply_dnd5e(throw, flags)
        elif throw is throws[0]:
            apply_pf2e(throw, part(pf2e, "context"), flavor, content)
        if throw.is_damage:
            throw.kind = "dice"
            # One card can hold an attack and its damage, under the attack's heading.
            throw.what = throw.what and re.sub(" attack$", " damage", throw.what)
            throw.what = throw.what or ("Healing" if throw.options.get("type") == "healing" else "Damage")
        elif throw.kind == "attack":
            throw.what = throw.what or "Attack"


def _titled(throw: DieResult, title: str | None) -> DieResult:
    """A card has one title for all its rolls."""
    title = shortened(title)
    if throw.is_damage:
        throw.kind, throw.what = "dice", re.sub("( attack| damage)?$", " damage", title, count=1) if title else "Damage"
    throw.what = throw.what or title or ("Attack" if throw.kind == "attack" else None)
    return throw


def _speaker(throw: DieResult, message: Message, speakers: Speakers) -> tuple[str | None, Actor]:
    actor, alias = (throw.actor, throw.speaker) if throw.speaker else message.who()
    name = speakers.name(actor, alias)
    if alias and name and name != alias:
        throw.assumed.append(joining(alias, name))
    return name, speakers.actor(actor, name, message)


def _find(throw: DieResult, message: Message, speakers: Speakers, keys: Keys) -> Find:
    speaker, actor = _speaker(throw, message, speakers)
    roll = FoundRoll(
        where=f"message {message.id}",
        kind=throw.kind or (kind_named(throw.what) if has_d20(throw.dice) else "dice"),
        what=throw.what,
        formula=throw.formula,
        dice=throw.dice,
        counts=throw.counts,
        modifiers=throw.modifiers,
        total=throw.total,
        dc=throw.dc,
        outcome=throw.outcome,
        critical=throw.critical,
        note=throw.note,
        time=moment(message.timestamp),
    )
    secret = throw.secret or message.is_secret()
    withheld = None if throw.withheld == _NOTHING else throw.withheld
    if throw.dice_hidden and not secret:
        withheld = replace(withheld or _NOTHING, roll=roll)
        roll = replace(roll, formula=None, dice=(), counts=(), modifiers=())
    key = keys.key(f"{message.id} {spelled(throw.dice)}")
    return Find(
        key,
        roll,
        speaker,
        secret=secret,
        withheld=withheld,
        may_be_a_copy=throw.may_be_a_copy,
        actor=actor,
        is_archived=bool(message.original_id),
    )
