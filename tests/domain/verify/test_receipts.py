import json

import pytest

from tests.forgery import faces


@pytest.fixture
def receipt(game):
    """What the player holds before the roll: the call's id and fingerprint, and their own word."""
    called = game("new Keep Mira", "call Mira climb --task wall --dc 15 --mod luck=1d4")
    return f"1:{called['fingerprint']}:pêche"


def test_a_receipt_confirms_its_roll_in_the_players_export(game, forge, receipt):
    assert game("roll 1 --word pêche")["receipt"] == receipt
    second = game("reroll 1 --word plum")["receipt"]
    report = game(f"verify {forge().rechain('players').write()} --receipt {receipt} --receipt {second}")
    assert (report["ok"], report["rolls"]["confirmed"], report["rolls"]["witnessed"]) == (True, 2, 0)
    assert report["receipts"][0]["since"] == ["rerolled"]


def test_a_stranger_derives_the_same_dice(game, forge, receipt):
    game("roll 1 --word pêche")
    forgery = forge()
    rolled = forgery.last("check.rolled")
    link = json.loads(forgery.lines[rolled["witness"]["position"] - 1])["link"]
    assert faces(rolled["witness"]["key"], link, "pêche", [20, 4]) == rolled["roll"]["dice"] + rolled["roll"]["bonus"]


def test_without_a_receipt_a_roll_is_only_witnessed(game, receipt):
    rolls = game("roll 1 --word pêche", "verify")["rolls"]
    assert (rolls["confirmed"], rolls["witnessed"]) == (0, 1)


@pytest.mark.parametrize(
    ("afterwards", "complaint"),
    [
        (["roll 1 --word peach"], "rolled otherwise"),
        (["roll 1 --dice 20,4"], "rolled otherwise"),
        (["roll 1 --word pêche", "void 1 --why 'did not like it'"], "voided"),
        (["amend 1 --dc 30 --why harder", "roll 1 --word pêche"], "changed"),
        (["roll 1 --word pêche", "amend 1 --mod -5 --why mud"], "changed"),
        ([], "not rolled"),
    ],
)
def test_a_receipt_flags_what_was_done_after_its_call(game, receipt, afterwards, complaint):
    assert game(*afterwards, "verify")["ok"]
    (problem,) = game(f"verify --receipt {receipt}")["problems"]
    assert complaint in problem["message"]


def test_chosen_faces_and_a_swapped_key_both_fail(game, forge, receipt):
    game("roll 1 --word pêche")
    forgery = forge()
    rolled = forgery.last("check.rolled")
    rolled["roll"]["bonus"] = [rolled["roll"]["bonus"][0] % 4 + 1]
    assert "the key and the word give" in forgery.rechain().problems()[0]["message"]
    rolled["witness"]["key"] = "11" * 32
    assert "not the one that was sealed" in forgery.rechain().problems()[0]["message"]


def test_terms_changed_under_a_new_chain_fail_the_receipt(game, forge, receipt):
    forgery = forge()
    forgery.last("check.called")["call"]["dc"] = 25
    assert forgery.rechain().problems(f"--receipt {receipt}")[0]["kind"] == "fingerprint"


def test_a_crash_before_the_commit_buys_no_other_dice(game, receipt, tmp_path):
    copy = (tmp_path / "as-it-was.db").as_posix()
    game(f"backup {copy}")
    assert game("roll 1 --word pêche")["total"] == game(f"--db {copy} roll 1 --word pêche")["total"]
    assert game.refused("roll 1 --word other") == "final"
