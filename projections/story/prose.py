"""A summary's Markdown as a tree that any front can draw without trusting it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from projections.story.documents import Prose

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

_SAFE_LINK = re.compile(r"(https?://|mailto:)\S", re.IGNORECASE)
_WITH_CHILDREN: dict[str, Any] = {
    "paragraph": "p",
    "bullet_list": "ul",
    "list_item": "li",
    "blockquote": "blockquote",
    "em": "em",
    "strong": "strong",
}
_DEEPEST = 16
"""Text that nests deeper is shown as it was typed. At 20 the parser would drop its words."""
_RULES = ("list", "blockquote", "heading", "newline", "escape", "backticks", "emphasis", "link", "image", "autolink")


@cache
def _parser() -> "MarkdownIt":
    # Most commands never show a summary, and need not import this.
    from markdown_it import MarkdownIt

    # With no rule for HTML, a tag is text like any other.
    return MarkdownIt("zero").enable([*_RULES, "entity"])


def _pieces(nodes: "Iterable[SyntaxTreeNode]") -> Iterator[Prose]:
    for node in nodes:
        kind, children = node.type, list(_pieces(node.children))
        if kind in _WITH_CHILDREN:
            yield Prose(_WITH_CHILDREN[kind], children=children)
        elif kind == "ordered_list":
            yield Prose("ol", children=children, start=int(node.attrs.get("start", 1)))
        elif kind == "heading":
            # The page has headings of its own, above and below the summary.
            yield Prose("p", children=[Prose("strong", children=children)])
        elif kind == "link" and _SAFE_LINK.match(href := str(node.attrs["href"])):
            yield Prose("link", children=children or [Prose("text", href)], href=href)
        elif kind in ("softbreak", "hardbreak"):
            yield Prose("break")
        elif kind in ("inline", "link", "image"):
            yield from children
        elif node.content:
            yield Prose("code" if kind == "code_inline" else "text", node.content)


def prose_of(markdown: str) -> list[Prose]:
    """An image leaves only its description, and a link of any other kind only its words."""
    parser = _parser()
    from markdown_it.tree import SyntaxTreeNode

    tokens = parser.parse(markdown)
    if any(each.level > _DEEPEST for token in tokens for each in (token, *(token.children or ()))):
        return [Prose("p", children=[Prose("text", markdown)])]
    return list(_pieces(SyntaxTreeNode(tokens).children))


def _texts(prose: Iterable[Prose]) -> Iterator[str]:
    for each in prose:
        yield each.text
        yield from _texts(each.children)
        yield " " if each.kind in ("p", "break") else ""


def plain_text(prose: Iterable[Prose]) -> str:
    """On one line."""
    return " ".join("".join(_texts(prose)).split())


def cut(text: str, most: int) -> str:
    """At the end of a word, unless that is far back."""
    if len(text) <= most:
        return text
    start = text[:most]
    return (start.rpartition(" ")[0] if " " in start[most // 2 :] else start).rstrip(" ,;:") + "…"
