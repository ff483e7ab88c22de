"""Two names are one character."""

import pytest

MERGE = "character merge Bryn Ash"


def points(game):
    return {name: each["points"] for name, each in game("state")["characters"].items()}


def rollers(game, options=""):
    return [each["check"]["character"] for each in game(f"log {options}")["entries"] if each["type"] == "roll"]


def test_rolls_luck_search_and_exports_follow_and_the_past_stays(given, game):
    before = given("dice Ash d20 --dice 3", "dice Bryn d20 --dice 20")["position"]
    game(MERGE)
    for options in ("", "--character Ash", "--character Bryn", "--search ash", "--search bryn"):
        assert rollers(game, options) == ["Ash", "Ash"]
    luck = game("luck")["characters"]
    assert (list(luck), luck["Ash"]["d20"]["count"]) == (["Ash", "Cato"], 2)
    assert "Bryn" not in game.text("export --format csv")
    assert "Bryn is merged into Ash" in game.text("export --format md")
    assert rollers(game, f"--at {before}") == ["Ash", "Bryn"]
    assert game(f"luck Ash --at {before}")["characters"]["Ash"]["d20"]["count"] == 1


def test_the_one_who_stays_keeps_the_sheet_and_gets_the_higher_balance(given, game):
    given("character set Ash --skill climb=1", "character set Bryn --skill climb=5", "points grant Bryn 3")
    game("points grant Ash 1")
    state = game("state")["characters"]
    answer = game(MERGE)
    assert (answer["name"], answer["points"], answer["skills"]) == ("Ash", 3, {"climb": 1})
    game("undo")
    assert game("state")["characters"] == state
    assert list(game("state")["characters"]) == ["Ash", "Bryn", "Cato"]


def test_it_takes_whole_names_of_two_characters(given, game):
    given()
    assert (
        game.why("character merge Br Ash") == game.why("character merge Bryn As") == "unknown_name: unknown_character"
    )
    assert game.why("character merge Ash ash") == "not_allowed: one_character"
    game(MERGE)
    assert game.why(MERGE) == game.why("character rename Bryn Dag") == "unknown_name: merged_name"
    assert game("character add Dag")["name"] == "Dag"
    assert game("dice Bryn d6")["character"] == "Ash"


@pytest.mark.parametrize(
    ("first", "again"),
    [
        ("check Bryn climb --dc 9", "check Ash climb --dc 9"),
        ("check Bryn climb --task mast --each --dc 9", "check Ash climb --task mast --dc 9"),
        ("contest Bryn:str Cato:str --dice 3/9", "contest Cato:str Ash:str"),
    ],
)
def test_locks_follow_until_the_merge_is_undone(given, game, first, again):
    given(first, MERGE)
    assert game.why(again) == "locked: result_stands"
    game("undo", again)


def test_calls_asks_deals_and_debts_follow(given, game):
    given("save Bryn poison --dc 15 --dice 2", "deal 1", "call Bryn climb --dc 9", "try Bryn door", MERGE)
    assert game("state")["characters"]["Ash"]["debts"] == 1
    assert game("roll 2 --heroic --dice 3,4")["character"] == "Ash"
    assert game.why("deal 2") == "not_allowed: deal_used"
    assert game("collect 2")["die"] == 1
    game("void 2 --why slip", "void 1 --why slip")
    assert (points(game)["Ash"], game("state")["characters"]["Ash"]["debts"]) == (1, 0)
    assert 'Ash tries "door"' in game.text("log")


def test_a_group_in_which_both_rolled_keeps_both_rolls_and_can_be_mended(given, game):
    given("group Ash Bryn climb --task cliff --dc 15 --dice 3/9", MERGE)
    answer = game("amend 1 --dc 9 --why slip")
    assert ([each["character"] for each in answer["members"]], answer["outcome"]) == (["Ash", "Ash"], "success")
    assert game("state")["locks"][0]["characters"] == ["Ash"]


@pytest.mark.parametrize("how", ["--winner Ash", "--again --mod Ash:5 --dice 9/9"])
def test_a_tie_is_settled_under_the_new_name(given, game, how):
    given("contest Bryn:str Cato:str --dice 9/9", MERGE)
    assert game(f"settle 1 {how}")["winner"] == "Ash"


