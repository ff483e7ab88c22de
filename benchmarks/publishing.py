"""Publishing the site, beside MkDocs building the same campaign's Markdown folder. Each side is a whole process.

Run it as `python -m benchmarks.publishing [ROLLS.csv]`. Without a spreadsheet of rolls it makes up one of that kind.
"""

import shutil
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from benchmarks.campaigns import sample
from benchmarks.importing import made_up, parse_csv, write_csv
from benchmarks.timing import LETITROLL, Row, faster, in_turns, peak_megabytes, process, seconds

PLAYED_EVENTS = 10_000
T = TypeVar("T")


def _longer(table: list[Any], times: int) -> list[Any]:
    """As many times the sessions, each as long as it was. The first column names the session."""
    header, *rolls = table
    numbers: dict[tuple[int, str], int] = defaultdict(lambda: len(numbers) + 1)
    return [header, *([row[0] and numbers[copy, row[0]], *row[1:]] for copy in range(times) for row in rolls)]


def _side_by_side(what: str, database: Path, folder: Path, rounds: int, target: float) -> Iterator[Row]:
    ours, site, settings = [*LETITROLL, "--db", database], folder / "ours", folder / "mkdocs.yml"
    process(*ours, "publish", folder / "docs", "--format", "md")
    settings.write_text("site_name: Benchmark\n", encoding="utf-8")
    publish = [*ours, "publish", site]
    build = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--config-file", settings]

    def anew(command: list[Any], into: Path, run: Callable[..., T]) -> T:
        shutil.rmtree(into, ignore_errors=True)
        return run(*command)

    fresh, again, recap, theirs = in_turns(
        lambda: anew(publish, site, process),
        lambda: process(*publish),
        lambda: process(*ours, "export", "-o", folder / "recap.html"),
        lambda: anew(build, folder / "site", process),
        rounds=rounds,
    )
    row = faster(f"`publish` into a new folder, {what}", fresh, theirs, target, "MkDocs")
    yield row if target else (*row[:4], "")
    held, they_held = anew(publish, site, peak_megabytes), anew(build, folder / "site", peak_megabytes)
    yield f"memory of `publish`, {what}", f"{held:.0f} MB", f"MkDocs {they_held:.0f} MB", "", ""
    yield f"`publish` again, {what}", seconds(again), "", "", ""
    yield f"`export` to html, {what}", seconds(recap), "", "", ""


def rows(spreadsheet: Path | None = None) -> Iterator[Row]:
    table = parse_csv(spreadsheet) if spreadsheet else made_up()[parse_csv]
    for times, rounds in ((1, 5), (10, 1)):
        with TemporaryDirectory() as name:
            log, database = Path(name, "rolls.csv"), Path(name, "rolls.db")
            rolls = table if times == 1 else _longer(table, times)
            write_csv(log, rolls, 1)
            process(*LETITROLL, "--db", database, "import", log, "--new", "Benchmark")
            yield from _side_by_side(f"{len(rolls) - 1:,} imported rows", database, Path(name), rounds, 1.5)
    with TemporaryDirectory() as name:
        played = f"{PLAYED_EVENTS:,} events played here, with their audits"
        yield from _side_by_side(played, sample(PLAYED_EVENTS), Path(name), 3, 0)


if __name__ == "__main__":
    for row in rows(Path(sys.argv[1]) if sys.argv[1:] else None):
        print(" | ".join(row), flush=True)
