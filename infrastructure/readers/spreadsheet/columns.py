"""Finds a sheet's header row, and what each column holds."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import Struct

from domain.hints import Blank, retry
from domain.patterns import regex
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
    "total": "total totalvalue rolltotal totalroll final result results rollresult dieresult diceresult",
    "dc": "dc difficulty difficultyclass ac",
    "outcome": "outcome passfail",
    "secret": "secret hidden private whisper blind gmonly visibility rollmode secrecy dmonly gmroll dmroll togm todm "
    "visibleto shownto seenby audience",
    "public": "public ispublic visible isvisible visibletoplayers showntoplayers publicroll",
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
_DOUBTFUL = {
    **dict.fromkeys(("result", "results", "rollresult", "dieresult", "diceresult"), "result"),
    **dict.fromkeys(("die", "dice", "faces", "size"), "die"),
    "sum": "sum",
    "score": "score",
}
# A secret that is missed can't be taken back, so such a header is known in any wording, and in a few languages.
_HIDES = (
    "secret[ao]?|secretly|hidden|hide|private(?:ly)?|whisper(?:ed|s)?|blind|tower|behind(?:the)?(?:[gd]ms?)?screen"
    "|[gd]monly|geheim|verdeckt|versteckt|privat|caché|privé|ocult[ao]|privad[ao]|segreto|nascosto"
)
_FILLER = "is|was|rolled|rolls?|check|dice|die|message|to|for|from|in|the|[gd]m|players?|only|flag|mode|yn|yesno|or"
_SECRECY = regex(f"(?:{_FILLER}){{0,3}}(?:{_HIDES})(?:{_FILLER}|{_HIDES}){{0,4}}")
_ONE_SIZE = regex(r"\d{0,2}d\d{1,3}(roll|result)?")
_NUMBERED = regex(r"(die|dice|roll|face|d6|d10|d20)[1-9]")
_A_RESULT = regex(r"\d+|\d*d\d+\D+\d.*", re.IGNORECASE)
_FORMULA = regex(r"\d*d\d+\b.*|\d*d\d+k.*", re.IGNORECASE)


class HeaderRow(Struct, frozen=True):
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
    numbered: Sequence[int] = ()
    """The columns that hold one die each, such as Die 1 and Die 2."""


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
        if at == 0 or columns:
            columns = _with_unusual_dice(columns, titles, mapped)
        if _ROLLED & columns.keys() and (best is None or len(columns) > len(best.columns)):
            best = HeaderRow(at, titles, columns)
            if len(columns) > 3:
                break  # no title or legend above a header names that many
    if best is None:
        return None
    below = rows[best.row + 1 : best.row + 200]
    columns = _fields(best.titles, mapped, below)
    columns = _with_unusual_dice(columns, best.titles, mapped)
    name = squeezed(best.titles[columns["die"]]) if "die" in columns else ""
    vague = name in _VAGUE and name not in mapped and "total" not in columns
    if not _ROLLED & columns.keys() or _is_a_roll_itself(best, below):
        return None
    names = list(map(squeezed, best.titles))
    fields = [mapped.get(name) or _ranked(name)[0] for name in names]
    secret, public = ([at for at, field in enumerate(fields) if field == kind] for kind in ("secret", "public"))
    if len(secret) + len(public) > MAX_SECRECY_COLUMNS:
        raise bad_input(
            "too_many_secrecy_columns",
            f"the sheet has more than {MAX_SECRECY_COLUMNS} columns of secrecy.",
            "keep one of them",
        )
    unmapped = {name: at for at, name in reversed(list(enumerate(names))) if name not in mapped}
    doubtful = {doubt: unmapped[name] for name, doubt in reversed(_DOUBTFUL.items()) if name in unmapped}
    numbered = sorted(at for name, at in unmapped.items() if _NUMBERED.fullmatch(name))
    if len(chosen_dice := [at for at, name in enumerate(names) if mapped.get(name) in ("die", "dice")]) > 1:
        numbered = chosen_dice if len({fields[at] for at in chosen_dice}) == 1 else numbered
    return HeaderRow(best.row, best.titles, columns, vague, secret, public, doubtful, numbered)


def _is_a_roll_itself(header: HeaderRow, below: Sequence[Sequence[Cell]]) -> bool:
    """In a log with no header, a roll's own "d20" or "1d10 (4)" can pass for one. No faces stand under it, though."""
    if len(header.columns) > 1 or not any(map(_A_RESULT.fullmatch, header.titles)):
        return False
    [at] = header.columns.values()
    return not any(any(cells.faces(row[at])) for row in below if at < len(row))


def _ranked(name: str) -> tuple[str | None, int]:
    return _RANKED.get(name) or ("secret" if _SECRECY.fullmatch(name) else None, len(_RANKED))


def _with_unusual_dice(columns: dict[str, int], titles: list[str], mapped: Mapping[str, str]) -> dict[str, int]:
    """With no other column of rolls, one called d100 will do, and so will Die 1 and Die 2."""
    if _ROLLED & columns.keys():
        return columns
    names = {at: name for at, name in enumerate(map(squeezed, titles)) if name not in mapped}
    sized = [at for at, name in names.items() if _ONE_SIZE.fullmatch(name)]
    numbered = [at for at, name in names.items() if _NUMBERED.fullmatch(name)]
    if len(numbered) > 1:
        return columns | {"dice": numbered[0]}
    return columns | {"die": sized[0]} if len(sized) == 1 else columns


def _fields(titles: list[str], mapped: Mapping[str, str], below: Sequence[Sequence[Cell]]) -> dict[str, int]:
    claims = []
    for column, title in enumerate(titles):
        name = squeezed(title)
        if name in mapped:
            claims.append((-1, column, mapped[name]))
            continue
        field, rank = _ranked(name)
        if field:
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
    # A stored row is known by this reading, so looser spellings of an outcome are left to a later guess.
    return "outcome" if any(word.lower() in cells.OUTCOMES for word in words) else "what"


def _field_named(word: str) -> str:
    name = squeezed(word)
    if not (field := name if name == "ignore" else _ranked(name)[0]):
        raise bad_input(
            "unknown_field",
            f'"{word}" is not a field.',
            f"the fields are: {', '.join(FIELDS)}",
            retry("name one of them", column=Blank("HEADER=FIELD")),
        )
    return field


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
        f'or a sheet with a header such as Roll, Natural or Total. It has no header, and starts with "{found}".',
        "if its rows are rolls, add a first line that names the columns",
        retry("for a sheet, say which column holds the die", column=Blank("HEADER=die")),
        retry("say which holds the total", column=Blank("HEADER=total")),
    )
