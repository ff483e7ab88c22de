"""Adding an effect to characters, and ending it."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import field
from msgspec.structs import replace

from domain.characters.names import several
from domain.commands import Command, means
from domain.declarations import declare
from domain.dice.effects import EffectOptions, read_effect
from domain.effects.reach import ensure_held, reach_named
from domain.effects.uses import can_return, give_back
from domain.hints import Blank, retry, run
from domain.model import events as e
from domain.model.campaign import Campaign, Character
from domain.model.view import Draft
from domain.refusals import final, not_allowed
from domain.terms import Effect
from domain.text import name_key, tidy_task, unknown

MOST_EFFECTS = 30
"""On one character."""

Owners = Annotated[str, means('The character, several with commas between them, or "party".')]


class AddEffect(Command, frozen=True):
    """Give characters an effect, such as Bless, which changes their rolls until it ends.

    One that the rulebook lists needs only its name. It replaces an effect with the same name.
    """

    who: Owners
    name: Annotated[str, means("The effect.")]
    on: Annotated[
        tuple[str, ...],
        means("A kind of roll, a skill or an attack that it applies to. Default: all but damage.", "ROLL"),
    ] = ()
    mod: Annotated[tuple[str, ...], means("A modifier that it adds, like 3 or 1d4.", "M")] = ()
    with_: Annotated[tuple[str, ...], means("A number of the rulebook that it sets, like crit=19.", "NAME=N")] = field(
        default=(), name="with"
    )
    advantage: Annotated[bool, means("It gives advantage.")] = False
    disadvantage: Annotated[bool, means("It gives disadvantage.")] = False
    floor: Annotated[int | None, means("A d20 below this counts as this.", "N")] = None
    boost: Annotated[str | None, means("A bonus that its owner may add after a roll, like d8.", "MOD")] = None
    reroll: Annotated[str | None, means('When its owner may reroll, like "natural = 1" or "always".', "WHEN")] = None
    once: Annotated[bool, means("It ends when it is used.")] = False
    temporary: Annotated[bool, means("It ends when the fight, the scene or the session next ends.")] = False


class EndEffect(Command, frozen=True):
    """End an effect. Earlier rolls keep it."""

    who: Owners
    name: Annotated[str, means("The effect.")]


def _effect_of(campaign: Campaign, command: AddEffect) -> Effect:
    name, listed = name_key(tidy_task(command.name, "effect")), campaign.book.effects
    given = {key: value for key in EffectOptions.__struct_fields__ if (value := getattr(command, key))}
    effect = read_effect(name, replace(listed.get(name, EffectOptions()), **given), campaign.book.numbers)
    if not (effect.has_terms or effect.boost or effect.reroll):
        raise unknown("unknown_effect", "effect", name, listed, retry("say what it does", mod=Blank("MOD")))
    scheme = campaign.book.check
    if (effect.advantage and not scheme.leaning(1)) or (effect.disadvantage and not scheme.leaning(-1)):
        message = f"the {campaign.rulebook} rulebook has no {'advantage' if effect.advantage else 'disadvantage'}."
        raise not_allowed("no_such_lean", message, "give a modifier instead")
    if effect.floor and not scheme.is_d20:
        raise not_allowed("floor_without_d20", "a floor needs a game with a d20.", "give a modifier instead")
    if not scheme.adds and any(each.dice for each in effect.mods) and not any("damage" in each for each in effect.on):
        raise not_allowed("modifier_with_dice", "in this game a modifier can't be dice.", "give a number")
    return effect


def ensure_room_for(character: Character, effect: Effect) -> None:
    if character.effect(effect.name) or len(character.effects) >= MOST_EFFECTS:
        raise not_allowed(
            "too_many_effects",
            f"{character.name} has no room for {effect.name}: a character has at most {MOST_EFFECTS} effects.",
            run("end one", "effect end", who=character.name, name=Blank("NAME")),
        )


def add_effect(draft: Draft, command: AddEffect) -> None:
    campaign, vocabulary = draft.campaign, draft.vocabulary
    owners, effect = several(campaign, command.who), _effect_of(campaign, command)
    words = [word for each in effect.on for word in each.split(",") if word.strip()]
    for character in owners:
        own = replace(effect, on=tuple(dict.fromkeys(reach_named(vocabulary, character, word) for word in words)))
        if own.on and not own.mods and all(each.endswith("damage") for each in own.on):
            raise not_allowed(
                "only_mods_on_damage",
                "an effect on damage can give only a modifier.",
                retry("give one", mod=Blank("MOD")),
            )
        if earlier := character.effect(own.name):
            draft.emit(e.EffectEnded(character.id, earlier))
        ensure_room_for(campaign.characters[character.id], own)
        draft.emit(e.EffectAdded(character.id, own))


def end_effect(draft: Draft, command: EndEffect) -> None:
    owners = several(draft.campaign, command.who)
    ensure_held(owners, [command.name])
    for character in owners:
        if effect := character.effect(name_key(command.name)):
            draft.emit(e.EffectEnded(character.id, effect))


def is_about_effects(command: Sequence[e.Event]) -> bool:
    """Whether these are the events of `effect add` or `effect end`."""
    return all(isinstance(each, e.EffectEvent) for each in command)


def _is_as_it_was_left(campaign: Campaign, event: e.Event) -> bool:
    if isinstance(event, e.EffectEnded):
        return can_return(campaign, event)
    character = campaign.characters.get(event.character) if isinstance(event, e.EffectAdded) else None
    return bool(character and getattr(event, "effect", None) in character.effects and character.npc == event.is_secret)


def ensure_effects_can_be_undone(campaign: Campaign, command: Sequence[e.Event]) -> None:
    # The players must be able to judge a public undo, so only the public events count where there are any.
    if not any(_is_as_it_was_left(campaign, each) for each in [one for one in command if not one.is_secret] or command):
        raise final(
            "effect_changed_since", "that effect has ended or changed since.", run("see them", "character list")
        )


def undo_effects(draft: Draft, command: Sequence[e.Event]) -> None:
    for event in reversed(command):
        if isinstance(event, e.EffectEnded):
            give_back(draft, [event])
        elif isinstance(event, e.EffectAdded) and _is_as_it_was_left(draft.campaign, event):
            draft.emit(e.EffectEnded(event.character, event.effect))


DECLARED = (
    declare(
        "effect add",
        AddEffect,
        add_effect,
        "who name",
        example='Mira "lucky charm" --on save --mod 1',
        answer="character",
        seat="who name on mod with_ advantage disadvantage floor boost reroll once temporary",
        is_own_play=True,
    ),
    declare(
        "effect end",
        EndEffect,
        end_effect,
        "who name",
        example='Mira "lucky charm"',
        answer="character",
        seat="who name",
        is_own_play=True,
    ),
)
