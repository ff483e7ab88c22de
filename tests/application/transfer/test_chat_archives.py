"""DF Chat Archive's files, whose messages have a new `_id` and keep the first in `originalID`."""

import json

import pytest

from benchmarks.logs import foundry_message as message
from benchmarks.logs import foundry_roll as roll
from benchmarks.logs import tombstone, write_nedb

CHAT = [
    message("aaaa000000000001", roll(5)),
    message("bbbb000000000002", roll(7), roll(7), minute=1),
    message("cccc000000000003", roll(19), minute=2, whisper=["gm"]),
    message("dddd000000000004", minute=3, rolls=["{"]),
]


@pytest.fixture
def files(game, tmp_path):
    copies = [each | {"_id": f"DFCA{each['_id'][4:]}"} for each in CHAT]
    archived = [copy | {"originalID": each["_id"]} for copy, each in zip(copies, CHAT, strict=True)]
    # Earlier releases didn't read `originalID`.
    for name, messages in (("archive", archived), ("archive, as it was read", copies)):
        (tmp_path / f"{name}.json").write_text(json.dumps(messages))
    game("new Crypt Mira")
    yield {
        "chat": write_nedb(tmp_path / "messages.db", CHAT),
        "cleared chat": write_nedb(tmp_path / "later" / "messages.db", [*CHAT, *(tombstone(m["_id"]) for m in CHAT)]),
        **{file.stem: file for file in tmp_path.glob("*.json")},
    }
    assert game("verify")["ok"] and game("verify --view players")["ok"]


def totals(game, view):
    return [each["check"]["total"] for each in game(f"log --all --view {view}")["entries"] if each["type"] == "roll"]


@pytest.mark.parametrize("first", ["chat", "archive", "archive, as it was read"])
def test_a_roll_is_there_once_whichever_file_brought_it(game, files, first):
    assert game(f"import '{files[first]}'")["imported"] == 4
    luck, fingerprint = game("luck"), game("fingerprint")
    for name in ("archive", "chat"):
        report = game(f"import '{files[name]}'")
        assert (report["imported"], report["already_there"], report["superseded"]) == (0, 4, [])
    assert (game("luck"), game("fingerprint")) == (luck, fingerprint)
    assert game(f"import '{files['cleared chat']}'")["imported"] == 0
    assert (totals(game, "gm"), totals(game, "players")) == ([5, 7, 7, 19], [5, 7, 7])


def test_rolls_that_archiving_deleted_before_their_first_import_count_once_the_archive_comes(game, files):
    assert game(f"import '{files['cleared chat']}'")["deleted"] == 4
    for imported in (4, 0):
        assert game(f"import '{files['archive']}'")["imported"] == imported
        assert game(f"import '{files['cleared chat']}'")["imported"] == 0
    assert (totals(game, "players"), game("luck")["d20"]["count"]) == ([5, 7, 7], 4)
