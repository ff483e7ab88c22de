"""Programs that some tests need, and that a machine may lack."""

import os
import shutil
import socket

import pytest


def missing(reason):
    (pytest.fail if os.environ.get("LETITROLL_REQUIRE_ALL") == "1" else pytest.skip)(reason)


def need(program, package):
    """Its path. Without it, the test is skipped."""
    found = shutil.which(program) or shutil.which(program, path="/usr/sbin")
    return found or missing(f"{program} is not installed: Debian has it in the package {package}")


def free_port():
    """For a program that can't be told to pick its own."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
