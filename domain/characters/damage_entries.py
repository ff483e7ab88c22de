"""Damage as it is typed onto a sheet: its dice, its kind, and any save, like "8d6 fire dex 15"."""

import re

from domain.characters.skills import save_named
from domain.dice.modifiers import as_modifier, read_line, read_number
from domain.model.campaign import Campaign
from domain.notation.spelling import spelled
from domain.notation.tree import summands
from domain.patterns import regex
from domain.terms import Damage
from domain.text import name_key

_SAVE = regex(
    r"[\s,]+(?:(?P<save>[^\W\d_]+)(?: save| saving throw)?(?: dc)? (?P<dc>[0-9]{1,9})"
    r"|dc ?(?P<dc_first>[0-9]{1,9}) (?P<save_last>[^\W\d_]+)(?: save| saving throw)?)$",
    re.IGNORECASE,
)


def read_damage(campaign: Campaign, text: str) -> Damage:
    text, save, dc = " ".join(text.split()), None, None
    if found := _SAVE.search(text):
        (ability, skill), threat = save_named(campaign, found["save"] or found["save_last"])
        save, dc = threat or ability or skill, read_number(found["dc"] or found["dc_first"], "DC")
        text = text[: found.start()]
    tree, words = read_line(text)
    for term in summands(tree):
        # A number that no roll could hold is refused now, and not in the middle of a fight.
        as_modifier(*term)
    return Damage(spelled(tree).replace(" + ", "+").replace(" - ", "-"), name_key(words), save, dc)
