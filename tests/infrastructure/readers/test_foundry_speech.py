"""Which of Foundry's messages are lines of chat, and the file that the macro for a hosted Foundry saves."""

import json

import pytest

from benchmarks.logs import foundry_message, foundry_roll
from domain.imports.finds import Said


def typed(content, name="m1", **more):
    return foundry_message(name, content=content, **{"style": 2} | more)


@pytest.fixture
def saved(reading):
    return lambda *messages, chat=True, **more: reading(json.dumps({"messages": messages, **more}), chat=chat)


def test_lines_stand_among_the_rolls_only_if_they_are_asked_for(saved):
    messages = (
        typed("Who goes <em>there</em>?", flags={"foundryvtt-simple-calendar": {"sc-timestamps": {}}}),
        foundry_message("m2", foundry_roll(9), minute=1),
        typed("Mira ducks", "m3", minute=2, style=None, type=3),
        typed("back in five", "m4", minute=3, style=1, author="u1"),
    )
    log = saved(*messages, users=[{"_id": "u1", "name": "Sam", "role": 1}])
    assert [(find.speaker, find.said) for find in log.finds] == [
        ("Mira", Said("Who goes there?", "speech")),
        ("Mira", None),
        ("Mira", Said("ducks", "emote")),
        ("Sam", Said("back in five", "out of character")),
    ]
    assert (log.chat, saved(*messages, chat=False).chat) == (0, 3)


@pytest.mark.parametrize(
    "message",
    [
        typed("psst", whisper=["u1"]),
        typed('<div class="chat-card">Fireball</div>'),
        typed("Mira is stunned", flags={"conditions": {"notice": True}}),
        typed("Updated", style=0),
    ],
)
def test_whispers_cards_and_notices_are_no_lines(saved, message):
    assert saved(message).finds == []


def test_a_gms_part_and_a_foreign_tongue_are_secret(saved):
    aside = typed('<p>A door.</p><section class="secret">It bites.</section>')
    foreign = typed("Run", "m2", flags={"polyglot": {"language": "goblin"}})
    lines = [(find.said.text, find.secret) for find in saved(aside, foreign).finds]
    assert lines == [("A door.", False), ("It bites.", True), ("Run", True)]


@pytest.mark.parametrize(
    "part", ['span class="midi-qol-gmTokenName"', 'span class="midi-qol-gm-only"', 'div data-visibility="gm"']
)
def test_a_gms_part_is_secret_however_it_is_marked(saved, part):
    message = typed(f"I <3 doors. <{part}>It bites.</{part.split()[0]}>", flags={"chat-portrait": {"src": "a.png"}})
    lines = [(find.said.text, find.secret) for find in saved(message).finds]
    assert lines == [("I <3 doors.", False), ("It bites.", True)]


def test_the_macros_file_brings_its_users_actors_and_settings(saved):
    wolf = {"speaker": {"actor": "a1", "alias": "Wolf"}, "author": "u1"}
    settings = [{"key": "dnd5e.attackRollVisibility"}, {"key": "pf2e.metagame_tokenSetsNameVisibility", "value": True}]
    log = saved(
        foundry_message("m2", foundry_roll(9), **wolf),
        typed("Grr", **wolf),
        users=[{"_id": "u1", "name": "Keeper", "role": 4}, 7],
        actors=[{"_id": "a1", "type": "npc"}],
        settings=settings,
    )
    assert (log.gms, log.party) == ({"u1"}, {"Wolf": False})
    assert [find.unseen_if_gms for find in log.finds] == [True, True]


def test_a_modules_notice_under_a_name_of_its_own_is_no_table_talk(saved):
    notice = typed("Start of Round: 3", style=1, author="u1", who="-Next Round-")
    talk = typed("back in five", "m2", style=1, author="u1", who="Sam")
    log = saved(notice, talk, users=[{"_id": "u1", "name": "Sam", "role": 4}])
    assert [find.said.text for find in log.finds] == ["back in five"]


@pytest.mark.parametrize(
    ("content", "title"),
    [
        ('<div class="card"><div><i></i><span>Wrecker</span></div><div>Heavy melee</div></div>', "Wrecker"),
        ("<div><div>// <b>M:</b>Brawling //</div><div>14</div></div>", "M:Brawling"),
        ('<div><div class="gm-only">Mimic</div><p>Bite</p></div>', "Bite"),
        ('Soak<div class="result">1d6kh1</div>', "Soak"),
        ('<div class="dice-roll"><div class="dice-formula">1d20 + fire</div></div>', None),
        ("the password is <b>swordfish</b>", None),
    ],
)
def test_a_card_that_marks_no_title_is_named_by_its_first_line(saved, content, title):
    assert [find.roll.what for find in saved(foundry_message("a", foundry_roll(9), content=content)).finds] == [title]
