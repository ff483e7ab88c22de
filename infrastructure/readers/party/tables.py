"""A party in a spreadsheet: a header, and a row for each character."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from domain.refusals import Refusal, bad_input
from domain.text import counted, letters
from infrastructure.readers.party.entries import LAYOUT, Described, Party
from infrastructure.readers.spreadsheet import cells
from infrastructure.readers.spreadsheet.columns import HEADER_WITHIN
from infrastructure.readers.spreadsheet.csv_file import Rows, ensure_whole, rows_of
from infrastructure.readers.spreadsheet.tabs import SUM
from projections.exports.party import FIELD_NAMED

if TYPE_CHECKING:
    from infrastructure.readers.spreadsheet.xlsx_file import Worksheet

MAX_COLUMNS = 1000
_NAME = re.compile(r"(hero(es)?|adventurer|char|character|(party)?member)s?|(?!player|played|real|user|gm|dm)\w*names?")


def from_csv(text: str, party: Party) -> None:
    rows, places = rows_of(text, lambda top: 0 if (at := _header(top)) is None else len(top[at]), _no_header)
    if (at := _header(rows)) is None:
        raise _no_header(rows[0])
    ensure_whole(text, rows[at:], places[-1])
    _from_table(rows[at], zip(places[at + 1 :], rows[at + 1 :], strict=True), party)


def from_workbook(sheets: Iterable["Worksheet"], party: Party) -> None:
    """The party is on the first tab that names an ability or a player, or else the first with a column of names."""
    tabs, names, meaning = [], [], party.titles.meaning
    for sheet in sheets:
        names.append(sheet.name)
        top = [_shown(sheet, at) for at in range(min(len(sheet.rows), HEADER_WITHIN))]
        if not sheet.is_hidden and (at := _header(top)) is not None:
            tabs.append((sheet, at, top[at]))
    if not tabs:
        raise bad_input(
            "no_name_column", "no tab that the workbook shows has a column called Name or Character.", LAYOUT
        )
    sheet, at, titles = max(tabs, key=lambda tab: any(meaning(t).part in ("abilities", "player") for t in tab[2]))
    layout = sheet.layout
    used = [row for row in range(at + 1, len(sheet.rows)) if any(sheet.rows[row])]
    rows = {row: _shown(sheet, row) for row in used if row not in layout.hidden_rows}
    for column, first, last in layout.merges:
        if first > at and column not in layout.hidden_columns and column != _name_column(titles):
            for row in filter(rows.__contains__, range(first + 1, last + 1)):
                rows[row][column] = cells.text(sheet.rows[first][column]) or ""
    _from_table(titles, ((f"row {row + 1}", words) for row, words in rows.items()), party)

    # Players see their sheets, so what the workbook hides can't go on one.
    hidden = [cells.text(cell) for column, cell in enumerate(sheet.rows[at]) if column in layout.hidden_columns]
    if secrecy := next((title for title in hidden if title and meaning(title).part in ("npc", "secret")), None):
        raise bad_input(
            "hidden_secrecy_column",
            f'the column "{secrecy}" is hidden, and says who is the GM\'s.',
            "show it, and save again",
        )
    party.notices += [f'The column "{title}" is hidden, and was not read.' for title in hidden if title]
    if len(rows) < len(used):
        party.notices.append(f"Not read, because hidden or filtered out: {counted(len(used) - len(rows), 'row')}.")
    party.notices += [f'The tab "{name}" was not read.' for name in names if name != sheet.name]


def _shown(sheet: "Worksheet", row: int) -> list[str]:
    hidden = sheet.layout.hidden_columns
    return ["" if at in hidden else cells.text(cell) or "" for at, cell in enumerate(sheet.rows[row])]


def _name_column(titles: Sequence[str]) -> int | None:
    exact = (at for at, title in enumerate(titles) if "/" not in title and FIELD_NAMED.get(letters(title)) == "name")
    near = (at for at, title in enumerate(titles) if _NAME.fullmatch(letters(title)))
    return next(exact, next(near, None))


def _header(rows: Rows) -> int | None:
    """The widest of the top rows that has a column of names."""
    named = [at for at, row in enumerate(rows[:HEADER_WITHIN]) if _name_column(row[:MAX_COLUMNS]) is not None]
    return max(named, key=lambda at: sum(map(bool, rows[at])), default=None)


def _no_header(first_row: list[str]) -> Refusal:
    found = ", ".join(filter(None, map(cells.text, first_row)))[:120]
    return bad_input(
        "no_name_column", f'the sheet has no column called Name or Character. It starts with "{found}".', LAYOUT
    )


def _from_table(header: list[str], rows: Iterable[tuple[str, list[str]]], party: Party) -> None:
    written = [cells.text(title) or "" for title in header]
    if any(written[MAX_COLUMNS:]):
        raise bad_input(
            "too_many_columns",
            f"the sheet has over {MAX_COLUMNS:,} columns, which is too many for a party file.",
            LAYOUT,
        )
    name_column = _name_column(written)
    titles = ["name" if at == name_column else title for at, title in enumerate(written)]
    described = []
    for place, row in rows:
        words = [cells.text(cell) or "" for cell in row]
        is_remark = len(words) == 1 < len(titles) and (words[0].startswith("#") or not letters(words[0]))
        if is_remark or words == written or not any(words) or SUM.fullmatch(words[0]):
            continue
        if any(words[len(titles) :]):
            raise bad_input(
                "row_too_long",
                f"{place} has more cells than the header.",
                "put quotes around a cell that holds a comma",
            )
        described.append(Described(place, [(title, word) for title, word in zip(titles, words, strict=False) if word]))
    party.take(described)

    gms, players = set[str](), set[str]()
    for each, character in zip(described, party.characters, strict=True):
        (gms if character.npc else players).update(title for title, _ in each.entries)
    # A skill's first column pairs it for the party, unless only the GM's characters fill it, which keeps it secret.
    for title in titles:
        ability, _, skill = title.partition("/")
        if party.titles.is_paired(title) and (title in players or title not in gms or letters(ability) == "none"):
            party.pairs.setdefault(skill, ability)
