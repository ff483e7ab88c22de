"""Sheets of rolls, as people really keep and save them."""

import io
from datetime import date, datetime, time

import pytest
from openpyxl import Workbook

from benchmarks.logs import EVENING
from domain.found_rolls import FoundDie
from domain.imports.finds import GmOnly

CLEAN = "Session,Character,Skill,Roll,Total,DC\n1,Zoë,Stealth,12,15,14\n1,Zoë,Stealth,12,15,14\n2,Bo,Climb,4,3,\n"
STATS = "Episode,Time,Character,Type of Roll,Total Value,Natural Value,Notes\n"
EXPORT = "Id,Session,Time,Character,Kind,What,Dice,Sides,Die,Modifier,Total,DC,Origin,Status,Secret,Notes\n"


def workbook(**tabs):
    book = Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def gist(reading):
    return [(f.key, f.session, f.speaker, f.roll.dice, f.roll.total, f.roll.dc) for f in reading.finds]


def test_a_clean_sheet(reading):
    first, twin, other = reading(CLEAN).finds
    assert (first.session, first.speaker, first.roll.what) == ("Session 1", "Zoë", "Stealth")
    assert (first.roll.dice, first.roll.dc, first.roll.where) == ((FoundDie(20, 12),), 14, "line 2")
    assert (other.roll.modifiers, other.roll.dc, other.roll.time) == ((("", -1),), None, None)
    assert first.key != twin.key


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", ").replace("\n", "\r"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Our rolls\n\n" + CLEAN.replace("Session", "SESSION ") + ",,,,,\n",
        CLEAN.replace("DC\n", "DC\n,,,-,pts,\n").replace("12", "12.0").replace("ë", "e\u0308"),
        CLEAN.replace("\n2,", "\nSession 02,"),
        CLEAN + "Total,,,28,33,28\n",
        workbook(Sheet1=[[int(c) if c.isdigit() else c for c in row.split(",")] for row in CLEAN.split()]),
    ],
    ids=["semicolons", "tabs", "old Mac", "Windows", "title", "units", "spelling", "sum", "xlsx"],
)
def test_any_way_of_saving_gives_the_same_rolls(reading, saved):
    assert gist(reading(saved)) == gist(reading(CLEAN))


def test_another_encoding_needs_its_flag(reading, refusal):
    for encoding in ("cp1252", "utf-16"):
        assert f"--encoding {encoding}" in refusal(CLEAN.encode(encoding))
        assert gist(reading(CLEAN.encode(encoding), encoding=encoding)) == gist(reading(CLEAN))
    assert "not a text encoding" in refusal(CLEAN, encoding="klingon")


@pytest.mark.parametrize("day", ["2024-03-15", "15/03/2024", "3/15/24", "15.03.2024", "March 15th, 2024", "45366"])
def test_a_bare_date_names_the_session_and_invents_no_hour(reading, day):
    [find] = reading(f'Date,Roll\n"{day}",7\n').finds
    assert (find.session, find.roll.clock, find.roll.time) == ("2024-03-15", "2024-03-15", None)


def test_a_date_and_a_time_make_a_moment(reading):
    [local] = reading("Date,Time,Roll\n15 Mar 2024,7:30 PM,7\n").finds
    [zoned] = reading("Time,Roll\n2023-11-14T23:13:20+01:00,7\n").finds
    assert (local.roll.time, zoned.roll.time) == (datetime(2024, 3, 15, 19, 30).timestamp() * 1000, EVENING)


def test_an_ambiguous_date_needs_its_flag(reading, refusal):
    sheet = "Date,Roll\n01/02/2024,7\n"
    assert "01/02/2024" in refusal(sheet)
    assert "--dates dmy" in refusal(sheet)
    assert reading(sheet, dates="dmy").finds[0].session == "2024-02-01"
    assert reading(sheet + "01/13/2024,8\n").finds[0].session == "2024-01-02"


def test_unknown_headers_need_mapping(reading, refusal):
    sheet = "Held;Wurf\nMira;7\n"
    assert "--column" in refusal(sheet)
    [find] = reading(sheet, columns={"wurf": "die", "Held": "character"}).finds
    assert (find.speaker, find.roll.dice) == ("Mira", (FoundDie(20, 7),))
    assert "Held, Wurf" in refusal(sheet, columns={"Wurf": "die", "Hero": "character"})


def test_a_roll_column_that_may_hold_totals_is_not_guessed_at(reading, refusal):
    assert "--column Roll=total" in refusal("Roll\n12\n24\n")
    found = reading("Roll\n12\n24\n", columns={"Roll": "total"}).finds
    assert [(f.roll.total, f.roll.dice) for f in found] == [(n, (FoundDie(20, None),)) for n in (12, 24)]


def test_a_roll_column_may_hold_the_formula(reading):
    [find] = reading("Roll,Result\n2d6+1,9\n").finds
    assert (find.roll.formula, find.roll.kind, find.roll.total) == ("2d6+1", "dice", 9)