def test_merges_chain_and_are_undone_last_first(given, game):
    first = given("dice Bryn d6", "points grant Bryn 2", MERGE)["position"]
    game("character merge Ash Cato")
    assert (rollers(game, "--character Cato"), points(game)) == (["Cato"], {"Cato": 3})
    assert game.why(f"undo {first}") == "not_allowed: later_merge"
    game("undo", f"undo {first}")
    assert points(game) == {"Ash": 1, "Bryn": 3, "Cato": 1}


def test_undo_is_refused_while_a_later_roll_counts(given, game):
    merge = given(MERGE)["position"]
    game("dice Cato d6", "dice Ash d6")
    assert game.why(f"undo {merge}") == "not_allowed: later_rolls_depend"
    game("undo", f"undo {merge}")
    assert points(game) == {"Ash": 1, "Bryn": 1, "Cato": 1}


def test_later_imports_follow(given, game, tmp_path):
    (sheet := tmp_path / "rolls.csv").write_text("character,roll\nMirra,12\n")
    merge = given(f"import {sheet.as_posix()}", "character merge Mirra Ash")["position"]
    sheet.write_text("character,roll\nMirra,12\nMirra,7\nDag,3\n")
    (other := tmp_path / "other.csv").write_text("character,roll\nmirra,19\n")
    game(f"import {sheet.as_posix()}", f"import {other.as_posix()}")
    assert (rollers(game), list(points(game))) == (["Ash", "Ash", "Dag", "Ash"], ["Ash", "Bryn", "Cato", "Dag"])
    assert game.why(f"undo {merge}") == "final: played_since_merge"


def test_a_secret_name_stays_secret_even_once_its_roll_is_revealed(given, game):
    given("check Hooded none/stealth --npc --secret --dc 5 --dice 9")
    assert game.why("character merge Ash Hooded") == "not_allowed: known_into_secret"
    seen = game("log --view players")["entries"]
    game("character merge Hooded Ash")
    assert game("log --view players")["entries"] == seen
    assert game.why("character show Hooded --view players") == "unknown_name: unknown_character"
    game("reroll 1 --dice 12", "reveal 1", "amend 1 --mod 1 --why slip")
    assert rollers(game, "--view players --character Ash") == ["Ash"]
    assert game("luck Ash --view players")["characters"]["Ash"]["d20"]["count"] == 2
    for read in ("replay", "audit 1", "export --format jsonl", "export --format html"):
        assert "Hooded" not in game.text(f"{read} --view players")


def test_a_party_file_from_before_leaves_the_sheet_of_the_one_who_stayed(given, game, tmp_path):
    party = (tmp_path / "party.toml").as_posix()
    given("character set Ash --skill climb=1", "character set Bryn --skill climb=5", f"character export -o {party}")
    game(MERGE, f"character import {party}")
    assert (game("character show Ash")["skills"], list(points(game))) == ({"climb": 1}, ["Ash", "Cato"])


def test_erasing_the_character_reaches_the_merged_name(given, game):
    given("character set Bryn --player Pat", MERGE, "erase --character Ash --why left --yes")
    told = game.text("replay") + game.text("export --format jsonl")
    assert [name for name in ("Ash", "Bryn", "Pat") if name in told] == []


def test_the_import_of_a_merged_character_can_be_undone(given, game, tmp_path):
    (sheet := tmp_path / "rolls.csv").write_text("character,roll\nMirra,12\nOrla,3\nOrlaa,4\n")
    event = given(f"import {sheet.as_posix()}")["event"]
    merge = game("character merge Mirra Ash", "character merge Orlaa Orla")["position"]
    game(f"undo {event} --yes")
    assert rollers(game) == [] and "Orla" not in game.text("export --format jsonl --view gm")
    assert game.why(f"undo {merge}") == "final: went_with_an_import"
    game(f"import {sheet.as_posix()}")
    assert rollers(game) == ["Ash", "Orla", "Orlaa"]


@pytest.mark.parametrize(
    ("lines", "stays"),
    [(("character merge Orla Ash", "undo"), False), (("character merge Ash Orla",), True)],
)
def test_only_a_merge_that_stands_keeps_an_imports_character(given, game, tmp_path, lines, stays):
    (sheet := tmp_path / "rolls.csv").write_text("character,roll\nOrla,3\n")
    event = given(f"import {sheet.as_posix()}")["event"]
    game(*lines, f"undo {event} --yes")
    assert ("Orla" in game("state")["characters"]) == stays
