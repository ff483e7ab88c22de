"""Recognises a single file of a LevelDB folder, which can't be imported alone."""

import re

from domain.patterns import regex
from domain.refusals import Refusal, bad_input

# How CURRENT starts, how the text file LOG does, and how a .log or MANIFEST does: with a control byte at offset 6.
_START = regex(
    rb"MANIFEST-\d+\s*\Z|\d{4}/\d\d/\d\d-[\d:.]{15} \w+ [A-Z]|.{6}[\x01\x02](.{5}\0\0\0|\x01.leveldb\.)", re.DOTALL
)
TABLE_END = bytes.fromhex("57fb808b247547db")


def is_of_leveldb(data: bytes) -> bool:
    """By the content, since an upload has neither its name nor its neighbours."""
    return data.endswith(TABLE_END) or bool(_START.match(data))


def only_one_file(name: str) -> Refusal:
    return bad_input(
        "part_of_a_folder",
        f"{name} is only one file of a Foundry chat log, which is a whole folder.",
        "import the world's folder, or its data/messages folder",
    )


def lacks(name: str) -> Refusal:
    return bad_input(
        "incomplete_folder",
        f"the chat log's LevelDB folder lacks its file {name}.",
        "copy the folder again, with every file in it, or restore it from a backup",
    )
