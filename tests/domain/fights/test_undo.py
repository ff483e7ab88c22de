"""Undo goes back through several fights, one command at a time."""


def test_two_restarts_are_undone_in_turn(given, game):
    given("initiative Ash Bryn --dice 15/5", "fight next", "initiative Ash", "initiative Ash Cato", rules="5e")
    game("undo", "undo")
    assert game("fight").items() >= {"order": ["Ash", "Bryn"], "turn": "Bryn"}.items()


def test_a_restart_stays_while_a_later_secret_initiative_counts(given, game):
    restart = given("initiative Ash", "initiative Ash", rules="5e")["position"]
    game("initiative Ash --secret")
    assert game.why(f"undo {restart}") == "not_allowed: later_rolls_depend"
