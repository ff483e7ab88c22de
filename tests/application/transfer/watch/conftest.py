"""A watch, taken one look at a time, on a real LevelDB and on a NeDB file."""

import pytest

from application.transfer.imports import Import
from application.transfer.watch import Watch
from tests.answers import as_json
from tests.application.transfer.watch.evenings import NeDb


@pytest.fixture
def world(tmp_path):
    return tmp_path / "crypt"


@pytest.fixture(params=["LevelDB", "NeDB"])
def foundry(request, world):
    if request.param == "NeDB":
        return NeDb(world / "data" / "messages.db")
    return request.getfixturevalue("leveldb")(world / "data" / "messages")


@pytest.fixture
def watch(game, world):
    """Starts a watch. Whatever it records must verify in both views."""

    def start(path=world, **asked):
        started = Watch(game.scope(), path, Import(**asked))
        started.first = as_json(started.start())
        return started

    yield start
    if "error" not in game.answer("state"):
        assert game("verify")["ok"] and game("verify --view players")["ok"]
