"""The xlsx and csv exports as LibreOffice Calc reads them."""

import subprocess
from datetime import datetime
from shlex import quote
from typing import NamedTuple
from xml.etree import ElementTree

import pytest

from projections.exports.rows import COLUMNS
from tests.programs import need

FORMULAS = ("=1+1", "+2+3", "-2+3", "@SUM(1)", '=T("a")&"b"')
VALUES = ("007", "1e5", "3/4", "2024-03-01", "March 3", "12:30", "50%", "$5", "TRUE", "#N/A")
WORDS = (
    "Zoë Ørn",
    "Кощей",
    "龍の巣",
    "נועה",
    "🎲 Lucky",
    'Jinx "Chef" III',
    "a;=2+2",
    "_x0041_",
    "<b>&amp;</b>",
    "'tis",
)
TEXTS = (*FORMULAS, *VALUES, *WORDS)
NUMBERS = ("Id", "Session", "Die", "Modifier", "Total", "DC")
CSV_DIALOG = "Text - txt - csv (StarCalc):44/59/9,34,76,1,,1033,false,{}"
"""Commas, semicolons and tabs, double quotes, UTF-8, English, and then whether to "detect special numbers"."""

_OFFICE, _TABLE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("office", "table"))


class Cell(NamedTuple):
    type: str
    value: object


def _cell(element):
    assert element.get(f"{_TABLE}formula") is None
    match kind := element.get(f"{_OFFICE}value-type"):
        case "float":
            return Cell(kind, float(element.get(f"{_OFFICE}value")))
        case "date":
            return Cell(kind, datetime.fromisoformat(element.get(f"{_OFFICE}date-value")))
    return Cell(kind, "\n".join("".join(line.itertext()) for line in element))


def opened(file, *options):
    """Each row's cells by their headings, from a copy that Calc saves in its own format."""
    profile = f"-env:UserInstallation={(file.parent / 'profile').as_uri()}"
    line = [need("soffice", "libreoffice-calc"), profile, "--headless", *options, "--convert-to", "fods", file]
    subprocess.run(line, cwd=file.parent, check=True, capture_output=True, timeout=300)
    headings, *rows = (
        [_cell(each) for each in row for _ in range(int(each.get(f"{_TABLE}number-columns-repeated", 1)))]
        for row in ElementTree.parse(file.with_suffix(".fods")).iter(f"{_TABLE}table-row")
    )
    assert tuple(each.value for each in headings if each.type) == COLUMNS
    return [dict(zip(COLUMNS, row, strict=False)) for row in rows if row[0].type]


@pytest.fixture
def exported(game, tmp_path):
    """One roll for each text, which is its character's name, its scene, its task and its note."""

    def export(name):
        game(f"export --view gm -o '{tmp_path / name}'")
        return tmp_path / name

    game("new Keep Mira", "rules set let-it-roll=off")
    for number, text in enumerate(map(quote, TEXTS), 1):
        terms = f"--task={text} --dc 12 --mod=-3 --dice {number % 20 + 1}"
        game("character add Newcomer", f"scene -- {text}", f"check Newcomer climb {terms}")
        game(f"character rename -- Newcomer {text}", f"note --check {number} -- {text}")
    game(
        "check Mira climb --dc 12 --mod=-3 --dice 7",
        *(f"note --check {len(TEXTS) + 1} {each}" for each in ("one,=1", "=2")),
    )
    return export


def assert_numbers_are_numbers(rows):
    for number, row in enumerate(rows[:-1], 1):
        die = number % 20 + 1
        assert [row[each] for each in NUMBERS] == [("float", each) for each in (number, 1, die, -3, die - 3, 12)]
    assert (len(rows), rows[-1]["Notes"]) == (len(TEXTS) + 1, ("string", "one,=1\n=2"))


def words_of(row):
    (same,) = {row[each] for each in ("Character", "Scene", "Task", "Notes")}
    return same


def test_a_workbook_has_numbers_dates_and_every_text_as_it_was_typed(exported, game):
    rows = opened(exported("rolls.xlsx"))
    assert_numbers_are_numbers(rows)
    assert [words_of(row) for row in rows[:-1]] == [("string", text) for text in TEXTS]
    assert rows[0]["Time"] == ("date", datetime.fromisoformat(game("audit 1")["time"]).replace(tzinfo=None))


@pytest.mark.parametrize("special_numbers", ["false", "true"])
def test_a_csv_has_numbers_and_no_formula(exported, special_numbers):
    rows = opened(exported("rolls.csv"), f"--infilter={CSV_DIALOG.format(special_numbers)}")
    assert_numbers_are_numbers(rows)
    read = dict(zip(TEXTS, map(words_of, rows), strict=False))
    assert [read[text] for text in FORMULAS] == [("string", f"'{text}") for text in FORMULAS]
    assert [read[text] for text in WORDS] == [("string", text) for text in WORDS]
    # A CSV can't say that a cell is text, which is why the manual recommends xlsx for a spreadsheet.
    assert (read["007"], read["2024-03-01"]) == (("float", 7), ("date", datetime(2024, 3, 1)))
