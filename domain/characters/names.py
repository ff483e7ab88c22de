"""Whom a command names: the party, one character, or several."""

from collections.abc import Sequence

from domain.hints import Blank, run
from domain.model.campaign import Campaign, Character
from domain.refusals import not_allowed
from domain.text import name_key


def names_in(campaign: Campaign, text: str) -> list[str]:
    """One name, or several with commas between them."""
    return [text] if campaign.find(text) else text.split(",")


def is_party(text: str) -> bool:
    return name_key(text) == "party"


def several(campaign: Campaign, *texts: str, but: Sequence[Character] = ()) -> list[Character]:
    """Each text is "party", one name, or several with commas between them. The party leaves out those in `but`."""
    names = [name for text in texts for name in names_in(campaign, text)]
    named = iter(campaign.each_named(name for name in names if not is_party(name)))
    found = [each for name in names for each in (_party(campaign, but) if is_party(name) else [next(named)])]
    return list({each.id: each for each in found}.values())


def _party(campaign: Campaign, but: Sequence[Character]) -> list[Character]:
    if party := [each for each in campaign.party() if each not in but]:
        return party
    raise not_allowed(
        "nobody_in_party", "nobody is in the party.", run("add a character", "character add", name=Blank("NAME"))
    )
