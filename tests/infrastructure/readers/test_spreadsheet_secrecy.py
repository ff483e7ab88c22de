"""What a sheet marks as secret, merges or hides."""

import io
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from domain.imports.finds import GmOnly

ROWS = [
    ["Session", "Name", "d20", "DC", "Outcome", "Notes", "Secret"],
    ["Docks", "Spy", 9, 14, "fail", "is the mayor", "x"],
    [None, None, 2],
    [None, "Ida", 17, 12, "pass", "is cursed"],
]


@pytest.fixture
def book():
    book = Workbook()
    for row in ROWS:
        book.active.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def secrets(log):
    return [find.secret for find in log.finds]


def test_any_column_of_secrecy_makes_a_roll_secret(reading):
    log = reading("d20,Secret,Whisper To,Blind?,Public\n1,no,,,y\n2,no,GM,,y\n3,dc,,x,y\n4,,,,no\n5,,[],FALSE,TRUE\n")
    assert secrets(log) == [False, True, True, True, False]
    assert log.notices == []


def test_a_merged_cell_counts_for_all_its_rows_and_changes_no_key(reading, book):
    keys = [find.key for find in reading(saved(book)).finds]
    book.active.merge_cells("B2:B3")
    book.active.merge_cells("G2:G3")
    log = reading(saved(book))
    assert [(find.speaker, find.secret) for find in log.finds] == [("Spy", True), ("Spy", True), ("Ida", False)]
    assert [find.key for find in log.finds] == keys


def test_a_merged_die_was_thrown_once(reading, book):
    book.active.merge_cells("C3:C4")
    assert [find.roll.dice[0].face for find in reading(saved(book)).finds] == [9, 2]


@pytest.mark.parametrize("how", [b'hidden="1"', b"hidden='true'", b'ht="0"'])
def test_a_hidden_row_is_secret(reading, book, how):
    with ZipFile(io.BytesIO(saved(book))) as plain, ZipFile(file := io.BytesIO(), "w") as edited:
        for name in plain.namelist():
            edited.writestr(name, plain.read(name).replace(b'<row r="4"', b'<row r="4" ' + how))
    log = reading(file.getvalue())
    assert secrets(log) == [True, False, True]
    assert "1 row hidden" in log.notices[0]


def test_hidden_details_are_the_gms(reading, book):
    book.active.column_dimensions.group("D", "F", hidden=True)
    log = reading(saved(book))
    ida = log.finds[2]
    assert (ida.secret, ida.roll.dc, ida.roll.outcome, ida.roll.note) == (False, None, None, None)
    assert ida.withheld == GmOnly(12, "success", "is cursed")
    assert "DC, Outcome and Notes" in log.notices[0]


def test_a_hidden_die_makes_the_roll_secret(reading, book):
    book.active.column_dimensions["C"].hidden = True
    assert secrets(reading(saved(book))) == [True] * 3


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_tab_is_secret_and_names_no_session(reading, book, state):
    tab = book.create_sheet("Ida dies")
    tab.sheet_state = state
    tab["A1"], tab["A2"] = "d20", 20
    log = reading(saved(book))
    assert [(find.session, find.secret) for find in log.finds[2:]] == [("Docks", False), (None, True)]
    assert '"Ida dies" is hidden' in log.notices[0]


@pytest.mark.parametrize(
    "header",
    ["Whispered to GM", "Blind GM Roll", "Secret check?", "Behind the screen", "Geheim", "Caché", "Visible to"],
)
def test_a_column_of_secrecy_is_known_in_other_words(reading, header):
    log = reading(f"d20,{header},Secret doors found\n1,GM,\n2,,1\n3,nein,\n4,visible,\n")
    assert secrets(log) == [True, False, False, False]
