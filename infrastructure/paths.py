"""Paths as people type them."""

import os
from pathlib import Path


def with_home(typed: str) -> Path:
    # Path.expanduser would fail on a name that only starts with a ~, like Excel's ~$rolls.xlsx.
    return Path(os.path.expanduser(typed))  # noqa: PTH111
