"""The log command."""

from collections.abc import Iterator
from typing import Any

import click

from application.queries.log import LATEST, Filters, LogPage, follow_log, read_log, read_whole_log
from cli.builder import NUMBER, command, given, parameters
from cli.lines import earlier_versions, roll_line, secret_tag
from cli.output import bold, dim, inert, local, say, say_json, say_json_list, show
from cli.settings import Settings
from projections.documents.entry import EntryDocument


def _entry_lines(entry: EntryDocument) -> Iterator[str]:
    kind, check = entry.type, entry.check
    if check and kind == "roll":
        aside = "  ".join(each for each in (check.clock, check.remark) if each)
        yield f"  {roll_line(check)}" + (dim(f"  {aside}") if aside else "")
        yield from (f"  {line}" for line in earlier_versions(check))
    elif kind in ("session.started", "campaign.created"):
        yield f"{bold(entry.text)}  {dim(local(entry.time))}".rstrip()
    else:
        text = entry.text if kind in ("note.added", "scene.entered", "situation.changed") else dim(entry.text)
        event = dim(f"  (event {entry.position})") if kind == "note.added" else ""
        yield f"  {text}{secret_tag(entry.secret)}{event}"


def _log_lines(page: LogPage) -> Iterator[str]:
    if page.more:
        yield dim(f"... earlier lines: add --before {page.entries[0].position}, or --all")
    yield from (line for entry in page.entries for line in _entry_lines(entry))
    if not page.entries:
        yield "Nothing in the log matches."


@command("log", "log --character Mira --outcome failure", params=parameters(Filters))
@click.option("--limit", type=click.IntRange(1, 10**6), metavar="N", help=f"How many lines. Default: {LATEST}.")
@click.option("--before", type=NUMBER, metavar="EVENT", help="Only lines before this event.")
@click.option("--all", "everything", is_flag=True, help="Every line. One --session is always listed whole.")
@click.option("--follow", is_flag=True, help="Keep showing new lines, until Ctrl-C. With --json, one document each.")
def log(
    settings: Settings, limit: int | None, before: int | None, everything: bool, follow: bool, **asked: Any
) -> None:
    """List what happened, oldest first."""
    scope, filters = settings.to_read(), Filters(**given(asked))
    if follow:
        try:
            for entry in follow_log(scope, filters, limit or 10):
                say_json(entry) if settings.json else say(_entry_lines(inert(entry)))
        except KeyboardInterrupt:
            return
    elif limit or not (everything or filters.session):
        show(settings, read_log(scope, filters, limit or LATEST, before), _log_lines)
    elif settings.json:
        say_json_list("entries", read_whole_log(scope, filters, before), more=False)
    else:
        for entry in read_whole_log(scope, filters, before):
            say(_entry_lines(inert(entry)))
