"""A growing chat log, imported at random with --party, --show and --chat, amid undos, merges, erasures and restores."""

import random

import pytest

from tests.application.transfer.fantasy_grounds import attack, damage, initiative, rolled, said, started, written
from tests.chance import seeds

CAST = ("Orla", "Bryn", "Ogre", "Bandit 1", "Bandit 2")
NEVER_PUBLIC = ("towerword", "whisperword", "elvishword", 'dc":77', "DC 77")
OPTIONS = ("", "", "--chat", "--show gm-rolls", "--show nothing", "--party Orla", "--party Orla,Bryn,Ogre")


def some_play(chance):
    one, other = chance.sample(CAST, 2)
    total = chance.randint(5, 20)
    return chance.choice(
        [
            initiative(one, other),
            attack(one, other, total, "HIT") + damage(one, other, 7, "[STATUS: Dying]"),
            [
                rolled(f"{one}: [SAVE] Wisdom", "d20", total),
                said(f"Save [{total}][vs. DC 77] -> [for {one}] [FAILURE]"),
            ],
            [rolled(f"{one}: [TOWER] [SKILL] towerword", "d20", total), said(f"GM -> {one}: whisperword")],
            [said(f"{one}: Hail, {other}!", "261A12"), said(f"{one} [Elvish]: [Translation] elvishword", "261A12")],
        ]
    )


@pytest.mark.parametrize("seed", seeds(3))
def test_no_secret_gets_out_and_the_record_holds(game, tmp_path, seed):
    chance, lines, imports = random.Random(seed), [started(1), *initiative(*CAST)], []
    game("new Road", f"backup {tmp_path / 'kept.db'}")
    for day in range(2, 16):
        lines += [started(day)] * (chance.random() < 0.3) + some_play(chance) + some_play(chance)
        report = game.answer(f"import {written(tmp_path, lines)} {chance.choice(OPTIONS)} {chance.choice(OPTIONS)}")
        assert "error" not in report, report
        imports += [report["event"]] if report["event"] else []
        one, other = chance.sample(CAST, 2)
        tidying = [
            f"undo {chance.choice(imports or [1])} --yes",
            f"character merge '{one}' '{other}'",
            f"erase --character '{one}' --why asked --mentions --yes",
            f"restore {tmp_path / 'kept.db'} --yes",
            "undo",
            *["log"] * 5,
        ]
        assert game.answer(chance.choice(tidying)).get("error", {}).get("code") != "internal"
    reads = ("log --all", "fight list", "luck", "log --search hail", "export --format md", "export --format jsonl")
    seen = [game.text(f"{line} --view players") for line in reads]
    assert [word for word in NEVER_PUBLIC if word in "".join(seen).replace("\\", "")] == []
    for view in ("gm", "players"):
        game(f"export --view {view} -o '{tmp_path / view}.jsonl'")
        assert game(f"verify --view {view}")["problems"] == game(f"verify '{tmp_path / view}.jsonl'")["problems"] == []
    game("rebuild")
    assert [game.text(f"{line} --view players") for line in reads] == seen
