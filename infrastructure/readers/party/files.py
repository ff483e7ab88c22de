"""Reading a party from a TOML file, a CSV file or an xlsx workbook."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from domain.hints import FILE, run
from domain.refusals import Refusal, bad_input
from domain.rulebooks.rulebook import Rulebook
from domain.toml import MAX_BYTES, read_toml
from infrastructure.readers.limits import text_of
from infrastructure.readers.party.entries import LAYOUT, Described, Party
from infrastructure.readers.party.tables import from_csv, from_workbook

_TOML = re.compile(r"(?:\s|#.*\n)*+(?:\[|(?!sep=)[\w.-]+ *=)")


def read_party(data: bytes, path: Path, encoding: str, book: Rulebook) -> Party:
    if data.startswith((b"\xd0\xcf\x11\xe0", b"SQLite format")):
        raise _not_a_party(path)
    if len(data) > MAX_BYTES:
        raise bad_input(
            "file_too_large",
            f"{path.name} is over 1 MB, which is too large for a party file.",
            run("if it is a log of rolls, import it as one", "import", path=FILE),
        )
    party = Party(book)
    if data.startswith(b"PK\x03\x04"):
        from infrastructure.readers.spreadsheet.xlsx_file import worksheets
        from infrastructure.readers.zip_parts import is_workbook, opened

        with opened(data) as archive:
            if not is_workbook(archive):
                raise _not_a_party(path)
            from_workbook(worksheets(archive, len(data)), party)
        return party
    text, suffix = text_of(data, encoding), path.suffix.lower()
    if not text.strip():
        raise bad_input("empty_file", f"{path.name} is empty.", LAYOUT)
    is_toml = suffix == ".toml" or (suffix != ".csv" and _TOML.match(text))
    (_from_toml if is_toml else from_csv)(text, party)
    return party


def _not_a_party(path: Path) -> Refusal:
    return bad_input(
        "unknown_format",
        f"{path.name} is neither text, xlsx nor a PDF.",
        "save the party as xlsx or CSV, or write it in TOML",
    )


def _from_toml(text: str, party: Party) -> None:
    document = read_toml(text, LAYOUT)
    rulebook, pairs = document.pop("rulebook", None), document.pop("pairs", {})
    if not isinstance(pairs, dict):
        raise bad_input("bad_pairs", "pairs is not a table.", 'write [pairs], and under it lines like stealth = "dex"')
    party.rulebook = None if rulebook is None else str(rulebook)
    party.pairs = {skill: str(named) for skill, named in pairs.items()}
    party.take([Described(f"character {nth}", list(table.items())) for nth, table in enumerate(_tables(document), 1)])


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
                raise bad_input(
                    "not_a_character", f'"{name or key}" is not a character.', "start each with [[character]]", LAYOUT
                )
            yield ({"name": name} if name else {}) | table
