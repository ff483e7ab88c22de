"""The card of a Beacon sheet, such as D&D 2024's, which is HTML in both forms of an archive."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from infrastructure.readers.markup import text_at
from infrastructure.readers.roll20.messages import Said
from infrastructure.readers.roll20.throws import Throw, from_tooltip
from infrastructure.readers.values import tidy, whole

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

ROLL_CARD = 'rolltemplate[class*="--roll"]'
ROLLED = ".rt-formula__evaluated-string"


def with_card(said: Said, card: "LexborNode") -> Said:
    """The message as its card tells it. The sheet adds the bonuses itself, so only the card has the total."""
    total = card.css_first(".die__total--preferred") or card.css_first(".total__value")
    category = card.css_first("[data-rollsubcategory]")
    character = text_at(card, ".meta__character-name") or text_at(card, ".meta__character")
    return replace(
        said,
        speaker=character or said.speaker,
        title=tidy(text_at(card, ".header__title")) or said.title,
        hint=(category.attrs["data-rollsubcategory"] or "") if category else "",
        total=whole(total.attrs.get("data-result") or total.text()) if total else None,
        shows_dice=said.shows_dice or card.css_first(ROLL_CARD) is not None,
    )


def drawn_throw(node: "LexborNode", field: str = "") -> Throw:
    return from_tooltip(node.attrs.get("original-title") or node.attrs.get("title") or "", node.text(), field)
