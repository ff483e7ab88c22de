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


@pytest.mark.parametrize("public", ["Stranger", None])
def test_a_later_save_does_not_introduce_an_actor_under_a_whispered_alias(game, tmp_path, public):
    saves = [rolled(0, "a1", "The Count", whisper=["gm"]), rolled(1, "a1", public)]
    for count in (1, 2):
        game(f"import {write_nedb(tmp_path / 'messages.db', saves[:count])}")
    assert game("audit 2")["character"] == (public or "Actor a1")
    assert "Count" not in game.text("export --format jsonl --view players")


@pytest.mark.parametrize(
    ("users", "names"),
    [
        (("ann", "ann"), ["Fang", "Fang", "Fang"]),
        (("ann", "gm"), ["Fang", "Fang", "Wolf"]),
        (("gm", "ann"), ["Fang", "Fang", "Wolf"]),
        (("gm", "gm"), ["Fang", "Fang", "Wolf"]),
    ],
)
def test_tokens_with_unlike_names_are_one_speaker_only_if_a_player_rolls_for_both(game, tmp_path, users, names):
    chat = [rolled(0, "a1", "Fang", user=users[0]), rolled(1, "a1", "Fang", user=users[0])]
    chat.append(rolled(2, "a1", "Wolf (2)", user=users[1]))
    for message in chat:
        message["speaker"]["token"] = message["speaker"]["alias"]
    write_nedb(tmp_path / "den" / "data" / "messages.db", chat)
    write_nedb(tmp_path / "den" / "data" / "users.db", [{"_id": "gm", "role": 4}, {"_id": "ann", "role": 1}])
    game(f"import {tmp_path / 'den'}")
    assert [game(f"audit {check}")["character"] for check in (1, 2, 3)] == names


def test_a_disguise_stays_apart_where_only_a_large_cast_shows_who_the_gm_is(read_all):
    chat = [rolled(number, "a1", alias, user="u") for number, alias in enumerate(["Count", "Count", "Pedlar"])]
    chat[2]["speaker"]["token"] = "t"
    others = [rolled(number, f"a{number}", "Rat", user="u") for number in range(3, 7)]
    assert [find.speaker for find in read_all(*chat, *others).finds[:3]] == ["Count", "Count", "Pedlar"]


def test_a_targets_name_that_a_card_cut_short_is_the_speakers(reading):
    speaker, targets = {"actor": "a1", "alias": "Quaggoth Spore Servant"}, [{"name": "Quaggoth Spore Serva", "ac": 13}]
    flags = {"dnd5e": {"roll": {"type": "attack"}, "targets": targets}}
    messages = [
        foundry_message("a", foundry_roll(3), speaker=speaker),
        foundry_message("b", foundry_roll(15), minute=1, flags=flags),
    ]
    assert reading(json.dumps(messages)).finds[1].withheld.targets == ("Quaggoth Spore Servant",)
