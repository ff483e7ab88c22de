"""Finds the chat log, and the little else that is needed, in a Foundry world's folder."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, Raw, Struct, field, json

from domain.refusals import Refusal, bad_input
from infrastructure.readers.found_log import FoundLog, Options
from infrastructure.readers.foundry.files import read_json
from infrastructure.readers.foundry.settings import IS_A_CHARACTER, KEYS, World, settings_of
from infrastructure.readers.leveldb.recognition import lacks
from infrastructure.readers.limits import check_size, text_of
from infrastructure.readers.values import tidy

_ASSISTANT_GM = 3


class _Document(Struct):
    id: str = field(default="", name="_id")
    deleted: bool = field(default=False, name="$$deleted")


class _User(_Document):
    """All that is read of an account."""

    role: int = 0
    name: str = ""


class _Actor(_Document):
    type: str = ""


class _Setting(_Document):
    key: str = ""
    value: Raw = Raw(b"null")
    """Decoded only if its key is one of those that are wanted."""


D = TypeVar("D", bound=_Document)


def read_world(folder: Path, options: Options) -> FoundLog:
    if (chat := chat_in(folder)).is_dir():
        from infrastructure.readers.foundry.leveldb import read_leveldb

        return read_leveldb(chat, world_in(folder))
    check_size(chat.stat().st_size, chat.name)
    return read_json(text_of(chat.read_bytes(), options.encoding), world_in(folder))


def world_in(folder: Path) -> World:
    users, actors = _documents(folder, "users", _User), _documents(folder, "actors", _Actor)
    values = {each.key: _value(each) for each in _documents(folder, "settings", _Setting) if each.key in KEYS}
    return World(
        frozenset(user.id for user in users if user.role >= _ASSISTANT_GM),
        {user.id: name for user in users if (name := tidy(user.name))},
        {actor.id: IS_A_CHARACTER[actor.type] for actor in actors if actor.type in IS_A_CHARACTER},
        settings_of(values),
    )


def _value(setting: _Setting) -> object:
    """Foundry stores it as JSON inside a JSON string."""
    value = json.decode(setting.value)
    with suppress(DecodeError):
        return json.decode(value) if isinstance(value, str) else value
    return value


def _documents(folder: Path, name: str, kind: type[D]) -> list[D]:
    """The rolls can do without these lists, so a fault in one stops nothing."""
    latest: dict[str, D] = {}
    decode = json.Decoder(kind).decode
    with suppress(OSError, Refusal):
        for stored in _stored(folder / "data", name):
            with suppress(ValueError):
                document = decode(stored)
                latest[document.id or str(len(latest))] = document
    return [document for document in latest.values() if not document.deleted]


def _stored(data: Path, name: str) -> Iterator[bytes]:
    if (data / name / "CURRENT").is_file():
        from infrastructure.readers.foundry.leveldb import current_values

        yield from current_values(data / name)
    else:
        check_size((file := data / f"{name}.db").stat().st_size, file.name)
        yield from file.read_bytes().splitlines()


def chat_in(folder: Path) -> Path:
    """A LevelDB folder, or a NeDB file."""
    # Newest kind first: an upgraded world keeps its stale older file beside the new one.
    for store in (folder / "data" / "messages", folder / "messages", folder):
        if (store / "CURRENT").is_file():
            return store
        if any(store.glob("MANIFEST-[0-9]*")) or any(store.glob("[0-9]*.ldb")):
            raise lacks("CURRENT")
    for name in ("data/messages.db", "messages.db", "data/chat.db", "chat.db"):
        if (file := folder / name).is_file():
            return file
    raise bad_input(
        "no_chat_log",
        f"{folder} holds no Foundry chat log: expected data/messages, data/messages.db or data/chat.db.",
        "name one world's folder, which is under Data/worlds in Foundry's user data; or name a file",
    )
