"""Finds the chat log, and who the GMs are, in a Foundry world's folder."""

from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct, field, json

from domain.refusals import Refusal, bad_input
from infrastructure.readers.found_log import FoundLog, Options
from infrastructure.readers.foundry.files import read_json
from infrastructure.readers.leveldb.recognition import lacks
from infrastructure.readers.limits import check_size, text_of

_ASSISTANT_GM = 3


class _User(Struct):
    """All that is read of an account."""

    id: str = field(name="_id")
    role: int = 0


def read_world(folder: Path, options: Options) -> FoundLog:
    if (chat := chat_in(folder)).is_dir():
        from infrastructure.readers.foundry.leveldb import read_leveldb

        return read_leveldb(chat, gms_in(folder))
    check_size(chat.stat().st_size, chat.name)
    return read_json(text_of(chat.read_bytes(), options.encoding), gms_in(folder))


def gms_in(folder: Path) -> set[str]:
    # The rolls can do without the list of accounts, so a fault in it stops nothing.
    with suppress(OSError, DecodeError, Refusal):
        roles = {user.id: user.role for user in (json.decode(each, type=_User) for each in _users(folder / "data"))}
        return {name for name, role in roles.items() if role >= _ASSISTANT_GM}
    return set()


def _users(data: Path) -> list[bytes]:
    if (data / "users" / "CURRENT").is_file():
        from infrastructure.readers.foundry.leveldb import current_values

        return current_values(data / "users")
    check_size((data / "users.db").stat().st_size, "users.db")
    return (data / "users.db").read_bytes().splitlines()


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
