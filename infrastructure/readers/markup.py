"""HTML from another tool's chat."""

import re
from collections import Counter
from typing import TYPE_CHECKING

from domain.patterns import regex
from infrastructure.readers.limits import MAX_DEPTH, too_deep

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

# A tag's name. What looks like a tag in a comment or an attribute's value is passed over.
_TAG = regex(
    r"""<(?:(/?[a-zA-Z][^\s/>]*+)[^>=]*+(?:=\s*+(?:"[^"]*+"|'[^']*+')?+[^>=]*+)*+|!--.*?(?:-->|\Z))""", re.DOTALL
)
# These hold nothing, or end where the next begins, so they need no end tag and can't pile up by themselves.
_FLAT = {
    *("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"),
    *("p", "li", "td", "th", "tr", "tbody", "thead", "option"),
}
_STRIDE = 250
"""Tags are counted this many at a time, which is several times faster than one by one."""


def parsed(html: str) -> "LexborHTMLParser":
    from selectolax.lexbor import LexborHTMLParser

    if html.count("<") > MAX_DEPTH:
        _check_depth(html)
    return LexborHTMLParser(html)


def _check_depth(html: str) -> None:
    """Refuse before parsing, since an HTML parser's time grows with the square of the depth."""
    tags = _TAG.findall(html)
    unclosed: dict[str, int] = {}
    for start in range(0, len(tags), _STRIDE):
        for tag, count in Counter(tags[start : start + _STRIDE]).items():
            if (name := tag.lower().removeprefix("/")) and name not in _FLAT:
                unclosed[name] = unclosed.get(name, 0) + (-count if tag[0] == "/" else count)
        # An end tag that closes nothing is ignored by the parser too.
        unclosed = {name: count for name, count in unclosed.items() if count > 0}
        if sum(unclosed.values()) > MAX_DEPTH:
            raise too_deep()


def classes_of(node: "LexborNode") -> str:
    return node.attrs.get("class") or ""


def text_at(node: "LexborNode", selector: str) -> str:
    found = node.css_first(selector)
    return found.text().strip() if found else ""
