"""Finds a sheet's header row, and what each column holds."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from domain.hints import Blank, retry
from domain.refusals import Refusal, bad_input
from infrastructure.readers.spreadsheet import cells
from infrastructure.readers.spreadsheet.cells import Cell

HEADER_WITHIN = 50
MAX_SECRECY_COLUMNS = 20

# Each field's headers, the best first, with only their letters and digits.
HEADERS = {
    "session": "session episode sessionnumber sessionno ep game",
    "date": "date sessiondate day played",
    "time": "time timestamp datetime when",
    "character": "character charactername pc who name speaker roller actor player playername",
    "what": "what typeofroll skill rolltype check checktype ability action type reason for",
    "kind": "kind",
    "task": "task",
    "formula": "formula expression notation",
    "dice": "dice faces rolls",
    "sides": "sides diesize dicesize dietype dicetype",
    "die": "die naturalvalue natural naturalroll nat d20 d20roll face rawroll raw dieroll diceroll roll rolled value",
    "modifier": "modifier mod bonus modifiers",
    "total": "total totalvalue rolltotal totalroll final result",
    "dc": "dc difficulty difficultyclass ac",
    "outcome": "outcome passfail",
    "secret": "secret hidden private whisper blind gmonly visibility rollmode secrecy whispered whisperto whisperedto "
    "dmonly gmroll togm tower gmwhisper issecret ishidden isprivate iswhisper isblind "
    "secretroll hiddenroll privateroll blindroll hiddenfromplayers",
    "public": "public ispublic visible isvisible visibletoplayers",
    "status": "status",
    "origin": "origin",
    "id": "id",
    "damage": "damagedealt",
    "history": "history",
    "notes": "notes note comment comments remarks",
    "gmnotes": "gmnotes dmnotes secretnotes",
}
FIELDS = (*HEADERS, "ignore")
_RANKED = {name: (field, rank) for field, names in HEADERS.items() for rank, name in enumerate(names.split())}
_ROLLED = {"die", "dice", "total"}
_VAGUE = {"roll", "rolls", "rolled", "value", "result", "die", "dice"}
_DOUBTFUL = ("result", "sum", "die", "dice")
_FORMULA = re.compile(r"\d*d\d+\b.*|\d*d\d+k.*", re.IGNORECASE)


class HeaderRow(NamedTuple):
    row: int
    titles: list[str]
    columns: dict[str, int]
    """Each field's column."""
    vague: bool = False
    """Its column of faces has a name like "Roll", which people also give to totals."""
    secret: Sequence[int] = ()
    public: Sequence[int] = ()
    """Every column of either kind, since any one of them can make a roll secret."""
    doubtful: Mapping[str, int] = {}
    """The columns whose values must tell what they hold, by their names."""


@lru_cache(maxsize=4096)
def squeezed(title: str) -> str:
    return re.sub(r"[\W_]", "", title.casefold()) or title


def header_of(rows: Sequence[Sequence[Cell]], chosen: Mapping[str, str]) -> HeaderRow | None:
    """The row near the top that names the most fields, one of them a face or a total."""
    mapped = {squeezed(title): _field_named(field) for title, field in chosen.items()}
    best = None
    for at, row in enumerate(rows[:HEADER_WITHIN]):
        titles = [cells.text(cell) or "" if isinstance(cell, str) else "" for cell in row]
        columns = _fields(titles, mapped, ())
        if _ROLLED & columns.keys() and (best is None or len(columns) > len(best.columns)):
            best = HeaderRow(at, titles, columns)
            if len(columns) > 3:
                break  # no title or legend above a header names that many
    if best is None:
        return None
    columns = _fields(best.titles, mapped, rows[best.row + 1 : best.row + 200])
    name = squeezed(best.titles[columns["die"]]) if "die" in columns else ""
    vague = name in _VAGUE and name not in mapped and "total" not in columns
    if not _ROLLED & columns.keys():
        return None
    names = list(map(squeezed, best.titles))
    fields = [mapped.get(name) or (_RANKED[name][0] if name in _RANKED else None) for name in names]
    secret, public = ([at for at, field in enumerate(fields) if field == kind] for kind in ("secret", "public"))
    if len(secret) + len(public) > MAX_SECRECY_COLUMNS:
        raise bad_input(
            "too_many_secrecy_columns",
            f"the sheet has more than {MAX_SECRECY_COLUMNS} columns of secrecy.",
            "keep one of them",
        )
    doubtful = {name: names.index(name) for name in _DOUBTFUL if name in names and name not in mapped}
    return HeaderRow(best.row, best.titles, columns, vague, secret, public, doubtful)


def _fields(titles: list[str], mapped: Mapping[str, str], below: Sequence[Sequence[Cell]]) -> dict[str, int]:
    claims = []
    for column, title in enumerate(titles):
        name = squeezed(title)
        if name in mapped:
            claims.append((-1, column, mapped[name]))
        elif name in _RANKED:
            field, rank = _RANKED[name]
            if name in _VAGUE and (held := _held([row[column] for row in below if column < len(row)])):
                field, rank = held, len(_RANKED)
            claims.append((rank, column, field))
    return {field: column for _, column, field in sorted(claims, reverse=True) if field != "ignore"}


def _held(column: list[Cell]) -> str | None:
    """What a column called "Roll" or "Result" holds, if that isn't numbers."""
    words = [word for word in map(cells.known, column) if word]
    if not words or any(cells.faces(word) != (None,) for word in words):
        return None
    if any(map(_FORMULA.fullmatch, words)):
        return "formula"
    return "outcome" if any(map(cells.outcome, words)) else "what"


def _field_named(word: str) -> str:
    name = squeezed(word)
    if name != "ignore" and name not in _RANKED:
        raise bad_input(
            "unknown_field",
            f'"{word}" is not a field.',
            f"the fields are: {', '.join(FIELDS)}",
            retry("name one of them", column=Blank("HEADER=FIELD")),
        )
    return _RANKED[name][0] if name in _RANKED else name


def check_titles(chosen: Mapping[str, str], headers: list[HeaderRow]) -> None:
    titles = {squeezed(title): title for header in headers for title in header.titles if title}
    for title in chosen:
        if squeezed(title) not in titles:
            raise bad_input(
                "unknown_column", f'no column is called "{title}".', f"the headers are: {', '.join(titles.values())}"
            )


def no_header(first_row: Sequence[Cell]) -> Refusal:
    found = ", ".join(filter(None, map(cells.text, first_row)))[:120]
    return bad_input(
        "unknown_format",
        "the file's format is unknown: expected a Foundry VTT chat log, a Roll20 archive, "
        "Fantasy Grounds' chatlog.html, "
        f'or a sheet with a header such as Roll, Natural or Total. It starts with "{found}".',
        retry("for a sheet, say which column holds the die", column=("My header=die",)),
        retry("say which holds the total", column=("My header=total",)),
    )
