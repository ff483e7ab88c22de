"""The messages that someone typed, as lines of chat. Systems and modules give their cards the same styles."""

from msgspec import json

from domain.found_rolls import FoundRoll, Style
from domain.imports.finds import Find, Said
from domain.patterns import regex
from infrastructure.readers.foundry.flavor import GM_ONLY, HIDING_MARKS, may_hide
from infrastructure.readers.foundry.message import Message
from infrastructure.readers.foundry.speakers import Speakers
from infrastructure.readers.markup import parsed
from infrastructure.readers.values import tidy_once

_STYLES: dict[object, Style] = {1: "out of character", 2: "speech", 3: "emote"}
_OF_A_CARD = regex(
    rf"<(?=[a-zA-Z])(?!(?:p|br|em|i|b|strong|u|s|a|span|section|blockquote)\b|div [^<>]*(?:{'|'.join(HIDING_MARKS)}))"
    r"|<a [^<>]*data-|class=\"[^\"]*card"
)
_GAP = regex(r"(?=<br|</p>|</section>|</div>)")
_LINK = regex(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}")
_ADD_NO_CARD = {"core", "chat-portrait", "polyglot", "narrator-tools", "foundryvtt-simple-calendar"}
"""These put their flags on what people type. A message with any other flags is a system's or a module's own."""
_KNOWN_TO_ALL = (None, "", "common", "taldane")


def _style_of(message: Message) -> Style | None:
    if message.flags("narrator-tools").get("type") in ("narration", "description"):
        return "narration"
    # Up to v11 the style was in `type`.
    style = message.type if type(message.type) is int else message.style
    return _STYLES.get(style) if type(style) is int else None


def _text(html: str) -> str:
    text = tidy_once(_LINK.sub(r"\1", " ".join(html.split()))) or ""
    # Most lines need no change, and then share their memory with the message.
    return html if text == html else text


def _parts(content: str) -> tuple[str, str]:
    """What everyone could read, and what only the GM could."""
    if "<" not in content and "&" not in content:
        return _text(content), ""
    page, hidden = parsed(_GAP.sub(" ", content)), []
    while may_hide(content) and (node := page.css_first(GM_ONLY)):
        hidden.append(node.text())
        node.decompose()
    return _text(page.body.text() if page.body else ""), _text(" ".join(hidden))


def lines_in(message: Message, speakers: Speakers) -> list[Find]:
    """Of a live message with no roll. Its GM-only part is a line of its own."""
    content, style = message.content, _style_of(message)
    if not (style and isinstance(content, str)) or message.is_secret() or message.flavor or _OF_A_CARD.search(content):
        return []
    if any(json.decode(value) for name, value in message.flagged.items() if name not in _ADD_NO_CARD):
        return []
    actor, alias = message.speaking
    author = speakers.world.users.get(message.account() or "")
    is_under_another_name = alias and not actor and author not in (None, alias)
    if style == "out of character" and is_under_another_name and message.account() in speakers.gms:
        return []  # a module's notice, which the GM's browser posts
    public, hidden = _parts(content)
    speaker = speakers.name(actor, alias) if style != "out of character" else None
    speaker = speaker or author or alias
    behind = speakers.actor(actor, speaker, message) if actor and style in ("speech", "emote") else None
    hides_name = speakers.world.settings.hides_names and style in ("speech", "emote")
    if style == "emote" and alias:
        public = public.removeprefix(f"{alias} ")
    is_foreign = style != "out of character" and message.flags("polyglot").get("language") not in _KNOWN_TO_ALL
    place = FoundRoll(where=f"message {message.id}", time=message.time)
    return [
        Find(
            f"{name} {message.id}",
            place,
            None if style == "narration" else speaker,
            secret=secret,
            actor=behind,
            unseen_if_gms=hides_name,
            said=Said(text, style),
        )
        for name, text, secret in (("chat", public, is_foreign), ("aside", hidden, True))
        if text
    ]
