"""Points that a result gives, and boosts for several points."""

import pytest

from tests.domain.heroics.test_reroll_rules import played
from tests.rulebooks import FILES

MISS, HIT = "check Ash act --dice 1,2", "check Ash act --dice 5,6"


def points(game, who="Ash", view="gm"):
    return game(f"state --view {view}")["characters"][who]["points"]


@pytest.fixture
def marks(game, tmp_path):
    played(game, "marks")
    yield game
    game(f"export --view players -o '{tmp_path / 'log.jsonl'}'")
    assert game("verify")["ok"] and game(f"verify '{tmp_path / 'log.jsonl'}'")["ok"]


def test_a_result_gives_its_point(marks):
    assert marks.text(MISS).splitlines()[-2:] == [
        "Ash gets a mark for #1 (now 1)",
        "#1 Ash, act: 2d6 (1, 2) = 3, miss [+1 mark]",
    ]
    assert marks("scene next", HIT)["points"] == 1


@pytest.mark.parametrize(
    "change", ["undo", "void 1 --why no", "amend 1 --mod 9 --why aid", "boost 1 9", "reroll 1 --free luck --dice 6,6"]
)
def test_whatever_changes_the_result_takes_its_point_back(marks, change):
    assert marks(MISS, change)["points"] == 0
    if change.split()[0] not in ("undo", "void"):
        assert marks("undo")["points"] == 1


def test_a_second_miss_on_the_same_roll_gives_no_second_point(marks):
    assert marks(MISS, "reroll 1 --free luck --dice 2,2", "amend 1 --mod 1 --why aid")["points"] == 1


def test_the_point_goes_with_the_roll_to_its_real_roller(marks):
    marks(MISS, "amend 1 --who Bo --why slip")
    assert (points(marks), points(marks, "Bo")) == (0, 1)


def test_a_point_that_is_spent_is_neither_taken_back_nor_given_twice(marks):
    assert marks(MISS, "points remove Ash", "amend 1 --mod 9 --why aid")["points"] == 0
    assert marks("undo")["points"] == 0


def test_a_point_that_the_cap_cut_off_is_not_taken_back(marks):
    assert marks("points grant Ash 3", MISS, "void 1 --why no")["points"] == 3


def test_an_undo_at_the_cap_loses_no_point(marks):
    assert marks("points grant Ash 3", HIT, "reroll 1 --dice 1,1")["points"] == 3
    assert marks("undo")["points"] == 3


def test_a_rolls_own_point_cannot_pay_to_change_it(marks):
    marks(MISS)
    assert marks.why("reroll 1") == marks.why("boost 1 --heroic") == "no_points: points_of_this_roll"
    assert marks("points grant Ash", "reroll 1 --dice 6,6")["points"] == 0


def test_a_secret_roll_gives_its_point_only_once_it_is_revealed(marks):
    marks("session start")
    before = marks.text("log --view players")
    assert marks(f"{MISS} --secret", "amend 1 --mod 1 --why aid")["points"] == 0
    assert marks.text("log --view players") == before
    marks("reveal 1")
    assert points(marks, view="players") == 1


def test_each_roll_of_a_group_gives_its_own(marks):
    marks("group Ash:act Bo:act --dice 1,1/6,6")
    assert (points(marks), points(marks, "Bo")) == (1, 0)
    marks("undo")
    assert points(marks) == 0


@pytest.mark.parametrize("line", ["check Ogre act --npc --dice 1,1", "check Ash act --auto failure"])
def test_neither_the_gms_character_nor_the_gms_decision_gets_one(marks, line):
    assert marks(line)["points"] == 0


def test_several_points_buy_what_the_formula_says_and_come_back_together(marks):
    boosted = marks("points grant Ash 3", "check Ash act --dice 3,4", "boost 1 --points 2 --dice 1,3")
    assert (boosted["total"], boosted["points"], boosted["spent"]) == (11, 1, "2 marks")
    assert (marks("undo")["points"], marks("boost 1 --points 2", "void 1 --why no")["points"]) == (3, 3)


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ("--points 3", "not_allowed: condition_not_met"),
        ("--points 2", "no_points: too_few_points"),
        ("--points 0", "bad_input: bad_amount"),
        ("--points -1", "bad_input: bad_amount"),
        ("2 --points 1", "bad_input: boost_one_way"),
    ],
)
def test_an_amount_that_the_rules_refuse(marks, terms, why):
    marks("points grant Ash", "check Ash act --dice 3,4")
    assert marks.why(f"boost 1 {terms}") == why


