"""Whether a spreadsheet is a new sheet or a later save of an earlier one, and what becomes of a mended row."""

from random import Random

import pytest

from benchmarks.logs import foundry_message, foundry_roll, write_nedb
from tests.application.transfer.spreadsheets import HEADER, NAMES, SKILLS, Desk, rolls_in, rows_of

WEEK = rows_of(Random(1), 60)
OTHER = rows_of(Random(2), 60)
SHORT = ["Mira,Stealth,12,", "Bo,Climb,4,", "Ida,Lore,20,"]


@pytest.fixture
def desk(game, tmp_path):
    game("new Crypt")
    yield (desk := Desk(game, tmp_path))
    assert desk.verifies()


def d20s(game, view="gm"):
    return game(f"luck --view {view}")["d20"]["count"]


@pytest.mark.parametrize("names", ["week {}.csv", "rolls.csv"])
def test_ten_weekly_sheets_bring_all_their_rows_each_in_its_session(desk, names):
    weeks = [rows_of(Random(week), 60) for week in range(10)]
    for week, rows in enumerate(weeks):
        report = desk.take(rows, name=names.format(week))
        assert (report["imported"], report["sessions"]) == (60, 1)
    assert [desk.take(rows, name="copy.csv")["imported"] for rows in weeks[::4]] == [0, 0, 0]
    assert desk.counting() == rolls_in(row for rows in weeks for row in rows)


def test_weekly_tallies_share_most_faces_and_are_still_apart(desk):
    for week in range(6):
        faces = [row.split(",")[2] for row in rows_of(Random(week), 20 + 30 * (week % 3))]
        assert desk.take(faces, header="d20")["imported"] == len(faces)


@pytest.mark.parametrize(
    ("save", "new"),
    [
        (WEEK + OTHER, 60),
        (OTHER[:5] + WEEK, 5),
        (WEEK[:30] + OTHER[:2] + WEEK[30:], 2),
        (sorted(WEEK + OTHER[:9]), 9),
        (WEEK[:20], 0),
        (WEEK[:7] + WEEK[9:] + OTHER[:3], 3),
    ],
    ids=["appended", "newest first", "inserted", "sorted", "older", "deleted"],
)
def test_a_later_save_is_known_under_any_name(desk, save, new):
    desk.take(WEEK)
    report = desk.take(save, name="Copy of it (2).csv")
    assert (report["imported"], report["sessions"], report["mended"]) == (new, 0, [])
    assert desk.take(save)["imported"] == 0


def test_new_rows_of_last_weeks_sheet_stay_out_of_this_weeks_session(desk):
    desk.take(WEEK)
    desk.take(OTHER)
    assert desk.take([*WEEK, "Bo,Climb,1,"])["sessions"] == 1


def test_weekly_sheets_that_are_pasted_into_one_file_add_nothing(desk):
    desk.take(WEEK)
    desk.take(OTHER)
    assert desk.take(OTHER + WEEK + SHORT)["imported"] == 3
    assert desk.take(WEEK)["imported"] == 0


def test_a_sheet_that_names_its_sessions_may_drop_the_old_ones(desk):
    one, two, three = ([f"{row},{week}" for row in rows_of(Random(week), 30)] for week in (1, 2, 3))
    file = {"header": "Character,Skill,d20,Secret,Session"}
    desk.take(one + two, **file)
    report = desk.take(two + three, **file)
    assert (report["imported"], report["sessions"], report["mended"]) == (30, 1, [])


def test_a_sheet_may_gain_a_column_of_sessions(desk):
    desk.take(WEEK)
    rows = [f"{row},1" for row in WEEK] + [f"{row},2" for row in OTHER]
    assert desk.take(rows, header="Character,Skill,d20,Secret,Session")["imported"] == 60


@pytest.mark.parametrize(("answer", "new"), [("later", 30), ("new", 60)])
def test_a_file_with_half_of_a_sheet_is_asked_about_once(desk, answer, new):
    desk.take(WEEK)
    half = WEEK[30:] + OTHER[:30]
    error = desk.refusal(half, name="b.csv")
    assert error["reason"] == "unclear_sheet" and "of that one's 60 rows" in error["message"]
    assert f"--sheet {answer}" in error["hint"]
    assert desk.take(half, f"--sheet {answer}", name="b.csv")["imported"] == new
    assert desk.take([*half, "Bo,Climb,1,"], name="c.csv")["imported"] == 1


def test_an_answer_that_is_left_on_the_command_doubles_nothing(desk):
    desk.take(WEEK, "--sheet new")
    assert desk.refusal(WEEK + SHORT, "--sheet new")["reason"] == "sheet_not_new"
    assert desk.take(WEEK, "--sheet new", name="twin.csv")["imported"] == 60


