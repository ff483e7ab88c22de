"""Rulebooks: the files that come with letitroll, and reading any such file."""

import re
from functools import lru_cache
from hashlib import sha256
from typing import Any

from domain.rulebooks.rulebook import Rulebook

BUNDLED = ("cresthaven", "5e", "pf2e", "2d6", "blades", "fate", "expertise", "training", "skill-points")
"""The files in books/. The first is the default."""


def _text(folder: str, name: str) -> str:
    # This is what pkgutil.get_data does. Importing that would add a hundredth to each command's time.
    loader: Any = __spec__.loader
    try:
        return loader.get_data(f"{__path__[0]}/{folder}/{name}.toml").decode() if re.fullmatch(r"[\w-]+", name) else ""
    except OSError:
        return ""


def bundled_text(name: str) -> str:
    return _text("books", name)


def format_1_text(name: str) -> str:
    """The rulebook that a campaign of format 1 was played under. These files never change."""
    return _text("format_1", name)


@lru_cache(maxsize=64)
def rulebook_of(text: str) -> Rulebook:
    """A stored rulebook. A file that a GM gives goes through `read_rulebook` first, which refuses more."""
    # The reader and TOML are imported here, since --help and many reads need neither.
    from domain.rulebooks.reader import read_rulebook

    return read_rulebook(text, is_new=False)


_OUTDATED = {
    "7638d340614ada6a": "2d6",
    "bb22457c5177c7b3": "5e",
    "00dc06b23c1a100a": "blades",
    "b7b3a459ea4849ea": "fate",
    "84af9fd34dacd843": "pf2e",
    "6a2f5c47ac4991be": "5e",
    "43987d31d3f4a8c1": "blades",
    "be47327dd2fe6b0f": "pf2e",
}
"""By the start of its SHA-256, each file that an earlier release had under books/ and that has changed since."""


def newer_version(text: str) -> str | None:
    """The built-in rulebook of which this is an earlier release's file, unchanged by the GM."""
    return _OUTDATED.get(sha256(text.encode()).hexdigest()[:16])
