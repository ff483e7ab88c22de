"""A new version of an event leaves the earlier ones readable."""

import json
import os
import shutil
import subprocess
import sys

import msgspec
import pytest

from domain.model.codec import Codec, FromLaterRelease, Unreadable
from domain.terms import Stored
from tests.game import ROOT


class Toy(Stored, frozen=True):
    pass


class Rested(Toy, frozen=True, tag="rested"):
    pass


class Walked(Toy, frozen=True, tag="walked/3"):
    feet: int
    by: str

    @staticmethod
    def upcast_v1_v2(state):
        state["feet"] = 3 * state.pop("yards")

    @staticmethod
    def upcast_v2_v3(state):
        state["by"] = "someone"


CODEC = Codec(Toy)


def test_each_earlier_version_goes_through_the_upcasts_that_follow_it():
    stored = [b'{"type":"walked","yards":2}', b'{"type":"rested"}', b'{"type":"walked/2","feet":5}']
    stored.append(msgspec.json.encode(Walked(7, "Ash")))
    assert CODEC.decode_all(stored) == [Walked(6, "someone"), Rested(), Walked(5, "someone"), Walked(7, "Ash")]
    assert CODEC.tags == {Rested: "rested", Walked: "walked"}


@pytest.mark.parametrize(
    ("stored", "fault"),
    [
        (b'{"type":"walked/4"}', FromLaterRelease),
        (b'{"type":"walked/2","feet":1,"mud":true}', FromLaterRelease),
        (b'{"type":"walked"}', Unreadable),
        (b'{"type":"walked/2","feet":"far"}', Unreadable),
        (b'{"type":[]}', Unreadable),
        (b"[]", Unreadable),
        (b'{"type":"walked","yards":', Unreadable),
    ],
)
def test_what_cannot_be_read_is_either_later_or_damaged(stored, fault):
    with pytest.raises(Unreadable) as caught:
        CODEC.decode_all([stored])
    assert caught.type is fault


def test_a_version_without_its_upcast_is_caught_at_once():
    class Other(Stored, frozen=True):
        pass

    class Slept(Other, frozen=True, tag="slept/2"):
        pass

    with pytest.raises(AttributeError, match=r"Slept.*upcast_v1_v2"):
        _ = Codec(Other).earlier


SECOND_VERSION = """tag="note.added/2"):
    @staticmethod
    def upcast_v1_v2(state):
        state["text"] = state["text"].upper()

"""


def test_every_reader_upcasts_and_no_hash_changes(given, game, tmp_path):
    given("check Ash listen --dc 12 --secret --dice 9", "note footsteps --check 1", "reveal 1", "note rain")
    pinned = game("export --view gm -o " + (tmp_path / "old.jsonl").as_posix(), "fingerprint")["fingerprint"]
    events = shutil.copytree(ROOT / "domain", tmp_path / "domain") / "model/events/record.py"
    events.write_text(events.read_text("utf-8").replace('tag="note.added"):\n', SECOND_VERSION), "utf-8")

    def later(line, database=game.location):
        return subprocess.run(
            [sys.executable, "-m", "cli", "--db", database, "--json", "shell"],
            input=line,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, ROOT)))},
        ).stdout

    # The players have the first note only from the reveal.
    for line in ("log --view players", "replay old.jsonl --view gm", "audit 1 --view players"):
        told = later(line)
        assert "FOOTSTEPS" in told and "footsteps" not in told, line
    assert "RAIN" in later("import old.jsonl\nlog", "copy.db")
    lines = ("note hail", "export --view gm -o new.jsonl", "verify", f"verify new.jsonl --fingerprint {pinned}")
    _, _, *reports = map(json.loads, later("\n".join(lines), "copy.db").splitlines())
    assert [each["ok"] for each in reports] == [True, True]
    assert "upgrade letitroll" in game.answer(f"verify {(tmp_path / 'new.jsonl').as_posix()}")["error"]["hint"]
