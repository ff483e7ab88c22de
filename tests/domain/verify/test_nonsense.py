"""Formulas that no rulebook gave, under a valid chain. Whatever reads such a log says so quickly, with no crash."""

import json
import time

import pytest

from tests.game import Game

FORMULAS = (
    *("", " ", "luck", "total", "count(6)", "d", "d0", "0d6", "101d6", "d(luck)", "(d6)d6", "d6!>=1", "d6/0", "d6/dF"),
    *("min(d6, d8)", "not d6", "d6 > 3", "{d6}kh", "{d6,d8}kh(d6)", "d6kh(total)", "9999*9999*9999*d6", "d6\0", "é"),
    *("1+" * 790 + "d6", "d6+" * 190 + "d6", "1 or " * 300 + "1", "(" * 700 + "d6", "-" * 900 + "d6", "d" + "9" * 5000),
    *("100d1000!>=2", "100d2rr1!!2"),
)
PLACES = {
    "dice": lambda log, text: log.last("check.called", check=1)["call"].update(scheme={"dice": text}),
    "plain dice": lambda log, text: log.last("check.called", check=2)["call"].update(scheme={"dice": text}),
    "condition": lambda log, text: log.last("check.called", check=1)["call"].update(scheme={"better": text or "d6"}),
    "modifier": lambda log, text: log.last("check.called", check=1)["call"].update(mods=[["", 1, 0, text]]),
    "boost": lambda log, text: log.last("check.boosted").update(mods=[["", 1, 0, text]]),
}


@pytest.mark.parametrize("place", PLACES)
def test_verify_finds_it_and_replay_and_import_survive_it(game, forge, tmp_path, place):
    game("new Keep Mira", "check Mira climb --dc 15 --dice 4", "boost 1 d4 --dice 2", "reroll 1 --dice 6")
    game("dice Mira 2d6 --dice 3,4")
    for number, formula in enumerate(FORMULAS):
        log, start = forge(), time.process_time()
        PLACES[place](log, formula)
        assert {problem["kind"] for problem in log.rechain().problems()} == {"rule"}, formula
        with Game(tmp_path / f"{number}.db") as other:
            for line in (f"replay {log.write()}", f"import {log.write()}"):
                error = json.loads(other.run(f"--json {line}")[1]).get("error")
                assert not error or error["reason"] == "unsound_export", (formula, line, error)
            if not error:
                other("log --all", "luck", "audit 1", "audit 2")
        assert time.process_time() - start < 5, formula
