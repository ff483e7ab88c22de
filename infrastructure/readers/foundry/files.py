"""Foundry messages in a text file: NeDB's one to a line (up to v10), or a JSON list."""

from collections.abc import Iterator

import msgspec

from infrastructure.readers.found_log import FoundLog, Options
from infrastructure.readers.foundry.message import Message
from infrastructure.readers.foundry.settings import World, world_of
from infrastructure.readers.foundry.speakers import Speakers
from infrastructure.readers.foundry.versions import decoded, read_versions
from infrastructure.readers.limits import cut_off

NEDB = "Foundry VTT chat database (NeDB)"


class _Wrapped(msgspec.Struct):
    """What the macro for a hosted Foundry saves."""

    messages: list[msgspec.Raw]
    users: list[msgspec.Raw] = []
    actors: list[msgspec.Raw] = []
    settings: list[msgspec.Raw] = []


def read_json(text: str, options: Options, world: World) -> FoundLog:
    text = text.rstrip()
    if (saved := _listed(text)) is None:
        reading, speakers = FoundLog(NEDB), Speakers(world)
        return read_versions(_lines(text, reading), reading, speakers, whole=True, chat=options.chat)
    reading = FoundLog("Foundry VTT messages (JSON)")
    lists = (saved.users, saved.actors, saved.settings)
    speakers = Speakers(world_of(*lists) if any(lists) else world)
    messages = (decoded(item, f"item {number}", reading) for number, item in enumerate(saved.messages, 1))
    return read_versions(filter(None, messages), reading, speakers, whole=False, chat=options.chat)


def starts_with_a_document(text: str) -> bool:
    """Whether JSON has one document on each line, as NeDB's has."""
    first_line = text.lstrip()[:200].partition("\n")[0].rstrip()
    return first_line.startswith("{") and first_line != "{" and '"messages"' not in first_line


def _listed(text: str) -> _Wrapped | None:
    """The items of a JSON list, bare or under "messages". None if the text has a document on each line."""
    if not text or starts_with_a_document(text):
        return None
    try:
        listed: list[msgspec.Raw] | _Wrapped = msgspec.json.decode(text, type=list[msgspec.Raw] | _Wrapped)
    except msgspec.ValidationError:
        return _Wrapped([msgspec.Raw(text)])
    except msgspec.DecodeError as error:
        raise cut_off("the file", f"a whole JSON list of Foundry chat messages ({error})") from None
    return _Wrapped(listed) if isinstance(listed, list) else listed


def _lines(text: str, reading: FoundLog) -> Iterator[Message]:
    lines = text.split("\n")
    if not is_finished(lines[-1]):
        raise cut_off(
            "the file",
            f"line {len(lines)}, the last, to be a whole Foundry chat message in JSON",
            "try again if Foundry was writing; otherwise copy the file again, or delete that line",
        )
    return messages_on(lines, 1, reading)


def is_finished(line: str | bytes) -> bool:
    try:
        msgspec.json.decode(line or "{}", type=msgspec.Raw)
    except ValueError:
        return False
    return True


def messages_on(lines: list[str], first: int, reading: FoundLog) -> Iterator[Message]:
    for number, line in enumerate(lines, first):
        wanted = line.strip() and not line.startswith('{"$$index')
        if wanted and (message := decoded(line, f"line {number}", reading)):
            yield message
