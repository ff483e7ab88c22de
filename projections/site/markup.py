"""Users' words as HTML."""

from functools import lru_cache
from html import escape

from projections.exports.text import plain
from projections.story.documents import Prose


@lru_cache(maxsize=8192)
def text(words: str) -> str:
    """Safe in an element or a quoted attribute. Most rolls repeat the words of another, hence the cache."""
    return escape(plain(words))


def link(address: str | None, inner: str) -> str:
    """Just the inner HTML, if there is nowhere to go."""
    return f'<a href="{address}">{inner}</a>' if address else inner


def prose(pieces: list[Prose]) -> str:
    return "".join(map(_piece, pieces))


def _piece(piece: Prose) -> str:
    inner = text(piece.text) + prose(piece.children)
    match piece.kind:
        case "text":
            return inner
        case "break":
            return "<br>"
        case "link":
            return f'<a href="{text(piece.href)}" rel="noreferrer">{inner}</a>'
        case "ol":
            return f'<ol start="{piece.start}">{inner}</ol>'
    return f"<{piece.kind}>{inner}</{piece.kind}>"
