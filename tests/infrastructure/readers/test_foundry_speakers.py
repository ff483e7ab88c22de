"""Who rolled, when an actor's messages carry several aliases or none."""

import json

import pytest

from benchmarks.logs import foundry_message, foundry_roll, write_nedb


def rolled(number, actor, alias, **more):
    speaker = {"actor": actor, "alias": alias}
    return foundry_message(f"m{number}", foundry_roll(number + 1), minute=number, speaker=speaker, **more)


@pytest.fixture
def read_all(reading):
    return lambda *messages: reading("\n".join(map(json.dumps, messages)))


@pytest.mark.parametrize(
    ("aliases", "name"),
    [
        ([None, "Wren"], "Wren"),
        (["Wren Ash", "Wren", "Wren"], "Wren"),
        (["Rat (1)", "Rat (2)"], "Rat"),
        (["Unit 7"], "Unit 7"),
        ([None], "Actor a1"),
    ],
)
def test_an_actor_has_one_name(read_all, aliases, name):
    log = read_all(*[rolled(number, "a1", alias) for number, alias in enumerate(aliases)], rolled(9, "a2", "Bo"))
    assert [find.speaker for find in log.finds] == [name for _ in aliases] + ["Bo"]


def test_the_report_says_which_aliases_were_joined(read_all):
    log = read_all(rolled(0, "a1", "Wren"), rolled(1, "a1", "Wren"), rolled(2, "a1", "Owl"))
    assert log.assumed == {'that "Owl" is "Wren", since they are one actor': 1}


@pytest.mark.parametrize(("public", "name"), [("Stranger", "Stranger"), (None, "Actor a1")])
def test_an_alias_that_only_the_gm_saw_names_no_public_roll(read_all, public, name):
    secret = [rolled(number, "a1", "The Count", whisper=["gm"]) for number in (0, 1)]
    assert {find.speaker for find in read_all(*secret, rolled(2, "a1", public)).finds} == {name}


def test_rolls_that_once_went_to_unnamed_draw_no_later_ones_there(game, tmp_path):
    named, nameless = rolled(0, "a1", "Wren"), rolled(1, "a1", None)
    path = write_nedb(tmp_path / "messages.db", [named, nameless | {"speaker": {}}])
    game(f"import {path} --new Crypt")
    write_nedb(path, [named, nameless, rolled(2, "a1", None)])
    assert game(f"import {path}", "audit 3")["character"] == "Wren"
