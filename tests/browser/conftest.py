"""Chromium, and a real server on loopback for it to visit."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visiting import Site

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=30_000)


# Not for the whole run, since Playwright holds the thread's event loop while it is open.
@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not found:
        (pytest.fail if os.environ.get("LETITROLL_REQUIRE_ALL") == "1" else pytest.skip)("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=QUIET)


@pytest.fixture
def site(browser, game):
    """Every test also fails on a script error, a broken content policy or a request to another host."""
    command = [sys.executable, "-m", "cli", "--db", game.location, "--json", "serve", "--port", "0", "--quiet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as server:
        try:
            visited = Site(browser, json.loads(server.stdout.readline()))
            yield visited
        finally:
            # If closing fails, the server must still end, or leaving this block would wait for it for ever.
            try:
                for context in browser.contexts:
                    context.close()
            finally:
                server.terminate()
    assert visited.faults == []


@pytest.fixture
def crypt(game, site):
    """A campaign in its first session."""
    made = game("new 'Sunless Crypt' Mira Bo")
    game("character set Mira --ability dex=3 --skill dex/lockpicking=2", "session start")
    site.campaign = made["campaign_id"]
    return site
