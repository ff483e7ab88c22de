"""The rulebook, and the house rules in force."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from domain.dice.effects import EffectOptions, read_effect
from domain.model.campaign import Campaign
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


class PointsDocument(Struct, kw_only=True):
    """What the rulebook's points are called, and what one buys: advantage, a reroll or a boost."""

    name: str
    plural: str
    one: str
    most: int | None
    buys: list[str]
    boost: int


class ChoicesDocument(Struct, kw_only=True):
    """What the rulebook names for a screen to offer."""

    skills: list[str]
    saves: list[str]
    """Empty where a save is made with any skill."""
    entries: list[str]
    """What a sheet holds for a save or for initiative, and not for a check."""
    save_dcs: dict[str, int]
    """The saves that have a DC of their own."""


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
    ranks: list[str]
    sheet: list[str]
    abilities: dict[str, str]
    skills: list[str]
    results: dict[str, list[ResultDocument]]
    """For a check, and for each other kind of roll that has results of its own."""
    point: PointsDocument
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
            each.name, each.outcome, " or ".join(c for c in (each.always, each.when) if c not in ("", OTHERWISE))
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
        skills=sorted({*book.skills, *book.pairs}.difference(entries)),
        saves=_saves(book),
        entries=list(dict.fromkeys(entries)),
        save_dcs={name: rule.dc for name, rule in book.saves.items() if rule.dc is not None},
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


def rules_document(campaign: Campaign) -> RulesDocument:
    book = campaign.book
    kinds = {kind: rule for kind, rule in book.rolls.items() if kind != "initiative"}
    kinds |= {f"{name} save": rule for name, rule in book.saves.items() if rule.scheme != book.rolls["save"].scheme}
    return RulesDocument(
        rulebook=book.name,
        about=book.about,
        formulas=list(book.screen),
        switches=campaign.switches,
        pairs=campaign.unseen_pairs | campaign.pairs,
        dcs=dict(book.dcs),
        saves={name: rule.uses[1] or rule.uses[0] or "nothing" for name, rule in book.saves.items()},
        approaches=list(book.approaches),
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
        choices=choices_document(book),
        armour=book.armour if book.rolls["attack"].scheme.needs_dc else None,
        critical=book.critical,
        effects={
            name: _described(name, options, tuple(book.numbers.values())) for name, options in book.effects.items()
        },
        quick_mods=list(book.quick_mods),
        newer=newer_version(campaign.rules),
    )
