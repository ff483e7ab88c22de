"""A name as the name of a file, which Windows, macOS and Linux all accept, and which a wikilink can hold."""

import re
import unicodedata
from collections.abc import Mapping

from domain.text import name_key

_MOST_BYTES = 80
"""Well under a disk's 255, even once an accent is stored apart from its letter, and under Windows' limit on a path."""
_PUNCTUATION = " '’,.-"
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)")
"""Windows takes these for devices, whatever follows a dot."""
_FRONT_PAGES = ("index", "readme")
"""A site builder takes these for their folder's own page."""


def _safe(name: str) -> str:
    kept = "".join(c if c in _PUNCTUATION or unicodedata.category(c)[0] in "LNM" else " " for c in name)
    # A dot would start an extension, as in "Node.js", unless it ends a word, as in "Dr. Vale".
    words = re.sub(r"\.(?! )|(?<!\w)\.|-{2,}", " ", unicodedata.normalize("NFC", kept)).split()
    cut = " ".join(words).encode()[:_MOST_BYTES].decode(errors="ignore").strip(" .-")
    return cut.replace(".", "") if _DEVICE.match(name_key(cut)) else cut


def _twin_key(stem: str) -> str:
    """What two names share if some disk or site takes them for one. Quartz writes a space as a dash."""
    return name_key(stem.upper()).replace(" ", "-")


def file_names(names: Mapping[int, str], kind: str) -> dict[int, str]:
    """For each id, a file's name without its extension. No two are the same on any disk.

    A name that had to be changed gets its id, as in "Who (3)", so it doesn't depend on who else there is.
    `kind` stands in for a name of which nothing is left.
    """
    stems, taken = {}, set(_FRONT_PAGES)
    for number, name in sorted(names.items()):
        stem = _safe(name)
        key = _twin_key(stem)
        if stem and stem == unicodedata.normalize("NFC", name) and key not in taken and not _DEVICE.match(key):
            taken.add(key)
            stems[number] = stem
        else:
            stems[number] = f"{stem or kind} ({number})"
    return stems
