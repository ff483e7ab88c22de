"""The state of the table, the log, and the odds."""

from collections.abc import Iterator
from typing import Any

import click

from application.queries import log as log_queries
from application.queries import reports
from cli.builder import NUMBER, command, described, given, parameters
from cli.characters import character_rows
from cli.lines import earlier_versions, lock_line, roll_line
from cli.output import Document, bold, dim, inert, local, say, say_json, say_json_list, show
from cli.settings import Settings
from domain.checks.options import NOT_FOR_ODDS
from domain.checks.rolls import AskOdds
from projections.text.audit import chances, percent

MOST_LOCKS = 30


def state_lines(state: Document, most_locks: int | None = MOST_LOCKS) -> Iterator[str]:
    session = f"session {state['session']}" if state["session"] else "no session open"
    scene = f", {state['scene']}" if state["scene"] else ""
    yield f"{bold(state['campaign'])}: {session}{scene} " + dim(f"({state['rulebook']}, event {state['position']})")
    yield from character_rows(state["characters"])
    if state["calls"]:
        yield bold("Waiting")
    for call in state["calls"]:
        terms = (call["character"], call["what"], call["task"], "" if call["dc"] is None else f"DC {call['dc']}")
        yield f"  {bold('#' + str(call['id']))} {', '.join(filter(None, terms))}"
    locks = state["locks"]
    yield bold("Results that stand") if locks else dim("No result stands.")
    if most_locks and len(locks) > most_locks:
        yield dim("  ... and earlier ones: letitroll state --all")
    yield from (f"  {lock_line(lock)}" for lock in locks[-(most_locks or 0) :])


@command("state", "state --at session:1")
@click.option("--all", "everything", is_flag=True, help=f"List every standing result, not only the last {MOST_LOCKS}.")
def state(settings: Settings, everything: bool) -> None:
    """Show sheets, points, debts and standing results."""
    most = None if everything or settings.json else MOST_LOCKS
    show(settings, reports.state(settings.to_read(), most and most + 1), lambda found: state_lines(found, most))


def _entry_lines(entry: Document) -> Iterator[str]:
    kind, check = entry["type"], entry["check"]
    if kind == "roll":
        aside = "  ".join(filter(None, (check.get("clock"), check.get("remark"))))
        yield f"  {roll_line(check)}" + (dim(f"  {aside}") if aside else "")
        yield from (f"  {line}" for line in earlier_versions(check))
    elif kind in ("session.started", "campaign.created"):
        yield f"{bold(entry['text'])}  {dim(local(entry['time']))}".rstrip()
    else:
        text = entry["text"] if kind in ("note.added", "scene.entered", "situation.changed") else dim(entry["text"])
        yield f"  {text}" + (click.style(" [secret]", fg="magenta") if entry["secret"] else "")


def _log_lines(page: Document) -> Iterator[str]:
    if page["more"]:
        yield dim(f"... earlier lines: add --before {page['entries'][0]['position']}, or --all")
    yield from (line for entry in page["entries"] for line in _entry_lines(entry))
    if not page["entries"]:
        yield "Nothing in the log matches."


@command("log", "log --character Mira --outcome failure", params=parameters(log_queries.Filters))
@click.option(
    "--limit", type=click.IntRange(1, 10**6), metavar="N", help=f"How many lines. Default: {log_queries.LATEST}."
)
@click.option("--before", type=NUMBER, metavar="EVENT", help="Only lines before this event.")
@click.option("--all", "everything", is_flag=True, help="Every line. One --session is always listed whole.")
@click.option("--follow", is_flag=True, help="Keep showing new lines, until Ctrl-C. With --json, one document each.")
def log(
    settings: Settings, limit: int | None, before: int | None, everything: bool, follow: bool, **asked: Any
) -> None:
    """List what happened, oldest first."""
    scope, filters = settings.to_read(), log_queries.Filters(**given(asked))
    if follow:
        try:
            for entry in log_queries.follow(scope, filters, limit or 10):
                say_json(entry) if settings.json else say(_entry_lines(inert(entry)))
        except KeyboardInterrupt:
            return
    elif limit or not (everything or filters.session):
        show(settings, log_queries.log(scope, filters, limit or log_queries.LATEST, before), _log_lines)
    elif settings.json:
        say_json_list("entries", log_queries.whole_log(scope, filters, before), {"more": False})
    else:
        for entry in log_queries.whole_log(scope, filters, before):
            say(_entry_lines(inert(entry)))


def _odds_lines(odds: Document) -> Iterator[str]:
    yield f"{odds['title']}: {odds['working']}"
    yield f"  {bold(chances(odds))}"
    for when, how in (("before", "for advantage"), ("after", "for a reroll if it misses")):
        if (chance := odds["heroic"][when]) is not None:
            gain = f"{100 * (chance - odds['success']):+.1f} points"
            yield f"  with a heroic point {when}, {how}: success {percent(chance)} ({gain})"


@command("odds", "odds Mira climb --dc 15 --advantage", params=parameters(AskOdds, "who what", NOT_FOR_ODDS))
def odds(settings: Settings, **terms: Any) -> None:
    show(settings, reports.odds(settings.to_read(), AskOdds(**given(terms))), _odds_lines)


described(odds, AskOdds)
