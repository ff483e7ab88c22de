"""Splitting a line of the shell into words: as a POSIX shell does, but a Windows path keeps its backslashes."""

import re
import shlex

WORD = re.compile(r"""(?:"(?:\\.?|[^"\\])*"?|'[^']*'?|\\.?|[^\s"'\\])+""")

# No POSIX quoting needs a backslash before a letter, so one that stands there is part of a path.
_BARE_PATH = r"""(?:(?:[^\s"'\\]|\\\\)*\\[\w.]|[A-Za-z]:\\[^\s"'\\])(?:"[^"]*"|[^\s"'])*"""
# Between double quotes, a POSIX shell would only spoil the \\ that starts a UNC path, and a folder's last backslash.
_QUOTED_PATH = r'(?:--[\w-]+=)?"(?:[A-Za-z]:|\.\.?|\\\\[^"\\]+)\\(?!\\)[^"]*"'
_PATH_OR_WORD = re.compile(rf"(?P<path>{_BARE_PATH}|{_QUOTED_PATH})(?!\S)|{WORD.pattern}")


def _escaped(word: re.Match[str]) -> str:
    return word[0].replace("\\", "\\\\") if word["path"] else word[0]


def split(line: str) -> list[str]:
    """Raises ValueError if a quote is left open."""
    return shlex.split(_PATH_OR_WORD.sub(_escaped, line) if "\\" in line else line)
