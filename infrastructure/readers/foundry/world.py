"""Finds the chat log, and the little else that is needed, in a Foundry world's folder."""

from contextlib import suppress
from pathlib import Path

from domain.refusals import Refusal, bad_input
from infrastructure.readers.found_log import FoundLog, Options
from infrastructure.readers.foundry.files import read_json
from infrastructure.readers.foundry.settings import World, world_of
from infrastructure.readers.leveldb.recognition import lacks
from infrastructure.readers.limits import check_size, text_of


def read_world(folder: Path, options: Options) -> FoundLog:
    chat = chat_in(folder)
    world = world_in(data_beside(chat, folder))
    if chat.is_dir():
        from infrastructure.readers.foundry.leveldb import read_leveldb

        return read_leveldb(chat, options, world)
    check_size(chat.stat().st_size, chat.name)
    return read_json(text_of(chat.read_bytes(), options.encoding), options, world)


def data_beside(chat: Path, named: Path) -> Path | None:
    """The folder of a chat's world. What lies beside a copy of the chat alone may be another world's."""
    data = chat.absolute().parent
    return data if chat != named or data.name == "data" else None


def world_in(data: Path | None) -> World:
    return world_of(*(_stored(data, name) for name in ("users", "actors", "settings"))) if data else World()


def _stored(data: Path, name: str) -> list[bytes]:
    # The rolls can do without these lists, so a fault in one stops nothing.
    with suppress(OSError, Refusal):
        if (data / name / "CURRENT").is_file():
            from infrastructure.readers.foundry.leveldb import current_values

            return current_values(data / name)
        check_size((file := data / f"{name}.db").stat().st_size, file.name)
        return file.read_bytes().splitlines()
    return []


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
