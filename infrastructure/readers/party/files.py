"""Reading a party from a TOML file or a spreadsheet's CSV."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from domain.refusals import Refusal, bad_input
from domain.text import letters
from infrastructure.readers.limits import text_of
from infrastructure.readers.party.entries import LAYOUT, Party
from infrastructure.readers.spreadsheet import cells
from infrastructure.readers.spreadsheet.columns import HEADER_WITHIN
from infrastructure.readers.spreadsheet.csv_file import Rows, ensure_whole, rows_of
from infrastructure.readers.spreadsheet.tabs import SUM
from projections.exports.party import FIELD_NAMED

MAX_BYTES = 2**20
_TOML = re.compile(r"(?:\s|#.*\n)*+(?:\[|(?!sep=)[\w.-]+ *=)")


def read_party(path: Path, encoding: str = "utf-8") -> Party:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise bad_input(f"can't read {path}: {error.strerror}.", "name a party's TOML or CSV file") from None
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"SQLite format")):
        raise bad_input(f"{path.name} is not a text file.", "save the party as CSV, or write it in TOML")
    if len(data) > MAX_BYTES:
        raise bad_input(f"{path.name} is over 1 MB, which no party is.", "for a log of rolls, use letitroll import")
    text, suffix = text_of(data, encoding), path.suffix.lower()
    if not text.strip():
        raise bad_input(f"{path.name} is empty.", LAYOUT)
    return _from_toml(text) if suffix == ".toml" or (suffix != ".csv" and _TOML.match(text)) else _from_csv(text)


def _from_toml(text: str) -> Party:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise bad_input(f"the file is not TOML: {error}.", LAYOUT) from None
    rulebook, pairs = document.pop("rulebook", None), document.pop("pairs", {})
    if not isinstance(pairs, dict):
        raise bad_input("pairs is not a table.", 'write [pairs], and under it lines like stealth = "dex"')
    party = Party(None if rulebook is None else str(rulebook), {skill: str(named) for skill, named in pairs.items()})
    for number, table in enumerate(_tables(document), 1):
        party.add(f"character {number}", table.items())
    return party


def _tables(document: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Characters come as [[character]] with a name, or as [character.Mira] or [Mira]."""
    for key, value in document.items():
        is_several = key.lower() in ("character", "characters", "party")
        if is_several and isinstance(value, list):
            named = [("", each) for each in value]
        elif is_several and isinstance(value, dict):
            named = [("", value)] if isinstance(value.get("name"), str) else list(value.items())
        else:
            named = [(key, value)]
        for name, table in named:
            if not isinstance(table, dict):
                raise bad_input(f'"{name or key}" is not a character.', f"start each with [[character]]\n{LAYOUT}")
            yield ({"name": name} if name else {}) | table


def _header(rows: Rows) -> int | None:
    """The widest of the top rows that has a column of names."""
    named = [at for at, row in enumerate(rows[:HEADER_WITHIN]) if "name" in map(FIELD_NAMED.get, map(letters, row))]
    return max(named, key=lambda at: sum(map(bool, rows[at])), default=None)


def _no_header(first_row: list[str]) -> Refusal:
    found = ", ".join(filter(None, map(cells.text, first_row)))[:120]
    return bad_input(f'the sheet has no column called Name or Character. It starts with "{found}".', LAYOUT)


def _from_csv(text: str) -> Party:
    rows, places = rows_of(text, lambda top: 0 if (at := _header(top)) is None else len(top[at]), _no_header)
    if (at := _header(rows)) is None:
        raise _no_header(rows[0])
    ensure_whole(text, rows[at:], places[-1])
    titles, party = [cells.text(title) or "" for title in rows[at]], Party()
    gms, players = set[str](), set[str]()
    for row, place in zip(rows[at + 1 :], places[at + 1 :], strict=True):
        words = [cells.text(cell) or "" for cell in row]
        is_remark = len(words) == 1 < len(titles) and (words[0].startswith("#") or not letters(words[0]))
        if is_remark or words == titles or not any(words) or SUM.fullmatch(words[0]):
            continue
        if any(words[len(titles) :]):
            raise bad_input(f"{place} has more cells than the header.", "put quotes around a cell that holds a comma")
        party.add(place, zip(titles, words, strict=False))
        filled = gms if party.characters[-1].npc else players
        filled.update(title for title, word in zip(titles, words, strict=False) if word)
    # A skill's first column pairs it for the party, unless only the GM's characters fill it, which keeps it secret.
    for ability, _, skill in (title.partition("/") for title in titles if "/" in title):
        if f"{ability}/{skill}" not in gms - players or letters(ability) == "none":
            party.pairs.setdefault(skill, ability)
    return party
