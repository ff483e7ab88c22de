import gc
from contextlib import ExitStack

import pytest

from tests.chance import IS_SOAK, SEED, seeded
from tests.game import Game

pytest_plugins = ["tests.campaigns", "tests.leveldb", "tests.postgresql", "tests.scratch"]
# These need programs that CI lacks. `make soak` names the folder, which collects it even so.
collect_ignore = ["devices"]


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a test also waits: for a server to stop, a heartbeat or the disk."""
    return (yield) + 1


def pytest_collection_finish():
    """The modules and tests that are loaded by now stay for good, so the garbage collector need not walk them."""
    gc.freeze()


def pytest_report_header():
    return f"LETITROLL_SEED={SEED}"


def pytest_terminal_summary(terminalreporter):
    if IS_SOAK:
        terminalreporter.write_line(f"To repeat this run: LETITROLL_SOAK=1 LETITROLL_SEED={SEED}")


@pytest.fixture(autouse=True)
def the_same_dice_on_every_run(request):
    with seeded(f"{SEED}/{request.node.nodeid}"):
        yield


@pytest.fixture(autouse=True)
def away_from_the_users_campaigns(monkeypatch, tmp_path):
    monkeypatch.setenv("LETITROLL_DB", str(tmp_path / "default.db"))
    for name in ("LETITROLL_CAMPAIGN", "LETITROLL_LOG", "LETITROLL_ACTOR", "NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def game(tmp_path):
    """An empty SQLite database behind the real command line."""
    with Game(tmp_path / "table.db") as opened:
        yield opened


@pytest.fixture(scope="module")
def new_game(tmp_path_factory):
    """Makes empty databases that last as long as a file's tests, for a campaign that is costly to play."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(Game(tmp_path_factory.mktemp("game") / "table.db"))
