"""The order of a fight. It is worked out from the initiative rolls as they now stand, so it follows each correction."""

from collections.abc import Iterable
from typing import NamedTuple

from domain.dice.judge import flat_modifier
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.fight import Fight
from domain.model.view import CampaignView


class Combatant(NamedTuple):
    who: int
    check: Check
    """Their initiative."""
    joined: int
    is_secret: bool


def in_order(campaign: Campaign, rolls: Iterable[Check]) -> list[Check]:
    """The highest total first. A tie goes as the rulebook says, then by the modifier, then to the first named."""

    def rank(check: Check) -> tuple[int, bool, int, int]:
        goes_last = campaign.book.gm_wins_ties and not check.call.veiled
        return -((check.roll and check.roll.standing) or 0), goes_last, -flat_modifier(check.call), check.id

    return sorted(rolls, key=rank)


def combatants(view: CampaignView, fight: Fight, public: bool = False) -> list[Combatant]:
    """Everyone whose initiative counts, rolled or only called. An open roll counts before a secret one."""
    found: dict[int, Combatant] = {}
    for entry in sorted(fight.entries, key=lambda each: not each.is_secret):
        if not (public and entry.is_secret) and not (check := view.check(entry.roll)).void:
            who = view.campaign.who(check.call.who)
            had = found.get(who)
            # A second call leaves the roll that they have in its place, until it is rolled too.
            if check.roll or not (had and had.check.roll and had.is_secret == entry.is_secret):
                found[who] = Combatant(who, check, entry.joined, entry.is_secret)
    return list(found.values())


def order_of(view: CampaignView, fight: Fight, public: bool = False) -> list[Combatant]:
    rolled = {each.check.id: each for each in combatants(view, fight, public) if each.check.roll}
    return [rolled[check.id] for check in in_order(view.campaign, (each.check for each in rolled.values()))]


def place_of(campaign: Campaign, order: list[Combatant], character: int) -> int:
    """The place of whoever has the turn. It is the top's until one is passed, or if its holder has left the order."""
    return next((place for place, each in enumerate(order) if each.who == campaign.who(character)), 0)


def fallen(campaign: Campaign, fight: Fight) -> dict[int, int]:
    """Who is down, by the id that they have now, and since when."""
    return {campaign.who(who): since for who, since in fight.down.items()}
