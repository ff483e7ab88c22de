"""An import's report, for the terminal."""

from collections.abc import Iterator

from application.transfer.import_report import ImportReport, headline
from cli.output import advice, bold, columns, dim


def report_lines(report: ImportReport) -> Iterator[str]:
    yield bold(headline(report))
    yield from columns([(dim(each.label), each.text) for each in report.facts], "  ")
    yield from advice(report.notices, report.steps)
    if report.dry_run:
        yield dim("Nothing was recorded. Leave out --dry-run to import.")
