"""One table of a rulebook's file, read key by key. A mistake is refused with its line, and how to correct it."""

import tomllib
from bisect import bisect_left
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from domain.hints import Step
from domain.notation.parser import Parser
from domain.notation.tree import LARGEST_NUMBER, Choice, Dice, Node, parts_of
from domain.notation.typed import TypedParser
from domain.refusals import Refusal, bad_input
from domain.text import listed, name_key

_LONGEST_NAME = 60
_KINDS = {str: "text in quotes", int: "a whole number", bool: "true or false", list: "a [list]", dict: "a table"}


Path = tuple[str | int, ...]
"""The keys, and the places in lists, that lead to a value."""


def _depth_in(lines: list[str], path: Path) -> int:
    """How many steps of a path can be followed in the first lines of a file. The lines may end inside a list."""
    found: Any = {}
    for ending in ("", "]"):
        with suppress(ValueError):
            found = tomllib.loads("\n".join([*lines, ending]))
    for depth, step in enumerate(path):
        try:
            found = found[step]
        except (LookupError, TypeError):
            return depth
    return len(path)


def _line_of(source: str, path: Path) -> int | None:
    """The line of a value or, if it is missing, of its table.

    tomllib gives no line numbers, so this searches for the fewest first lines of the file that hold the value.
    """
    lines = source.split("\n")
    depth = _depth_in(lines, path)
    return bisect_left(range(len(lines)), depth, key=lambda count: _depth_in(lines[:count], path)) or None


def _nearest(key: str, keys: Collection[str]) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(key, keys, 1)), None)


class Section:
    def __init__(self, entries: dict[str, Any], source: str, is_new: bool, path: Path = ()) -> None:
        """`is_new` is true of a file that a GM is loading now, and false of one that a campaign has stored."""
        self.entries = entries
        self.source = source
        self.is_new = is_new
        self.path = path
        self.asked: dict[str, None] = {}
        self.inner: list[Section] = []

    def __contains__(self, key: str) -> bool:
        self.asked[key] = None
        return key in self.entries

    def mistake(self, key: str, fault: str, *mend: Step | str) -> Refusal:
        path = (*self.path, key)
        place = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in path)[1:200]
        line = _line_of(self.source, path)
        where = f"in line {line} of the rulebook" if line else "in the rulebook"
        return bad_input("rulebook_mistake", f"{where}, {place} {fault}", *mend, place=place, line=line)

    def get(self, key: str, kind: type, default: Any = None) -> Any:
        if key not in self:
            return default
        if type(value := self.entries[key]) is not kind:
            raise self.mistake(key, f"is not {_KINDS[kind]}.", f"write it as {_KINDS[kind]}")
        return value

    def number(self, key: str, default: Any = None, least: int = -LARGEST_NUMBER, most: int = LARGEST_NUMBER) -> Any:
        if key in self and not least <= self.get(key, int) <= most:
            raise self.mistake(key, "is out of range.", f"give a number from {least:,} to {most:,}")
        return self.get(key, int, default)

    def words(self, key: str, text: object, longest: int = _LONGEST_NAME) -> str:
        """A name or a line that screens will show."""
        line = " ".join(text.split()) if isinstance(text, str) else ""
        # What is printable depends on the version of Python, and a campaign may be opened with an older one.
        is_fit = len(line) <= longest and line.replace("\N{ZERO WIDTH JOINER}", "").isprintable()
        if not line or (self.is_new and not is_fit):
            raise self.mistake(key, "is not a short text.", f"give 1 to {longest} characters on one line, in quotes")
        return line

    def text(self, key: str, default: str | None = None, longest: int = _LONGEST_NAME) -> str:
        if key not in self:
            if default is None:
                self.ensure_spelled_right(key)
                raise self.mistake(key, "is missing.", f'add {key} = "..."')
            return default
        return self.words(key, self.entries[key], longest)

    def texts(self, key: str, longest: int = _LONGEST_NAME) -> tuple[str, ...]:
        return tuple(self.words(key, each, longest) for each in self.get(key, list, ()))

    def choice(self, key: str, choices: Collection[str], default: Any) -> Any:
        value = self.text(key, default)
        return self._among(key, value, choices) if key in self else value

    def choices(self, key: str, choices: Collection[str], default: tuple[str, ...] = ()) -> tuple[str, ...]:
        return tuple(self._among(key, each, choices) for each in self.texts(key)) if key in self else default

    def _among(self, key: str, value: str, choices: Collection[str]) -> str:
        if (value := name_key(value)) not in choices:
            raise self.mistake(
                key, f'can\'t be "{value}".', "choose " + listed((f'"{each}"' for each in choices), "or")
            )
        return value

    def formula(self, key: str, names: Collection[str], has_dice: bool | None = False) -> Node | None:
        """With None for `has_dice`, it may have dice or not."""
        if key not in self:
            return None
        text = str(self.entries[key]) if type(self.entries[key]) is int else self.get(key, str)
        try:
            node = (TypedParser if self.is_new else Parser)(text, names).read_all()
        except Refusal as refusal:
            raise self.mistake(key, f"= {refusal.message}", *refusal.steps) from None
        if has_dice not in (None, any(isinstance(part, Dice | Choice) for part in parts_of(node))):
            if has_dice:
                raise self.mistake(key, "has no dice.", 'write it like "2d6" or "(skill)d6kh1"')
            raise self.mistake(
                key,
                "has dice, and can only work out a number.",
                "put the dice under dice, and a bonus die in the roll's modifiers",
            )
        return node

    def section(self, key: str) -> "Section":
        self.inner.append(Section(self.get(key, dict, {}), self.source, self.is_new, (*self.path, key)))
        return self.inner[-1]

    def sections(self, key: str, most: int) -> list["Section"]:
        """A list of tables."""
        entries = self.get(key, list, [])
        if len(entries) > most or not all(type(each) is dict for each in entries):
            raise self.mistake(key, f"is not a list of at most {most} tables.", "write each entry in { braces }")
        found = [Section(each, self.source, self.is_new, (*self.path, key, at)) for at, each in enumerate(entries)]
        self.inner += found
        return found

    def names(self) -> Iterator[tuple[str, str]]:
        """For a table whose keys are the GM's own: each as written, and as letitroll matches it."""
        seen = set()
        for key in self.entries:
            self.asked[key] = None
            if (name := name_key(self.words(key, key))) in seen:
                raise self.mistake(key, "is there twice.", "keep one of the two")
            seen.add(name)
            yield key, name

    def ensure_spelled_right(self, missing: str) -> None:
        if key := _nearest(missing, [each for each in self.entries if each not in self.asked]):
            raise self.mistake(key, "is not a key of a rulebook.", f"did you mean {missing}?")

    def ensure_all_read(self) -> None:
        """A key that nothing asked for is most likely a slip, and would silently change no roll."""
        for key in (each for each in self.entries if each not in self.asked):
            near = _nearest(key[:_LONGEST_NAME], self.asked)
            mend = f"did you mean {near}?" if near else f"the keys here are {listed(self.asked)}"
            if self.path and not near:
                mend += "; a key of the whole rulebook goes above the first [table]"
            raise self.mistake(key, "is not a key of a rulebook.", mend)
        for section in self.inner:
            section.ensure_all_read()
