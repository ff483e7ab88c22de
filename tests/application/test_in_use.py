"""Which campaign the command line acts on, and how it says so."""

import pytest

from application.commands import play
from application.sample.demo import make_demo
from domain.campaigns.house_rules import NewCampaign
from tests.game import Game
from tests.web.service import InThread


def in_use(game):
    return game("state")["campaign"]


def test_samples_give_way_to_the_first_real_campaign_alone(any_game):
    for _ in range(2):
        make_demo(any_game.scope(), events=5)
    assert in_use(any_game) == "The Drowned Bell"
    for name in ("Keep", "Moor"):
        play(any_game.scope(), NewCampaign(name))
    make_demo(any_game.scope(), events=5)
    assert in_use(any_game) == "Keep"


def test_the_sample_gives_way_to_an_uploaded_backup(game, tmp_path):
    with Game(tmp_path / "source.db") as source:
        source("new Keep Mira")
        log = source.text("export")
    game("demo --events 5")
    with InThread(game.location) as service:
        assert service.host.post("/api/import", files={"file": ("keep.jsonl", log)}).status_code == 200
    assert in_use(game) == "Keep"


def test_among_several_a_sessions_first_roll_names_its_campaign(game):
    assert game("new Moor Ash", "dice Ash d6")["notices"] == []
    game("new Keep Mira", "call Mira str")
    assert "This is the first roll of session 1 in the campaign Keep." in game.text("roll 1")
    assert game("dice Mira d6")["notices"] == []
    first = game("session end", "session start", "note hello", "check Mira dex --request-id a")
    assert first["notices"] == ["This is the first roll of session 2 in the campaign Keep."]
    assert game("dice Mira d6", "check Mira dex --request-id a") == first


@pytest.mark.parametrize("line", ["export --format csv", "export", "character export", "rules export"])
def test_among_several_an_export_names_its_campaign_beside_its_output(game, tmp_path, line):
    game("new Keep Mira")
    status, alone, said = game.run(line)
    assert (status, said) == (0, "")
    game("new Moor", "use Keep")
    assert game.run(line) == (0, alone, "Exported from the campaign Keep.\n")
    assert game.run(f"--json {line}")[2] == ""
    assert "the campaign Keep" in game.text(f"{line} -o '{tmp_path / ('a.jsonl' if line == 'export' else 'a.csv')}'")


def test_an_import_names_its_campaign(game, tmp_path):
    (tmp_path / "rolls.csv").write_text("character,d20\nMira,4\n")
    game("new Moor", "new Keep")
    assert "into Keep" in game.text(f"import '{tmp_path}/rolls.csv'")
