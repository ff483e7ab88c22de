"""The serve command."""

import os
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from threading import Thread

import click
from msgspec import Struct

from cli.builder import PATH, command
from cli.output import bold, dim, show
from cli.settings import Settings
from domain.refusals import bad_input
from infrastructure.diagnostics import is_verbose


class Served(Struct, kw_only=True):
    url: str
    gm_url: str | None
    shared_url: str | None
    database: str


def _lines(served: Served) -> Iterator[str]:
    yield f"letitroll is serving {served.database} at {served.url}"
    if served.gm_url:
        yield f"Your link, which opens every campaign, so keep it to yourself:\n  {bold(served.gm_url)}"
    if served.shared_url:
        yield f"Players join at {served.shared_url}, with the seat links that you make in the browser."
    else:
        yield "Only this machine can reach it. For the players' phones: letitroll serve --lan"
    yield dim("Ctrl-C stops it.")


@command("serve", "serve --lan", reads=False)
@click.option("--port", type=click.IntRange(0, 65_535), metavar="N", help="Default: 2020. 0 picks a free port.")
@click.option("--lan", is_flag=True, help="Let phones on the same network in.")
@click.option("--host", metavar="ADDRESS", help="The address to listen on. Default: this machine only.")
@click.option("--url", metavar="URL", help="The address that players use, behind a proxy or a tunnel.")
@click.option("--max-upload", type=click.IntRange(1), default=200, metavar="MB", help="The largest upload: 200 MB.")
@click.option("--watch", type=PATH, metavar="PATH", help="Follow a log, as import --watch does.")
@click.option("--no-open", is_flag=True, help="Don't open the browser.")
@click.option("--no-link", is_flag=True, help="Make and print no new link for the host. Earlier ones still work.")
@click.option("--revoke-links", is_flag=True, help="Revoke the host's earlier links. Seats and GMs keep theirs.")
@click.option("--quiet", is_flag=True, help="Log only the requests that fail on the server's side, as at a terminal.")
def serve(
    settings: Settings,
    port: int | None,
    lan: bool,
    host: str | None,
    url: str | None,
    max_upload: int,
    watch: Path | None,
    no_open: bool,
    no_link: bool,
    revoke_links: bool,
    quiet: bool,
) -> None:
    """Open the live table in the browser, and serve the HTTP API, on the same database as the command line."""
    from application.access.links import ready_for_a_server
    from application.scope import Scope
    from cli import watch as watches
    from infrastructure.db.database import Database
    from web import server
    from web.hosting import Hosting
    from web.routes import links

    if lan and host:
        raise bad_input("lan_and_host", "--lan and --host both say where to listen.", "give one of them")
    public = server.public_url(url) if url else None
    scope = Scope(Database(settings.db))
    with server.listen(host or ("0.0.0.0" if lan else "127.0.0.1"), port) as listener, ExitStack() as beside:
        # The log is read at once, so that a wrong path stops the start. Its report comes after the server's own lines.
        following = watches.started(settings, watch) if watch else None
        own, shared = server.urls(listener)
        token = ready_for_a_server(scope, revoke_links, not no_link)
        gm_url = token and links.link(public or own, token)
        machine = server.ascii_name(socket.gethostname())
        names = {machine, f"{machine}.local"} if shared else set()
        if host:
            names.add(server.ascii_name(host))

        def ready() -> None:
            served = Served(url=own, gm_url=gm_url, shared_url=public or shared, database=scope.database.name)
            show(settings, served, _lines)
            if following:
                beside.enter_context(watches.in_the_background(settings, *following, hosting.feeds.report_watch))
            if gm_url and sys.stdout.isatty() and not (no_open or settings.json):
                _open(gm_url)

        is_quiet = quiet or (sys.stderr.isatty() and not is_verbose())
        hosting = Hosting(scope.database, public or shared, frozenset(names), max_upload, is_quiet)
        server.serve(hosting, listener, ready)
    scope.database.close()


def _open(link: str) -> None:
    import webbrowser

    # With no desktop, the browser would be one that takes over this terminal.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ):
        Thread(target=webbrowser.open, args=(link,), daemon=True).start()
