"""What a log can't show that the players saw comes in as the GM's, until the GM opens it."""

import json

import pytest
from msgspec.structs import replace

from domain.imports import party
from domain.imports.finds import GmOnly
from domain.imports.reimport import Imported
from infrastructure.readers.fantasy_grounds.chat_log import ChatLog
from tests.application.transfer.fantasy_grounds import AMBUSH, attack, rolled, started, written


def rolls(game, view="players"):
    entries = game(f"log --all --view {view}")["entries"]
    return {each["check"]["id"]: each["check"] for each in entries if each["type"] == "roll"}


def rollers(game, view="players"):
    return sorted({each["character"] for each in rolls(game, view).values()})


def holds(game, tmp_path):
    """Both views verify, and a rebuild changes nothing. Gives the players' log as text."""
    export = tmp_path / "players.jsonl"
    export.unlink(missing_ok=True)
    before = rolls(game), rolls(game, "gm")
    game("verify", f"export --format jsonl --view players -o {export}", f"verify {export}", "rebuild")
    assert (rolls(game), rolls(game, "gm")) == before
    return export.read_text()


@pytest.fixture
def ambush(tmp_path):
    return written(tmp_path, AMBUSH)


def test_the_gms_rolls_are_the_gms_and_the_report_says_whom_it_took_for_the_party(game, ambush, tmp_path):
    report = game(f"import {ambush} --new Road")
    assert (report["party"], report["unseen"], report["secret"]) == (["Orla"], 6, 7)
    assert "The party was guessed to be Orla" in report["notices"][0]
    assert {"show": ["gm-rolls"]} in [step["arguments"] for step in report["steps"]]
    assert (rollers(game), rollers(game, "gm")) == (["Orla"], ["Bandit 1", "Ogre", "Orla"])
    assert "Ogre" not in holds(game, tmp_path)


@pytest.mark.parametrize("at_once", [True, False])
def test_showing_the_gms_rolls_opens_no_tower_roll_and_no_dc(game, ambush, tmp_path, at_once):
    game(f"import {ambush} --new Road" + " --show gm-rolls" * at_once)
    assert game(f"import {ambush} --show gm-rolls")["opened"] == (0 if at_once else 6)
    assert "check.revealed" not in {each["type"] for each in game("log --all")["entries"]}
    seen, whole = rolls(game), rolls(game, "gm")
    assert [each["what"] for id, each in whole.items() if id not in seen] == ["Stealth"]
    save = next(id for id, each in whole.items() if each["what"] == "Wisdom")
    assert (seen[save]["dc"], whole[save]["dc"], whole[save]["hide_dc"]) == (None, 17, True)
    assert 'dc":17' not in holds(game, tmp_path).replace("\\", "")
    game(f"reveal {save}")
    assert rolls(game)[save]["dc"] == 17
    holds(game, tmp_path)


def test_later_imports_go_by_what_the_gm_said_until_it_is_taken_back(game, ambush, tmp_path):
    game(f"import {ambush} --new Road --show gm-rolls")
    written(tmp_path, [*AMBUSH, started(21), rolled("Wolf 1: [SKILL] Perception", "d20", 4)])
    assert game(f"import {ambush}")["now_secret"] == []
    assert "Wolf 1" in rollers(game)
    assert len(game(f"import {ambush} --show nothing")["now_secret"]) == 7
    assert rollers(game) == ["Orla"]
    holds(game, tmp_path)


def test_naming_the_party_mends_a_guess_in_both_directions(game, ambush, tmp_path):
    game(f"import {ambush} --new Road")
    assert game(f"import {ambush} --party ogre")["party"] == ["Ogre"]
    assert rollers(game) == ["Ogre"]
    assert game(f"import {ambush}")["now_secret"] == []
    assert game(f"import {ambush} --party Orla,Ogre")["party"] == ["Orla", "Ogre"]
    assert rollers(game) == ["Ogre", "Orla"]
    assert game.refused("undo") == "not_allowed"
    holds(game, tmp_path)


