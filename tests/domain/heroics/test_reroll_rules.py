"""Rerolls by a rulebook's own rule: kept, chosen and added dice, the better roll, and when there is none."""

import pytest

from tests.rulebooks import FILES

PUSHED = "check Ash repair --dice 3,1,4,5"
HUNGRY = "check Ash occult --dc 3 --dice 2,7,3,1,4"


def played(game, book, *lines):
    return game(f"new Keep Ash Bo --rules {FILES[book].as_posix()}", *lines)


@pytest.fixture
def stress(game):
    played(game, "stress", "character set Ash --ability wits=2 --skill repair=1 --number stress=1")
    yield game
    assert game("verify")["ok"]


@pytest.fixture
def hunger(game):
    played(game, "willpower", "character set Ash --skill occult=5 --number hunger=1", "session start")
    yield game
    assert game("verify")["ok"]


@pytest.fixture
def wild(game):
    played(game, "wild-die", "character set Ash --skill fighting=d8")
    yield game
    assert game("verify")["ok"]


def test_a_push_keeps_sixes_and_ones_adds_a_stress_die_and_costs_nothing(stress):
    pushed = stress("check Ash repair --dice 6,1,4,5", "reroll 1 --dice 2,6,3")
    assert (pushed["dice"], pushed["total"], pushed["points"], pushed["marks"]) == ([6, 1, 2, 6, 3], 2, 0, ["push"])
    assert stress.why("reroll 1") == "final: roll_is_final"
    assert [each["face"] for each in stress("audit 1")["faces"]] == [4, 5, 6, 1, 2, 6, 3]


def test_a_push_gives_a_first_die_to_a_term_that_had_none(stress):
    assert (
        stress("check Ash repair --with stress=0 --dice 6,1,6", "reroll 1 --dice 1")["result"] == "success with panic"
    )


def test_the_name_of_a_reroll_is_used_wherever_it_is_told(stress):
    stress(PUSHED, "reroll 1 --dice 6,2,3,4")
    assert "rerolls #1 (push)" in stress.text("log")
    assert "push" in " ".join(stress("audit 1")["summary"])
    assert "takes back the push on #1" in stress.text("undo")
    assert "push" in stress.text("rules") and "with a push if it misses" in stress.text("odds Ash repair")


def test_undoing_a_push_takes_its_die_away_and_buys_no_second(stress):
    assert stress(PUSHED, "reroll 1 --dice 6,2,3,4", "undo")["dice"] == [3, 1, 4, 5]
    assert stress.refused("reroll 1") == "final"


def test_a_pushed_roll_can_be_amended_and_keeps_its_stress_dice(stress):
    amended = stress(PUSHED, "reroll 1 --dice 6,2,3,4", "amend 1 --mod 1 --dice 5 --why gear")
    assert amended["dice"] == [6, 1, 2, 5, 3, 4]
    assert stress("undo", "undo")["dice"] == [3, 1, 4, 5]


def test_a_final_result_allows_no_push_but_the_gms(stress):
    stress("check Ash repair --dice 3,3,3,1")
    assert stress.why("reroll 1") == "not_allowed: result_is_final"
    assert stress("reroll 1 --free talent --dice 6,2,2,2")["dice"] == [6, 2, 2, 1, 2]


def test_the_tied_roll_again_without_the_die_of_a_push(stress):
    stress(
        "character set Bo --ability wits=1", "contest Ash:repair Bo:repair --dice 3,1,4,5/6", "reroll 2 --dice 6,2,3,4"
    )
    assert stress("settle 1 --again --dice 6,2,2,2/3")["winner"] == "Ash"


def test_the_player_chooses_up_to_three_dice(hunger):
    rerolled = hunger(HUNGRY, "reroll 1 --only 4,1 --dice 8,9")
    assert (rerolled["dice"], rerolled["result"], rerolled["points"]) == ([8, 7, 3, 9, 4], "win", 2)
    assert "(willpower; dice 1 and 4)" in hunger.text("log")


@pytest.mark.parametrize(
    ("only", "why"),
    [
        ("", "bad_input: places_needed"),
        ("--only 1,2,3,4", "not_allowed: too_many_places"),
        ("--only 5", "not_allowed: die_is_kept"),
        ("--only 6", "bad_input: no_such_place"),
        ("--only 0", "bad_input: no_such_place"),
        ("--only 2,2", "bad_input: place_twice"),
        ("--only first", "bad_input: not_a_place"),
        ("--only ''", "bad_input: not_a_place"),
        ("--only 1 --dice 3,4", "bad_input: wrong_number_of_faces"),
    ],
)
def test_a_choice_that_the_rules_refuse_costs_nothing(hunger, only, why):
    hunger(HUNGRY)
    assert hunger.why(f"reroll 1 {only}") == why
    assert hunger("reroll 1 --only 1 --only 3")["points"] == 2


def test_a_roll_of_only_kept_dice_has_no_reroll(hunger):
    hunger("check Ash occult --with hunger=5 --dc 3 --dice 2,2,2,2,2")
    assert hunger.why("reroll 1") == "not_allowed: nothing_to_reroll"


def test_a_receipt_names_the_places_and_other_places_fail_it(hunger):
    receipt = hunger("call Ash occult --dc 9", "roll 1 --word fig", "reroll 1 --only 4,2 --word plum")["receipt"]
    assert receipt.startswith("1+reroll=2,4:")
    for places, verdict in (
        ("=2,4", "confirmed"),
        ("=4,2", "confirmed"),
        ("=2,3", "failed"),
        ("=2", "failed"),
        ("", "failed"),
    ):
        [told] = hunger.answer(f"verify --receipt {receipt.replace('=2,4', places)}")["receipts"]
        assert told["verdict"] == verdict
    assert "as a reroll of dice 2 and 4" in str(told)


