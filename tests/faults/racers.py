"""Several processes that send their commands at the same moment."""

import json
from collections import Counter
from contextlib import ExitStack, contextmanager

RACERS = 8


@contextmanager
def racers(game):
    """Yields a function that gives each of 8 processes one of some lines at once, and counts how they fare."""
    with ExitStack() as stack:
        shells = [stack.enter_context(game.start("--json shell", stderr=None)) for _ in range(RACERS)]

        def race(*lines):
            for number, shell in enumerate(shells):
                print(lines[number % len(lines)].format(number), file=shell.stdin, flush=True)
            answers = [json.loads(shell.stdout.readline()) for shell in shells]
            return Counter(answer["error"]["code"] if "error" in answer else "done" for answer in answers)

        race("log")
        yield race
