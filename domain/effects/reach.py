"""Which of a character's effects reach a roll, and what of each."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from domain.characters.skills import save_named, skill_named
from domain.dice.judge import type_of
from domain.hints import run
from domain.model.campaign import Campaign, Character
from domain.terms import LEANS, Call, Effect, Modifier, Settings
from domain.text import is_slip, name_key, unknown

_KINDS = ("check", "save", "attack", "initiative", "damage", "attack damage")


def reach_named(campaign: Campaign, character: Character, typed: str) -> str:
    """A kind of roll, an ability, a save, a skill or an attack, as `rolled_as` spells it."""
    word, book = name_key(typed).replace("saving throw", "save"), campaign.book
    if word.removesuffix("s") in _KINDS:
        return word.removesuffix("s")
    if word.removesuffix(" check") in book.checks:
        return f"{word.removesuffix(' check')} check"
    stem, _, last = word.rpartition(" ")
    if word in book.saves.keys() - book.abilities.keys() or (stem and last in ("save", "saves")):
        (ability, skill), threat = save_named(campaign, word if word in book.saves else stem)
        return f"{ability if threat in book.abilities else threat or ability or skill} save"
    if stem and last == "damage":
        return f"{skill_named(campaign, stem, attacks=[*character.sheet.attacks, *character.sheet.damage])} damage"
    if word in character.sheet.damage and word not in character.sheet.ratings:
        return f"{word} damage"
    if word not in campaign.skills().union(character.sheet.attacks) and any(is_slip(word, kind) for kind in _KINDS):
        raise unknown("unknown_kind", "kind of roll", typed, _KINDS, "name a kind of roll, a skill or an attack")
    return book.ability_words.get(word) or skill_named(campaign, word, attacks=character.sheet.attacks)


def rolled_as(call: Call) -> set[str | None]:
    """The words by which an effect can reach a roll."""
    if call.kind == "damage":
        return {"damage", f"{call.skill} damage", "attack damage" if call.attack else None}
    if call.kind == "save":
        return {"save", *(f"{each} save" for each in (call.threat, call.ability, call.skill) if each)}
    if call.kind in ("attack", "initiative"):
        return {call.kind, call.skill}
    if call.threat:
        return {f"{call.threat} check"}
    return {"check", call.ability, call.skill, call.also}


def _part_for(call: Call, effect: Effect) -> Effect:
    """An effect without the terms that this roll has no place for, such as a die on a passive score."""
    takes_dice = call.scheme.adds and not call.passive
    can_lean = call.passive or (call.is_thrown and call.scheme.has_advantage)
    return replace(
        effect,
        on=(),
        temporary=False,
        mods=tuple(each for each in effect.mods if not each.dice or (takes_dice and not type_of(call, each))),
        advantage=effect.advantage and can_lean,
        disadvantage=effect.disadvantage and (call.passive or bool(call.is_thrown and call.scheme.leaning(-1))),
        numbers=tuple(each for each in effect.numbers if any(each[0] == used.name for used in call.scheme.numbers)),
        floor=effect.floor if call.is_d20 else 0,
        boost=effect.boost if call.is_thrown else (),
        reroll=effect.reroll if call.is_thrown and call.scheme.reroll != "none" else "",
    )


def _reaches(effect: Effect, call: Call) -> bool:
    """Damage, and a check that the rulebook names, get only the effects that are meant for them."""
    if effect.on:
        return not rolled_as(call).isdisjoint(effect.on)
    return call.kind != "damage" and (call.kind == "save" or not call.threat)


def reaching(call: Call, effects: Iterable[Effect]) -> Iterator[Effect]:
    if call.auto or call.members or call.kind == "dice":
        return
    for effect in effects:
        if _reaches(effect, call):
            part = _part_for(call, effect)
            if part.has_terms or part.boost or part.reroll:
                yield part


def settings_of_effects(campaign: Campaign, call: Call, who: int) -> list[Settings]:
    """What someone's effects give the named numbers. The dice rest on these, so they are read first."""
    effects = campaign.own(who).effects
    return [each.numbers for each in effects if each.name not in call.without and _reaches(each, call)]


def with_effects(campaign: Campaign, call: Call, without: Sequence[str] = ()) -> Call:
    """A call with its roller's effects, but for those that it leaves out."""
    effects = campaign.own(call.who).effects
    if not (effects or call.effects or call.without):
        return call
    parts, left_out = list(reaching(call, effects)), {*map(name_key, without), *call.without}
    return replace(
        call,
        effects=tuple(each for each in parts if each.name not in left_out),
        without=tuple(each.name for each in parts if each.name in left_out),
    )


def ensure_held(characters: Iterable[Character], names: Iterable[str]) -> None:
    """Each of the names is an effect that one of these characters has."""
    held = [each.name for character in characters for each in character.effects]
    for name in names:
        if name_key(name) not in held:
            raise unknown("unknown_effect", "effect", name, held, run("see who has which", "character list"))


def flat_sum(call: Call) -> int:
    """What the effects add as plain numbers, which the players see only within the sum of a GM's sheet."""
    return sum(each.value for effect in call.effects for each in effect.mods if not _shows(call, each))


def _shows(call: Call, modifier: Modifier) -> bool:
    # Without its dice or its type, the players could not work the total out.
    return bool(modifier.dice or type_of(call, modifier))


def nameless(call: Call) -> tuple[Effect, ...]:
    """All that the players are told of the effects on a GM's character's roll, as one effect with no name."""
    effects = call.effects
    mods = (each for effect in effects for each in effect.mods if _shows(call, each))
    told = Effect(
        mods=tuple(replace(each, label=type_of(call, each) or "") for each in mods),
        advantage=any(each.advantage for each in effects),
        disadvantage=any(each.disadvantage for each in effects),
        floor=max((each.floor for each in effects), default=0),
    )
    if call.scheme.stacks:
        # Each advantage and disadvantage changes the dice, so each beyond the first is told too.
        ups, downs = (sum(getattr(each, lean) for each in effects) - 1 for lean in LEANS)
        more = (*[Effect(advantage=True)] * ups, *[Effect(disadvantage=True)] * downs)
        return (told, *more) if told.has_terms else ()
    return (told,) if told.has_terms else ()


def boost_as_told(call: Call, effect: Effect) -> tuple[tuple[Modifier, ...], str | None]:
    """An effect's boost and its name, as far as the players may know them."""
    if not call.veiled:
        return effect.boost, effect.name
    return tuple(replace(each, label=type_of(call, each) or "") for each in effect.boost), None
