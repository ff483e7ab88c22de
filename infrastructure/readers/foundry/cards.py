"""What a message's HTML says: its heading, named modifiers, inline rolls and a rerolled die."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from domain.imports.finds import FoundDie
from infrastructure.readers.foundry.dice import DieResult, throw_of
from infrastructure.readers.limits import check_depth
from infrastructure.readers.values import Modifiers, die, tidy

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser

# Foundry sends a public message whole to everyone, and each player's browser hides these parts.
_GM_ONLY = '[data-visibility]:not([data-visibility="all"]), .secret:not(.revealed), .gm-only, .dm-only'
_OUTCOME = ".degree-of-success :is(.success, .failure, .criticalSuccess, .criticalFailure)"
_DC = re.compile(r"\b[AD]C: (\d{1,3})\b")
_MODIFIER = re.compile(r"(.+) ([+-]\d{1,6})")


class Flavor(NamedTuple):
    """The players' share of the text above a roll."""

    heading: str | None
    modifiers: Modifiers = ()
    shows_outcome: bool = False
    reroll: str | None = None


def _parsed(html: str) -> "LexborHTMLParser":
    from selectolax.lexbor import LexborHTMLParser

    check_depth(html)
    return LexborHTMLParser(html)


def _public(html: str) -> "LexborHTMLParser":
    page = _parsed(html)
    # Innermost first, so that no node is touched after its parent has gone.
    for node in reversed(page.css(f":is({_GM_ONLY}, script, style)")):
        node.decompose()
    return page


@lru_cache(maxsize=4096)
def flavor_of(html: str) -> Flavor:
    if "<" not in html and "&" not in html:
        return Flavor(tidy(html))
    page = _public(html)
    tags = [_MODIFIER.fullmatch(tidy(tag.text()) or "") for tag in page.css(".tag, .damage-tag-modifier")]
    icon = page.css_first('[class*="reroll-indicator"]')
    heading = page.css_first("h1, h2, h3, h4, body > strong:first-of-type, body > b:first-of-type")
    if heading is None or not html.lstrip().startswith("<"):
        heading = page.body
    return Flavor(
        tidy(heading.text(separator=" ")) if heading else None,
        tuple((tag[1], int(tag[2])) for tag in tags if tag),
        bool(page.css_first(_OUTCOME)),
        tidy(icon.attributes.get("title") or icon.attributes.get("data-tooltip")) if icon else None,
    )


def inline_throws(content: str) -> list[DieResult]:
    """The [[1d20]] rolls in a message's text."""
    throws = []
    page = _parsed(content)
    hidden = {node.mem_id for node in page.css(f":is({_GM_ONLY}) [data-roll], [data-roll]:is({_GM_ONLY})")}
    for node in page.css("[data-roll]"):
        # Systems use the same attribute on buttons, for a formula yet to be rolled.
        if (roll := unquote(node.attributes["data-roll"] or "")).startswith("{"):
            throw = throw_of(roll)
            throw.secret = node.mem_id in hidden
            throws.append(throw)
    return throws


def stated_dc(flavor: str) -> int | None:
    """The DC or AC in a pf2e heading, where it may be for the GM alone."""
    found = _DC.search(_parsed(flavor).text(separator=" "))
    return int(found[1]) if found else None


def discarded_dice(content: str) -> tuple[FoundDie, ...]:
    """The d20 that a pf2e reroll replaced, which survives only in the card."""
    shown = _parsed(content).css('[class*="reroll-discard"] li.d20')
    return tuple(die(20, node.text(), False) for node in shown)
