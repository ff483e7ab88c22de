"""Undo takes back a wrong amendment, and leaves the roll."""

import pytest

from application.queries.undo import undo_offer

MAST = "check Ash climb --task mast --dc 15 --dice 12"
SAME = ("character", "what", "task", "dc", "dice", "total", "outcome", "status", "hide_dc", "marks")


def standing(game, view="gm"):
    audit = game(f"audit 1 --view {view}")
    return [audit.get(key) for key in SAME], game(f"state --view {view}")["locks"]


@pytest.mark.parametrize("roll", [MAST, f"{MAST} --hide-dc", "call Ash climb --task mast --dc 15"])
@pytest.mark.parametrize(
    "mend", ["--dc 9", "--mod d4", "--advantage", "--who Ogre", "--what search", "--task sail", "--each"]
)
def test_the_roll_and_its_lock_are_as_they_were(given, game, roll, mend):
    given("character add Ogre --npc --met --ability dex=3", roll)
    before = standing(game), standing(game, "players")
    game(f"amend 1 {mend} --why slip")
    assert undo_offer(game.scope()).text.startswith("#1 is amended (slip)")
    undo = game("undo")["position"]
    assert (standing(game), standing(game, "players")) == before
    assert game.why(f"undo {undo}") == "not_allowed: not_undoable"


def test_a_whole_group_is_as_it_was(given, game):
    given("group Ash Bryn climb --task cliff --dc 15 --dice 3/9", "amend 1 --dc 5 --why slip")
    answer = game("undo")
    assert (answer["outcome"], [each["dc"] for each in answer["members"]]) == ("failure", [15, 15])


def test_a_hidden_dc_and_the_reason_stay_hidden(given, game):
    given("check Ash climb --dc 1234 --hide-dc", "amend 1 --dc 4321 --why slip", "undo --why 'not DC 4321'")
    assert (game("audit 1")["dc"], game("audit 1")["notes"]) == (1234, ["not DC 4321"])
    seen = game.text("replay --view players")
    assert "1234" not in seen and "4321" not in seen


def test_a_die_that_it_added_counts_once_and_is_not_thrown_anew(given, game):
    dice = given("check Ash climb --dc 15", "amend 1 --advantage --why slip")["dice"]
    for _ in range(4):
        assert (game("undo")["dice"], game("luck")["d20"]["count"]) == (dice[:1], 2)
        assert (game("amend 1 --advantage --why again")["dice"], game("luck")["d20"]["count"]) == (dice, 2)


def test_a_face_that_was_typed_wrongly_counts_for_nothing(given, game):
    assert given(MAST, "amend 1 --dice 20 --why slip", "undo")["dice"] == [12]
    assert game("luck")["d20"]["count"] == 1


@pytest.mark.parametrize(
    ("mend", "later", "reason"),
    [
        ("--dc 20", "amend 1 --mod 1 --why more", "amended_since"),
        ("--dc 20", "reroll 1", "played_since_amendment"),
        ("--dc 20", "deal 1", "played_since_amendment"),
        ("--each", "check Bryn climb --task mast --dc 15", "later_rolls_depend"),
        ("--task sail", "check Bryn climb --task mast --dc 15", "later_rolls_depend"),
    ],
)
def test_it_waits_until_later_play_is_taken_back(given, game, mend, later, reason):
    amendment = given(MAST, f"amend 1 {mend} --why slip")["position"]
    game(later)
    assert game.why(f"undo {amendment}") == f"not_allowed: {reason}"
    answer = game("undo", f"undo {amendment}")
    assert (answer["task"], answer["dc"], answer["total"]) == ("mast", 15, 12)


def test_a_receipt_holds_again(given, game):
    receipt = given("call Ash climb --dc 15", "roll 1 --word plum")["receipt"]
    game("amend 1 --dc 9 --why slip")
    assert game(f"verify --receipt {receipt}")["receipts"][0]["verdict"] == "changed"
    game("undo")
    for view in ("gm", "players"):
        assert "an amendment since was undone" in game.text(f"verify --receipt {receipt} --view {view}")


def test_a_receipt_for_the_amended_terms_is_changed(given, game):
    given("call Ash climb --dc 15", "roll 1 --word plum")
    amendment = game("amend 1 --dc 9 --why slip")["position"]
    receipt = game("reroll 1 --word pear")["receipt"]
    game("undo", f"undo {amendment}")
    assert game(f"verify --receipt {receipt}")["receipts"][0]["verdict"] == "changed"
