"""The luck report in a terminal."""

from collections.abc import Iterator
from math import ceil

import click

from application.queries.luck import read_luck
from cli.builder import NUMBER, command
from cli.interactive.completion import completer
from cli.output import bold, columns, dim, show
from cli.settings import Settings
from projections.luck.documents import Faces, Luck, LuckDocument
from projections.luck.report import KINDS

_BLOCKS = " ▁▂▃▄▅▆▇█"
_HEIGHT = 4


def _histogram(luck: LuckDocument) -> Iterator[str]:
    counts, faces = luck.heights(luck.faces), [bar.rpartition("-")[2] or bar for bar in luck.bars]
    width = max(2, len(str(max(counts))), len(faces[-1]))
    eighths = [ceil(count * 8 * _HEIGHT / max(counts)) for count in counts]
    for row in reversed(range(_HEIGHT)):
        yield click.style(" ".join(_BLOCKS[min(max(each - 8 * row, 0), 8)] * width for each in eighths), fg="cyan")
    yield " ".join(face.rjust(width) for face in faces) + dim("  up to" if luck.faces_a_bar > 1 else "  face")
    yield dim(" ".join(f"{count:{width}}" for count in counts) + "  times")


def _row(label: str, faces: Faces) -> tuple[str, ...]:
    assert faces.ordinary
    low, high = faces.ordinary
    figures = (f"{faces.count:,}", f"{faces.average:.2f}", f"{low:.2f} to {high:.2f}")
    return (label, *figures, str(faces.histogram[0]), str(faces.histogram[-1]))


def _rows(name: str, report: Luck) -> Iterator[tuple[str, ...]]:
    checks = report.checks
    won = f"{checks.successes} of {checks.count} ({checks.expected} expected)" if checks.count else ""
    yield (*_row(bold(name), report.faces), won, "unusual" if report.unusual else "")
    if len(report.dice) > 1:
        for kind, faces in report.dice.items():
            yield (*_row(f"  {KINDS[kind]}", faces), "", "unusual" if faces.unusual else "")


def _luck_lines(luck: LuckDocument) -> Iterator[str]:
    if luck.faces.count:
        kinds = " and ".join(KINDS[kind] for kind in luck.dice)
        when = f" in session {luck.session}" if luck.session else ""
        yield bold(f"Every {luck.die} rolled{when}") + f", on {kinds}"
        yield from _histogram(luck)
        rolled = {name: each for name, each in luck.characters.items() if each.faces.count}
        reports = [*rolled.items(), ("Everyone", luck)] if len(rolled) > 1 else list(rolled.items())
        successes = "first-throw successes" if luck.checks.count else ""
        heading = tuple(map(dim, ("", f"{luck.die}s", "average", "ordinary", luck.lowest, luck.highest, successes, "")))
        yield from columns([heading, *(row for name, each in reports for row in _rows(name, each))])
    yield from luck.remarks
    yield bold(luck.sentence)
    if others := [die for die in luck.thrown if die != luck.die]:
        yield dim(f"Also rolled: {', '.join(others)}. For one of those, add --die {others[0]}")


@command("luck", "luck Mira --session 2")
@click.argument("who", required=False, shell_complete=completer("who"))
@click.option("--session", type=NUMBER, metavar="N", help="Only this session.")
@click.option("--die", metavar="N", help="Which die, like 6, d6, % or F. Default: the rulebook's own.")
def luck(settings: Settings, who: str | None, session: int | None, die: str | None) -> None:
    """Count every face of one die, dropped and replaced ones too, and say whether they are unusual."""
    show(settings, read_luck(settings.to_read(), who, session, die), _luck_lines)
