"""A database and the command line, in this process."""

import contextlib
import io
import json
import shlex
import subprocess
import sys
from pathlib import Path

from application.scope import Scope
from infrastructure.db.database import Database

ROOT = Path(__file__).resolve().parent.parent


class Game:
    def __init__(self, location):
        self.location = str(location)
        self.database = Database(self.location)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.database.close()

    def scope(self, **settings):
        return Scope(self.database, **settings)

    def run(self, line):
        """The exit status, stdout and stderr of one command."""
        from cli.main import execute
        from cli.settings import Settings

        out, err = io.TextIOWrapper(io.BytesIO(), "utf-8"), io.StringIO()
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            status = execute(shlex.split(line), Settings(db=self.location, databases={self.location: self.database}))
        out.flush()
        return status, out.buffer.getvalue().decode(), err.getvalue()

    def answer(self, line):
        """The JSON of one command, whether it was refused or not."""
        return json.loads(self.run(f"--json {line}")[1])

    def __call__(self, *lines):
        """Run commands that must succeed, and give the JSON of the last."""
        for line in lines:
            answer = self.answer(line)
            assert "error" not in answer, f"{line}: {answer}"
        return answer

    def refused(self, line):
        """The code with which a command is refused."""
        return self.why(line).partition(":")[0]

    def why(self, line):
        """The code and the reason with which a command is refused, like "final: void"."""
        answer = self.answer(line)
        assert "error" in answer, f"{line}: {answer}"
        return "{code}: {reason}".format_map(answer["error"])

    def text(self, line):
        status, out, err = self.run(line)
        assert status == 0, f"{line}: {err}"
        return out

    def sql(self, *statements):
        """Go behind the product's back, as anyone who holds the database can. Gives the rows of the last."""
        with self.database.unchecked() as sql:
            for statement in statements:
                sql.cursor.execute(statement)
            return sql.cursor.fetchall() if sql.cursor.description else []

    def start(self, line, **settings):
        """One command as a process of its own."""
        command = [sys.executable, "-m", "cli", "--db", self.location, *shlex.split(line)]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(command, cwd=ROOT, encoding="utf-8", **(pipes | settings))
