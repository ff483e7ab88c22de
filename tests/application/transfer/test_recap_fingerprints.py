import re

import pytest


@pytest.mark.parametrize("recap", ["--format md", "--format html", "--brief"])
@pytest.mark.parametrize("session", [1, 2, 3])
def test_a_sessions_recap_verifies_against_its_own_log_and_the_whole(game, tmp_path, recap, session):
    note = game("new Keep Mira", "check Mira str", "session end", "check Mira dex", "note spoiler")["position"]
    game("session end", "check Mira con --secret", f"erase {note} --why oops --yes", "void 1 --why late")
    text = game.text(f"export {recap} --session {session}")
    [pin] = set(re.findall(r"(?:--fingerprint |against: `)([^\s<`]+)", text))
    for part in (f"--session {session}", ""):
        game(f"export --view players {part} -o '{tmp_path}/players.jsonl'")
        assert game(f"verify '{tmp_path}/players.jsonl' --fingerprint {pin}")["problems"] == []


@pytest.mark.parametrize("recap", ["--format md", "--format html", "--format html --brief", "--brief"])
def test_hashes_and_commands_are_behind_the_badge(game, recap):
    game("new Keep Mira", "check Mira str", "session end", "check Mira dex")
    shown, _, behind = game.text(f"export {recap}").partition("Check the record")
    technical = re.compile(r"[0-9]-[0-9a-f]{32}|letitroll (verify|checker)")
    assert technical.search(behind) and not technical.search(shown)
