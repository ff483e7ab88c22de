"""The rulebook, and the house rules in force."""

from msgspec import Struct

from domain.model.campaign import Campaign


class RulesDocument(Struct, kw_only=True):
    """The rulebook, and the house rules in force."""

    rulebook: str
    formulas: list[str]
    switches: dict[str, str]
    pairs: dict[str, str]
    dcs: dict[str, int]
    saves: dict[str, str]
    approaches: list[str]
    ranks: list[str]
    sheet: list[str]


def rules_document(campaign: Campaign) -> RulesDocument:
    book = campaign.book
    return RulesDocument(
        rulebook=book.name,
        formulas=list(book.formulas),
        switches=campaign.switches,
        pairs=campaign.unseen_pairs | campaign.pairs,
        dcs=dict(book.dcs),
        saves=dict(book.threats),
        approaches=list(book.approaches),
        ranks=list(book.ranks),
        sheet=list(book.sheet),
    )
