"""A campaign of a million events, beside one of a thousand."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

from msgspec.structs import replace

from application.queries.audit import read_audit
from application.queries.history.filters import Filters
from application.queries.history.log import read_log
from application.queries.luck import read_luck
from application.queries.state import read_state
from application.scope import Scope, reading
from benchmarks.campaigns import SCRATCH, copy_of, measure, sample
from benchmarks.commands import check, ready
from benchmarks.timing import LETITROLL, Row, costlier, in_turns, peak_megabytes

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


def rows() -> Iterator[Row]:
    path = copy_of(LARGE, "scale")
    scope = ready(path)
    large, small = _works(scope), _works(ready(copy_of(SMALL, "scale")))
    for name in large:
        long, short = in_turns(large[name], small[name], rounds=101)
        yield costlier(f"{name}, {LARGE:,} events", long, short, 1.5, f"at {SMALL:,}:")
    for events in (LARGE // 10, LARGE):
        size = sample(events).stat().st_size / measure(sample(events))[0]
        yield f"database size, {events:,} events", f"{size:.0f} bytes an event", "", "", "under 1 kB"
    for command in (
        ("replay", "--summary", "--json"),
        ("verify",),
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
            "under 100 MB" if name in ("replay", "verify") else "under 200 MB",
        )
