import re

import pytest

from application.writing import writing
from domain.decisions import decide
from domain.story.notes import AddNote
from tests.game import Game
from tests.web.service import InThread


@pytest.fixture
def elsewhere(tmp_path):
    with Game(tmp_path / "elsewhere.db") as other:
        yield other


def test_an_export_imports_as_the_same_campaign(any_game, elsewhere, tmp_path):
    file = (tmp_path / "log.jsonl").as_posix()
    elsewhere("demo --events 2500", f"export --view gm -o {file}")
    any_game(f"import {file}")
    for read in ("fingerprint", "state", "luck", "log --view players", "verify"):
        assert any_game(read) == elsewhere(read)


def test_a_later_export_adds_the_missing_tail(evening, forge, elsewhere):
    assert elsewhere(f"import {forge().write()}")["imported"] == 3
    evening("save Mira poison --dc 10")
    report = elsewhere(f"import {forge().write()}")
    assert (report["imported"], report["already_there"]) == (1, 3)
    assert elsewhere(f"import {forge().write()}")["imported"] == 0
    assert elsewhere("fingerprint") == evening("fingerprint")


def test_an_export_that_diverges_is_refused_with_the_position(evening, forge, elsewhere):
    ours = elsewhere(f"import {forge().write()}", "note here", "fingerprint")
    evening("note there", "note 'and more'")
    error = elsewhere.answer(f"import {forge().write()}")["error"]
    assert (error["code"], error["position"]) == ("diverged", ours["position"])
    assert elsewhere("fingerprint") == ours


def test_a_broken_export_imports_nothing(forgery, elsewhere):
    forgery.lines.pop()
    assert elsewhere.refused(f"import {forgery.write()}") == "bad_input"
    assert elsewhere("campaigns")["campaigns"] == []


def test_a_players_export_is_verified_and_replayed_but_not_imported(evening, forgery, elsewhere):
    file = forgery.rechain("players").write()
    assert elsewhere(f"verify {file}")["ok"]
    for options in ("--summary", "", "--summary --at check:1", "--at 12 --from 8", "--session 1"):
        assert elsewhere(f"replay {file} {options}") == evening(f"replay --view players {options}")
    assert elsewhere.refused(f"import {file}") == "not_allowed"


def test_an_export_as_of_the_middle_of_a_command_still_verifies(evening, tmp_path):
    file = (tmp_path / "log.jsonl").as_posix()
    for at in range(1, evening("fingerprint")["position"]):
        assert evening(f"export --view players --at {at} -o {file}", f"verify {file}")["ok"]
        assert evening(f"verify --at {at}")["ok"]


def test_a_taken_name_is_refused_until_another_is_given(evening, forgery, elsewhere):
    elsewhere("new Keep")
    assert elsewhere.refused(f"import {forgery.write()} --dry-run") == "not_allowed"
    assert "--new" in elsewhere.answer(f"import {forgery.write()}")["error"]["hint"]
    assert elsewhere(f"import {forgery.write()} --new Copy", "--campaign Copy fingerprint") == evening("fingerprint")


def test_a_known_campaign_keeps_the_name_that_it_is_listed_under(evening, forge, elsewhere):
    assert elsewhere(f"import {forge().write()} --new Copy")["created"]
    evening("note later")
    assert elsewhere.refused(f"import {forge().write()} --new Second") == "not_allowed"
    report = elsewhere(f"import {forge().write()}")
    assert (report["campaign"], report["created"], report["events"]) == ("Copy", False, 1)
    assert [each["name"] for each in elsewhere("campaigns")["campaigns"]] == ["Copy"]


def test_a_reveal_of_many_long_notes_is_restored(game, elsewhere, tmp_path):
    file = tmp_path / "log.jsonl"
    game("new Keep Mira", "check Mira climb --dc 10 --secret")
    with writing(game.scope()) as held:
        draft = held.draft()
        for _ in range(430):
            decide(draft, AddNote("🎲" * 10_000, check=1))
        held.record(draft)
    game("reveal 1", f"export --view gm -o '{file}'")
    assert max(map(len, file.read_bytes().splitlines())) > 2**24
    assert elsewhere(f"verify '{file}'")["problems"] == []
    assert elsewhere(f"import '{file}'", "fingerprint") == game("fingerprint")


def test_a_backup_under_a_new_name_goes_by_that_name_everywhere(game, elsewhere, tmp_path):
    file = (tmp_path / "log.jsonl").as_posix()
    pin = game("new Keep Mira", "dice Mira d6", f"export -o {file}", "fingerprint")
    assert elsewhere(f"import {file} --new Copy", "fingerprint") == pin
    for line in ("state", "state --at 2", "verify", "rebuild", "note hello", "session end", f"export -o {file}"):
        assert elsewhere(line)["campaign"] == "Copy", line
    assert elsewhere.text("export --format md").startswith("# Copy\n")
    with InThread(elsewhere.location) as service:
        page = service.host.get(f"/c/{elsewhere('campaigns')['campaigns'][0]['id']}").text
    assert "Copy" in page and not re.search(r">\s*Keep\s*<", page)
    assert elsewhere("delete Copy --yes --no-backup", f"import {file}")["campaign"] == "Copy"
    assert elsewhere("rename Keep", "campaigns")["campaigns"][0]["name"] == elsewhere("state")["campaign"] == "Keep"
    assert elsewhere("verify")["problems"] == []


def test_the_report_leaves_out_the_rolls_of_an_undone_import(game, elsewhere, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rolls.csv").write_text("character,d20\nMira,4\nMira,5\n")
    event = game("new Keep Mira", "dice Mira d6", "import rolls.csv")["event"]
    game("export --view gm -o early.jsonl", f"undo {event} --yes", "dice Mira d6", "export --view gm -o late.jsonl")
    counts = [
        (report["imported"], report["already_there"])
        for report in map(elsewhere, ("import late.jsonl --dry-run", "import early.jsonl", "import late.jsonl"))
    ]
    assert counts == [(2, 0), (3, 0), (1, 1)]