def test_rows_with_a_time_of_their_own_match_across_sheets(desk):
    timed = [f"{row},2024-03-15 19:{minute:02}" for minute, row in enumerate(WEEK)]
    file = {"header": "Character,Skill,d20,Secret,Time"}
    desk.take(timed[::2], **file)
    report = desk.take([timed[10], *timed[1::2]], name="other.csv", **file)
    assert (report["imported"], report["already_there"], report["mended"]) == (30, 1, [])
    assert desk.take(timed, "--sheet new", name="all.csv", **file)["imported"] == 0


@pytest.mark.parametrize("at", [0, 1, 2])
@pytest.mark.parametrize(("cell", "value"), [(0, "Ash"), (1, "Swim"), (2, "7")])
def test_a_mended_row_replaces_its_earlier_version(desk, game, at, cell, value):
    desk.take(SHORT)
    cells = SHORT[at].split(",")
    cells[cell] = value
    save = [*SHORT[:at], ",".join(cells), *SHORT[at + 1 :], "Bo,Listen,9,"]
    assert desk.take(save)["mended"] == [{"id": at + 1, "by": 4}]
    assert desk.counting() == desk.counting("players") == rolls_in(save)
    assert d20s(game) == 4
    assert desk.take(save)["imported"] == 0


@pytest.mark.parametrize("at", [0, 30, 59])
def test_a_row_may_be_mended_in_every_cell(desk, at):
    desk.take(WEEK)
    assert desk.take([*WEEK[:at], "Zed,Ride,3,", *WEEK[at + 1 :]])["mended"] == [{"id": at + 1, "by": 61}]


def test_a_mend_beside_rows_that_were_sorted_replaces_its_own_roll(desk):
    rows = [f"{name},{skill},{face}," for face in (1, 2) for name in NAMES for skill in SKILLS]
    desk.take(rows)
    # One row keeps its place by chance, and that of #3 has moved above it.
    save = [rows[2], rows[1], rows[3], rows[0], "Zed,Listen,1,yes", *rows[5:]]
    assert desk.take(save)["mended"] == [{"id": 5, "by": 41}]
    assert desk.counting() == rolls_in(save)


def test_a_secret_row_that_is_sorted_into_the_place_of_its_public_twin_hides_nothing(desk):
    rows = ["Ida,Lore,2,yes", "Bo,Swim,3,", "Ida,Lore,2,", "Ash,Swim,4,", "Bo,Lore,5,", *WEEK]
    desk.take(rows)
    save = [rows[3], rows[4], rows[0], rows[1], rows[2], *WEEK]
    assert desk.take(save)["now_secret"] == []
    assert desk.counting("players") == rolls_in(rows[1:])


@pytest.mark.parametrize("at", [0, 30, 59])
def test_a_row_that_is_marked_secret_is_hidden_though_a_public_twin_is_added(desk, at):
    desk.take([*WEEK[:9], "Zed,Ride,1,", *WEEK[10:]])
    desk.take(WEEK)
    save = [*WEEK[:at], f"{WEEK[at]}yes", *WEEK[at + 1 :], "Zed,Ride,3,", WEEK[at]]
    assert desk.take(save)["now_secret"] == [at + 1]
    assert desk.counting("players") == rolls_in([*WEEK, "Zed,Ride,3,"])


@pytest.mark.parametrize("row", ["Ida,Lore,20,,2024-03-15 18:00", "Bo,Swim,2,,2024-03-15 19:02"])
def test_a_row_with_a_time_may_be_mended_in_that_or_in_all_else(desk, row):
    file, timed = {"header": f"{HEADER},Time"}, [f"{each},2024-03-15 19:0{at}" for at, each in enumerate(SHORT)]
    desk.take(timed, **file)
    assert desk.take([*timed[:2], row], **file)["mended"] == [{"id": 3, "by": 4}]


def test_a_mended_row_says_so_wherever_it_is_shown(desk, game):
    desk.take(SHORT)
    assert "#4 replaces #3" in game.text(desk.save([*SHORT[:2], "Ida,Lore,2,"]))
    assert "Its new version counts instead" in game.text("audit 3")
    assert "#3 has since been mended" in game.text("log --search mended") + game.text("replay")
    assert "mended in its spreadsheet" in game.text("export --format md")
    assert (game("audit 3")["status"], game("audit 3 --at 9")["status"]) == ("void", "resolved")


@pytest.mark.parametrize("steps", [["Ida,Lore,2,yes"], ["Ash,Swim,2,yes"], ["Ida,Lore,2,", "Ida,Lore,2,yes"]])
def test_no_version_of_a_row_that_is_marked_secret_stays_public(desk, game, steps):
    desk.take(SHORT)
    for row in steps:
        desk.take([*SHORT[:2], row])
    seen = game.text("export --format jsonl --view players")
    assert "Lore" not in seen and "Swim" not in seen
    assert (d20s(game), d20s(game, "players")) == (3, 2)
    assert desk.counting() == rolls_in([*SHORT[:2], steps[-1]])