def test_the_better_roll_stands_and_the_other_is_on_record(wild):
    kept = wild("check Ash fighting --dc 6 --dice 5,2", "reroll 1 --dice 3,2")
    assert (kept["total"], kept["points"], kept["struck"]) == (5, 2, [])
    assert "= 3 is no better" in kept["notices"][0] and "= 3 is no better" in wild.text("log")
    assert [each["face"] for each in wild("audit 1")["faces"]] == [3, 2, 5, 2]
    assert wild("reroll 1 --dice 4,6,5")["total"] == 11
    assert [(each["total"], each["points"]) for each in (wild("undo"), wild("undo"))] == [(5, 2), (5, 3)]


def test_a_final_result_stands_though_it_is_worse(wild):
    assert wild("check Ash fighting --dc 6 --dice 5,2", "reroll 1 --dice 1,1")["result"] == "disaster"
    assert wild.why("reroll 1") == "not_allowed: result_is_final"


def test_the_players_can_verify_which_roll_stands_against_a_hidden_dc(wild, tmp_path):
    wild("check Ash fighting --dc 6 --hide-dc --dice 5,2", "reroll 1 --dice 3,2", "reroll 1 --dice 7,2")
    wild(f"export --view players -o '{tmp_path / 'log.jsonl'}'")
    assert wild(f"verify '{tmp_path / 'log.jsonl'}'")["ok"]


def test_a_die_that_stays_keeps_its_explosion_and_one_that_goes_loses_it(game):
    played(game, "chains", "character set Ash --skill hack=3", "check Ash hack --dc 9 --dice 6,6,2,6,3,4")
    assert game("reroll 1 --only 1 --dice 5")["dice"] == [5, 6, 2, 3]
    assert game("reroll 1 --only 4 --dice 6,1")["dice"] == [5, 6, 2, 6, 1]
    assert game("undo", "undo")["dice"] == [6, 6, 2, 6, 3, 4] and game("verify")["ok"]


@pytest.fixture
def fifth(game):
    game("new Keep Mira --rules 5e", "points grant Mira")
    yield game
    assert game("verify")["ok"]


def test_inspiration_rerolls_one_die_of_damage(fifth):
    fifth("damage Mira 2d6+3 --mod 1d4 --dice 5,1,2")
    assert fifth.why("reroll 1") == "bad_input: places_needed"
    assert fifth.why("reroll 1 --only 1,2") == "not_allowed: too_many_places"
    assert fifth("reroll 1 --only 2 --dice 6")["working"] == "2d6 (5, 1 → 6) + 1d4 (2) + 3 = 16"
    assert fifth("reroll 1 --only 3 --free luck --dice 4")["total"] == 18
    assert [fifth("undo")["total"], fifth("undo")["total"]] == [16, 11]


def test_one_die_of_damage_needs_no_choice_and_a_number_has_no_die(fifth):
    assert fifth("damage Mira 1d8 --dice 1", "reroll --dice 7")["total"] == 7
    fifth("points grant Mira", "damage Mira 5")
    assert fifth.why("reroll 2") == "not_allowed: nothing_to_reroll"


def test_damage_is_final_once_the_next_roll_is_made(fifth):
    fifth("damage Mira 1d8", "save Mira dex")
    assert fifth.refused("reroll 1") == "final"


def test_where_the_rules_pick_the_die_only_that_place_can_be_named(fifth):
    fifth("save Mira dex --advantage --dice 9,3")
    assert fifth.why("reroll 1 --only 1") == "not_allowed: no_choice_of_dice"
    assert fifth("reroll 1 --only 2 --dice 12")["dice"] == [9, 12]


def test_a_hero_point_rerolls_no_misfortune(game):
    game("new Keep Ida --rules pf2e", "save Ida reflex --dc 20 --disadvantage --dice 15,4")
    assert game.why("reroll 1") == "not_allowed: reroll_after_disadvantage"
    assert game("odds Ida reflex --kind save --dc 20 --disadvantage")["heroic"]["after"] is None


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[check.reroll]\ncost = 0\nkeep = [7]", "keeps a 7, which no die shows"),
        ('[check.reroll]\ncost = 0\nkeep = { hunger = "all" }', "no dice have that label"),
        ("[check.reroll]\ncost = 0\nkeep = 6", "is not a list of faces"),
        ('[check.reroll]\ncost = 0\nchoose = "three"', "neither a number"),
        ('[check.reroll]\ncost = 0\nwhen = "total < dc"', 'unknown name "dc"'),
        ("[check.reroll]\ncost = 0\nbeter = true", "did you mean better?"),
        ("[check.reroll]\nchoose = 2", "points is missing, and a reroll costs a point"),
        ('[check.boost]\ntotal = "spent"', "points is missing"),
        ('[check.boost]\nwhen = "failure"\n[points]\nname = "chip"', "total is missing"),
        ('[points]\nname = "chip"\nboost = "-spent"', "[check.boost]"),
        ('[damage]\nreroll = "all"', "is not a table"),
    ],
)
def test_a_slip_in_a_second_chance_is_refused_with_its_cause(game, tmp_path, text, told):
    (file := tmp_path / "game.toml").write_text(f'name = "game"\n[check]\ndice = "2d6"\n{text}', encoding="utf-8")
    error = game.answer(f"new Keep --rules '{file}'")["error"]
    assert told in error["message"] + error["hint"]
