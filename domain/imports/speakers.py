"""Whose rolls they are, where a log names nobody or spells a name two ways."""

from collections.abc import Collection
from itertools import groupby
from unicodedata import normalize

from domain.model.campaign import Campaign
from domain.text import name_key

UNNAMED = "Unnamed"
"""The character who gets the rolls for which the log names no one."""

_STRAY = " .,:;!?*…'’"


def usual_spellings(campaign: Campaign, speakers: Collection[str]) -> dict[str, str]:
    """From each name with stray punctuation, such as "Orla.", to the same name without it, if that is in use too."""
    stray = {each: bare for each in speakers if (bare := each.strip(_STRAY)) != each}
    if not stray:
        return {}
    characters = set(campaign.ids)
    in_use = characters | set(map(name_key, speakers))
    return {each: bare for each, bare in stray.items() if name_key(bare) in in_use and name_key(each) not in characters}


def near_matches(campaign: Campaign, newcomers: Collection[str]) -> list[tuple[str, str]]:
    """Each new name that looks like a slip for an earlier one, with that one."""
    earlier = {_outline(each.name): each.name for each in campaign.characters.values()} if newcomers else {}
    return [(name, first) for name in newcomers if (first := earlier.setdefault(_outline(name), name)) != name]


def _outline(name: str) -> str:
    """What is left the same by an accent, a mark, a doubled letter or two that are swapped."""
    signs = [each for each in normalize("NFKD", name.casefold()) if each.isalnum()]
    letters = [letter for letter, _ in groupby(signs) if not letter.isdigit()]
    return "".join([*letters[:1], *sorted(letters[1:]), *filter(str.isdigit, signs)]) or name
