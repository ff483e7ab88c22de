"""Undo takes back the session that a stray roll started."""

import pytest

from application.queries.undo import undo_offer
from domain.rulebooks import BUNDLED

EVENING = ("session start Arrival", "dice Ash d6", "session end")


def table(game):
    states = (game(f"state --view {view}") for view in ("gm", "players"))
    return [(each["session"], each["sessions"], each["characters"]) for each in states], game("session list")


def recap_of(game):
    """Without its footer, which pins the whole log as it is now."""
    return game.text("export --format md --session 1").partition("\n---\n")[0]


@pytest.mark.parametrize("rules", [each for each in BUNDLED if each not in ("2d6", "blades")])
@pytest.mark.parametrize("stray", ["dice Bryn d6", "dice Bryn d6 --secret"])
def test_the_next_session_has_its_number_and_its_points(given, game, rules, stray):
    given("rules set heroic-points=on", *EVENING, rules=rules)
    game("points remove Ash 1" if game("character show Ash")["points"] else "points grant Ash 1")
    before, recap = table(game), recap_of(game)
    started = game(stray, "state")["characters"]
    assert undo_offer(game.scope()).warning == "Session 2, which a roll started, is taken back too."
    game("undo")
    assert (table(game), recap_of(game)) == (before, recap)
    assert game.why("log --session 2") == "unknown_name: unknown_session"
    assert (game("session start Onward")["session"], game("state")["characters"]) == (2, started)
    assert [each["title"] for each in game("session list")["sessions"]] == ["Arrival", "Onward"]


def test_it_goes_with_the_last_roll_that_counts(given, game):
    given(*EVENING)
    before = table(game)
    first, second = (game(line)["position"] for line in ("check Ash climb --dc 9 --heroic", "dice Bryn d6"))
    game("session end", f"undo {first}")
    assert game("state")["sessions"] == 2
    game(f"undo {second}")
    assert table(game) == before
    assert game("dice Cato d6")["session"] == game("state --at session:2")["session"] == 2


@pytest.mark.parametrize("lines", [("session start", "dice Bryn d6"), ("dice Bryn d6", "session title Onward")])
def test_a_session_that_the_gm_started_or_titled_stays(given, game, lines):
    given(*EVENING, *lines)
    game(f"undo {game('audit 2')['history'][0]['position']}")
    assert game("state")["session"] == 2


def test_an_imported_session_is_open_again(given, game, tmp_path):
    (sheet := tmp_path / "rolls.csv").write_text("character,roll\nAsh,12\n")
    given(f"import {sheet.as_posix()}")
    before = table(game)
    game("dice Bryn d6", "undo")
    assert table(game) == before
    sheet.write_text("character,roll\nAsh,12\nAsh,7\n")
    game(f"import {sheet.as_posix()}")
    assert (game("audit 3")["session"], game("dice Bryn d6")["session"]) == (1, 2)
