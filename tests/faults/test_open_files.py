"""Windows refuses to rename, replace or delete a file that is open, so no command may hold one then."""

import gc
import os
import shutil
from pathlib import Path

import pytest

from tests.older import RELEASED

pytestmark = pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="only Linux lists a process's open files")


@pytest.fixture
def touched(game, tmp_path, monkeypatch):
    """The name of each file or folder that is renamed, replaced or deleted, and whether it was open then."""
    found = []

    def watched(act):
        def watching(*paths, **more):
            if "dir_fd" not in more:
                held = [each.resolve() for each in Path("/proc/self/fd").iterdir()]
                for path in (Path(each).resolve() for each in paths):
                    found.append((path.name, any(each.is_relative_to(path) for each in held)))
            return act(*paths, **more)

        return watching

    monkeypatch.chdir(tmp_path)
    game("new Keep Mira", "check Mira str", "note spoiler", "backup backup.db")
    for module, name in ((os, "replace"), (os, "rename"), (os, "unlink"), (shutil, "rmtree")):
        monkeypatch.setattr(module, name, watched(getattr(module, name)))
    # A handle that only the collector closes is closed by luck.
    gc.disable()
    yield found
    gc.enable()


@pytest.mark.parametrize("ruin", [lambda old: b"x" * 200 + old[200:], lambda old: old[:9000]])
def test_a_damaged_database_is_closed_before_it_is_moved_aside(game, touched, ruin):
    file = Path(game.location)
    file.write_bytes(ruin(file.read_bytes()))
    game("restore backup.db --yes")
    assert (file.name, False) in touched and not [name for name, is_open in touched if is_open]


def test_one_that_another_program_holds_stays_with_its_journal(game, touched, monkeypatch):
    file, replace = Path(game.location), os.replace
    file.write_bytes(b"x" * 5000)

    def as_on_windows(source, target):
        if Path(source) == file.resolve():
            raise PermissionError(13, "The process cannot access the file because it is being used by another process")
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    (log := Path(f"{file}-wal")).write_bytes(b"x")
    assert game.why("restore backup.db --yes") == "busy: database_held_open"
    assert file.read_bytes() == b"x" * 5000 and not list(file.parent.glob(f"*before-restore*{log.name[-4:]}"))


def test_no_other_command_moves_or_deletes_an_open_file(game, touched):
    shutil.copy(RELEASED / "demo/campaign.db", "old.db")
    Path("cut.db").write_bytes(Path("backup.db").read_bytes()[:9000])
    Path(f"{game.location}.history").write_text("\n# today\n+note spoiler\n")
    for name in ("a.jsonl", "a.csv", "a.md", "a.html") * 2:
        game(f"export -o {name}")
    game("backup other.db", "undo", "restore backup.db --yes", "delete Keep --yes", "restore old.db --yes")
    assert game.refused("restore cut.db --yes") == "damaged"
    assert len(touched) > 20 and not [name for name, is_open in touched if is_open]
