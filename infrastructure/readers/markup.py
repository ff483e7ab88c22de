"""HTML from another tool's chat."""

from typing import TYPE_CHECKING

from infrastructure.readers.limits import check_depth

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode


def parsed(html: str) -> "LexborHTMLParser":
    from selectolax.lexbor import LexborHTMLParser

    check_depth(html)
    return LexborHTMLParser(html)


def classes_of(node: "LexborNode") -> str:
    return node.attrs.get("class") or ""


def text_at(node: "LexborNode", selector: str) -> str:
    found = node.css_first(selector)
    return found.text().strip() if found else ""
