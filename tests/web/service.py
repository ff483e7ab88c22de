"""A real server on loopback, in a thread or in a process of its own, and the clients that talk to it."""

import json
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx

from application.access import links
from application.scope import Scope
from infrastructure.db.database import Database
from web import server
from web.hosting import Hosting

PATIENCE = 60


class Client(httpx.Client):
    """Paths without a leading slash belong to one campaign."""

    def __init__(self, url, token=None, campaign="Crypt", **settings):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        super().__init__(base_url=url, headers=headers, timeout=PATIENCE, trust_env=False, verify=False, **settings)
        self.token, self.campaign = token, campaign

    def build_request(self, method, url, **more):
        url = str(url)
        whole = url if url.startswith(("/", "http")) else f"/api/campaigns/{self.campaign}/{url}"
        return super().build_request(method, whole, **more)

    def do(self, command, /, **body):
        return succeeded(self.post(command, json=body))

    def refused(self, command, /, **body):
        return self.post(command, json=body).json()["error"]["code"]

    def see(self, path, /, **query):
        return succeeded(self.get(path, params=query))

    @contextmanager
    def following(self, last=None, **query):
        """The messages of an event stream that is open, as they arrive."""
        headers = {} if last is None else {"Last-Event-ID": str(last)}
        with self.stream("GET", "events", params=query, headers=headers) as response:
            assert response.status_code == 200
            lines = response.iter_lines()
            assert next(lines).startswith("retry:")
            yield _messages(lines)


def _messages(lines):
    for line in lines:
        if line == "event: glance":
            yield json.loads(next(lines)[6:])
        elif line == "event: replaced":
            yield "replaced"
        elif line.startswith("id: "):
            position = int(line[4:])
        elif line.startswith("data: "):
            message = json.loads(line[6:])
            assert message["position"] == position
            yield message


def until(messages, position):
    taken = []
    while not taken or taken[-1]["position"] < position:
        taken.append(next(messages))
    return taken


def succeeded(response):
    assert response.status_code == 200, response.text
    return response.json()


class Service(ExitStack):
    def client(self, token=None, campaign="Crypt"):
        return self.enter_context(Client(self.url, token, campaign))

    def seat(self, *characters, **more):
        return self.client(self.host.do("seats", characters=characters, **more)["token"])

    def gm(self, campaign="Crypt"):
        return self.client(self.host.do(f"/api/campaigns/{campaign}/gms")["token"])


class InThread(Service):
    def __init__(self, location, quiet=True, **settings):
        super().__init__()
        database, ready = Database(location), threading.Event()
        self.callback(database.close)
        token = links.ready_for_a_server(Scope(database))
        self.hosting = Hosting(database, quiet=quiet, **settings)
        listener = self.enter_context(server.listen("127.0.0.1", 0))
        self.url, running = server.urls(listener)[0], server.Server(self.hosting, ready.set)
        thread = threading.Thread(target=running.run, args=([listener],), daemon=True)
        thread.start()
        self.callback(thread.join)
        self.callback(setattr, running, "should_exit", True)
        assert ready.wait(PATIENCE)
        self.host = self.client(token)


class InProcess(Service):
    def __init__(self, location, log, *options):
        super().__init__()
        line = [sys.executable, "-m", "cli", "--db", str(location), "--json", "serve", "--port", "0", *options]
        with log.open("ab") as errors:
            self.process = subprocess.Popen(line, stdout=subprocess.PIPE, stderr=errors, cwd=Path(__file__).parents[2])
        self.enter_context(self.process)
        self.callback(self.process.kill)
        self.printed = json.loads(self.process.stdout.readline())
        self.url = self.printed["url"]
        self.host = self.client((self.printed["gm_url"] or "").rpartition("/")[2])

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE)
