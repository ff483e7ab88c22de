"""Each released commit is played at random, with odd input, and today's code opens what it stored."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from random import Random

import pytest

from tests.chance import IS_SOAK, seeds
from tests.game import ROOT, Game
from tests.released.campaigns import assert_export_verifies, assert_is_the_campaign_of

RELEASES = ("b3352c0", "9c5a7a2")
"""Add each new release here, oldest first."""
HISTORIES = [*((each,) for each in RELEASES), RELEASES] if IS_SOAK else [RELEASES]
"""The releases that play one campaign, in turn."""
MOVES = 300 if IS_SOAK else 40
READS = ("luck", "replay", "character list", "session list", "rules", "rules export", "log --search a")
EXPORTS = ("csv", "xlsx", "md", "html", "jsonl")
MENDS = ("amend {} --mod 1 --why slip", "reroll {} --free luck", "roll {}", "reveal {}", "void {} --why slip")


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """The folder of each release's code."""
    folders = {}
    for commit in RELEASES:
        line = ["git", "archive", "--format=zip", "-0", commit]
        if not shutil.which("git") or (archive := subprocess.run(line, cwd=ROOT, capture_output=True)).returncode:
            pytest.skip(f"needs git, and the history up to {commit}")
        folders[commit] = tmp_path_factory.mktemp(commit)
        zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folders[commit])
    return folders


def record(source, folder, seed):
    line = [sys.executable, Path(__file__).with_name("recorder.py"), folder, str(seed), str(MOVES)]
    done = subprocess.run(line, env=os.environ | {"PYTHONPATH": str(source)}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def assert_can_be_read(game, folder, rolls):
    for view in ("gm", "players"):
        for line in (*READS, *(f"export -o '{folder}/today.{each}'" for each in EXPORTS)):
            game.text(f"{line} --view {view}")
    for roll in rolls:
        game.text(f"audit {roll}")


def assert_can_be_mended(game, random, rolls):
    """The rules may refuse a change to an old roll, but one that they allow must verify."""
    for roll in random.sample(rolls, min(len(rolls), MOVES // 10)):
        for line in (random.choice(MENDS).format(roll), *["undo"] * random.randint(0, 1)):
            assert game.answer(line).get("error", {}).get("code") not in ("internal", "damaged"), line
    game("rules load cresthaven --clear-sheets", "character add Newcomer", "check Newcomer none/whistling")
    for view in ("gm", "players"):
        assert game(f"verify --view {view}")["problems"] == []


@pytest.mark.parametrize("history", HISTORIES, ids="-".join)
@pytest.mark.parametrize("seed", seeds(1, soak=20))
def test_what_a_release_stored_opens_whole(sources, game, tmp_path, history, seed):
    (folder := tmp_path / "released").mkdir()
    for commit in history:
        record(sources[commit], folder, seed)

    for view in ("gm", "players"):
        assert_export_verifies(folder, game, view)
    for number, line in enumerate((f"import '{folder}/gm.jsonl'", f"restore '{folder}/campaign.db' --yes")):
        with Game(tmp_path / f"copy-{number}.db") as copy:
            copy(line)
            assert_is_the_campaign_of(folder, copy)

    shutil.copy(folder / "campaign.db", game.location)
    assert_is_the_campaign_of(folder, game)
    rolls = [each["check"]["id"] for each in game("log --all")["entries"] if each["type"] == "roll"]
    assert len(rolls) > MOVES // 20
    assert_can_be_read(game, tmp_path, rolls)
    assert_can_be_mended(game, Random(seed), rolls)
