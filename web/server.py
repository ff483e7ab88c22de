"""Listening on an address, and stopping cleanly."""

import gc
import os
import signal
import socket
import sys
from collections.abc import Callable
from ipaddress import ip_address
from threading import Thread
from urllib.parse import urlsplit

import idna
import ifaddr
import uvicorn

from domain.hints import Blank, retry
from domain.refusals import Refusal, bad_input
from web.app import rehearse, service
from web.hosting import Hosting

USUAL_PORT = 2020
_TRIES = 20
_GRACE = 3
_OPEN_FILES = 10_000


def listen(host: str, port: int | None) -> socket.socket:
    """With no port given, the usual one or the next that is free, so that seats' links last from week to week."""
    family, fault = socket.AF_INET6 if ":" in host else socket.AF_INET, ""
    for each in range(USUAL_PORT, USUAL_PORT + _TRIES) if port is None else [port]:
        try:
            listener = socket.create_server((host, each), family=family, backlog=2048)
        except (OSError, UnicodeError, TypeError) as error:
            # A name that can't be looked up has a negative code, or none.
            code = getattr(error, "errno", None) or 0
            fault = os.strerror(code) if code > 0 else "no such address"
        else:
            # Connections inherit this. Without it a small answer waits for the last one's acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise Refusal(
        "cannot_listen",
        "cannot_listen",
        f"letitroll can't listen on {host}, port {port or USUAL_PORT} ({fault}).",
        retry("choose another port (0 picks a free one)", port=Blank("N")),
        retry("choose another host", host=Blank("HOST")),
    )


def lan_address() -> str | None:
    """This machine's address on the home network. Containers and VPNs favour the other private ranges."""
    found = (ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    return min(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")), default=None)


def urls(listener: socket.socket) -> tuple[str, str | None]:
    """Where this machine reaches a listener, and where others do if they can."""
    bound, port = listener.getsockname()[:2]
    address = ip_address(bound)

    def url(host: str) -> str:
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

    if not address.is_unspecified:
        return url(bound), None if address.is_loopback else url(bound)
    own = url("127.0.0.1" if address.version == 4 else "::1")
    return own, url((address.version == 4 and lan_address()) or socket.gethostname())


def ascii_name(host: str) -> str:
    """A host's name as a browser sends it: würfel.example is xn--wrfel-kva.example. An invalid one stays as it is."""
    try:
        return host.lower() if host.isascii() else idna.encode(host, uts46=True).decode()
    except UnicodeError:
        return host


def public_url(text: str) -> str:
    refusal = bad_input(
        "bad_url", f'"{text}" is not the address of a whole site.', "write it like https://dice.example.org"
    )
    try:
        parts = urlsplit(text.lower())
        is_site = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not parts.username
    except ValueError:
        raise refusal from None
    if not is_site or parts.path.strip("/") or parts.query:
        raise refusal
    name = str(parts.hostname)
    if not (site := f"{parts.scheme}://{parts.netloc.replace(name, ascii_name(name))}").isascii():
        raise bad_input(
            "bad_host", f'"{name}" is not a valid host name.', "check it, or write its form that starts with xn--"
        )
    return site


class Server(uvicorn.Server):
    def __init__(self, hosting: Hosting, ready: Callable[[], None]) -> None:
        self.app = service(hosting)
        # Uvicorn's own access log would hold the token in a link.
        config = uvicorn.Config(
            self.app,
            access_log=False,
            log_config=None,
            log_level="critical",
            server_header=False,
            ws="none",
            timeout_keep_alive=75,
            timeout_graceful_shutdown=2 * _GRACE,
        )
        super().__init__(config)
        self.hosting = hosting
        self.ready = ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for open responses, and a stream would never end by itself.
        self.hosting.feeds.close()
        await super().shutdown(sockets)


def allow_many_streams() -> None:
    """Each stream is an open file, and a shell's usual allowance is 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < soft < _OPEN_FILES:
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(_OPEN_FILES, hard) if hard > 0 else _OPEN_FILES, hard))


def _stop_signals() -> list[signal.Signals]:
    stops = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        stops.append(signal.SIGBREAK)
    # Under nohup it is ignored, and must stay so.
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        stops.append(signal.SIGHUP)
    return stops


def serve(hosting: Hosting, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Run until Ctrl-C, SIGTERM or the closing of the terminal."""
    server = Server(hosting, ready)
    allow_many_streams()
    rehearse(server.app)
    # What has been loaded stays for good, and walking it would stall every stream.
    gc.freeze()
    # In a thread that can be left behind: a command that is stuck or long is then rolled back, and not waited for.
    running = Thread(target=server.run, args=([listener],), daemon=True)
    before = {each: signal.signal(each, server.handle_exit) for each in _stop_signals()}
    try:
        running.start()
        hosting.stories.start()
        while running.is_alive() and not server.should_exit:
            running.join(0.2)
        hosting.stories.stop()
        running.join(_GRACE)
        hosting.database.abandon()
        # Long enough for a request that was rolled back to say so, and to delete its upload.
        running.join(1)
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
    if not server.should_exit:
        raise Refusal(
            "internal", "server_stopped", "the server stopped by itself.", "see the lines above, and start it again"
        )
