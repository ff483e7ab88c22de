"""The messages that a Roll20 archive carries as base64 JSON."""

import base64
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from domain.imports.finds import FoundDie
from infrastructure.readers.found_log import FoundLog
from infrastructure.readers.limits import cut_off
from infrastructure.readers.roll20.archive import SAVE_AGAIN
from infrastructure.readers.roll20.rolls import Said, Throw, add_message, note_gm
from infrastructure.readers.values import MISSHAPEN, die, moment, tidy, whole

Json = dict[str, Any]

# Any other type, known today or not, was not shown to the whole table.
_PUBLIC = ("general", "rollresult", "emote", "desc")
_FIELD = re.compile(r"\{\{([^={}]*)=((?:[^{}]|\{[^{}]*\})*)\}\}")
_INLINE = re.compile(r"\$\[\[(\d{1,6})\]\]")
_TRANSLATED = re.compile(r"\^\{([^{}]*?)(?:-u)?\}")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_TITLES = ("rname", "name", "smallname", "title", "header", "subheader")
_CHARACTERS = ("charname", "character_name", "charactername")


def read_msgdata(encoded: str) -> FoundLog:
    try:
        pages = msgspec.json.decode(base64.b64decode(encoded), type=list[dict[str, Any] | None])
    except ValueError:
        raise cut_off("the Roll20 archive", "its msgdata to be a list of messages in base64", SAVE_AGAIN) from None
    reading = FoundLog("Roll20 chat archive")
    # Pages can overlap when people were chatting as the archive loaded.
    messages = {name: message for page in pages for name, message in (page or {}).items()}
    for name, message in messages.items():
        try:
            _read_message(name, message, reading)
        except MISSHAPEN:
            reading.skip("a roll that can't be read", f"message {tidy(name)}")
    reading.sort_by_time()
    return reading


def _read_message(name: str, message: Json, reading: FoundLog) -> None:
    kind = message.get("type") or ""
    speaker, title, hint = message.get("who"), None, ""
    account = str(message["playerid"]) if "playerid" in message else None
    note_gm(speaker, account, reading)
    throws = []
    if kind.endswith("rollresult"):
        result = msgspec.json.decode(message["content"])
        throws.append(_throw(result, message.get("origRoll"), "", message))
        title = tidy(" ".join(term["text"] for term in result.get("rolls", ()) if term.get("type") == "C"))
    if inline := message.get("inlinerolls"):
        fields = {key.strip(): value for key, value in _FIELD.findall(message.get("content") or "")}
        places = {int(index): key for key, value in fields.items() for index in _INLINE.findall(value)}
        rolls = [(index, roll) for index, roll in enumerate(inline) if roll]
        throws += [_throw(roll["results"], roll.get("expression"), places.get(at, ""), roll) for at, roll in rolls]
        title = title or _first(fields, _TITLES)
        hint = f"{fields.get('type', '').replace('damage', '')} {'attack' * ('attack' in fields)}"
        if not any(places.get(at) == "showchar" and roll["results"].get("total") == 0 for at, roll in rolls):
            speaker = (
                _first(fields, _CHARACTERS) or (_first(fields, ("name",)) if "rname" in fields else None) or speaker
            )
    secret = kind not in _PUBLIC or bool(message.get("secret"))
    if throws := [throw for throw in throws if throw.dice]:
        said = Said(name, speaker, secret, title, hint, moment(message.get(".priority")), account)
        add_message(said, throws, reading)
    elif kind.endswith("rollresult"):
        reading.skip("a roll with no dice", f"message {tidy(name)}")
    else:
        reading.chat += 1


def _first(fields: dict[str, str], names: tuple[str, ...]) -> str | None:
    """The first of these fields that has text, without its translation keys and links."""
    for name in names:
        if text := fields.get(name):
            text = _TRANSLATED.sub(lambda key: re.sub("[-_]", " ", key[1]).capitalize(), text)
            if found := tidy(_LINK.sub(r"\1", _INLINE.sub("", text))):
                return found
    return None


def _throw(result: Json, formula: str | None, field: str, signed: Json) -> Throw:
    signature = signed.get("signature")
    return Throw(
        tuple(_dice(result.get("rolls") or [], kept=True)),
        formula,
        whole(result.get("total")),
        field,
        tidy(signature) if isinstance(signature, str) else None,
    )


def _dice(terms: list[Json], *, kept: bool) -> Iterator[FoundDie]:
    for term in terms:
        if term.get("type") == "R":
            sides = None if term.get("fate") or term.get("table") else term.get("sides")
            for result in term.get("results") or ():
                yield die(sides, result.get("v"), kept and not result.get("d"))
        elif term.get("type") == "G":
            groups, results = term.get("rolls") or [], term.get("results") or []
            for index, group in enumerate(groups):
                dropped = len(results) == len(groups) and results[index].get("d")
                yield from _dice(group, kept=kept and not dropped)
