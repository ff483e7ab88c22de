"""The messages that a Roll20 archive carries as base64 JSON."""

import re
from binascii import a2b_base64
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from domain.patterns import regex
from infrastructure.readers.found_log import FoundLog
from infrastructure.readers.limits import cut_off
from infrastructure.readers.markup import parsed
from infrastructure.readers.roll20 import beacon
from infrastructure.readers.roll20.messages import SAVE_PAGE, Edge, Said, add_message, is_secret, note_gm, time_in
from infrastructure.readers.roll20.throws import Json, Throw, from_data
from infrastructure.readers.values import MISSHAPEN, UNREADABLE_ROLL, moment, tidy

_FIELD = regex(r"\{\{([^={}]*)=((?:[^{}]|\{[^{}]*\})*)\}\}")
_INLINE = regex(r"\$\[\[(\d{1,6})\]\]")
_TRANSLATED = regex(r"\^\{([^{}]*?)(?:-u)?\}")
_LINK = regex(r"\[([^\[\]]*)\]\([^()]*\)")
_TITLES = ("rname", "name", "smallname", "title", "header", "subheader")
_CHARACTERS = ("charname", "character_name", "charactername")


def read_msgdata(encoded: str, chat: bool) -> FoundLog:
    try:
        pages = msgspec.json.decode(a2b_base64(encoded), type=list[dict[str, Any] | None])
    except ValueError:
        raise cut_off("the Roll20 archive", "its msgdata to be a list of messages in base64", SAVE_PAGE) from None
    log = FoundLog("Roll20 chat archive")
    # Pages can overlap when people were chatting as the archive loaded.
    messages = {name: message for page in pages for name, message in (page or {}).items()}
    for name, message in messages.items():
        try:
            _read_message(name, message, log)
        except MISSHAPEN:
            log.skip(UNREADABLE_ROLL, f"message {tidy(name)}", secret=is_secret(message), when=time_in(name))
    if chat:
        from infrastructure.readers.roll20.speech import add_chat, typed_in_data

        add_chat(typed_in_data(messages), log)
    log.sort_by_time()
    return log


def _read_message(name: str, message: Json, log: FoundLog) -> None:
    kind = message.get("type") or ""
    account = str(message["playerid"]) if "playerid" in message else None
    said = Said(name, message.get("who"), is_secret(message), time=moment(message.get(".priority")), account=account)
    note_gm(said.speaker, account, log)
    throws = []
    if kind.endswith("rollresult"):
        result = msgspec.json.decode(message["content"])
        throws.append(from_data(result, message.get("origRoll"), "", message))
        title = tidy(" ".join(term["text"] for term in result.get("rolls", ()) if term.get("type") == "C"))
        said = replace(said, title=title, is_command=True)
    if message.get("inlinerolls"):
        said, inline = _template(said, message)
        throws += inline
    if kind == "advancedroll" or (message.get("rolls") and not throws):
        said, throws = _card(said, message, throws)
    add_message(said, throws, log)


def _template(said: Said, message: Json) -> tuple[Said, list[Throw]]:
    """The [[inline]] rolls, and what the {{name=value}} fields around them say."""
    fields = {key.strip(): value for key, value in _FIELD.findall(message.get("content") or "")}
    places = {int(index): key for key, value in fields.items() for index in _INLINE.findall(value)}
    throws = [
        from_data(roll["results"], roll.get("expression"), places.get(at, ""), roll)
        for at, roll in enumerate(message["inlinerolls"])
        if roll
    ]
    character = _first(fields, _CHARACTERS) or (_first(fields, ("name",)) if "rname" in fields else None)
    if any(throw.field == "showchar" and throw.total == 0 for throw in throws):
        character = None
    switched_on = {key.lower() for key, value in fields.items() if value.strip().lower() in ("1", "true")}
    return replace(
        said,
        speaker=character or said.speaker,
        title=said.title or _first(fields, _TITLES),
        hint=fields.get("type", "").replace("damage", "") + (" attack" if "attack" in fields else ""),
        edge=next((edge for edge in get_args(Edge) if edge in switched_on), None),
    ), throws


def _card(said: Said, message: Json, throws: list[Throw]) -> tuple[Said, list[Throw]]:
    card = parsed(message.get("content") or "").body
    assert card is not None
    named = message.get("rolls") or []
    rolls = named.values() if isinstance(named, dict) else named
    throws = throws + [from_data(roll["results"], roll.get("expression"), "", roll) for roll in rolls]
    return beacon.with_card(said, card), throws or [beacon.drawn_throw(node) for node in card.css(beacon.ROLLED)]


def _first(fields: dict[str, str], names: tuple[str, ...]) -> str | None:
    """The first of these fields that has text, without its translation keys and links."""
    for name in names:
        if text := fields.get(name):
            text = _TRANSLATED.sub(lambda key: re.sub("[-_]", " ", key[1]).capitalize(), text)
            if found := tidy(_LINK.sub(r"\1", _INLINE.sub("", text))):
                return found
    return None
