import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cli.interactive.words import split
from domain.text import quoted

PATHS = [r"C:\Users\me\log.csv", r"\\nas\games\log.csv", r"..\logs\_old\(1).csv", r"logs\new.csv", "C:\\Games\\"]


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("written", ["{}", '"{}"', "'{}'"])
def test_a_windows_path_keeps_its_backslashes(path, written):
    assert split(f"import {written.format(path)} --db={written.format(path)} -x") == [
        "import",
        path,
        f"--db={path}",
        "-x",
    ]


def test_a_windows_path_may_hold_spaces_between_quotes():
    assert split(r""""C:\My Games\Bo's\" C:\Users\"My Games"\a""") == ["C:\\My Games\\Bo's\\", r"C:\Users\My Games\a"]


@pytest.mark.parametrize(
    "line",
    [r"note it\'s a\ b \$5", r"import C:\\Users\\me", r'note "C:\temp is \"bad\"" x', r'"C:\\a\\" b', r"Q:\ why"],
)
def test_posix_escapes_still_work(line):
    assert split(line) == shlex.split(line)


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.text("C:\\\"' .a$", min_size=1)))
def test_words_quoted_by_a_program_or_in_a_hint_come_back(words):
    assert split(shlex.join(words)) == split(" ".join(map(quoted, words))) == words


def test_the_shell_uses_it(game):
    out, _ = game.start("shell").communicate("new Keep\nnote C:\\Users\\me\n")
    assert "Note: C:\\Users\\me" in out
