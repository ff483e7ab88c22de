import json
import shlex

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


def verdicts(game, *receipts):
    """The verdict on each receipt, which both views must agree on."""
    flags = " ".join(f"--receipt {shlex.quote(each)}" for each in receipts)
    gm, players = (game(f"verify --view {view} {flags}") for view in ("gm", "players"))
    assert gm["receipts"] == players["receipts"]
    found = [each["verdict"] for each in gm["receipts"]]
    assert gm["ok"] == ("failed" not in found)
    return found


def marked(receipt, mark):
    return receipt.replace(":", f"{mark}:", 1)


def now(game):
    return game("fingerprint")["fingerprint"]


@pytest.mark.parametrize(
    ("mark", "afterwards", "complaint"),
    [
        ("", ["roll 1 --word peach"], "another word"),
        ("", ["roll 1 --dice 20,4"], "typed"),
        ("", ["roll 1"], "not witnessed"),
        ("", ["roll 1 --word pêche --heroic"], "as a roll with a heroic point"),
        ("", ["roll 1 --dice 2,1", "reroll 1 --word pêche"], "typed"),
        ("", ["roll 1 --word peach", "reroll 1 --word pêche"], "another word"),
        ("", ["undo"], "voided"),
        ("", ["amend 1 --dc 30 --why harder", "roll 1 --word pêche"], "changed"),
        ("", [], "not rolled"),
        ("+heroic", ["roll 1 --word pêche"], "as a plain roll"),
        ("+reroll", ["roll 1", "reroll 1 --word peach"], "another word"),
        ("+reroll", ["roll 1", "reroll 1 --dice 3"], "typed"),
        ("+reroll", ["roll 1", "amend 1 --dc 30 --why harder", "reroll 1 --word pêche"], "changed"),
    ],
)
def test_each_choice_of_a_gm_who_knows_the_word_fails_the_receipt(game, receipt, mark, afterwards, complaint):
    assert game(*afterwards, "verify")["ok"]
    assert verdicts(game, marked(receipt, mark)) == ["failed"]
    (problem,) = game(f"verify --receipt {marked(receipt, mark)}")["problems"]
    assert complaint in problem["message"]


@pytest.mark.parametrize(
    ("mark", "throw", "afterwards", "what", "why"),
    [
        ("", "roll 1 --word pêche", "void 1 --why slip", "voided", "slip"),
        ("", "roll 1 --word pêche", "amend 1 --mod 30 --why rope", "amended", "rope"),
        ("", "roll 1 --word pêche", "appeal 1 cloak --advantage; uphold 1", "amended", "an appeal is upheld"),
        ("+reroll", "roll 1; reroll 1 --word pêche", "undo --why early", "restored", "early"),
        ("+reroll", "roll 1; reroll 1 --word pêche", "undo", "restored", None),
        ("+reroll", "roll 1; reroll 1 --word pêche", "amend 1 --dc 1 --why slip", "amended", "slip"),
    ],
)
def test_a_correction_after_the_dice_is_a_change_and_no_failure(game, receipt, mark, throw, afterwards, what, why):
    receipt, before = marked(receipt, mark), game(*throw.split("; "))
    after = game(*afterwards.split("; "), "audit 1")
    assert verdicts(game, receipt) == ["changed"]
    report = game(f"verify --receipt {receipt}")
    [change] = report["receipts"][0]["changes"]
    was, is_now = (f"{each['total']} ({each['outcome']})" for each in (before, after))
    assert (change["what"], change["why"], change["before"]) == (what, why, was)
    assert change["after"] == (None if what == "voided" else is_now)
    assert (report["rolls"]["changed"], report["rolls"]["confirmed"], report["rolls"]["witnessed"]) == (1, 0, 0)
    assert "the record holds, and the GM changed 1 roll" in game.text(f"verify --receipt {receipt}")


def test_a_first_dc_on_the_gms_own_call_is_a_change(game):
    receipt = game("new Keep Mira --rules 5e", "call Mira stealth", "roll 1 --word plum")["receipt"]
    game("amend 1 --dc 12 --why late")
    assert verdicts(game, receipt) == ["changed"]


