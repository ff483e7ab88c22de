"""The log command."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import click
from msgspec import UNSET

from application.queries.history.filters import Filters
from application.queries.history.log import LATEST, LogPage, follow_log, read_log, read_notices, read_whole_log
from application.queries.history.suggestions import read_suggestions
from application.scope import Scope
from cli.builder import NUMBER, command, given, parameters
from cli.output import advice, bold, dim, inert, local, say, say_json, say_json_list, show
from cli.settings import Settings
from cli.text.lines import earlier_versions, roll_line, secret_tag
from domain.text import listed, quoted
from projections.documents.entry import EntryDocument

_WORDS = ("note.added", "summary", "chat")
_OPENINGS = ("session.started", "campaign.created")


def _entry_lines(entry: EntryDocument) -> Iterator[str]:
    kind, check, margin = entry.type, entry.check, "★ " if entry.starred else "  "
    if check and kind == "roll":
        aside = "  ".join(each for each in (check.clock, check.remark) if each)
        yield f"{margin}{roll_line(check)}" + (dim(f"  {aside}") if aside else "")
        yield from (f"  {line}" for line in earlier_versions(check))
    elif kind in _OPENINGS:
        yield f"{bold(entry.text)}  {dim(local(entry.time))}".rstrip()
    else:
        text = entry.text if kind in (*_WORDS, "scene.entered", "situation.changed") else dim(entry.text)
        event = dim(f"  (event {entry.position})") if kind in _WORDS else ""
        yield f"{margin}{text}{secret_tag(entry.secret)}{event}"


def _listed_lines(entries: Iterable[EntryDocument]) -> Iterator[str]:
    """Lines that a filter picked out come under their sessions, and say when they happened."""
    heading = None
    for entry in entries:
        first, *rest = _entry_lines(entry)
        if entry.heading is not UNSET and entry.type not in _OPENINGS:
            if entry.heading != heading:
                yield bold(entry.heading)
            first += dim(f"  {local(entry.time)}") if entry.time else ""
        heading = entry.heading if entry.type != "campaign.created" else None
        yield from (first, *rest)


def _nothing_found(scope: Scope, filters: Filters) -> Iterator[str]:
    yield "Nothing in the log matches."
    if filters.skill or filters.task:
        found = inert(read_suggestions(scope, filters.skill, filters.task))
        for option, names in (("--skill", found.skill), ("--task", found.task)):
            if names.nearest:
                yield f"Did you mean {option} {listed(map(quoted, names.nearest), 'or')}?"


def _page_lines(scope: Scope, filters: Filters, page: LogPage) -> Iterator[str]:
    if page.more:
        yield dim(f"... earlier lines: add --before {page.entries[0].position}, or --all")
    yield from _listed_lines(page.entries) if page.entries else _nothing_found(scope, filters)
    yield from advice(page.notices or (), ())


def _say_each(entries: Iterable[EntryDocument]) -> bool:
    """Line by line, as they come. False if there was none."""
    said = False
    for line in _listed_lines(map(inert, entries)):
        say([line])
        said = True
    return said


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
        # With --json, each line of stdout is an entry.
        say(advice(inert(read_notices(scope, filters)), ()), err=settings.json)
        try:
            followed = follow_log(scope, filters, limit or 10)
            if settings.json:
                for entry in followed:
                    say_json(entry)
            else:
                _say_each(followed)
        except KeyboardInterrupt:
            return
    elif limit or not (everything or filters.session):
        show(settings, read_log(scope, filters, limit or LATEST, before), partial(_page_lines, scope, filters))
    elif settings.json:
        noted = {"notices": notices} if (notices := read_notices(scope, filters)) else {}
        say_json_list("entries", read_whole_log(scope, filters, before), more=False, **noted)
    else:
        if not _say_each(read_whole_log(scope, filters, before)):
            say(_nothing_found(scope, filters))
        say(advice(inert(read_notices(scope, filters)), ()))
