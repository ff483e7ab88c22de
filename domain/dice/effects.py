"""From the options that describe an effect, as they are typed or listed in a rulebook, to its terms."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from domain.dice.modifiers import with_modifiers
from domain.dice.settings import read_settings
from domain.notation.spelling import spelled
from domain.notation.tree import dice_in
from domain.notation.typed import TypedParser
from domain.refusals import bad_input
from domain.terms import OTHERWISE, Effect, Modifier, Number
from domain.text import name_key

_OF_A_THROW = ("natural", "total", "count", "face")
"""What a reroll's condition may name. The DC is not among them, since the button would give a hidden one away."""


class EffectOptions(Struct, frozen=True, kw_only=True):
    on: tuple[str, ...] = ()
    mod: tuple[str, ...] = ()
    advantage: bool = False
    disadvantage: bool = False
    floor: int | None = None
    boost: str | None = None
    reroll: str | None = None
    once: bool = False
    temporary: bool = False
    with_: tuple[str, ...] = ()


def _labelled(name: str, texts: tuple[str, ...]) -> tuple[Modifier, ...]:
    """A label of its own stays in front, since in some games it gives the modifier's type."""
    return tuple(
        replace(each, label=name if name_key(each.label) in ("", name) else f"{each.label} ({name})")
        for each in with_modifiers((), texts)
    )


def _condition(text: str) -> str:
    if name_key(text) in ("always", "any"):
        return OTHERWISE
    if dice_in(condition := TypedParser(text, _OF_A_THROW).read_all()):
        raise bad_input("dice_in_condition", "a reroll's condition can't hold dice.", 'write it like "natural = 1"')
    return spelled(condition)


def read_effect(name: str, options: EffectOptions, numbers: Mapping[str, Number]) -> Effect:
    """The effect's `on` is left as it is given, since only a campaign knows what those words mean."""
    effect = Effect(
        name=name,
        on=options.on,
        mods=_labelled(name, options.mod),
        advantage=options.advantage,
        disadvantage=options.disadvantage,
        floor=options.floor or 0,
        boost=_labelled(name, (options.boost,)) if options.boost else (),
        reroll=_condition(options.reroll) if options.reroll else "",
        once=options.once,
        temporary=options.temporary,
        numbers=read_settings(options.with_, numbers),
    )
    if not 0 <= effect.floor <= 20:
        raise bad_input("bad_floor", "a floor must be a face of the d20.", "give a number from 2 to 20")
    return effect
