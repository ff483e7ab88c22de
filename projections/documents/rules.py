"""The rulebook, and the house rules in force."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from domain.dice.effects import EffectOptions, read_effect
from domain.model.campaign import Campaign
from domain.notation.spelling import spelled
from domain.refusals import Refusal
from domain.rulebooks import newer_version
from domain.rulebooks.rulebook import Points, RollRule, Rulebook
from domain.terms import OTHERWISE, Number, Outcome
from projections.text.phrases import effect_terms


class ResultDocument(Struct):
    """One way in which a roll can come out. `when` is its condition in the rulebook's notation."""

    name: str
    outcome: Outcome
    when: str
    final: bool = False
    """It allows no reroll and no boost."""
    gives: str = ""
    """A formula for the points that its roller gets."""


class PointsDocument(Struct, kw_only=True):
    """What the rulebook's points are called, and what one buys: advantage, a reroll or a boost."""

    name: str
    plural: str
    one: str
    most: int | None
    buys: list[str]
    boost: int


class NumberDocument(Struct):
    """A number that the rulebook names. `on` are the rolls that use it."""

    name: str
    default: int
    least: int
    most: int
    stacks: bool
    on: list[str]


class ChoicesDocument(Struct, kw_only=True):
    """What the rulebook names for a screen to offer."""

    skills: list[str]
    saves: list[str]
    """Empty where a save is made with any skill."""
    entries: list[str]
    """What a sheet holds for a save or for initiative, and not for a check."""
    save_dcs: dict[str, int]
    """The saves that have a DC of their own."""
    checks: list[str]
    """The checks that have a name and rules of their own, such as a flat check."""


class RulesDocument(Struct, kw_only=True):
    """The rulebook, and the house rules in force."""

    rulebook: str
    about: str
    formulas: list[str]
    switches: dict[str, str]
    pairs: dict[str, str]
    dcs: dict[str, int]
    saves: dict[str, str]
    approaches: list[str]
    approach_dice: dict[str, str]
    """How each approach is rolled."""
    default_dcs: dict[str, int]
    """By kind of roll, the DC when the GM gives none."""
    numbers: list[NumberDocument]
    stacks: bool
    """Whether each source of advantage or disadvantage counts."""
    families: dict[str, str]
    """By a word, the ability of every skill with that word in its name."""
    ranks: list[str]
    sheet: list[str]
    abilities: dict[str, str]
    skills: list[str]
    results: dict[str, list[ResultDocument]]
    """For a check, and for each other kind of roll that has results of its own."""
    point: PointsDocument
    second_chances: dict[str, str]
    """The rerolls and boosts that have rules of their own, each with what it does."""
    choices: ChoicesDocument
    armour: str | None
    """The rulebook's word for the number to hit someone, if its attacks have one."""
    critical: Literal["dice", "total"] | None
    """What a critical hit doubles of its damage."""
    effects: dict[str, str]
    """Its common effects, each with what it does."""
    quick_mods: list[str]
    newer: str | None
    """The built-in rulebook of which the campaign has an earlier version."""


def _results(rule: RollRule) -> list[ResultDocument]:
    return [
        ResultDocument(
            each.name,
            each.outcome,
            " or ".join(c for c in (each.always, each.when) if c not in ("", OTHERWISE)),
            each.final,
            each.gives,
        )
        for each in rule.scheme.ladder
    ]


def _saves(book: Rulebook) -> list[str]:
    """A rulebook that makes an ability stand for a save has named them all, some of them twice."""
    if book.saves.keys().isdisjoint(book.abilities):
        return [*book.abilities, *book.saves]
    named = [rule for name, rule in book.saves.items() if name not in book.abilities]
    return [name for name, rule in book.saves.items() if name not in book.abilities or rule not in named]


