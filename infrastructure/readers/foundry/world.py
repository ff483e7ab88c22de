"""Finds the chat log in a Foundry world's folder."""

from pathlib import Path

from domain.errors import bad_input
from infrastructure.readers.foundry.files import read_json
from infrastructure.readers.limits import check_size, text_of
from infrastructure.readers.reading import Options, Reading


def read_world(folder: Path, options: Options) -> Reading:
    # Newest kind first: an upgraded world keeps its stale older file beside the new one.
    for store in (folder / "data" / "messages", folder / "messages", folder):
        if (store / "CURRENT").is_file():
            from infrastructure.readers.foundry.leveldb import read_leveldb

            return read_leveldb(store)
    for name in ("data/messages.db", "messages.db", "data/chat.db", "chat.db"):
        if (file := folder / name).is_file():
            check_size(file.stat().st_size, file.name)
            return read_json(text_of(file.read_bytes(), options.encoding))
    raise bad_input(
        f"{folder} holds no Foundry chat log: expected data/messages, data/messages.db or data/chat.db.",
        "name one world's folder, which is under Data/worlds in Foundry's user data; or name a file",
    )
