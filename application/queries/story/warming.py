"""Reading long campaigns' stories ahead of the first visit, so that no page has to wait for a pass over the log."""

import os
import sys
from contextlib import ExitStack, closing, suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import get_args

from msgspec import msgpack

from application.queries.story.books import book_of
from application.scope import Scope, StoredView, ViewName, reading
from application.transfer.excerpts import excerpt_of
from application.upkeep import campaigns
from domain.refusals import Refusal
from infrastructure.db.database import Database
from infrastructure.diagnostics import logger
from infrastructure.processes import in_a_subprocess
from infrastructure.store.ledgers import brought_up_to_date, known_ledger, made_elsewhere
from projections.story.book import Book
from projections.story.ledger import Ledger

WORTH_WARMING = 3_000
"""A page reads fewer events than this within its own time."""
_AT_THE_START = 8
"""How many campaigns are read when a server starts, the one in use first. The others wait for a visit."""
_NICENESS = 5
"""It gives way to play, but not so far that a busy machine keeps a visitor waiting for long."""


def _read_through(location: str, campaign: str, view_name: ViewName, known: bytes) -> bytes:
    """It runs in a subprocess, which writes nothing and so can be killed at any time."""
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with closing(Database(location)) as database, reading(Scope(database, campaign, view_name)) as view:
        ledger = brought_up_to_date(view.stream, view, msgpack.decode(known, type=Ledger))
        Book(excerpt_of(view, None), ledger).digest()
        return msgpack.encode(ledger)


def _unread(view: StoredView, known: Ledger) -> int:
    """How many events a story's next reading would have to go through."""
    if (added := view.position - known.position) >= WORTH_WARMING:
        return added
    standing = brought_up_to_date(view.stream, view, known).outlines.values()
    return view.position - sum(each.upto - each.after for each in standing)


class Warmer:
    """One campaign and view at a time. The reading is in a subprocess, since a busy thread would hold up play."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._asked: SimpleQueue[str | None] = SimpleQueue()
        self._subprocess = ExitStack()
        self._thread = Thread(target=self._run, daemon=True)
        self._is_wanted = False

    def start(self) -> None:
        self._is_wanted = True
        self._thread.start()

    def ask(self, campaign: str | None) -> None:
        """Look whether much of a campaign's story is unread, as after an import or a merge."""
        if campaign and self._is_wanted:
            self._asked.put(campaign)

    def stop(self) -> None:
        self._is_wanted = False
        self._asked.put(None)
        self._subprocess.close()

    def _run(self) -> None:
        with suppress(Refusal):
            long = [each for each in campaigns(Scope(self._database)).campaigns if each.events >= WORTH_WARMING]
            for each in long[:_AT_THE_START]:
                self.ask(each.id)
        while campaign := self._asked.get():
            for view in get_args(ViewName):
                try:
                    self._warm(Scope(self._database, campaign, view))
                except Refusal:
                    # A page that needs the story meets it too, and says so.
                    break
                except Exception as error:
                    # Without the error's own words, which could hold a secret.
                    logger().warning("story.unread", campaign=campaign, cause=type(error).__name__)

    def _warm(self, scope: Scope) -> None:
        with reading(scope) as view:
            if view.position < WORTH_WARMING:
                return
            campaign, known = view.stream.campaign, known_ledger(view.stream, view.audience)
            is_much_unread = _unread(view, known) >= WORTH_WARMING
        if is_much_unread and self._is_wanted:
            work = partial(_read_through, self._database.location, campaign, scope.view, msgpack.encode(known))
            with made_elsewhere(self._database.path, campaign, scope.audience) as keep, self._subprocess:
                if not (made := self._subprocess.enter_context(in_a_subprocess(work))()):
                    return
                keep(msgpack.decode(made, type=Ledger))
        if self._is_wanted:
            # This takes in what was recorded meanwhile, and stores the ledger for the next start.
            with reading(scope) as view:
                book_of(view)
