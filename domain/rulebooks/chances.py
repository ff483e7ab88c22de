"""Reading a roll's second chances: its reroll and its boost. docs/reference/second-chances.md has the keys."""

from collections.abc import Collection, Iterable
from sys import intern
from typing import Any, Literal

from msgspec.structs import replace

from domain.dice.schemes import OF_A_SECOND_CHANCE
from domain.notation.formulas import filled, names_in, value_of
from domain.notation.limits import Fault, ensure_throwable
from domain.notation.parser import parsed
from domain.notation.spelling import spelled
from domain.notation.tree import Labelled, Node, dice_in, faces_of, label_key, parts_of
from domain.rulebooks.rulebook import Rulebook
from domain.rulebooks.section import Section
from domain.terms import ANY_NUMBER, BoostRule, Keep, RerollRule, Scheme
from domain.text import listed

_OF_THE_ROLL = ("total", "natural", "modifier", "count", "face")
"""The DC is left out, since a refusal would give a hidden one away."""


def with_chances(section: Section, base: Scheme, numbers: Collection[str] = ()) -> Scheme:
    """A scheme with the second chances that a roll's table sets. `numbers` are more names for their formulas."""
    if section.path == ("initiative",) and "dice" in section:
        # The check's own rules were written for the check's dice and results.
        base = replace(base, reroll="none" if isinstance(base.reroll, RerollRule) else base.reroll, boost="")
    names, changes = (*_OF_THE_ROLL, *OF_A_SECOND_CHANCE, *numbers), dict[str, Any]()
    if type(section.entries.get("reroll")) is dict:
        changes["reroll"] = _reroll(section.section("reroll"), base.reroll_rule, names)
    elif "reroll" in section:
        changes["reroll"] = intern(section.choice("reroll", ("all", "lower", "none"), None))
    if type(section.entries.get("boost")) is dict:
        changes["boost"] = _boost(section.section("boost"), base.boost, (*names, "spent"))
    elif "boost" in section:
        if section.entries["boost"] != "none":
            raise section.mistake("boost", 'is neither a table nor "none".', 'write it like boost = { total = "2" }')
        changes["boost"] = "none"
    return replace(base, **changes)


def points_given(result: Section, numbers: Collection[str]) -> str:
    given = result.formula("gives", (*_OF_THE_ROLL, *OF_A_SECOND_CHANCE, *numbers))
    if given is not None and not names_in(given) and value_of(given, {}) < 0:
        raise result.mistake("gives", "is less than 0, and a result takes no points away.", "give 1 or more")
    return spelled(given) if given else ""


def damage_reroll(section: Section) -> Literal["none"] | RerollRule:
    if "reroll" in section and type(section.entries["reroll"]) is not dict:
        raise section.mistake(
            "reroll", "is not a table.", "write it like reroll = { choose = 1 }, or {} for all the dice"
        )
    return with_chances(section, Scheme()).reroll_rule if "reroll" in section else "none"


def ensure_points_fit(top: Section, book: Rulebook) -> None:
    """A rule that no point can pay for would never apply."""
    schemes, points = [rule.scheme for rule in book.rules], book.points
    rerolls = [
        each for each in (book.damage_reroll, *(each.reroll for each in schemes)) if isinstance(each, RerollRule)
    ]
    if "reroll" not in points.buys and any(each.cost for each in rerolls):
        raise top.mistake(
            "points",
            "buys no reroll, and a reroll costs a point."
            if "points" in top
            else "is missing, and a reroll costs a point.",
            'add "reroll" to buys' if "points" in top else 'add [points] with a name, like name = "luck point"',
            "or give the reroll cost = 0",
        )
    needs_them = any(
        isinstance(each.boost, BoostRule) or any(result.gives for result in each.results) for each in schemes
    )
    if needs_them and "points" not in top:
        raise top.mistake(
            "points",
            "is missing, and a boost or a result uses points.",
            'add [points] with a name, like name = "luck point"',
        )


def _condition(section: Section, names: Collection[str], default: str) -> str:
    condition = section.formula("when", names)
    return default if condition is None else spelled(condition)


