"""The shell's prompt at a terminal, with history and completion."""

from collections.abc import Iterator
from dataclasses import replace

from click.shell_completion import ShellComplete, split_arg_string
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from application.queries.state import read_state
from cli.interactive.words import WORD
from cli.main import letitroll
from cli.output import inert
from cli.settings import Settings
from domain.refusals import Refusal
from domain.text import quoted
from infrastructure.db.traces import history_of


class _Words(Completer):
    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        start = next((word.start() for word in WORD.finditer(line) if word.end() == len(line)), len(line))
        typed = "".join(split_arg_string(line[start:]))
        click = ShellComplete(letitroll, {"obj": replace(self.settings)}, "letitroll", "")
        for item in click.get_completions(split_arg_string(line[:start]), typed):
            if item.type == "plain":
                yield Completion(quoted(item.value), start - len(line), item.value)


def _history(settings: Settings) -> History:
    """Typed commands hold secrets, so their file sits beside the database and is as private."""
    if not (database := settings.database().path):
        return InMemoryHistory()
    path = history_of(database)
    try:
        path.touch(0o600)
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)


def prompted(settings: Settings) -> Iterator[str]:
    session: PromptSession[str] = PromptSession(
        history=_history(settings), completer=_Words(settings), complete_while_typing=False
    )
    print("Tab completes, help lists the commands, and Ctrl-D leaves.")
    while True:
        try:
            name = inert(read_state(settings.to_read(), 0).campaign)
        except Refusal:
            name = "letitroll"
        try:
            yield session.prompt(f"{name}> ")
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
