"""Users' words as Markdown that stays text, also in Obsidian, in Quartz and in a site builder's templates."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from urllib.parse import quote

from projections.exports.text import markdown, one_line, plain
from projections.story.documents import Prose

_SEAMS = re.compile(
    r"""
      (?<==)(?==) | (?<=%)(?=%) | (?<=:)(?=:)     # a highlight, a comment, a Dataview field
    | (?<=\[)(?=[\[!]) | (?<=\^)(?=[\w-])         # a wikilink or an embed, a callout, a block's id
    | (?<=\#)(?=\S)(?!\d+(?:$|[\s.,:;)'’]))       # a tag, which a roll's number is not
    | (?<=\{)(?=[{%\#])                           # Liquid, Jinja and Hugo
    """,
    re.VERBOSE,
)
"""Quartz looks for these once the backslashes are gone, and a template never heeds them. So they are cut in two."""
_CUT = "<!-- -->"
_MAY_HAVE_A_SEAM = re.compile(r"==|%%|::|[\[^#{]")
_NOT_IN_A_WIKILINK = re.compile(r"[\[\]|#^*_`\\<>~$%={}&]|::")
_LIVE_IN_FRONT_MATTER = re.compile(r"[<{%\[]")
_PLAIN_CODE = re.compile(r"\w[\w .,+/()-]*")
"""Dataview runs code that starts with = or $=."""
_MARKS = {"em": "*", "strong": "**"}


@lru_cache(maxsize=4096)
def text(words: str) -> str:
    """One line that shows exactly as it was typed."""
    pieces = _SEAMS.split(one_line(words)) if _MAY_HAVE_A_SEAM.search(words) else [words]
    # Some renderers pass HTML through even after a backslash, and some take "#1" at a line's start for a heading.
    escaped = _CUT.join(markdown(piece).replace("\\<", "&lt;") for piece in pieces)
    return f"\\{escaped}" if escaped.startswith("#") else escaped


def broken(lines: Sequence[str]) -> list[str]:
    """Lines of one paragraph, each of which is to start a line."""
    return [*(f"{line}  " for line in lines[:-1]), *lines[-1:]]


def text_lines(words: str) -> list[str]:
    return [text(line) for line in plain(words).split("\n") if line.strip()] or [""]


def quoted(lines: Sequence[str]) -> list[str]:
    return [f"> {line}" if line else ">" for line in lines]


def wikilink(target: str, words: str) -> str:
    """A wikilink has no way to escape its words, so any that could be markup stand before it."""
    label = one_line(words)
    return f"{text(words)} ([[{target}|open]])" if _NOT_IN_A_WIKILINK.search(label) else f"[[{target}|{label}]]"


class Link(str):
    """A wikilink of our own making, as a value in front matter."""


def _value(value: object) -> str:
    """JSON is YAML too, and a quoted text can't be taken for a number, a date or a list."""
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if not isinstance(value, str) or isinstance(value, Link):
        return json.dumps(value, ensure_ascii=False) if isinstance(value, str | int) else str(value)
    written = json.dumps(one_line(value), ensure_ascii=False)
    return _LIVE_IN_FRONT_MATTER.sub(lambda found: f"\\u{ord(found[0]):04x}", written)


def front_matter(fields: Mapping[str, object]) -> list[str]:
    return ["---", *(f"{name}: {_value(value)}" for name, value in fields.items() if value not in (None, [])), "---"]


def _spaced(words: str) -> str:
    inner = text(words)
    return " " * words[:1].isspace() + inner + " " * bool(inner and words[-1].isspace())


def _inline(pieces: Sequence[Prose]) -> str:
    written = ""
    for kind, run in groupby(pieces, lambda piece: "text" if _is_text(piece) else piece.kind):
        if kind == "text":
            written += _spaced("".join(piece.text for piece in run))
            continue
        for piece in run:
            if kind == "link":
                # After an exclamation mark, a link would be an image.
                address = re.sub("%(?![0-9A-Fa-f]{2})", "%25", quote(piece.href, safe="/:?#@&=+,%"))
                written = re.sub("!$", r"\\!", written) + f"[{_inline(piece.children)}]({address})"
            elif kind in _MARKS:
                inner = _inline(piece.children)
                written += inner and _MARKS[kind] + inner + _MARKS[kind]
            else:
                written += f"`{piece.text}`" if kind == "code" else "  \n"
    return written


def _is_text(piece: Prose) -> bool:
    return piece.kind == "text" or (piece.kind == "code" and not _PLAIN_CODE.fullmatch(piece.text))


def _list(piece: Prose) -> Iterator[str]:
    for number, item in enumerate(piece.children, piece.start):
        marker = f"{number}. " if piece.kind == "ol" else "- "
        first, *rest = prose(item.children) or [""]
        yield marker + first
        yield from (line and " " * max(4, len(marker)) + line for line in rest)


def prose(pieces: Sequence[Prose]) -> list[str]:
    """A summary, written anew from its parts, so that it holds no markup but what a summary may have."""
    blocks: list[list[str]] = []
    for is_block, run in groupby(pieces, lambda piece: piece.kind in ("p", "ul", "ol", "blockquote")):
        for piece in run if is_block else [Prose("p", children=list(run))]:
            if piece.kind == "p":
                blocks.append(_inline(piece.children).strip().split("\n"))
            else:
                blocks.append(quoted(prose(piece.children)) if piece.kind == "blockquote" else list(_list(piece)))
    return [line for block in blocks for line in ("", *block)][1:]