def _reroll(section: Section, base: RerollRule, names: Collection[str]) -> RerollRule:
    return RerollRule(
        name=section.text("name", base.name, 30),
        cost=section.number("cost", base.cost, 0, 100),
        choose=_choose(section) if "choose" in section else base.choose,
        keep=_keep(section) if "keep" in section else base.keep,
        better=section.get("better", bool, base.better),
        when=_condition(section, names, base.when),
        repeats=section.get("repeats", bool, base.repeats),
    )


def _choose(section: Section) -> int:
    if section.entries["choose"] == "any":
        return ANY_NUMBER
    if type(section.entries["choose"]) is not int:
        raise section.mistake("choose", 'is neither a number nor "any".', 'write it like choose = 3, or choose = "any"')
    return int(section.number("choose", least=0, most=ANY_NUMBER))


def _keep(section: Section) -> tuple[Keep, ...]:
    if type(section.entries["keep"]) is not dict:
        return (("", _faces(section, "keep")),) if section.entries["keep"] != [] else ()
    labels = section.section("keep")
    faces = {label_key(key): () if labels.entries[key] == "all" else _faces(labels, key) for key, _ in labels.names()}
    return tuple(("" if label == "all" else label, each) for label, each in faces.items())


def _faces(section: Section, key: str) -> tuple[int, ...]:
    faces = section.entries[key]
    if not (type(faces) is list and faces and all(type(each) is int and abs(each) <= ANY_NUMBER for each in faces)):
        raise section.mistake(
            key,
            "is not a list of faces.",
            "for any die, write it like keep = [1, 6]",
            'for labelled dice, write it like keep = { stress = [1, 6], hunger = "all" }',
        )
    return tuple(sorted(set(faces)))


def _boost(section: Section, base: BoostRule | str, names: Collection[str]) -> BoostRule:
    keys = [key for key in ("total", "modifier") if key in section]
    inherited = base if isinstance(base, BoostRule) else BoostRule(add="")
    if keys[1:] or not (keys or inherited.add):
        section.ensure_spelled_right("total")
        raise section.mistake(
            "total",
            "and modifier are both given." if keys else "is missing.",
            'say what the points add to the total, like total = "-spent"',
            'or what they add to the modifier, which may be dice of a pool, like modifier = "spent"',
        )
    return BoostRule(
        add=spelled(_bonus(section, keys[0], names)) if keys else inherited.add,
        to_total=keys == ["total"] if keys else inherited.to_total,
        when=_condition(section, names, inherited.when),
        repeats=section.get("repeats", bool, inherited.repeats),
    )


def _bonus(section: Section, key: str, names: Collection[str]) -> Node:
    bonus = section.formula(key, names, has_dice=None)
    assert bonus is not None
    if section.is_new and dice_in(bonus):
        try:
            ensure_throwable(filled(bonus, dict.fromkeys(names_in(bonus), 2)))
        except Fault as fault:
            raise section.mistake(key, f"{fault.what}.", fault.mend) from None
    return bonus


def ensure_chances_fit(section: Section, scheme: Scheme) -> None:
    """A rule that names a die which the roll doesn't have would silently keep nothing."""
    trees = [parsed(each) for each in (scheme.dice, scheme.advantage, scheme.disadvantage, scheme.no_dice) if each]
    if isinstance(scheme.boost, BoostRule) and dice_in(parsed(scheme.boost.add)) and not scheme.adds:
        raise section.mistake(
            "boost",
            "has dice, and this roll uses its modifier before the dice are thrown.",
            'give a number; to add dice to a pool, write modifier = "spent"',
        )
    if "reroll" not in section.entries:
        return
    terms = [part for tree in trees for part in parts_of(tree) if type(part) is Labelled]
    for label, faces in scheme.reroll_rule.keep:
        if not (reached := [each.inner for each in terms if label_key(each.label) == label] if label else trees):
            known = listed(dict.fromkeys(each.label for each in terms))
            mend = f"the labels are {known}" if terms else f'label a term of the dice, like "2d6[{label}]"'
            raise section.mistake("reroll", f'keeps "{label}", and no dice have that label.', mend)
        if odd := [face for face in faces if not _can_show(reached, face)]:
            raise section.mistake("reroll", f"keeps a {odd[0]}, which no die shows.", "list faces of the dice")


def _can_show(trees: Iterable[Node], face: int) -> bool:
    sizes = (dice.sides for tree in trees for dice in dice_in(tree))
    return any(type(sides) is not int or face in faces_of(sides) for sides in sizes)
