"""Whatever is done to an export, reading it back ends in a report or a refusal."""

import json
from random import Random

from tests.chance import seeds
from tests.forgery import Forgery
from tests.game import Game

ODD = [None, True, 0, -1, 1, 2, 7, 10**15, -(10**30), "", "x", "\0", [], [0], [1, 2], {}, [["", 10**9, 10**9]]]


def _places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield value, key
        yield from _places(inner)


def _read_back(game, file, tmp_path, turn):
    with Game(tmp_path / f"into-{turn % 2}.db") as other:
        reads = [game.answer(f"{read} {file}") for read in ("verify", "replay", "replay --summary")]
        for answer in (*reads, other.answer(f"import {file}")):
            assert answer.get("error", {}).get("code") != "internal", (turn, answer)
    (tmp_path / f"into-{turn % 2}.db").unlink(missing_ok=True)


def test_odd_values_under_a_valid_chain(game, tmp_path):
    game("demo")
    forgery = Forgery(game, tmp_path / "odd.jsonl")
    honest = json.dumps(forgery.events)
    for turn in seeds(40, 3000):
        dice, forgery.events = Random(turn), json.loads(honest)
        holder, key = dice.choice([place for place in _places(dice.choice(forgery.events)) if place[1] != "command"])
        holder[key] = dice.choice(ODD)
        _read_back(game, forgery.rechain().write(), tmp_path, turn)


def test_garbled_bytes(game, tmp_path):
    honest, file = game("demo") and game.text("export --format jsonl --view gm").encode(), tmp_path / "garbled.jsonl"
    for turn in seeds(15, 1000):
        dice = Random(turn)
        start = dice.randrange(dice.choice([200, len(honest)]))
        rubbish = dice.choice([b"", b"\n", b"[" * 100_000, dice.randbytes(20)])
        file.write_bytes(honest[:start] + rubbish + honest[start + dice.choice([1, 50, len(honest)]) :])
        _read_back(game, file.as_posix(), tmp_path, turn)
