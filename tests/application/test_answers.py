"""An answer follows from its command, whichever event happens to come first."""


def test_a_sheet_that_also_pairs_a_skill_is_answered_with_the_character(game):
    answer = game("new Keep Mira", "character set Mira --skill dex/juggling=2")
    assert answer["told"][0]["text"] == "juggling goes with dex"
    assert (answer["name"], answer["sheet"]) == ("Mira", "juggling 2")


def test_a_session_that_starts_by_ending_another_gives_its_fingerprint(game):
    assert "fingerprint" not in game("new Keep Mira", "session start")
    assert game("session start")["fingerprint"] == game("fingerprint --at session:1")["fingerprint"]
