"""What the text above a roll says: its heading, its named modifiers and its outcome."""

from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from domain.patterns import regex
from infrastructure.readers.markup import parsed
from infrastructure.readers.values import Modifiers, tidy

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

# Foundry sends a public message whole to everyone, and each player's browser hides these parts.
_GM_CLASSES = (
    *("gm-only", "dm-only", "gm-visible-only", "gm-sensitive"),
    *("midi-qol-target-npc-GM", "midi-qol-save-tooltip"),
)
GM_ONLY = (
    '[data-visibility]:not([data-visibility="all"]), .secret:not(.revealed), [class*="midi-qol-gm"], .'
    + ", .".join(_GM_CLASSES)
)
HIDING_MARKS = ("data-visibility", "secret", "midi-qol-gm", *_GM_CLASSES)
# An icon font draws these elements' letters as pictures.
NOT_WORDS = '.action-glyph, .pf2-icon, .activity-icon, .material-icons, [class*="material-symbols"], script, style'
_OUTCOME = ".degree-of-success :is(.success, .failure, .criticalSuccess, .criticalFailure)"
_DC = regex(r"\b[AD]C: (\d{1,3})\b")
_OPPOSER = regex(r"[^:(]{1,30}: ?(?![\d ]+$)([^ (].*?)(?: ?\([^()]*\d[^()]*\))?$")
_MODIFIER = regex(r"(.+) ([+-]\d{1,6})")
_LOOSE_BRACKET = regex(r"(?<=\() | (?=[),:])|\( ?\)")


class Flavor(Struct, frozen=True):
    """The players' share of the text."""

    heading: str | None
    modifiers: Modifiers = ()
    shows_outcome: bool = False
    reroll: str | None = None
    opposer: str | None = None
    """Whom pf2e names as the target. This alone may be from the GM's share."""
    shows_opposer: bool = False
    all_modifiers: Modifiers = ()
    """As the GM saw them."""


def may_hide(html: str) -> bool:
    return any(map(html.__contains__, HIDING_MARKS))


def keep_public_words(page: "LexborHTMLParser | LexborNode") -> None:
    # Innermost first, so that no node is touched after its parent has gone.
    for node in reversed(page.css(f":is({GM_ONLY}, {NOT_WORDS})")):
        node.decompose()


@lru_cache(maxsize=4096)
def flavor_of(html: str) -> Flavor:
    if "<" not in html and "&" not in html:
        return Flavor(tidy(html))
    page = parsed(html)
    opposer = _opposer(page) if "target-dc" in html else None
    modifiers = _modifiers(page)
    keep_public_words(page)
    icon = page.css_first('[class*="reroll-indicator"]')
    heading = page.css_first("h1, h2, h3, h4, body > strong:first-of-type, body > b:first-of-type")
    if heading is None or not html.lstrip().startswith("<"):
        heading = page.body
    return Flavor(
        tidy(_LOOSE_BRACKET.sub("", " ".join(heading.text(separator=" ").split()))) if heading else None,
        _modifiers(page) if modifiers and may_hide(html) else modifiers,
        "degree-of-success" in html and bool(page.css_first(_OUTCOME)),
        tidy(icon.attributes.get("title") or icon.attributes.get("data-tooltip")) if icon else None,
        opposer,
        bool(opposer) and _opposer(page) == opposer,
        modifiers,
    )


def _opposer(page: "LexborHTMLParser") -> str | None:
    """It reads "Target: Wolf (AC 15)", or with no target only "Climb DC: 15"."""
    line = page.css_first(".target-dc")
    named = _OPPOSER.match(tidy(line.text()) or "") if line else None
    return named[1] if named else None


def _modifiers(page: "LexborHTMLParser") -> Modifiers:
    tags = [_MODIFIER.fullmatch(tidy(tag.text()) or "") for tag in page.css(".tag, .damage-tag-modifier")]
    return tuple((tag[1], int(tag[2])) for tag in tags if tag)


def stated_dc(flavor: str) -> int | None:
    """The DC or AC in a pf2e heading, where it may be for the GM alone."""
    found = _DC.search(parsed(flavor).text(separator=" "))
    return int(found[1]) if found else None