def test_critrolestats_rows(reading):
    rows = [
        "C2E020,0:01:00,Beau,Perception,Unknown,Unknown,Disreagrded due to advantage",
        "2-20,0:01:00,Beau,Perception,Nat20,,",
        "C2E21,1:00;00,Nott,Wisdom Save,9,27,",
        ",1:01:00,Nott,Damage,7,4,",
        STATS.strip(),
        "2018-02-20,2:00:00,Nott,Attack,9,4,",
    ]
    found = reading(STATS + "\n".join(rows))
    assert [(f.session, f.roll.kind, *f.roll.dice) for f in found.finds] == [
        ("C2E020", "check", FoundDie(20, None, False)),
        ("C2E020", "check", FoundDie(20, 20)),
        ("C2E020", "attack", FoundDie(20, 4)),
        ("C2E021", "save", FoundDie(20, None)),
        ("C2E021", "dice", FoundDie(None, 4)),
    ]
    assert (found.finds[0].roll.clock, found.finds[1].roll.total) == ("0:01:00", None)
    assert "27" in found.finds[3].roll.note
    assert [skipped.example for skipped in found.skipped.values()] == ["line 6"]


def test_a_tab_for_each_session(reading):
    found = reading(
        workbook(
            Loot=[["Gold"], [12]],
            Crypt=[["Roll"], [5]],
            C2E020=[["Episode", "Time", "Roll"], [date(2018, 2, 20), time(0, 19, 44), 6]],
        )
    )
    assert [(f.session, f.roll.where, f.roll.clock) for f in found.finds] == [
        ("Crypt", "tab Crypt, row 2", None),
        ("C2E020", "tab C2E020, row 2", "0:19:44"),
    ]
    assert "Loot" in found.notices[0]


def test_letitrolls_own_columns(reading):
    when = "1,2023-11-14T22:13:20+00:00"
    rows = [
        f"1,{when},'=Mira,check,climb,8 16,20 20,16,'-1,15,12,rolled,resolved,dc,slips [secret] a secret note",
        f"2,{when},Bo,check,climb,,,10,2,12,12,none,resolved,yes,",
        f"3,{when},Bo,dice,fall,3 ?,6 6,,0,,,imported,deleted,,",
        f"4,{when},,group,,,,,,,12,none,resolved,,",
        f"5,{when},Bo,check,climb,3,20,3,0,3,12,typed,void,,",
    ]
    found = reading(EXPORT + "\n".join(rows))
    hidden, taken, deleted = found.finds
    assert (hidden.speaker, hidden.roll.time, hidden.roll.modifiers) == ("=Mira", EVENING, (("", -1),))
    assert hidden.roll.dice == (FoundDie(20, 8, False), FoundDie(20, 16))
    assert (hidden.roll.dc, hidden.roll.note) == (None, "slips")
    assert hidden.withheld == GmOnly(12, None, "a secret note")
    assert (taken.roll.dice, taken.roll.total, taken.secret) == ((), 12, True)
    assert (deleted.roll.dice, deleted.roll.fate) == ((FoundDie(6, 3), FoundDie(6, None)), "deleted")
    assert sum(skipped.count for skipped in found.skipped.values()) == 2


def test_an_export_keeps_a_roll_of_which_nothing_is_known_and_an_outcome_that_was_hidden(reading):
    header = "Id,Character,Dice,Sides,DC,Outcome,Origin,Status,Secret\n"
    unknown, hidden = reading(
        f"{header}1,Bo,,,,,imported,resolved,\n,,,\n2,Bo,4,20,18,failure,imported,resolved,dc\n"
    ).finds
    assert (unknown.roll.dice, unknown.roll.total) == ((), None)
    assert (hidden.roll.outcome, hidden.withheld) == (None, GmOnly(18, "failure"))


def test_an_export_keeps_a_score(reading):
    header = "Id,Character,Dice,Sides,Total,Origin,Status,Notes,Score\n"
    rows = "1,Bo,4 2,6 6,4,rolled,resolved,winded,2\n2,Bo,6,6,6,rolled,resolved,,0\n3,Bo,5,6,5,rolled,resolved,,\n"
    found = [(find.roll.total, find.roll.note) for find in reading(header + rows).finds]
    assert found == [(4, "score 2; winded"), (6, "score 0"), (5, None)]


def test_cut_off_sheets_are_refused(refusal):
    assert "line 4" in refusal(CLEAN[:-6])
    assert "line 2" in refusal('Roll,Notes\n4,"half a\n5,\n')
    assert "cut off" in refusal(workbook(Rolls=[["Roll"], [5]])[:900])


def test_a_stray_far_cell_is_refused_before_it_fills_memory(refusal):
    book = Workbook()
    book.active["A1"], book.active["XFD1000000"] = "Roll", 1
    book.save(saved := io.BytesIO())
    assert "stray cell" in refusal(saved.getvalue())