@pytest.mark.parametrize("then", ["reveal 3", "undo {event} --yes", "undo {first} --yes", "rebuild"])
def test_what_the_gm_says_of_a_row_that_became_secret_is_secret_too(desk, game, then):
    first = desk.take(SHORT)["event"]
    early = game("note 'Seen by all.' --check 3")["position"]
    desk.take([*SHORT[:2], f"{SHORT[2]}yes"])
    seen = game.text("replay --view players")
    event = game("note 'Zqx knows.' --check 3")["position"]
    game(f"note 'Zqx saw.' --replace {early}", "star 3", "void 3 --why 'Zqx cheated.'")
    assert game.text("replay --view players") == seen and desk.verifies()
    assert "Zqx" not in game.text("export --format jsonl --view players")
    game(then.format(event=event, first=first))
    assert desk.verifies()
    log = game.text("log --all --view players")
    assert [each in log for each in ("Zqx knows", "Zqx saw", "Zqx cheated", "★")] == [then == "reveal 3"] * 4


def test_a_secret_row_stays_secret_when_it_is_mended(desk, game):
    desk.take([*SHORT[:2], "Ida,Lore,20,yes"])
    desk.take([*SHORT[:2], "Ida,Lore,2,"])
    assert "Lore" not in game.text("export --format jsonl --view players")
    game("reveal 3", "reveal 4")
    assert desk.counting("players") == rolls_in([*SHORT[:2], "Ida,Lore,2,"])


def test_an_older_save_takes_no_mend_back_but_the_same_file_may(desk):
    mended = [*WEEK[:5], "Bo,Climb,19,", *WEEK[6:]]
    desk.take(WEEK, name="monday.csv")
    desk.take(mended, name="friday.csv")
    older = desk.take(WEEK, name="monday.csv")
    assert (older["imported"], older["steps"][0]["arguments"]) == (0, {"sheet": "later"})
    assert desk.take(WEEK, name="friday.csv")["mended"] == [{"id": 61, "by": 62}]
    assert desk.counting() == rolls_in(WEEK)


@pytest.mark.parametrize("secret", ["", "yes"])
def test_undoing_the_import_of_a_mend_lets_the_old_roll_count_again(desk, game, secret):
    desk.take(SHORT)
    mended = [*SHORT[:2], f"Ida,Lore,2,{secret}"]
    game(f"undo {desk.take(mended)['event']} --yes")
    assert (desk.counting(), d20s(game)) == (rolls_in(SHORT), 3)
    assert desk.take(mended)["mended"] == [{"id": 3, "by": 5}]


def test_a_sheet_of_one_row_that_is_mended_is_asked_about(desk):
    desk.take(["Mira,Stealth,12,"])
    assert desk.refusal(["Mira,Stealth,13,yes"])["reason"] == "unclear_sheet"
    desk.take(["Mira,Stealth,13,yes"], "--sheet later")
    assert (desk.counting(), desk.counting("players")) == (rolls_in(["Mira,Stealth,13"]), {})


def test_next_weeks_sheet_follows_a_rename_a_merge_and_an_erasure(desk, game):
    desk.take(SHORT)
    game("character rename Mira Mirabel", "character merge Bo Mirabel", "erase --character Ida --why asked --yes")
    report = desk.take(["Ida,Swim,1,", "Bo,Swim,2,", "Mira,Swim,3,"], name="next.csv")
    assert {each["name"]: each["rolls"] for each in report["characters"]} == {"Mirabel": 2, "Erased character 3": 1}


def test_only_a_spreadsheet_takes_an_answer(desk, game, tmp_path):
    chat = write_nedb(tmp_path / "messages.db", [foundry_message("a", foundry_roll(3))])
    assert "leave out --sheet" in game.answer(f"import '{chat}' --sheet new")["error"]["hint"]


def test_the_gm_may_call_a_file_a_later_save_though_every_row_was_mended(desk):
    rows = [f"Mria,{row.partition(',')[2]}" for row in WEEK]
    desk.take(rows)
    mended = [row.replace("Mria", "Mira") for row in rows]
    assert desk.refusal(mended)["reason"] == "unclear_sheet"
    assert len(desk.take([*mended, "Mira,Ride,1,"], "--sheet later")["mended"]) == 60
    assert desk.counting() == rolls_in([*mended, "Mira,Ride,1"])


def test_a_restore_from_before_a_secret_mend_gives_the_players_no_version_back(desk, game, tmp_path):
    desk.take(SHORT)
    game(f"backup '{tmp_path / 'early.db'}'")
    desk.take(mended := [*SHORT[:2], "Ida,Lore,2,yes"])
    game(f"restore '{tmp_path / 'early.db'}' --yes")
    assert "Lore" not in game.text("export --format jsonl --view players")
    assert desk.take(mended)["mended"] == [{"id": 3, "by": 4}]
    assert desk.counting() == rolls_in(mended)