def test_a_slip_in_the_party_is_refused_and_records_nothing(game, ambush):
    error = game.answer(f"import {ambush} --new Road --party Orlo")["error"]
    assert (error["reason"], "Orla" in json.dumps(error)) == ("unknown_speaker", True)
    assert game.refused("log") == "no_campaign"


def test_once_the_party_is_named_a_new_speaker_is_the_gms(game, ambush, tmp_path):
    game(f"import {ambush} --new Road --party Orla")
    written(tmp_path, [*AMBUSH, rolled("Strahd: [SKILL] Deception", "d20", 19)])
    game(f"import {ambush}")
    assert rollers(game) == ["Orla"]


def test_what_an_earlier_release_published_is_hidden_and_can_be_opened_again(game, ambush, tmp_path, monkeypatch):
    monkeypatch.setattr(Imported, "has_no_key", lambda *_: True)
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(party, "guessed_party", lambda _, characters, *rest: set(characters))
        game(f"import {ambush} --new Road")
    assert rollers(game) == ["Bandit 1", "Ogre", "Orla"]
    report = game(f"import {ambush}")
    assert (report["imported"], len(report["now_secret"]), report["superseded"]) == (0, 6, [])
    assert (report["party"], rollers(game)) == (["Orla"], ["Orla"])
    hidden = rolls(game, "gm")[report["now_secret"][0]]
    assert (hidden["secret"], hidden["marks"]) == (True, ["secret"])
    holds(game, tmp_path)
    game(f"import {ambush} --show gm-rolls")
    assert rollers(game) == ["Bandit 1", "Ogre", "Orla"]
    assert {each["dc"] for each in rolls(game).values()} == {None}
    assert 17 in {each["dc"] for each in rolls(game, "gm").values()}
    holds(game, tmp_path)


@pytest.fixture
def with_hidden_outcomes(monkeypatch):
    """As dnd5e has it: only the GM sees an attack's target, its AC and whether it hit."""
    found = ChatLog.found

    def hiding(self):
        log = found(self)
        log.finds = [
            replace(
                each,
                roll=replace(each.roll, outcome=None),
                targets=(),
                withheld=GmOnly(14, each.roll.outcome, targets=each.targets),
            )
            for each in log.finds
        ]
        return log

    monkeypatch.setattr(ChatLog, "found", hiding)


@pytest.mark.usefixtures("with_hidden_outcomes")
@pytest.mark.parametrize("at_once", [True, False])
def test_showing_outcomes_opens_the_target_and_keeps_the_dc(game, tmp_path, at_once):
    log = written(tmp_path, [started(14), *attack("Orla", "Lich 1", 18, "HIT")])
    game(f"import {log} --new Road" + " --show outcomes" * at_once)
    if not at_once:
        assert (rolls(game)[1]["outcome"], rolls(game, "gm")[1]["target"]) == (None, "Lich 1")
        assert "Lich" not in holds(game, tmp_path)
        assert game("log --view players --search lich")["entries"] == []
    game(f"import {log} --show outcomes")
    assert [rolls(game)[1][key] for key in ("outcome", "target", "dc")] == ["success", "Lich 1", None]
    assert len(game("log --view players --outcome success")["entries"]) == 1
    assert game(f"import {log} --show outcomes")["opened"] == 0
    holds(game, tmp_path)


def test_undoing_the_import_takes_opened_rolls_and_targets_along(game, ambush, tmp_path):
    game("new Road")
    event = game(f"import {ambush}")["event"]
    game(f"import {ambush} --show gm-rolls", f"undo {event} --yes")
    assert (rolls(game, "gm"), game("character list")["characters"]) == ({}, {})
    assert "Ogre" not in holds(game, tmp_path)


def test_a_roll_with_a_hidden_outcome_and_no_dc_is_not_said_to_have_one(game, tmp_path):
    (tmp_path / "rolls.csv").write_text(
        "Character,Skill,Natural,Total,Outcome,Secret,Origin\nOrla,Stealth,9,12,success,dc,imported\n"
    )
    game(f"import {tmp_path / 'rolls.csv'} --new Road")
    [roll] = rolls(game, "gm").values()
    assert roll["marks"] == ["outcome hidden"] and "DC" not in roll["working"]
