"""An import's report, for the terminal."""

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from application.transfer.import_report import ImportReport, headline
from cli.output import advice, bold, columns, dim

if TYPE_CHECKING:
    from application.transfer.watched_log import WatchReport

_ROUTINE = ("Read as", "Already there", "Left out", "Characters", "The GM's", "GM only", "Sessions", "Event")
"""The facts that a watch would repeat for every batch."""


def report_lines(report: ImportReport) -> Iterator[str]:
    yield bold(headline(report))
    yield from columns([(dim(each.label), each.text) for each in report.facts], "  ")
    yield from advice(report.notices, report.steps)
    if report.dry_run:
        yield dim("Nothing was recorded. Leave out --dry-run to import.")


def batch_lines(report: "WatchReport") -> Iterator[str]:
    """What a watch has just brought in."""
    if report.imported > len(report.lines):
        yield from report_lines(report)
        return
    lines = [f"Session {report.session} starts."] if report.sessions else []
    lines += report.lines
    for each in report.characters:
        if each.new:
            whose = "the GM's" if each.name in report.npcs else "a player's"
            lines.append(f"{each.name} is new, and taken for {whose} character.")
    lines += [f"{each.label}: {each.text}" for each in report.facts if each.label not in _ROUTINE]
    clock = dim(time.strftime("%H:%M:%S"))
    yield from (f"{clock} {line}" for line in (*lines, *advice(report.notices, report.steps)))
