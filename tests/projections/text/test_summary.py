"""An audit opens with the answer."""

import pytest

from application.access.links import NewSeat, issue_seat
from application.access.seats import play_from
from application.commands import play
from domain.checks.rolls import MakeCheck, RollCall
from domain.corrections.additions import Adjust
from domain.corrections.amendments import Amend


@pytest.fixture
def told(game):
    game("new Keep Mira Bo --rules 5e", "character set Mira --skill stealth=5 --player Sam", "session start")
    return lambda check=1, view="gm": game(f"audit {check} --view {view}")["summary"]


@pytest.fixture
def mira(told, game):
    grant, _ = issue_seat(game.scope(), NewSeat(("Mira",)))
    return lambda command: play_from(grant, game.scope(actor=grant.actor), command)


def test_a_plain_roll(told, game):
    game("check Mira stealth --dc 15")
    assert told() == [
        "Rolled without advantage.",
        "The DC was fixed before the roll, by the GM.",
        "letitroll threw the dice.",
        "Nothing has changed since.",
    ]


def test_each_later_change_has_its_author_its_time_and_what_it_did(told, game):
    game("check Mira stealth --dc 15 --task gate --mod mud=-1 --dice 9")
    now = game.scope().clock()
    play(game.scope(clock=lambda: now + 3 * 3_600_000), Amend(1, "misheard", dc=12))
    assert told()[1:] == [
        "The DC was fixed in the same command as the typed faces, by the GM.",
        'The GM gave it mud -1 and the task "gate", in the same command as the typed faces.',
        "The GM typed in the faces of real dice.",
        "The GM changed the DC from 15 to 12, 3 hours after the roll (misheard), which turned failure into success.",
    ]


def test_a_player_is_named_for_what_they_added_and_the_name_is_not_stored(told, game, mira):
    game("effect add Mira guidance", "call Mira stealth --dc 15")
    mira(Adjust(1, advantage=True, mod=("cloak=2",)))
    mira(RollCall(1, word="plum"))
    assert told()[:5] == [
        "Rolled with advantage, from the player.",
        "The DC was fixed before the roll, by the GM.",
        "Sam added advantage and cloak +2, before the roll.",
        "In force: guidance.",
        "The dice were witnessed: they came from a sealed key and a word that Sam sent.",
    ]
    assert "seat " not in game.text("audit 1") + game.text("audit 1 --format md")
    game("erase --player Sam --why asked --yes")
    assert "Sam" not in str(game("audit 1"))


def test_an_own_rolls_dc_came_after_the_dice(told, game, mira):
    mira(MakeCheck("Mira", "stealth"))
    game("amend 1 --dc 12 --task gate")
    assert told()[1:3] == ["It was rolled with no DC.", "Sam made this roll from the sheet, without a call."]
    assert told()[-1] == 'The GM gave it DC 12 and gave it the task "gate", after the roll.'


def test_a_sheet_that_changed_earlier_in_the_session_is_pointed_out(told, game):
    game("character set Mira --skill stealth=9", "check Mira stealth", "session start", "check Mira arcana")
    assert "Mira's sheet was changed earlier in that session: stealth from 5 to 9." in told()
    assert "sheet" not in " ".join(told(2))


def test_the_players_summary_holds_no_secret(told, game):
    game("character add Ogre --npc --met", "character set Ogre --skill stealth=7", "effect add Ogre zqx --advantage")
    game("check Ogre stealth --dc 17 --hide-dc --dice 3,4", "amend 1 --dc 18 --why zqx")
    seen = " ".join(told(view="players"))
    assert "changed the hidden DC" in seen and not any(secret in seen for secret in ("zqx", "17", "18", "sheet was"))


def test_an_appeal_and_a_void_are_told(told, game):
    game("call Mira stealth", "appeal 1 absent")
    assert told()[-2:] == ["It has not been rolled yet.", "Mira's appeal waits for the GM."]
    game("void 1 --why true")
    assert told()[-2:] == ["The GM voided it, before any roll (true).", "Mira's appeal was upheld."]


@pytest.mark.parametrize(
    ("terms", "is_corrected"),
    [
        ("--dc 2", False),
        ("--advantage --dice 17", False),
        ("--mod d6 --dice 5", False),
        ("--replace-mods --mod d6 --dice 5", False),
        ("--dice 18,2", True),
        ("--dice 3,4", True),
        ("--dc 2 --dice 18,2", True),
        ("--mod 1 --dice 3,4", True),
    ],
)
def test_faces_are_told_as_corrected_just_when_they_were(told, game, terms, is_corrected):
    game("check Mira stealth --dc 15 --hide-dc --mod d4 --dice 3,2", f"amend 1 {terms} --why slip")
    assert ["corrected the typed faces" in told(view=view)[-1] for view in ("gm", "players")] == [is_corrected] * 2
