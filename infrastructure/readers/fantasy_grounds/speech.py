"""The lines of chat. The log tells them from its own notices only by their colour, which banners share."""

import re
from collections.abc import Collection

from msgspec import Struct

from domain.found_rolls import Style
from domain.imports.finds import Said
from domain.patterns import regex

GMS_VOICE = "000066"
_EMOTE, _TABLE_TALK = "880000", "005500"
_SPEECH = ("261a12", "261a10", "000000", GMS_VOICE)
_NAMED = regex(
    r"(?P<name>[^:()\[\]]{0,60}?) ?(?:\((?P<aside>[^()]*)\))? ?(?:\[(?P<language>[^\[\]]+)\])?: (?P<text>.+)"
)
_NOTICE = regex(
    r"^\[[A-Z]|->|\(LINK\)|\bv(?:ersion)? ?\d+\.\d|\bruleset\b|copyright \d{4}|^extension\b|^usage: /|^UI scale\b"
    r"|^'.*' (?:dis)?connected$| (?:added|applied) to '.*'\.|\d PP, \d+ GP",
    re.IGNORECASE,
)
_ONLY_A_NAME = regex(r"\S+:")
_TRANSLATION = "[Translation] "


class Line(Struct, frozen=True):
    speaker: str | None
    said: Said
    is_foreign: bool = False


def line_in(words: str, colour: str, speakers: Collection[str]) -> Line | None:
    """None for a whisper, a notice or a banner. `speakers` are the names that an emote may start with."""
    if not words or _NOTICE.search(words) or _ONLY_A_NAME.fullmatch(words):
        return None
    if colour == _EMOTE:
        name = max((each for each in speakers if words.startswith(f"{each} ")), key=len, default=None)
        return Line(name, Said(words[len(name) + 1 :], "emote")) if name else None
    if colour != _TABLE_TALK and colour not in _SPEECH:
        return None
    style: Style = "out of character" if colour == _TABLE_TALK else "speech"
    if not (named := _NAMED.fullmatch(words)):
        return Line(None, Said(words, "narration" if style == "speech" else style))
    name, aside, text = named["name"] or named["aside"], named["aside"], named["text"]
    is_foreign = bool(named["language"]) or text.startswith(_TRANSLATION)
    text = text.removeprefix(_TRANSLATION)
    return Line(name, Said(f"({aside}) {text}" if aside and style == "speech" else text, style), is_foreign)
