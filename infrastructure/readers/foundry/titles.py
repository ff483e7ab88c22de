"""The name that a roll's card shows, wherever its game system keeps it."""

import re
from functools import lru_cache

from domain.patterns import regex
from infrastructure.readers.foundry.dice import DieResult
from infrastructure.readers.foundry.flavor import flavor_of
from infrastructure.readers.foundry.message import Json

# The systems' English headings, cut down to the words that a GM would search for.
_SHORTER = [
    (re.compile(pattern), short)
    for pattern, short in (
        (r" \(((Dis)?[aA]dvantage|Attack|Use)\)$", ""),
        (r" ?\([+-]\d+\)$", ""),
        (r"^Skill Check: ", ""),
        (r" (Skill |Ability )?Check( \(\w+\))?(: .*)?$", ""),
        (r"^Saving Throw: (.*)", r"\1 Save"),
        (r" Saving Throw(: .*)?$", " Save"),
        (r"( - Attack Roll( \[.*\])?|: Attack)$", " attack"),
        (r" - Damage Roll\b", " damage"),
        (r"^Damage Roll: (.*)", r"\1 damage"),
        (r"^.* rolls for Initiative!$", "Initiative"),
        (r"^Roll Hit Dice(: .*)?$", "Hit Dice"),
        (r"^Flat$", "Flat Check"),
    )
]
_SAYS_WHAT_IT_DOES = regex(r"damage|healing|hit points", re.IGNORECASE)


def title_in(data: Json) -> str | None:
    """Of a roll's options, or of the data from which a system draws its card."""
    for name in ("flavor", "title", "label"):
        if (words := data.get(name)) and isinstance(words, str):
            return flavor_of(words).heading
    return None


def entitle(throw: DieResult, of_the_card: str | None) -> None:
    """One card can hold an attack and its damage, under one title."""
    title = _shortened(throw.what or of_the_card)
    if throw.is_damage:
        throw.kind, title = "dice", _of_damage(title, throw.options.get("type") in ("healing", "temphp"))
    throw.what = title or ("Attack" if throw.kind == "attack" else None)


@lru_cache(maxsize=4096)
def _shortened(heading: str | None) -> str | None:
    if heading:
        for pattern, short in _SHORTER:
            heading = pattern.sub(short, heading[:500])
    return heading


@lru_cache(maxsize=4096)
def _of_damage(title: str | None, heals: bool) -> str:
    word = "healing" if heals else "damage"
    if not title:
        return word.capitalize()
    return title if _SAYS_WHAT_IT_DOES.search(title) else f"{title.removesuffix(' attack')} {word}"