def test_the_reason_for_another_hidden_dc_stays_secret_until_a_reveal(game):
    receipt = game("new Keep Mira", "call Mira climb --dc 15 --hide-dc", "roll 1 --word plum")["receipt"]
    game("amend 1 --dc 16 --why 'it was sixteen'")
    for shown, then in ((False, "reveal 1"), (True, "note end")):
        assert verdicts(game, receipt) == ["changed"]
        assert ("sixteen" in game.text(f"verify --receipt {receipt}")) is shown
        game(then)


def test_the_keys_of_a_call_are_no_secret_event(game, receipt):
    def secrets():
        return game("verify --view players")["secret_events"], "secret event" in game.text("verify --view players")

    assert secrets() == (0, False)
    game("call Mira listen --dc 9 --secret", "roll 2")
    assert secrets()[1]
    game("reveal 2")
    assert secrets() == (0, False)


@pytest.mark.parametrize(
    ("mark", "afterwards", "since"),
    [
        ("", ["note meanwhile --secret", "session start", "roll 1 --word pêche", "change wind --task wall"], []),
        ("", ["roll 1 --word pêche", "reroll 1 --dice 3"], ["rerolled"]),
        ("", ["roll 1 --word pêche", "reroll 1 --word plum", "undo"], ["rerolled", "restored"]),
        ("", ["roll 1 --word pêche", "deal 1", "undo"], ["dealt", "restored"]),
        ("+heroic", ["roll 1 --word pêche --heroic"], []),
        ("+reroll", ["roll 1 --dice 2,1", "reroll 1 --word pêche"], []),
    ],
)
def test_honest_play_is_confirmed(game, receipt, mark, afterwards, since):
    game(*afterwards)
    assert verdicts(game, marked(receipt, mark)) == ["confirmed"]
    assert game(f"verify --receipt {marked(receipt, mark)}")["receipts"][0]["since"] == since


@pytest.mark.parametrize(
    "call", ["Mira climb", "Mira climb --hide-dc", "Mira poison --kind save --hide-dc", "Ogre str --npc --hide-dc"]
)
def test_any_fingerprint_from_the_last_terms_until_the_roll_will_do(game, call):
    called = game("new Keep Mira", f"call {call} --dc 15")["fingerprint"]
    game("amend 1 --dc 12 --why slip")
    amended = now(game)
    game("note hush --secret", "note later")
    later = now(game)
    printed = game("roll 1 --word plum")["receipt"]
    receipts = [f"1:{pinned}:plum" for pinned in (called, later, now(game))]
    assert verdicts(game, *receipts) == ["failed", "confirmed", "failed"]
    assert verdicts(game, printed) == verdicts(game, f"1:{amended}:plum") == ["confirmed"]
    assert game(f"verify --receipt {printed} --receipt {receipts[1]}")["rolls"]["confirmed"] == 1


@pytest.mark.parametrize("terms", [[], ["amend 1 --dc 12 --why slip"]])
def test_a_fingerprint_that_leaves_out_a_hidden_dc_or_the_keys_fails(game, terms):
    end = game("new Keep Mira", "call Mira poison --kind save --dc 15 --hide-dc", *terms)["position"]
    early = game(f"fingerprint --at {end - 1}")["fingerprint"]
    game("roll 1 --word plum")
    assert verdicts(game, f"1:{early}:plum") == ["failed"]


@pytest.mark.parametrize("secrecy", ["", "--hide-dc"])
@pytest.mark.parametrize(("more", "verdict"), [("", "confirmed"), ("--dc 16", "changed"), ("--mod 1", "changed")])
def test_making_a_result_personal_changes_no_terms(game, secrecy, more, verdict):
    game("new Keep Mira", f"call Mira climb --task wall --dc 15 {secrecy}")
    receipt = game("roll 1 --word plum")["receipt"]
    game(f"amend 1 --each {more} --why 'everyone climbs'")
    assert verdicts(game, receipt) == [verdict]


def test_a_reroll_that_never_arrived_is_unused_until_another_follows(game, receipt):
    game("roll 1 --word pêche")
    tapped = f"1+reroll:{now(game)}:plum"
    assert verdicts(game, receipt, tapped) == ["confirmed", "unused"]
    game("reroll 1 --dice 4")
    assert verdicts(game, receipt, tapped) == ["confirmed", "failed"]


def test_a_reroll_refuses_the_word_of_its_roll(game, receipt):
    game("roll 1 --word pêche")
    assert game.why("reroll 1 --word ' pe\N{COMBINING CIRCUMFLEX ACCENT}che'") == "not_allowed: word_used"
    assert game("reroll 1 --word plum")["points"] == 0


