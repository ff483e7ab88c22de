"""How long words take to read, and how they are cut to fit a time."""

import re
from collections.abc import Iterable, Sequence
from unicodedata import east_asian_width

from msgspec.structs import replace

from projections.story.documents import Moment, Prose

LETTERS_A_SECOND = 16
"""About 170 words a minute, which is slow enough for a screen across the table."""
GLANCE = 1.5
"""Seconds for the eye to find what is new."""
_WIDE = 3
"""A Chinese, Japanese or Korean sign takes as long as so many letters."""
_BLOCKS = ("p", "li", "break")
_SENTENCE_END = re.compile(r"[.!?][\"'”’)]*(?=\s)|[。！？]")


def _letters(text: str) -> int:
    return len(text) if text.isascii() else sum(_WIDE if east_asian_width(each) == "W" else 1 for each in text)


def seconds_for(*texts: str | None) -> float:
    return GLANCE + sum(_letters(text) for text in texts if text) / LETTERS_A_SECOND


def _spelled(prose: Iterable[Prose]) -> str:
    """Each paragraph and each item of a list ends in a line break, which counts as a letter."""
    return "".join(each.text + _spelled(each.children) + "\n" * (each.kind in _BLOCKS) for each in prose)


def seconds_for_prose(prose: Iterable[Prose]) -> float:
    return seconds_for(_spelled(prose))


def seconds_for_moment(moment: Moment) -> float:
    return seconds_for(moment.label, moment.figure, moment.title, moment.detail, *moment.words)


def _length_within(text: str, seconds: float) -> int:
    """Where to cut a text: after a sentence or a word, unless that would lose half of what there is time for."""
    room, length = (seconds - GLANCE) * LETTERS_A_SECOND - len("…"), 0
    for each in text:
        room -= _letters(each)
        if room < 0:
            break
        length += 1
    start = text[: length + 1]
    sentence = max((found.end() for found in _SENTENCE_END.finditer(start) if found.end() <= length), default=0)
    word = max(start.rfind(" "), start.rfind("\n"))
    return next((end for end in (sentence, word) if end * 2 > length), length)


def _with_ellipsis(start: str) -> str:
    return start.rstrip(" \n.,;:") + "…"


def cut_text(text: str, seconds: float) -> str:
    return text if seconds_for(text) <= seconds else _with_ellipsis(text[: _length_within(text, seconds)])


def _start_of(prose: Sequence[Prose], length: int) -> list[Prose]:
    kept = []
    for each in prose:
        if (size := len(_spelled([each]))) < length:
            kept.append(each)
            length -= size
        elif each.children:
            return [*kept, replace(each, children=_start_of(each.children, length))]
        else:
            return [*kept, Prose("text", _with_ellipsis(each.text[:length]))]
    return [*kept, Prose("text", "…")]


def cut_prose(prose: list[Prose], seconds: float) -> list[Prose]:
    """The start of a summary, with its emphasis, lists and links."""
    if seconds_for_prose(prose) <= seconds:
        return prose
    text, room = _spelled(prose), seconds
    # The paragraphs and lists that are open at the cut still end in their line breaks.
    while seconds_for_prose(start := _start_of(prose, _length_within(text, room))) > seconds and room > GLANCE:
        room -= 1
    return start
