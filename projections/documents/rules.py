"""The rulebook, and the house rules in force."""

from msgspec import Struct

from domain.model.campaign import Campaign
from domain.rulebooks.rulebook import RollRule
from domain.terms import OTHERWISE, Outcome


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


def _results(rule: RollRule) -> list[ResultDocument]:
    return [
        ResultDocument(
            each.name, each.outcome, " or ".join(c for c in (each.always, each.when) if c not in ("", OTHERWISE))
        )
        for each in rule.scheme.ladder
    ]


def rules_document(campaign: Campaign) -> RulesDocument:
    book, points = campaign.book, campaign.book.points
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
        point=PointsDocument(
            name=points.name,
            plural=points.plural,
            one=points.one,
            most=points.most,
            buys=list(points.buys),
            boost=points.boost,
        ),
    )
