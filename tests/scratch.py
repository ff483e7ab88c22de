"""Where tests keep their files: in memory if the machine has room, since every commit would wait for the disk."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

_MEMORY = Path("/dev/shm")
_ROOM_NEEDED = 2 * 2**30
"""A container often has only 64 MB there."""
# It is kept in the environment, since a worker starts with TMPDIR already changed.
_DISK = os.environ.setdefault("LETITROLL_TEST_DISK", tempfile.gettempdir())
_ABOUT_THE_DISK = {
    Path(__file__).parent / f"faults/test_{name}.py"
    for name in ("crashes", "disks", "races", "replaced_files", "tidying", "watch")
}
"""A kill must be able to land inside a slow commit, and a disk gives a deleted file's inode to the next file."""


def pytest_configure():
    if "TMPDIR" not in os.environ and os.access(_MEMORY, os.W_OK) and shutil.disk_usage(_MEMORY).free > _ROOM_NEEDED:
        # Workers, Chromium and PostgreSQL's cluster follow TMPDIR too.
        os.environ["TMPDIR"] = tempfile.tempdir = str(_MEMORY)


@pytest.fixture
def tmp_path(request, tmp_path):
    if request.path in _ABOUT_THE_DISK:
        with tempfile.TemporaryDirectory(dir=_DISK, ignore_cleanup_errors=True) as folder:
            yield Path(folder).resolve()
    else:
        yield tmp_path
