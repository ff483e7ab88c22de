"""The log's lines, and how much each repeats."""

import pytest

from application.scope import reading
from projections.index.line_rows import VIEW_TAGS


def test_a_later_line_about_a_contest_repeats_only_its_first_and_latest_rounds(game):
    game("new Keep Mira Bo", "contest Mira:str Bo:str --dice 1/1")
    game(*(f"settle 1 --again --dice {face}/{face}" for face in range(2, 8)))
    own, *later = (each["check"] for each in game("log --all")["entries"] if (each["check"] or {}).get("id") == 1)
    assert [each["total"] for each in own["members"][::2]] == [1, 2, 3, 4, 5, 6, 7]
    assert [[member["total"] for member in each["members"][::2]] for each in later] == [[1, 5, 6, 7]] * 6


@pytest.mark.parametrize(("secret", "view"), [("no", "gm"), ("no", "players"), ("yes", "players")])
def test_a_run_of_erased_or_secret_rolls_is_passed_over_by_the_database(any_game, tmp_path, secret, view):
    game, sheet = any_game, tmp_path / "rolls.csv"
    sheet.write_text("Character,d20,Secret\n" + "".join(f"Mira,{1 + row % 20},{secret}\n" for row in range(200)))
    first = game("new Keep Mira", "check Mira str")["position"] + 1
    game(f"import {sheet}", *([f"undo {first} --yes"] if secret == "no" else []))
    with reading(game.scope(view=view)) as seen:
        rows = seen.archive.entries(0, seen.position, [[VIEW_TAGS[seen.audience]]], None, True, 1_000)
    assert [check for _, _, check in rows if check] == [1]
    assert [each["check"]["id"] for each in game(f"log --view {view}")["entries"] if each["check"]] == [1]
    assert game("verify")["ok"]
