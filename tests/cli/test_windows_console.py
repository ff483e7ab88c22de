"""Colours in a Windows console. Only the console itself is played here, by its two calls."""

import io
import sys
from types import SimpleNamespace

import pytest
from colorama import win32, winterm

from cli import output


class Console(io.StringIO):
    def __init__(self, can_switch):
        super().__init__()
        self.can_switch, self.mode = can_switch, 3

    def isatty(self):
        return True

    def fileno(self):
        return 1

    def set_mode(self, handle, mode):
        if not self.can_switch:
            raise OSError("the parameter is incorrect")
        self.mode = mode


@pytest.mark.parametrize(("can_switch", "mode", "shown"), [(True, 7, "\x1b[1mhit\x1b[0m\n"), (False, 3, "hit\n")])
def test_a_console_is_switched_to_colours_or_gets_plain_text(monkeypatch, can_switch, mode, shown):
    console = Console(can_switch)
    monkeypatch.setenv("TERM", "")
    monkeypatch.setattr(output, "sys", SimpleNamespace(platform="win32", stdout=console))
    monkeypatch.setattr(sys, "stdout", console)
    monkeypatch.setattr(winterm, "get_osfhandle", int)
    calls = {"GetConsoleMode": lambda _: console.mode, "SetConsoleMode": console.set_mode}
    for name, value in (calls | {"windll": object(), "winapi_test": lambda: True}).items():
        monkeypatch.setattr(win32, name, value, raising=False)
    output.say([output.bold("hit")])
    assert (console.mode, console.getvalue()) == (mode, shown)
