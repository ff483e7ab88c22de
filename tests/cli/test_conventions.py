import json
import os
import subprocess
import sys

import pytest

from application.commands import play
from cli.output import advice
from domain.checks.rolls import MakeCheck
from tests.game import ROOT

DAY = 86_400_000


@pytest.fixture
def keep(game):
    game("new Keep Mira Bo", "check Mira climb --task 'vault door' --dc 15 --dice 4")
    return game


@pytest.mark.parametrize(
    ("line", "status", "code"),
    [
        ("check Bo climb --dc 30 --dice 1", 0, None),
        ("check Mria climb --dc 10", 1, "unknown_name"),
        ("check Bo str --task 'The Vault Door' --dc 10", 1, "locked"),
        ("check Bo climb --dc 10 --dice 21", 2, "bad_input"),
        ("state --db ''", 2, "bad_input"),
        ("check Bo", 2, "bad_input"),
        ("chek", 2, "bad_input"),
        ("session", 2, "bad_input"),
        ("audit 99999999999999999999999", 2, "bad_input"),
        ("state --at 99", 1, "unknown_name"),
        ("state --at yesterday", 2, "bad_input"),
        ("--at 1 note late", 2, "bad_input"),
        ("--view players check Bo listen --dc 12 --hide-dc", 2, "bad_input"),
        ("note 'caf\udce9'", 2, "bad_input"),
        ("verify no-such-file.jsonl", 2, "bad_input"),
        ("verify --fingerprint nonsense", 2, "bad_input"),
        (f"verify --fingerprint 1-{'0' * 32}", 3, None),
        ("check --help", 0, None),
    ],
)
def test_json_is_one_document_on_one_line_with_the_right_status(keep, line, status, code):
    got, out, err = keep.run(f"{line} --json")
    (document,) = map(json.loads, out.splitlines())
    assert (got, document.get("error", {}).get("code"), err) == (status, code, "")
    assert not code or (document["error"]["message"] and document["error"]["hint"])


def test_text_never_acts_on_the_terminal(keep):
    nasty = "a\x1b[2J\x9b\u202e\x07\u2028b"
    keep(f"character add '{nasty}'", f"check '{nasty}' climb --task '{nasty}' --dc 5", f"note 'x\n#9 Bo: {nasty}'")
    for line in ("state", "log", "replay", "audit 2", "audit 2 --format md", "luck", "--json log", f"use '{nasty}'"):
        _, out, err = keep.run(line)
        assert (out + err).replace("\n", "").isprintable(), line
        assert "\n#9" not in out


def test_a_roll_hints_at_a_new_session_after_three_idle_days(keep):
    def notices(days):
        scope = keep.scope(clock=lambda: start + int(days * DAY))
        answer = play(scope, MakeCheck("Bo", "climb", dc=10, task=str(days)))
        return list(advice(answer.notices, answer.steps))

    start = keep.scope().clock()
    assert notices(2.9) == []
    assert "letitroll session start" in notices(6)[1]
    assert notices(6.1) == []


def test_the_shell_answers_each_piped_line_and_carries_on_after_errors(keep):
    lines = (
        "\ufeffnote 'café ☕'\r\n\n# a comment\ncheck Nobody climb\nnote it's\nshell\nletitroll reroll 1 --dice 20\n"
    )
    out, err = keep.start("--json shell").communicate(lines)
    answers = list(map(json.loads, out.splitlines()))
    codes = [answer.get("error", {}).get("code") for answer in answers]
    assert (codes, answers[-1]["total"], err) == ([None, "unknown_name", "bad_input", "bad_input", None], 20, "")
    assert answers[0]["told"][0]["text"] == "Note: café ☕"


def test_following_the_log_shows_a_roll_made_elsewhere(keep):
    with keep.start("--json log --follow --limit 1") as following:
        try:
            assert json.loads(following.stdout.readline())["check"]["id"] == 1
            keep("save Bo poison --dc 10")
            assert json.loads(following.stdout.readline())["check"]["kind"] == "save"
        finally:
            following.terminate()


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("check m", ["Mira"]),
        ("check Mira cl", ["climb"]),
        ("team Mira,b", ["Mira,Bo"]),
        ("contest Mira:li", ["Mira:listen"]),
        ("change why --task v", ["vault door"]),
        ("attack Mira str --target b", ["Bo"]),
        ("rer", ["reroll"]),
        ("contest Mira : li", ["listen"]),
        ("use k", ["Keep"]),
        ("state --campaign k", ["Keep"]),
    ],
)
def test_completion_offers_names_skills_and_tasks(keep, words, offered):
    asked = {"_LETITROLL_COMPLETE": "bash_complete", "COMP_WORDS": f"letitroll {words}", "LETITROLL_DB": keep.location}
    out, _ = keep.start("", env=os.environ | asked | {"COMP_CWORD": str(len(words.split()))}).communicate()
    assert [line.partition(",")[2] for line in out.splitlines()] == offered


def test_help_loads_no_database_library():
    script = "import sys; from cli.main import *; execute(['--help'], Settings()); sys.exit('sqlite3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=False).returncode == 0


def test_diagnostics_go_to_stderr_and_hold_no_secret(keep):
    secret = keep.start(
        "--json check Bo listen --task ambush --dc 17 --secret", env=os.environ | {"LETITROLL_LOG": "1"}
    )
    out, err = secret.communicate()
    assert (json.loads(out)["task"], json.loads(err)["event"]) == ("ambush", "command")
    assert "ambush" not in err


def test_shared_flags_may_stand_between_the_words_of_a_command(game):
    game("new Keep Mira", "character --request-id a add Bo", "character --request-id a add Bo")
    assert list(game("character --at 2 --view players list")["characters"]) == ["Mira"]


def test_text_that_starts_with_a_dash_gets_a_way_in(keep):
    assert 'note -- "-5 hp"' in keep.answer('note "-5 hp"')["error"]["hint"]
    assert keep.text('note -- "-5 hp"') == "Note: -5 hp\n"


@pytest.mark.parametrize("line", ["new Keep", "check Mira climb --dc 10", "log", "verify", "export"])
def test_a_command_on_sqlite_needs_no_sqlalchemy(game, line):
    if not line.startswith("new"):
        game("new Keep Mira")
    program = (
        "import sys; from cli.main import *;sys.exit(execute(sys.argv[1:], Settings()) or 'sqlalchemy' in sys.modules)"
    )
    words = [sys.executable, "-c", program, "--db", str(game.location), *line.split()]
    assert subprocess.run(words, cwd=ROOT, capture_output=True).returncode == 0


def test_a_repeated_target_drops_nobody(keep):
    assert keep("damage Mira 2d6 --target Mira --target Bo")["target"] == "Mira, Bo"
    assert keep.why("attack Mira str --target Mira --target Bo") == "bad_input: one_target_only"
