"""Chromium, and a real server on loopback for it to visit."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visiting import visiting
from tests.web.service import InThread
from web.routes.links import link

# The headless shell comes first: a whole browser builds a window for each context, which doubles a test's cost.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=30_000)


# Not for the whole run, since Playwright holds the thread's event loop while it is open.
@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not found:
        (pytest.fail if os.environ.get("LETITROLL_REQUIRE_ALL") == "1" else pytest.skip)("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=QUIET)


@pytest.fixture
def site(browser, game):
    """The server is in a thread, which spares each test the start of a process."""
    with (
        InThread(game.location) as server,
        visiting(browser, {"url": server.url, "gm_url": link(server.url, server.host.token)}) as visited,
    ):
        yield visited


@pytest.fixture
def crypt(game, site):
    """A campaign in its first session."""
    made = game("new 'Sunless Crypt' Mira Bo")
    game("character set Mira --ability dex=3 --skill dex/lockpicking=2", "session start")
    site.campaign = made["campaign_id"]
    return site
