"""Users' words, made safe for a file that may be printed, rendered as Markdown or opened as a spreadsheet."""

import re
from functools import lru_cache

_ACTIVE = re.compile("\r\n?|[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_MARKUP = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|#(?![0-9])|^[-+=]")
_NEEDS_QUOTES = re.compile('[",;\t\n]')
_LIST = re.compile(r"^(\d{1,9})([.)])(?= |$)")
_LIVE_IN_A_CHAT = re.compile(r"@|:(?=//)|\bwww(?=\.)", re.IGNORECASE)
_MESSAGE_LIMIT = 2_000
"""Discord's, in UTF-16 units, which is the tightest of the common chats."""


def plain(text: str) -> str:
    """The text with its line breaks, and with anything that would steer a terminal spelled out."""
    if text.isprintable():
        return text
    return _ACTIVE.sub(lambda found: "\n" if found[0][0] == "\r" else ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    return " ".join(plain(text).split())


def markdown(text: str) -> str:
    """One line that Markdown shows exactly as it was typed."""
    return _LIST.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text)))


def _size(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def fits_a_message(text: str) -> bool:
    return _size(text) < _MESSAGE_LIMIT


def chat(text: str, most: int) -> str:
    """As Markdown, and cut to about that size. A zero-width space keeps it from calling anyone, or being a link."""
    kept = min(len(text), most)
    while _size(safe := _LIVE_IN_A_CHAT.sub("\\g<0>\u200b", markdown(text[:kept]))) > most:
        kept = kept * 3 // 4
    return f"{safe}…" if kept < len(text) else safe


@lru_cache(maxsize=4096)
def cell(text: str) -> str:
    """A CSV cell that no spreadsheet takes for a formula."""
    safe = f"'{plain(text)}" if text[:1] in ("=", "+", "-", "@", "\t", "\r") else plain(text)
    return '"' + safe.replace('"', '""') + '"' if _NEEDS_QUOTES.search(safe) else safe
