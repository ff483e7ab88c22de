"""An import's report, for the terminal."""

from collections.abc import Iterator

import click

from application.transfer.import_report import ImportReport, headline
from cli.output import bold, columns, dim


def note(notice: str) -> str:
    return f"{click.style('Note:', fg='yellow')} {notice}"


def report_lines(report: ImportReport) -> Iterator[str]:
    yield bold(headline(report))
    yield from columns([(dim(each.label), each.text) for each in report.facts], "  ")
    yield from map(note, report.notices)
    if report.dry_run:
        yield dim("Nothing was recorded. Leave out --dry-run to import.")
    else:
        yield from report.next
