"""A server reads a long story ahead, in another process, and the pages then read none of it."""

import time

import pytest

from application.queries.story import warming
from application.scope import reading
from infrastructure.store.ledgers import known_ledger
from projections.story.book import Book
from tests.properties.stories import told_afresh, whole_story
from tests.web.service import PATIENCE, succeeded

SHEET = "Session,Character,Type,Natural,Total\n" + "".join(
    f"{number // 20 + 1},Mira,Stealth,{number % 20 + 1},{number % 20 + 4}\n" for number in range(60)
)


@pytest.fixture
def read_here(monkeypatch):
    """Where the leaves start that this process has read."""
    starts, read = [], Book._read
    monkeypatch.setattr(warming, "WORTH_WARMING", 40)
    monkeypatch.setattr(Book, "_read", lambda book, span, after: starts.append(after) or read(book, span, after))
    return starts


def until_read(game):
    give_up = time.monotonic() + PATIENCE
    for name in ("gm", "players"):
        with reading(game.scope(view=name)) as view:
            while known_ledger(view.stream, view.audience).position != view.position:
                assert time.monotonic() < give_up
                time.sleep(0.02)


@pytest.mark.parametrize("starts_first", [True, False], ids=["an import ends", "the server starts"])
def test_the_story_is_read_ahead(service, game, read_here, starts_first):
    service.callback(service.hosting.stories.stop)
    if starts_first:
        service.hosting.stories.start()
    succeeded(service.gm().post("import", files={"file": ("rolls.csv", SHEET)}))
    if not starts_first:
        service.hosting.stories.start()
    until_read(game)
    assert service.gm().see("contents")["total"] == service.seat("Mira").see("contents")["total"] >= 3
    assert not read_here
    for view in ("gm", "players"):
        assert whole_story(game.scope(view=view)) == told_afresh(game.scope(view=view))


def test_a_page_reads_the_story_itself_if_the_other_process_fails(service, game, read_here, monkeypatch):
    monkeypatch.setattr("sys.executable", "false")
    service.callback(service.hosting.stories.stop)
    service.hosting.stories.start()
    succeeded(service.gm().post("import", files={"file": ("rolls.csv", SHEET)}))
    assert service.gm().see("contents")["total"] >= 3 and read_here
