import csv
import io
from datetime import datetime

import pytest
from openpyxl import load_workbook

from application.scope import reading
from application.transfer.excerpts import excerpt_of
from projections.documents.times import moment, stamp
from projections.exports import workbook
from tests.game import Game


def rows(game, options=""):
    return list(csv.DictReader(io.StringIO(game.text(f"export --format csv {options}"), newline="")))


def test_each_row_agrees_with_its_audit(sample):
    table = rows(sample, "--view gm")
    assert sorted(int(row["Id"]) for row in table) == list(range(1, 50))
    for row in table:
        audit = sample(f"audit {row['Id']}")
        for title in "Session Time Scene Character What Task Die Modifier Total DC Outcome Origin Status".split():  # noqa: SIM905
            assert row[title] == ("" if audit[title.lower()] is None else str(audit[title.lower()]))
        assert row["Dice"].split() == list(map(str, audit["dice"]))
        assert len(row["Sides"].split()) == len(audit["dice"])


def test_history_keeps_what_a_roll_once_was(game):
    game("new Crypt Mira", "check Mira climb --dc 15 --mod bless=1d4 --dice 4,3", "reroll 1 --dice 13")
    game("amend 1 --dc 17 --why 'wet stone'", "note slippery --check 1", "note trapped --check 1 --secret")
    (row,) = rows(game, "--view gm")
    assert (row["Formula"], row["Dice"], row["Total"], row["Outcome"]) == ("d20 + 1d4", "13", "16", "failure")
    assert "was d20 (4) + 1d4 (3) = 7 vs DC 15, failure" in row["History"]
    assert "amended: wet stone" in row["History"]
    assert row["Notes"] == "slippery\n[secret] trapped"
    assert rows(game)[0]["Notes"] == "slippery"


def test_secret_rolls_and_hidden_dcs_are_marked_for_the_gm_and_missing_for_the_players(sample):
    gm, players = ({row["Id"]: row for row in rows(sample, view)} for view in ("--view gm", ""))
    assert [(gm[each]["Secret"], gm[each]["DC"]) for each in ("48", "35", "34")] == [
        ("yes", "20"),
        ("dc", "15"),
        ("", "16"),
    ]
    assert gm.keys() - players.keys() == {"48"}
    assert players["35"]["DC"] == ""


def test_a_session_holds_its_own_rolls_and_an_open_call_is_listed(game):
    game("new Crypt Mira", "check Mira climb --dc 5", "call Mira listen --dc 9", "session start", "dice Mira 2d6")
    assert [(row["Id"], row["Status"]) for row in rows(game, "--session 1")] == [("1", "resolved"), ("2", "open")]
    game("roll 2")
    assert [row["Id"] for row in rows(game, "--session 2")] == ["3", "2"]
    assert game.refused("export --format csv --session 3") == "unknown_name"


def test_csv_text_is_never_a_formula_and_numbers_stay_numbers(awkward):
    first, second = rows(awkward)
    assert (first["Character"], first["Modifier"], first["Total"]) == (awkward.name, "-3", "-1")
    assert (first["Scene"], second["Character"]) == ("'+1 <r>hall</r>", "'@SUM(A1)")
    assert first["Notes"].startswith("'=cmd()|x <script>alert(1)</script> \\x1b[31mred\\x9b0m\n# not a heading\n- [")


def test_xlsx_has_real_dates_and_numbers_and_no_formula(awkward, tmp_path):
    awkward(f"export -o '{tmp_path}/rolls.xlsx'")
    header, *body = load_workbook(tmp_path / "rolls.xlsx")["Rolls"].iter_rows()
    first = {title.value: cell.value for title, cell in zip(header, body[0], strict=True)}
    assert list(first) == list(rows(awkward)[0])
    assert first["Time"] == datetime.fromisoformat(awkward("audit 1")["time"]).replace(tzinfo=None)
    assert (first["Total"], first["DC"], first["Task"].strip()) == (-1, 10, "<r>-2+3 **door**</r>")
    assert first["Notes"].startswith("=cmd()|x")
    assert {cell.data_type for row in body for cell in row} == {"s", "n", "d"}


def test_xlsx_keeps_a_day_that_excel_lacks_as_text(game, tmp_path):
    days = ["1372-02-30", "1372-03-04", "1900-02-28", "2024-03-04"]
    (tmp_path / "log.csv").write_text("Date,d20\n" + "".join(f"{day},7\n" for day in days), encoding="utf-8")
    game(f"import '{tmp_path}/log.csv'", f"export -o '{tmp_path}/rolls.xlsx'")
    times = [cell.value for cell in load_workbook(tmp_path / "rolls.xlsx")["Rolls"]["C"][1:]]
    assert times == [*days[:3], datetime(2024, 3, 4)]


def test_rows_past_a_sheets_limit_go_on_in_the_next(sample):
    with reading(sample.scope()) as table:
        workbook.write(excerpt_of(table, None), out := io.BytesIO(), rows_a_sheet=20)
    sheets = load_workbook(out).worksheets
    assert [(each.title, each["A1"].value, each.max_row) for each in sheets] == [
        ("Rolls", "Id", 21),
        ("Rolls 2", "Id", 21),
        ("Rolls 3", "Id", 10),
    ]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_the_importer_reads_an_export_back(sample, tmp_path, suffix):
    def kept(table):
        titles = ("Session", "Time", "Character", "Task", "Dice", "Sides", "Total", "DC", "Outcome", "Secret")
        rolled = (row for row in table if row["Status"] == "resolved" and row["Character"])
        return [[row[title] for title in titles] for row in rolled]

    sample(f"export --view gm -o '{tmp_path}/rolls.{suffix}'")
    with Game(tmp_path / "other.db") as other:
        other(f"import '{tmp_path}/rolls.{suffix}' --new Again")
        assert kept(rows(other, "--view gm")) == kept(rows(sample, "--view gm"))


@pytest.mark.parametrize("time", [0, -1, 59_999, 86_399_999, 1_709_210_096_789, 4_102_444_800_000])
def test_a_stamp_is_what_datetime_would_give(time):
    assert stamp(time) == moment(time).isoformat(timespec="seconds")


def test_a_long_campaign_exports_each_roll_once_from_either_database(any_game):
    made = any_game("demo --events 2500")
    assert sorted(int(row["Id"]) for row in rows(any_game, "--view gm")) == list(range(1, made["rolls"] + 1))
    assert any_game.text("export --format md").count("\n## Session ") == made["sessions"]
