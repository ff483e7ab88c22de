"""A campaign of a million events, beside one of a thousand."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import median

from msgspec.structs import replace

from application.queries.audit import read_audit
from application.queries.history.filters import Filters
from application.queries.history.log import read_log
from application.queries.luck import read_luck
from application.queries.state import read_state
from application.scope import Scope, reading
from benchmarks.campaigns import SCRATCH, copy_of, measure, sample
from benchmarks.commands import ROLLER, check, ready
from benchmarks.timing import LETITROLL, Row, costlier, in_turns, megabytes_together, peak_megabytes, process
from cli.main import execute
from cli.settings import Settings

LARGE, SMALL = 1_000_000, 1_000


def _works(scope: Scope) -> dict[str, Callable[[], object]]:
    """Each look goes to another place, so that none is helped by where a snapshot falls."""
    with reading(scope) as table:
        checks, events, dice = table.campaign.last_check, table.position, Random(1)

    def somewhen() -> Scope:
        return replace(scope, at=str(dice.randint(events // 4, events)))

    return {
        "`audit`": lambda: read_audit(scope, dice.randint(1, checks)),
        "`state --at`, with the latest 30 locks": lambda: read_state(somewhen(), 30),
        "a page of `log`": lambda: read_log(somewhen(), Filters(), 50),
        "`luck`": lambda: read_luck(somewhen()),
        "`check`": partial(check, scope),
    }


def _typed(path: Path) -> dict[str, Callable[[], float]]:
    """Command lines in a running process. Each gives its seconds, without those of the lines that prepare for it."""
    settings, numbers = Settings(), count()

    def run(line: str, status: int = 0) -> str:
        with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as said, redirect_stderr(said):
            ended = execute(["--db", str(path), *line.split()], Settings(databases=settings.databases))
        said.seek(0)
        text = said.read()
        assert text and ended == status, (line, text)
        return text

    def id_of(line: str) -> int:
        return int(run(line).split()[0].removeprefix("#"))

    def timed(line: Callable[[], str], status: int = 0) -> Callable[[], float]:
        return lambda: in_turns(partial(run, line(), status), rounds=1)[0]

    # The sample's own game lets nobody choose dice.
    run("rules load 5e --clear-sheets")
    damage = f"damage {ROLLER} 3d6"
    return {
        "`star`": timed(lambda: f"star {id_of(damage)}"),
        "`reroll --only`": timed(lambda: f"reroll {id_of(damage)} --only 2 --free luck"),
        "`note --session`": timed(lambda: f"note aside-{next(numbers)} --session 2"),
        "`session summary`": timed(lambda: f"session summary tale-{next(numbers)} --session 2"),
        "`session list --limit 5`": timed(lambda: "session list --limit 5"),
        "`export --session`": timed(lambda: "export --format html --session 2"),
        "a guess that is taken, `log NAME`": timed(lambda: f"log {ROLLER} --limit 50"),
        "a guess that is refused, `dice 3d6 --who NAME`": timed(lambda: f"dice 3d6 --who {ROLLER}", 2),
    }


def rows() -> Iterator[Row]:
    path = copy_of(LARGE, "scale")
    usual = copy_of(SMALL, "scale")
    large, small = _works(ready(path)), _works(ready(usual))
    for name in large:
        long, short = in_turns(large[name], small[name], rounds=101)
        yield costlier(f"{name}, {LARGE:,} events", long, short, 1.5, f"at {SMALL:,}:")
    for (name, in_large), in_small in zip(_typed(path).items(), _typed(usual).values(), strict=True):
        long, short = map(median, zip(*((in_large(), in_small()) for _ in range(21)), strict=True))
        yield costlier(f"{name}, {LARGE:,} events", long, short, 1.5, f"at {SMALL:,}:")
    if sys.platform == "linux":
        export = SCRATCH / "scale.jsonl"
        process(*LETITROLL, "--db", path, "export", "--view", "gm", "-o", export)
        for name, line in (("verify", ("--db", path, "verify")), ("verify FILE", ("verify", export))):
            held = f"{megabytes_together(*LETITROLL, *line):.0f} MB"
            yield f"memory of `{name}`, both processes together, {LARGE:,} events", held, "", "", "at most 150 MB"
    for events in (LARGE // 10, LARGE):
        size = sample(events).stat().st_size / measure(sample(events))[0]
        yield f"database size, {events:,} events", f"{size:.0f} bytes an event", "", "", "under 1 kB"
    for command in (
        ("replay", "--summary", "--json"),
        ("export", "--view", "gm", "-o", SCRATCH / "scale.jsonl"),
        ("export", "-o", SCRATCH / "scale.csv"),
        ("rebuild",),
    ):
        name = " ".join(filter(None, (command[0], Path(command[-1]).suffix[1:])))
        yield (
            f"memory of `{name}`, {LARGE:,} events",
            f"{peak_megabytes(*LETITROLL, '--db', path, *command):.0f} MB",
            "",
            "",
            "under 100 MB" if name == "replay" else "under 200 MB",
        )
