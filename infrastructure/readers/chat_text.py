"""Chat as plain text, which is refused: it doesn't mark what was whispered, so reading it would leak secrets."""

import re

from domain.patterns import regex
from domain.refusals import bad_input

_OPENING = 20_000
_FOUNDRY_HEADER = regex(r"\s*\[(?=[^\]\n]{0,30}\d{4})[^\]\n]{6,30}\d[:.]\d\d[^\]\n]{0,12}\] ")
_FOUNDRY_BODY = regex(r"^-{27}\r?$|d\d[^=\n]{0,200} = [^=\n]{1,200} = -?\d", re.MULTILINE)
_ONLY_A_NAME = regex(r"[^\]]*+\] [^\n,;\t|]*+\n")
_ROLL20 = regex(
    r"^(?:[^\n,;\t|]{0,80}:)? ?rolling [^\n]{0,80}d[\dF%][^\n]{0,200}\s{0,4}[({]"
    r"|^(?:[A-Z][a-z]{2,8} \d\d?, \d{4} )?\d\d?:\d\d ?[AP]M[ \r\n]{0,4}[^\n,;\t|:]{1,60}:(?!\d)"
    r"|^[^\n,;\t|]{1,60} \(GM\):",
    re.MULTILINE,
)


def refuse_chat_text(text: str) -> None:
    opening = text[:_OPENING]
    if _FOUNDRY_HEADER.match(opening) and (_FOUNDRY_BODY.search(opening) or _ONLY_A_NAME.match(opening)):
        raise bad_input(
            "foundry_text",
            "the file is the text of Foundry VTT's \"Export Chat Log\", which doesn't mark whispers or blind rolls.",
            "name the world's folder instead, which is under Data/worlds in Foundry's user data",
        )
    if any(word in opening for word in ("rolling ", "AM", "PM", "(GM):")) and _ROLL20.search(opening):
        from infrastructure.readers.roll20.messages import SAVE_PAGE

        raise bad_input(
            "roll20_text",
            "the file is text copied from Roll20's chat, which doesn't mark secret rolls or dropped dice.",
            SAVE_PAGE,
        )
