"""A world that hides its monsters' names: `--show` gives the players the same at a later import as at the first."""

import json
from functools import partial

import pytest

from benchmarks.logs import foundry_message, foundry_roll
from tests.application.transfer.test_what_players_saw import holds

RESULT = (
    '<h4>Strike</h4><div class="target-dc">Target: {} (AC 15)</div>'
    '<div class="degree-of-success"><span class="success">Hit</span></div>'
)


def message(name, actor, minute, *rolls, **more):
    speaker = {"actor": actor.lower(), "alias": actor}
    return foundry_message(name, *rolls, minute=minute, speaker=speaker, author=f"of-{actor}", **more)


def strike(name, actor, target, minute, roll):
    facts = ["target:type:character"] * (target == "Orla")
    context = {"type": "attack-roll", "outcome": "success", "dc": {"value": 15}, "options": facts}
    return message(name, actor, minute, roll, flavor=RESULT.format(target), flags={"pf2e": {"context": context}})


MESSAGES = [
    message("a", "Orla", 0, style=2, content="Who is there?"),
    message("b", "Vampire", 1, style=2, content="Only a friend."),
    strike("c", "Orla", "Vampire", 2, foundry_roll(14, plus=5)),
    strike("d", "Vampire", "Orla", 3, foundry_roll(13, plus=11, showBreakdown=False)),
]


def importing(folder, hides_names=True):
    """Saves the world, and gives the command that imports it."""
    actors = [{"_id": "orla", "type": "character"}, {"_id": "vampire", "type": "npc"}]
    settings = [{"key": "pf2e.metagame_tokenSetsNameVisibility", "value": hides_names}]
    (folder / "world.json").write_text(json.dumps({"messages": MESSAGES, "actors": actors, "settings": settings}))
    return f"import {folder / 'world.json'} --chat"


@pytest.fixture
def world(tmp_path):
    return partial(importing, tmp_path)


def told(game, view="players"):
    entries = game(f"log --all --view {view}")["entries"]
    return [each["text"] for each in entries if each["type"] in ("chat", "roll")]


HIDDEN = ["Orla: Who is there?", "#1 Orla, Strike: d20 (14) + 5 = 19, success"]
SHOWN = [
    "Orla: Who is there?",
    "Vampire: Only a friend.",
    "#1 Orla, Strike on Vampire: d20 (14) + 5 = 19, success",
    "#2 Vampire, Strike on Orla: total 24, success",
]


@pytest.mark.parametrize("shows", [["gm-rolls"], ["outcomes", "gm-rolls"], ["nothing", "gm-rolls"]])
def test_showing_later_gives_the_same_lines_targets_and_totals_and_no_dice(game, world, tmp_path, shows):
    for show in shows:
        game(f"{world()} --show {show}")
        assert told(game) == (SHOWN if show == "gm-rolls" else HIDDEN)
        assert ("Vampire" in holds(game, tmp_path)) == (show == "gm-rolls")
    assert "1d20 + 11" not in holds(game, tmp_path)
    assert [each["text"] for each in game("log --view players --search friend")["entries"]] == [SHOWN[1]]
    assert len(told(game, "gm")) == 4
    assert game(f"{world()} --show gm-rolls")["notices"] == []


def test_a_name_that_the_source_has_come_to_hide_is_kept_for_the_gm_alone(game, world, tmp_path):
    game(world(hides_names=False))
    whole = told(game, "gm")
    assert told(game) == SHOWN
    game(world())
    assert (told(game), told(game, "gm")) == (HIDDEN, whole)
    assert list(game("character list --view players")["characters"]) == ["Orla"]
    assert not [word for word in ("Vampire", "friend") if word in holds(game, tmp_path)]
    game(f"{world()} --show gm-rolls")
    assert (told(game), told(game, "gm")) == (SHOWN, whole)
    assert "1d20 + 11" not in holds(game, tmp_path)


def test_a_name_stays_while_play_here_shows_it(game, world, tmp_path):
    game(world(hides_names=False), "check Vampire stealth --dice 9", world())
    assert "Vampire" in game("character list --view players")["characters"]
    holds(game, tmp_path)


def test_a_backup_does_not_give_the_name_back_to_the_players(game, world, tmp_path):
    backup = tmp_path / "before.db"
    game(world(hides_names=False), f"backup {backup}", world(), f"restore {backup} --yes")
    assert not [word for word in ("Vampire", "friend") if word in holds(game, tmp_path)]
    assert SHOWN[1] in told(game, "gm")


@pytest.mark.parametrize("step", ["undo {first} --yes", "erase {line} --why private --yes"])
def test_an_opened_line_goes_with_the_line_that_it_repeats(game, world, tmp_path, step):
    game("new Crypt")
    first = game(world())["event"]
    [line] = [each["position"] for each in game("log --search friend")["entries"]]
    game(f"{world()} --show gm-rolls", step.format(first=first, line=line))
    assert "friend" not in holds(game, tmp_path) + "".join(told(game, "gm"))


@pytest.mark.parametrize("stars_first", [True, False])
def test_the_players_get_the_star_of_a_line_while_they_have_the_line(game, world, tmp_path, stars_first):
    first = game(world())["event"]
    [line] = [each["position"] for each in game("log --search friend")["entries"]]
    steps = [f"star --event {line}", f"{world()} --show gm-rolls"]
    game(*(steps if stars_first else steps[::-1]))
    assert [each["starred"] for each in game("log --view players --search friend")["entries"]] == [True]
    assert "★ Vampire: Only a friend." in game.text("export --brief")
    holds(game, tmp_path)
    game(f"undo {first} --yes")
    assert "friend" not in holds(game, tmp_path) + game.text("export --format md --view gm")


def test_a_star_on_a_line_that_the_players_have_lost_is_a_secret(game, world, tmp_path):
    game(world(hides_names=False))
    game(world())
    [line] = [each["position"] for each in game("log --search friend")["entries"]]
    game(f"star --event {line}")
    assert "star.set" not in holds(game, tmp_path)