@pytest.mark.parametrize("word", ["a:b", "reroll:plum", "plum+heroic", ":", "1+reroll:2-00:x y"])
def test_a_word_may_look_like_a_part_of_a_receipt(game, receipt, word):
    printed = game(f"roll 1 --heroic --word '{word}'")["receipt"]
    assert printed == marked(receipt, "+heroic").replace("pêche", word)
    assert verdicts(game, printed) == ["confirmed"]


def test_an_unknown_mark_is_refused(game, receipt):
    assert game.why(f"verify --receipt {marked(receipt, '+twice')}") == "bad_input: bad_receipt"


def test_the_gm_cannot_pick_the_link_that_the_dice_rest_on(game, forge):
    game("new Keep Mira", "session start", "call Mira poison --kind save --dc 15", "note hush --secret")
    pinned = now(game)
    game("roll 1 --word plum")
    forgery = forge()
    rolled = forgery.last("check.rolled")
    rolled["witness"]["position"] += 1
    link = json.loads(forgery.lines[rolled["witness"]["position"] - 1])["link"]
    (face,) = faces(rolled["witness"]["key"], link, "plum", [20])
    rolled["roll"] |= {"dice": [face], "die": face, "total": face, "outcome": "success" if face >= 15 else "failure"}
    (problem,) = forgery.rechain("players").problems(f"--receipt 1:{pinned}:plum")
    assert "rest on" in problem["message"]


def test_verify_lists_every_verdict_also_when_one_fails(game, receipt):
    total = game("roll 1 --word pêche")["total"]
    flags = f"--receipt {receipt} --receipt {marked(receipt, '+reroll')} --receipt {marked(receipt, '+heroic')}"
    status, out, _ = game.run(f"verify {flags}")
    assert status == 3
    assert out.splitlines()[1:] == [
        "Receipts",
        f"  The receipt for a plain roll on #1 is confirmed: its word gave the total of {total}.",
        "  The receipt for a reroll on #1 is unused: no reroll follows its fingerprint.",
        "  The receipt for a roll with a heroic point on #1 is not confirmed: "
        "the check was rolled otherwise, as a plain roll.",
        "  A receipt counts only if the player kept it themselves, from before they gave their word.",
    ]


def test_no_receipt_is_confirmed_in_a_log_that_breaks_the_rules(game, forge, receipt):
    game("roll 1 --word pêche")
    forgery = forge()
    forgery.last("check.rolled")["roll"]["total"] += 1
    report = game(f"verify {forgery.rechain().write()} --receipt {receipt}")
    assert (report["receipts"][0]["verdict"], report["rolls"]["confirmed"]) == ("unchecked", 0)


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
    assert game.why("roll 1 --word other") == "final: not_waiting"


def test_a_verdict_lists_each_later_boost_and_free_reroll_with_the_result_before_and_after(game):
    game("new Keep Mira --rules training", "call Mira climb --dc 25")
    rolled = game("roll 1 --word fig")
    total = rolled["total"]
    game("boost 1 30", "reroll 1 --free luck --dice 1")
    (verdict,) = game(f"verify --view players --receipt {rolled['receipt']}")["receipts"]
    assert (verdict["verdict"], verdict["since"]) == ("confirmed", ["boosted", "rerolled"])
    assert f"boosted from {total} (failure) to {total + 30} (success)" in verdict["message"]
    assert f"rerolled for free from {total + 30} (success) to 31 (success)" in verdict["message"]


def test_a_witnessed_reroll_stays_confirmed_when_a_later_one_is_undone(game, receipt):
    witnessed = game("roll 1", "reroll 1 --word plum")["receipt"]
    game("reroll 1 --free luck", "undo")
    assert verdicts(game, witnessed) == ["confirmed"]


def test_a_witnessed_reroll_of_one_die_counts_as_such_though_the_other_was_typed(game):
    game("new Keep Mira --rules 5e", "call Mira str --advantage", "roll 1 --dice 3,9")
    rolls = game(f"verify --receipt {game('reroll 1 --free luck --word plum')['receipt']}")["rolls"]
    assert (rolls["confirmed"], rolls["witnessed"], rolls["typed"]) == (1, 0, 1)
