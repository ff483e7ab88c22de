"""Reading what a rulebook adds to its rolls: critical damage, death saves, common effects and quick modifiers."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from domain.dice.effects import EffectOptions, read_effect
from domain.dice.modifiers import with_modifiers
from domain.refusals import Refusal
from domain.rulebooks.rulebook import Dying, RollRule
from domain.rulebooks.section import Section
from domain.terms import Number


@contextmanager
def _blaming(section: Section, key: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise section.mistake(key, f"can't be used: {refusal.message}", *refusal.steps) from None


def critical_results(damage: Section, attack: RollRule) -> tuple[str, ...]:
    """The results of an attack that double its damage. By default, the best."""
    names = {each.name.casefold(): each.name for each in attack.scheme.ladder}
    if "critical" not in damage:
        return ()
    return tuple(names[each] for each in damage.choices("on", names, tuple(names)[:1]))


def dying(section: Section, saves: Mapping[str, RollRule]) -> Dying:
    save = section.choice("save", saves, None)
    names = {each.name.casefold(): each.name for each in saves[save].scheme.ladder}
    twice, rises = (tuple(names[each] for each in section.choices(key, names)) for key in ("twice", "rises"))
    successes, failures = (section.number(key, 3, 1, 20) for key in ("successes", "failures"))
    return Dying(save=save, successes=successes, failures=failures, twice=twice, rises=rises)


def _one_or_more(section: Section, key: str) -> tuple[str, ...]:
    if key in section and type(section.entries[key]) is not list:
        return (section.words(key, str(section.entries[key])),)
    return section.texts(key)


def listed_effects(effects: Section, numbers: Mapping[str, Number]) -> dict[str, EffectOptions]:
    """Each is kept as the options of `effect add`, and read when it is added."""
    found = {}
    for key, name in effects.names():
        each = effects.section(key)
        found[name] = EffectOptions(
            on=_one_or_more(each, "on"),
            mod=_one_or_more(each, "mod"),
            with_=_one_or_more(each, "with"),
            floor=each.number("floor", None, 2, 20),
            boost=each.text("boost", "") or None,
            reroll=each.text("reroll", "") or None,
            **{flag: each.get(flag, bool, False) for flag in ("advantage", "disadvantage", "once", "temporary")},
        )
        if effects.is_new:
            with _blaming(effects, key):
                read_effect(name, found[name], numbers)
    return found


def quick_mods(top: Section) -> tuple[str, ...]:
    mods = top.texts("quick-modifiers")
    if top.is_new:
        with _blaming(top, "quick-modifiers"):
            with_modifiers((), mods)
    return mods
