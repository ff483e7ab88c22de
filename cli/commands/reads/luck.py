"""The luck report in a terminal."""

from collections.abc import Iterator

import click

from application.queries.luck import read_luck
from cli.builder import NUMBER, command
from cli.completion import completer
from cli.output import bold, columns, dim, show
from cli.settings import Settings
from projections.luck.documents import D20s, Luck, LuckDocument
from projections.luck.report import KINDS

_BLOCKS = " ▁▂▃▄▅▆▇█"
_HEIGHT = 4


def _histogram(counts: list[int]) -> Iterator[str]:
    width = max(2, len(str(max(counts))))
    eighths = [-(-count * 8 * _HEIGHT // max(counts)) for count in counts]
    for row in reversed(range(_HEIGHT)):
        yield click.style(" ".join(_BLOCKS[min(max(each - 8 * row, 0), 8)] * width for each in eighths), fg="cyan")
    yield " ".join(f"{face:{width}}" for face in range(1, 21)) + dim("  face")
    yield dim(" ".join(f"{count:{width}}" for count in counts) + "  times")


def _row(label: str, d20: D20s) -> tuple[str, ...]:
    assert d20.ordinary
    low, high = d20.ordinary
    figures = (f"{d20.count:,}", f"{d20.average:.2f}", f"{low:.1f} to {high:.1f}")
    return (label, *figures, str(d20.natural_1s), str(d20.natural_20s))


def _rows(name: str, report: Luck) -> Iterator[tuple[str, ...]]:
    checks = report.checks
    won = f"{checks.successes} of {checks.count} ({checks.expected} expected)" if checks.count else ""
    yield (*_row(bold(name), report.d20), won, "unusual" if report.unusual else "")
    if len(report.dice) > 1:
        for kind, d20 in report.dice.items():
            yield (*_row(f"  {KINDS[kind]}", d20), "", "unusual" if d20.unusual else "")


def _luck_lines(luck: LuckDocument) -> Iterator[str]:
    if luck.d20.count:
        kinds = " and ".join(KINDS[kind] for kind in luck.dice)
        yield bold(f"Every d20 rolled{f' in session {n}' if (n := luck.session) else ''}") + f", on {kinds}"
        yield from _histogram(luck.d20.histogram)
        rolled = {name: each for name, each in luck.characters.items() if each.d20.count}
        reports = [*rolled.items(), ("Everyone", luck)] if len(rolled) > 1 else list(rolled.items())
        successes = "first-throw successes" if luck.checks.count else ""
        heading = tuple(map(dim, ("", "d20s", "average", "ordinary", "1s", "20s", successes, "")))
        yield from columns([heading, *(row for name, each in reports for row in _rows(name, each))])
    yield from luck.remarks
    yield bold(luck.sentence)


@command("luck", "luck Mira --session 2")
@click.argument("who", required=False, shell_complete=completer("who"))
@click.option("--session", type=NUMBER, metavar="N", help="Only this session.")
def luck(settings: Settings, who: str | None, session: int | None) -> None:
    """Count every d20 that was rolled, dropped and replaced ones too, and say whether they are unusual."""
    show(settings, read_luck(settings.to_read(), who, session), _luck_lines)
