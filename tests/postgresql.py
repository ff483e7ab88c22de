"""A throwaway PostgreSQL cluster on loopback: one for each test process, with a fresh database for each test."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from tests.game import Game
from tests.programs import free_port, missing, need


def find_binaries():
    on_path = shutil.which("pg_ctl")
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), key=lambda path: float(path.parts[-3]))
    return Path(on_path).parent if on_path else installed[-1].parent if installed else None


class Cluster:
    def __init__(self, binaries, durable=False):
        self.binaries = binaries
        # pytest's own folders are closed to the postgres user.
        self.folder = Path(tempfile.mkdtemp(prefix="letitroll-postgresql-"))
        self.data = self.folder / "data"
        self.password = secrets.token_hex(8)
        (self.folder / "password").write_text(self.password)
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.name == "posix" and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        access = ("--username=letitroll", "--auth=password", f"--pwfile={self.folder / 'password'}")
        self._run("initdb", "--no-sync", "--encoding=UTF8", "--no-locale", *access)
        # As late as can be, since anything may take it until the server does.
        self.port = free_port()
        with (self.data / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses='127.0.0.1'\nport={self.port}\nunix_socket_directories=''\n")
            settings.write("" if durable else "fsync=off\n")

    def _run(self, program, *arguments, check=True):
        line = [self.binaries / program, "--pgdata", self.data, *arguments]
        subprocess.run(line, user=self.user, cwd=self.folder, stdout=subprocess.DEVNULL, check=check)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log")

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def restart(self):
        self.stop()
        self.start()

    def url(self, database):
        return f"postgresql://letitroll:{self.password}@127.0.0.1:{self.port}/{database}"

    def fresh_database(self, options=""):
        name = f"test_{secrets.token_hex(6)}"
        self._execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def drop_database(self, url):
        self._execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def _execute(self, statement):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self._run("pg_ctl", "stop", "--wait", "--mode", "immediate", check=False)
        shutil.rmtree(self.folder)


@pytest.fixture(scope="session")
def postgresql():
    """The running cluster. A test that stops it must start it again."""
    if not (binaries := find_binaries()):
        missing("PostgreSQL's server is not installed: pg_ctl is not on PATH or in /usr/lib/postgresql")
    with Cluster(binaries) as cluster:
        yield cluster


@pytest.fixture
def postgresql_url(postgresql):
    url = postgresql.fresh_database()
    yield url
    # Each takes 8 MB, and the cluster may be in memory.
    postgresql.drop_database(url)


@pytest.fixture
def pooled_url(postgresql, postgresql_url):
    """A fresh database behind PgBouncer, which gives each transaction whichever of two sessions has waited longer."""
    program = need("pgbouncer", "pgbouncer")
    port, folder = free_port(), postgresql.folder
    (folder / "users.txt").write_text(f'"letitroll" "{postgresql.password}"')
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgresql.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = plain\nauth_file = users.txt\n"
        "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
    )
    with subprocess.Popen([program, "--quiet", "pgbouncer.ini"], user=postgresql.user, cwd=folder) as pooler:
        try:
            while pooler.poll() is None and not _is_listening(port):
                time.sleep(0.02)
            yield postgresql_url.replace(f":{postgresql.port}/", f":{port}/")
        finally:
            pooler.terminate()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(params=["sqlite", "postgresql"])
def any_game(request, tmp_path):
    """An empty database of each kind behind the real command line."""
    location = tmp_path / "table.db" if request.param == "sqlite" else request.getfixturevalue("postgresql_url")
    with Game(location) as opened:
        yield opened
