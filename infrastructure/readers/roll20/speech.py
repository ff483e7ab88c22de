"""The lines of chat in a Roll20 archive."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from domain.found_rolls import FoundRoll, Style
from domain.imports.finds import Find, Said
from domain.patterns import regex
from infrastructure.readers.found_log import FoundLog
from infrastructure.readers.markup import classes_of, parsed
from infrastructure.readers.roll20.messages import is_secret, time_in
from infrastructure.readers.values import moment, tidy

_STYLES: dict[str, Style] = {"general": "speech", "emote": "emote", "desc": "narration"}
_NO_CHAT = regex(r"private|whisper|secret|hidden|gmroll|system|error")
_CARD = (
    '[class*="rolltemplate"], rolltemplate, .inlinerollresult, .diceroll, table, [style], a[href^="!"], a[href^="~"]'
)
_A_COMMAND = regex(r"\{\{|\$\[\[|^!|<[a-z]+[^<>]*>|\]\([!~]")
_TABLE_TALK = regex(r"\(\(.*\)\)|ooc\b.*", re.IGNORECASE)


class Typed(NamedTuple):
    id: str
    speaker: str | None
    style: Style
    text: str
    time: int | None


def typed_in_data(messages: Mapping[str, Any]) -> Iterator[Typed]:
    for name, message in messages.items():
        if is_secret(message) or message.get("target") or not (style := _STYLES.get(message["type"])):
            continue
        text = message.get("content")
        is_a_card = message.get("rolltemplate") or message.get("playerid") == "API"
        if isinstance(text, str) and not (is_a_card or _A_COMMAND.search(text)):
            yield Typed(name, str(message.get("who") or ""), style, text, moment(message.get(".priority")))


def typed_on_the_page(page: str) -> Iterator[Typed]:
    speaker = None
    for message in parsed(page).css("div.message"):
        # A run of messages from one speaker has only one header.
        if header := message.css_first("span.by"):
            speaker = header.text().strip().removesuffix(":")
        classes = [each for each in classes_of(message).split() if not each.startswith("player-")]
        style = next(filter(None, map(_STYLES.get, classes)), None)
        if not style or any(map(_NO_CHAT.search, classes)):
            continue
        for part in message.css(".by, .tstamp, .avatar, .flyout"):
            part.remove()
        for gap in message.css("br"):
            gap.replace_with(" ")
        if (name := message.attrs.get("data-messageid")) and not message.css_first(_CARD):
            yield Typed(name, speaker if style == "speech" else None, style, message.text(), None)


def add_chat(typed: Iterable[Typed], log: FoundLog) -> None:
    lines = [each._replace(speaker=tidy((each.speaker or "").strip().removesuffix("(GM)"))) for each in typed]
    names = set(filter(None, [each.speaker for each in lines] + [find.speaker for find in log.finds]))
    # An emote starts with the name of whoever makes it.
    starts = re.compile("|".join(re.escape(f"{name} ") for name in sorted(names, key=len, reverse=True)) or "$.")
    for each in lines:
        speaker, style, text = each.speaker, each.style, tidy(" ".join(each.text.split()))
        if not text:
            continue
        if style == "emote" and (start := starts.match(text)):
            speaker, text = start[0].strip(), text[start.end() :]
        elif style == "narration":
            speaker = None
        elif _TABLE_TALK.fullmatch(text):
            style = "out of character"
        place = FoundRoll(where=f"message {tidy(each.id)}", time=each.time or time_in(each.id))
        log.finds.append(Find(f"chat {each.id}", place, speaker, said=Said(text, style)))
        log.chat -= 1
    log.sort_by_time()
