"""Stars on rolls and notes."""

import pytest


def starred(game, view="gm"):
    lines = game(f"log --all --view {view}")["entries"]
    return [each.get("note") or each["check"]["id"] for each in lines if each["starred"]]


def holds(game):
    return game("verify")["ok"] and game("verify --view players")["ok"]


def test_a_star_marks_a_roll_or_a_note_until_it_is_taken_off(evening):
    note = evening("state")["position"]
    assert evening("star 1")["starred"]
    evening(f"star --event {note}")
    assert starred(evening) == starred(evening, "players") == [1, "The wall wins."]
    edit = evening(f"note Mended --replace {note}", "star 1 --off")["position"] - 1
    assert starred(evening) == ["Mended"]
    evening(f"star --event {edit} --off")
    assert starred(evening) == []
    assert holds(evening)


def test_a_star_on_a_secret_shows_the_players_nothing_until_its_reveal(evening):
    told = evening("note Told --check 2")["position"]
    kept = evening("note Kept --check 2 --secret")["position"]
    plot = evening("note Plot --secret")["position"]
    before = evening("log --all --view players")["entries"]
    evening("star 2", *(f"star --event {each}" for each in (told, kept, plot)))
    assert starred(evening) == [2, "Told", "Kept", "Plot"]
    assert "star" not in evening.text("export --view players").replace("started", "")
    assert evening("log --all --view players")["entries"] == before
    evening("reveal 2", f"star --event {told} --off", f"star --event {told}")
    assert evening("audit 2 --view players")["starred"]
    assert "Kept" not in starred(evening, "players")
    assert holds(evening)


def test_undo_takes_back_a_star_and_then_what_came_before(evening):
    first = evening("star 1")["position"]
    evening("star 1 --off", "undo")
    assert starred(evening) == [1]
    evening("undo")
    assert starred(evening) == []
    assert evening.why(f"undo {first}") == "final: already_undone"
    evening("undo")
    assert "The wall wins." not in evening.text("log")
    assert holds(evening)


def test_a_star_closes_no_second_chance(game):
    game("new Keep Mira", "check Mira climb --dc 15 --dice 4", "star 1", "reroll --dice 17")
    assert game("audit 1")["starred"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("star", "bad_input: star_what"),
        ("star 1 --event 1", "bad_input: star_what"),
        ("star 9", "unknown_name: unknown_roll"),
        ("star --event 1", "not_allowed: not_a_note"),
        ("star --event 999", "unknown_name: unknown_event"),
    ],
)
def test_only_a_roll_or_a_note_takes_a_star(evening, line, why):
    assert evening.why(line) == why
