"""The name that a roll's card shows, wherever its game system keeps it."""

import re
from functools import lru_cache

from domain.patterns import regex
from infrastructure.readers.foundry.cards import Page, above
from infrastructure.readers.foundry.dice import DieResult
from infrastructure.readers.foundry.flavor import NOT_WORDS, flavor_of, keep_public_words, may_hide
from infrastructure.readers.foundry.message import Json
from infrastructure.readers.values import tidy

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
        (r"(?<=[aA]ttack) - Attack Roll( \[.*\])?$", ""),
        (r"( - Attack Roll( \[.*\])?|: Attack)$", " attack"),
        (r" - Damage Roll\b", " damage"),
        (r"^Damage Roll: (.*)", r"\1 damage"),
        (r"^.* rolls for Initiative!$", "Initiative"),
        (r"^Roll Hit Dice(: .*)?$", "Hit Dice"),
        (r"^Flat$", "Flat Check"),
    )
]
_TITLES = (
    '.item-name, .card-header .title, [class$="-title"]:not(.part-title), .flavor-text, .dice-flavor, '
    '[class$="-header"] summary, h1, h2, h3:not(.dice-total)'
)
_MAY_HAVE_A_TITLE = regex("<h[123]|item-name|title|flavor|<summary")
_A_WORD = regex(r"\b[^\W\d_]{2}")
_OF_DICE = ".dice-roll, .dice-formula, .dice-total, .dice-tooltip, .inline-roll, .inline-result"
_BEGINS_WITH_DICE = regex(r'(?:<div class="[\w -]*">\s*)*<div class="dice-formula(?: [\w -]*)?">\s*\w')
"""Most cards do, and this tells so without parsing them."""
_LINES = ("div", "p", "header", "section", "li", "td", "th", "body")
_LONGEST_LINE = 80
_SAYS_WHAT_IT_DOES = regex(r"damage|healing|hit points", re.IGNORECASE)


def title_in(data: Json) -> str | None:
    """Of a roll's options, or of the data from which a system draws its card."""
    for name in ("flavor", "title", "label"):
        if (words := data.get(name)) and isinstance(words, str):
            return flavor_of(words).heading
    return None


def title_on(page: Page) -> str | None:
    """As the players saw it. This takes the GM's parts out of the page, so it is asked for last."""
    if _MAY_HAVE_A_TITLE.search(page.html):
        hidden = page.hidden()
        for node in page.whole().css(_TITLES):
            if node.mem_id not in hidden and node.mem_id not in [each.mem_id for each in node.css(NOT_WORDS)]:
                keep_public_words(node)
                return tidy(node.text())
    return None


def first_line_of(page: Page) -> str | None:
    """What a card that marks no title says before its dice. What people type around a roll is chat, and has no div."""
    if _BEGINS_WITH_DICE.match(page.html) and not may_hide(page.html):
        return None
    if "<div" not in page.html or not (body := page.whole().body):
        return None
    keep_public_words(body)
    start = next((each for each in body.traverse(include_text=True) if (each.text_content or "").strip()), None)
    dice = {node.mem_id for node in body.css(_OF_DICE)}
    if not start or not dice.isdisjoint(each.mem_id for each in above(start)):
        return None
    line = next((each for each in above(start) if each.tag in _LINES), start)
    is_more = line is not start and len(line.css(f"{', '.join(_LINES)}, {_OF_DICE}")) > 1
    words = (tidy((start if is_more else line).text()) or "").strip("/: ")
    return words if len(words) <= _LONGEST_LINE and _A_WORD.search(words) else None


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
