"""Passes over a whole log, beside stock's replay of as many events of the same size."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from application import upkeep
from application.queries.history.replay import read_summary
from application.transfer import exports
from application.verification import records
from benchmarks import stock
from benchmarks.campaigns import SCRATCH, copy_of, measure, scope_of
from benchmarks.timing import LETITROLL, Row, faster, in_turns, process
from domain.log.follower import FoldedView
from domain.model.events import decode
from infrastructure.jsonl import export_file
from infrastructure.jsonl.chain_reader import Chain, Lines

EVENTS = 100_000


def _fetch_and_decode(path: Path) -> None:
    with closing(sqlite3.connect(path)) as connection:
        for (state,) in connection.execute("SELECT state FROM events"):
            decode(state)


def _follow_without_judging(path: Path) -> None:
    with export_file.opened(path) as file:
        chain, table = Chain(file.header.campaign, print), FoldedView(Lines(file.line))
        for page in file.pages():
            for event in chain.follow(page):
                table.apply(event)
            table.forget()


def rows() -> Iterator[Row]:
    path, export = copy_of(EVENTS, "passes"), SCRATCH / "passes.jsonl"
    scope, theirs = scope_of(path), stock.StockApplication(SCRATCH / "stock-passes.db")
    theirs.begin(*measure(path))
    process(*LETITROLL, "--db", path, "export", "--view", "gm", "-o", export)
    with Path(os.devnull).open("wb") as nowhere:
        works = {
            "`replay --summary`": (lambda: read_summary(scope), 12),
            "floor: fetch and decode alone": (lambda: _fetch_and_decode(path), 0),
            "`verify FILE`": (lambda: records.verify_file(export), 2),
            "`verify`, with the projections": (lambda: records.verify(scope), 1.5),
            "floor: hash, decode and fold a file, judging nothing": (lambda: _follow_without_judging(export), 0),
            "`export` to jsonl": (lambda: exports.export(scope, exports.Export("jsonl", view="gm"), nowhere), 15),
            "`export` to csv": (lambda: exports.export(scope, exports.Export("csv", view="gm"), nowhere), 5),
            "`rebuild`": (lambda: upkeep.rebuild(scope), 1),
        }
        replay, *ours = in_turns(theirs.replay, *(work for work, _ in works.values()), rounds=5)
    for (name, (_, target)), taken in zip(works.items(), ours, strict=True):
        row = faster(f"{name}, {EVENTS:,} events", taken, replay, target, "stock's replay")
        yield row if target else (*row[:4], "")
    whole, replay = in_turns(
        lambda: process(*LETITROLL, "--db", path, "replay", "--summary", "--json"),
        lambda: process(sys.executable, "-m", "benchmarks.stock", SCRATCH / "stock-passes.db"),
        rounds=3,
    )
    yield faster("`replay --summary`, each side a whole process", whole, replay, 10, "stock's replay")