def choices_document(book: Rulebook) -> ChoicesDocument:
    # A save may also borrow an ordinary skill, which is still one for checks.
    own = {word for name in book.saves for word in (name, f"{name} save")}
    entries = [skill for rule in book.saves.values() if (skill := rule.uses[1]) and skill in own]
    if "initiative" in book.pairs:
        entries.append("initiative")
    return ChoicesDocument(
        skills=sorted({*book.skills, *book.pairs, *book.skill_defaults}.difference(entries)),
        saves=_saves(book),
        entries=list(dict.fromkeys(entries)),
        save_dcs={name: rule.dc for name, rule in book.saves.items() if rule.dc is not None},
        checks=list(book.checks),
    )


def points_document(points: Points) -> PointsDocument:
    return PointsDocument(
        name=points.name,
        plural=points.plural,
        one=points.one,
        most=points.most,
        buys=list(points.buys),
        boost=points.boost,
    )


@lru_cache(maxsize=256)
def _described(name: str, options: EffectOptions, numbers: tuple[Number, ...]) -> str:
    try:
        return effect_terms(read_effect(name, options, {each.name: each for each in numbers}))
    except Refusal as refusal:
        # A stored rulebook must open, even if this release would refuse to add that effect.
        return refusal.message


def _named_rules(book: Rulebook) -> dict[str, RollRule]:
    """Each kind of roll, and those of the named ones that differ from their kind."""
    rules = dict(book.rolls)
    for kind, named in (("save", book.saves), ("check", book.checks), ("approach", book.approaches)):
        usual = book.rolls.get(kind, book.rolls["check"])
        own = {name: rule for name, rule in named.items() if (rule.scheme, rule.dc) != (usual.scheme, usual.dc)}
        rules |= {f"{name} {kind}": rule for name, rule in own.items()}
    return rules


def _approach(rule: RollRule) -> str:
    added = [each.add for each in rule.modifiers if rule.scheme.adds]
    return " + ".join([rule.scheme.dice, *map(spelled, added)]) + ", also for a technical task" * rule.technical


def number_documents(book: Rulebook) -> list[NumberDocument]:
    rules = _named_rules(book)
    return [
        NumberDocument(**asdict(each), on=[kind for kind, rule in rules.items() if each in rule.scheme.numbers])
        for each in book.numbers.values()
    ]


def rules_document(campaign: Campaign) -> RulesDocument:
    # Every answer imports this module, and few are about the rules.
    from projections.chances.rules import second_chances

    book = campaign.book
    kinds = {kind: rule for kind, rule in _named_rules(book).items() if kind != "initiative"}
    return RulesDocument(
        rulebook=book.name,
        about=book.about,
        formulas=list(book.screen),
        switches=campaign.switches,
        pairs=campaign.unseen_pairs | campaign.pairs,
        dcs=dict(book.dcs),
        saves={name: rule.uses[1] or rule.uses[0] or "nothing" for name, rule in book.saves.items()},
        approaches=list(book.approaches),
        approach_dice={name: _approach(rule) for name, rule in book.approaches.items()},
        default_dcs={kind: rule.dc for kind, rule in _named_rules(book).items() if rule.dc is not None},
        numbers=number_documents(book),
        stacks=any(rule.scheme.stacks for rule in book.rules),
        families=dict(book.families),
        ranks=list(book.ranks),
        sheet=list(book.sheet),
        abilities=dict(book.abilities),
        skills=list(book.skills),
        results={
            kind: _results(rule)
            for kind, rule in kinds.items()
            if kind == "check" or rule.scheme.ladder != book.check.ladder
        },
        point=points_document(book.points),
        second_chances=second_chances(book),
        choices=choices_document(book),
        armour=book.armour if book.rolls["attack"].scheme.needs_dc else None,
        critical=book.critical,
        effects={
            name: _described(name, options, tuple(book.numbers.values())) for name, options in book.effects.items()
        },
        quick_mods=list(book.quick_mods),
        newer=newer_version(campaign.rules),
    )