def test_a_boost_gives_a_pool_dice_but_not_after_a_push(game):
    played(game, "stress", "character set Ash --ability wits=2 --number stress=1", "points grant Ash 3")
    assert game("check Ash wits --dice 2,3,4", "boost 1 --points 2 --dice 1,5")["dice"] == [2, 3, 1, 5, 4]
    game("undo", "reroll 1 --dice 2,2,2,2")
    assert game.why("boost 1 --heroic") == "not_allowed: condition_not_met"
    assert game("undo", "boost 1 --heroic --dice 6")["result"] == "success" and game("verify")["ok"]


def test_each_point_buys_the_same_where_a_player_may_pay_again(game):
    game("new Keep Ida --rules fate", "check Ida fight --dc 5 --dice 0,0,0,0")
    error = game.answer("boost 1 3 --heroic")["error"]
    assert [" ".join(line.split(":")[1].split()[:5]) for line in error["hint"].splitlines()] == [
        "letitroll boost 1 3",
        "letitroll boost 1 --points 3",
        "letitroll boost 1 --heroic",
    ]
    assert (game("boost 1 --points 3")["total"], points(game, "Ida")) == (6, 0)


def test_only_one_point_is_taken_where_a_boost_has_one_price(game):
    played(game, "pool", "check Ash none/hack --dc 9")
    assert game.why("boost 1 --points 2") == "not_allowed: one_point_only"


def test_a_formula_says_how_many_points_a_result_gives(game, tmp_path):
    text = FILES["stress"].read_text(encoding="utf-8").replace("gives = 1", 'gives = "count(1) + rerolls"')
    (file := tmp_path / "game.toml").write_text(text, encoding="utf-8")
    game(f"new Keep Ash --rules '{file}'", "check Ash wits --mod 2 --with stress=1 --dice 1,2,3")
    assert game("reroll 1 --dice 2,1,1")["points"] == 4
    assert game("amend 1 --dice 1,2,1,2 --why misread")["points"] == 3 and game("verify")["ok"]


@pytest.fixture
def luck(game):
    played(game, "percentile-luck", "character set Ash --skill tracking=60", "points grant Ash 50")
    yield game
    assert game("verify")["ok"]


def test_luck_lowers_the_total_and_leaves_the_target(luck):
    boosted = luck("check Ash tracking --dice 60,7", "boost 1 --points 37")
    assert (boosted["total"], boosted["result"], boosted["points"]) == (30, "hard success", 13)
    assert luck.why("reroll 1") == "not_allowed: condition_not_met"
    assert luck("amend 1 --mod 'luck point=-7' --why slip")["working"].startswith("d00 (60 and 7) - 7 = 60 vs 60")


def test_no_luck_follows_a_push_or_a_fumble(luck):
    luck(
        "check Ash tracking --task trail --dice 60,7",
        "reroll 1 --dice 60,1",
        "check Ash tracking --task river --dice 00,0",
    )
    assert luck.why("boost 1 --heroic") == "not_allowed: condition_not_met"
    assert luck.why("boost 2 --points 45") == luck.why("reroll 2") == "not_allowed: result_is_final"


def test_the_players_verify_a_condition_on_a_number_that_only_the_gm_has(game, tmp_path):
    text = FILES["percentile-luck"].read_text(encoding="utf-8").replace('"failure and not boosts"', '"difficulty > 1"')
    (file := tmp_path / "game.toml").write_text(text.replace('"-spent"', '"-spent * difficulty"'), encoding="utf-8")
    game(f"new Keep --rules '{file}'", "character add Ogre --npc --number difficulty=2", "points grant Ogre 5")
    game("check Ogre climbing --dice 90,0", "boost 1 --points 2", "reroll 1")
    game(f"export --view players -o '{tmp_path / 'log.jsonl'}'")
    assert game(f"verify '{tmp_path / 'log.jsonl'}'")["ok"] and game("verify")["ok"]
