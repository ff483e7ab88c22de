"""Fitting the words of a line to one command, in any order. Each liberty that is taken has a cost."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import click

from cli.guesses.kinds import STRANGER, Fit, Kinds, kind_of
from cli.guesses.vocabulary import COMMANDS, FILLERS, KEYWORDS, LATEST, NAME_PARTS, OPTIONS, UNSAID, USUAL_VERBS
from cli.settings import Setting
from domain.text import is_slip

_KEPT = 40
"""How many part-readings are followed from each word."""
_LONGEST_NAME = 3
_UNNAMED = {
    **dict.fromkeys(("mod", "ability", "skill", "character", "output", "format", "outcome", "rules", "why"), 0.6),
    **dict.fromkeys(("target", "dc", "session", "search", "since", "for"), 1.0),
    "dice": 1.3,
    "attack": 1.5,
    "damage": 1.5,
    "task": 2.7,
    "check": 2.0,
    "limit": 1.2,
    "level": 1.5,
    "summary": 0.6,
}
"""The options whose values are known without their flags, each with the cost of assuming so."""
_PART_UNSAID = 2.6
_FAMILY_UNSAID = 1.6
_DROPPED = 3.0
_BLANK = 2.5
_KEYED = re.compile(r"(-{0,2})([^\W\d][^\W\d_]*(?:[-_][^\W\d_]+)*)(?:[=:](.+)|([0-9]+))?")
"""A flag or a word, and perhaps its value: --dc=15, dc:15 or dc15."""

Values = Sequence[tuple[str, str | bool]]
Move = tuple[int, float, Values]
"""A way to read the next words: how many it takes, its cost, and the values that it gives."""


class Reading(NamedTuple):
    cost: float
    command: str
    values: tuple[tuple[str, str | bool], ...] = ()
    """Each parameter's name with a value. Under "" are the words of the command's name that the line says.

    Under "stranger" is each name that the campaign doesn't have, under "text" each run of free words, and under
    "dropped" each flag that the command doesn't have. Under "wanted" is each option that the line implies, as
    `level up` does --level.
    """
    blanks: tuple[str, ...] = ()
    """The parameters that the line doesn't give, though the command needs them."""

    def plus(self, cost: float, *values: tuple[str, str | bool]) -> "Reading":
        return self._replace(cost=self.cost + cost, values=(*self.values, *values))

    def given(self, name: str) -> list[str | bool]:
        return list(dict.fromkeys(value for each, value in self.values if each == name))


def name_of(param: click.Parameter) -> str:
    """An option by its flag, and an argument by its name."""
    return max(param.opts, key=len).lstrip("-") if isinstance(param, click.Option) else param.name or ""


def _is_a_switch(param: click.Parameter) -> bool:
    """An option that takes no value. Some may be repeated, like --advantage."""
    return isinstance(param, click.Option) and (param.is_flag or param.count)


def _likeness(typed: str, word: str, others: Sequence[str]) -> float | None:
    """The cost of taking what was typed for a word. `others` are the words that it is known to stand for."""
    if typed == word:
        return 0
    if word in others:
        return 0.7
    # A word with a meaning of its own is no slip: "last" is not "list", and "stats" is not "state".
    is_mistyped = typed not in KEYWORDS and is_slip(typed, word)
    return 1.2 if len(typed) > 3 and (is_mistyped or word.startswith(typed)) else None


class Reader:
    """Reads lines as one command."""

    def __init__(self, name: str, command: click.Command, kinds: Kinds) -> None:
        self.name, self.kinds = name, kinds
        own = (each for each in command.params if not isinstance(each, Setting) and not getattr(each, "hidden", False))
        self.params = {name_of(each): each for each in own}
        self.arguments = [name for name, each in self.params.items() if isinstance(each, click.Argument)]

    def readings(self, words: Sequence[str]) -> list[Reading]:
        pairs = map("".join, pairwise(words))
        if self.name not in UNSAID and not any(any(self._as_its_name(word)) for word in (*words, *pairs)):
            return []
        reached: list[list[Reading]] = [[Reading(0, self.name)], *([] for _ in words)]
        for place in range(len(words)):
            moves = list(self._moves(words[place:], place))
            if not place and words[0].islower():
                # A line may open with a new character's name, but hardly in small letters: `sneak attack Lyra`.
                moves = [move for move in moves if "stranger" not in dict(move[2])]
            for reading in sorted(reached[place], key=lambda each: each.cost)[:_KEPT]:
                for length, cost, values in moves:
                    if all(self._has_room(reading, *each) for each in values):
                        reached[place + length].append(reading.plus(cost + self._disorder(reading, values), *values))
        return [whole for each in reached[-1] if (whole := self._completed(each))]

    def _has_room(self, reading: Reading, name: str, value: str | bool) -> bool:
        param, given = self.params.get(name), reading.given(name)
        if not param:
            return True
        is_many = (param.multiple or param.nargs == -1) and name not in ("dice", "task", "why")
        return value not in given if is_many else not given or given == [value] == [True]

    def _disorder(self, reading: Reading, values: Values) -> float:
        """Of two names, the first is the one who acts."""
        order = [*self.arguments, "target"]
        later = [each for name, _ in values if name in order for each in order[order.index(name) + 1 :]]
        return 0.5 * any(map(reading.given, later))

    def _as_its_name(self, word: str) -> Iterator[tuple[float, Values]]:
        word, parts = word.lower(), self.name.split()
        for part in parts:
            if (cost := _likeness(word, part, NAME_PARTS.get(word, ()) if parts[1:] else ())) is not None:
                yield cost, [("", part)]
        for meaning in COMMANDS.get(word, ()):
            if (meant := meaning.split())[: len(parts)] == parts and (
                preset := self._preset(meant[len(parts) :])
            ) is not None:
                yield 0.9, [*(("", part) for part in parts), *preset]

    def _preset(self, words: Sequence[str]) -> Values | None:
        """The values in what follows a command in the vocabulary. None if it is the name of another command."""
        if not words:
            return []
        if not words[0].startswith("--"):
            return [(self.arguments[-1], words[0])] if self.arguments else None
        flags = re.findall(r"--(\S+)(?: ([^-\s]+))?", " ".join(words))
        return [
            (name, value or True) if value or _is_a_switch(self.params[name]) else ("wanted", name)
            for name, value in flags
        ]

    def _moves(self, rest: Sequence[str], place: int) -> Iterator[Move]:
        word = rest[0]
        for cost, values in self._as_its_name(word):
            yield 1, cost + 0.2 * min(place, 2), values
        if rest[1:] and (joined := (word + rest[1]).lower()) in COMMANDS:
            yield from ((2, cost + 0.2 * min(place, 2), values) for cost, values in self._as_its_name(joined))
        if word.lower() in FILLERS or word.lower() in LATEST:
            yield 1, 0.8, []
        elif place and word == "session" == self.name.split()[0] and rest[1:] and rest[1].isdigit():
            # `start session 2` names the session that the command would take anyway.
            yield from [] if "session" in self.params else [(2, 0.3, [("", word)])]
        elif (flag := re.match(r"--[\w-]+", word)) and flag[0][2:] not in self.params:
            yield from ((length, _DROPPED, [("dropped", flag[0])]) for length in range(1, min(len(rest), 2) + 1))
        if re.fullmatch(r"[-+][0-9]{1,9}", word) and "amount" in self.params:
            yield from ((1, cost, [*values, ("amount", word[1:])]) for cost, values in self._as_its_name(word[0]))
        if keyed := _KEYED.fullmatch(word):
            yield from self._by_a_flag(keyed, rest[1:])
        for name, param in self.params.items():
            unnamed = 0 if name in self.arguments else _UNNAMED.get(name)
            if unnamed is not None and not _is_a_switch(param):
                # A value that letitroll knows may be typed as a flag, like --str 16, --dex, --all or --html.
                kind = kind_of(self.name, param)
                as_a_flag = word.startswith("--") and kind.endswith((" entry", "choice", "skill", "character"))
                for length, more, values in self._values(name, [word[2:], *rest[1:]] if as_a_flag else rest):
                    if not as_a_flag or more < STRANGER or kind.endswith(" entry"):
                        yield length, unnamed + more, values

    def _by_a_flag(self, keyed: re.Match[str], rest: Sequence[str]) -> Iterator[Move]:
        dashes, key, joined = keyed[1], keyed[2].lower().replace("_", "-"), keyed[3] or keyed[4]
        # A letter alone is a flag only with its dash or its number, like -a or x4. --help-from goes by its first word.
        meant = OPTIONS.get(key.partition("-")[0], ()) if dashes or key[1:] or joined else ()
        for name, param in self.params.items():
            cost = 0 if dashes + key in param.opts else _likeness(key, name, meant)
            # In `new character Dara` the second word is no label for the name. In `--character Dara` it is.
            if cost is None or (cost and name == "name" and not (dashes or joined)):
                continue
            cost += 0.3 * (not dashes)
            if _is_a_switch(param):
                yield from [] if joined else [(1, cost, [(name, True)])]
                continue
            for length, more, values in self._values(name, [joined] if joined else rest, is_named=True):
                yield 1 if joined else 1 + length, cost + more, values
            if not (joined or dashes) and key == name and name in _UNNAMED:
                # Its value may stand elsewhere, as in `change dc 1 10`.
                yield 1, 1, [("wanted", name)]

    def _values(self, name: str, words: Sequence[str], is_named: bool = False) -> Iterator[Move]:
        param = self.params[name]
        kind = kind_of(self.name, param)
        free = next((place for place, each in enumerate(words) if re.match(r"--?[^\W\d]", each)), len(words))
        # Of several names, each is one word unless it was quoted.
        longest = 1 if kind in ("text", "name") and param.nargs == -1 else free if kind == "text" else _LONGEST_NAME
        for length in range(1, min(free, longest) + 1):
            fits = self.kinds.fits(kind, param, words[:length])
            if is_named and length == 1 and (kind in ("text", "name", "day") or (not fits and kind.endswith(" entry"))):
                fits = [Fit(0, words[0])]
            for cost, value in fits:
                values: list[tuple[str, str | bool]] = [(name, value)]
                if kind == "character" and cost >= STRANGER and name in self.arguments:
                    values.append(("stranger", value))
                elif cost >= 2:
                    values.append(("text", value))
                yield length, cost, values

    def _completed(self, reading: Reading) -> Reading | None:
        parts = self.name.split()
        unsaid = len(parts) - len(set(reading.given("")))
        is_plain = not any(map(reading.given, ("stranger", "text", "dropped")))
        if unsaid == len(parts) and not (self.name in UNSAID and is_plain):
            return None
        if unsaid:
            is_the_verb = parts[-1] not in reading.given("")
            usual = USUAL_VERBS.get(parts[-1], _PART_UNSAID) if is_the_verb else _FAMILY_UNSAID
            reading = reading.plus(UNSAID[self.name] if unsaid == len(parts) else usual)
        if (reading.given("stranger") or reading.given("count")) and "npc" in self.params:
            reading = reading.plus(0, ("npc", True))
        if self.name in ("attack", "damage"):
            reading = self._armed(reading)
        for name, param in self.params.items():
            if (param.required or name in reading.given("wanted")) and not reading.given(name):
                if kind_of(self.name, param) == "roll" and "" in self.kinds.latest:
                    reading = reading.plus(1, (name, str(self.kinds.latest[""])))
                elif name == "members" and kind_of(self.name, param) == "character":
                    reading = reading.plus(1, (name, "party"))
                else:
                    reading = reading.plus(1.5 if name == "why" else _BLANK)._replace(blanks=(*reading.blanks, name))
        if "who" in reading.blanks and any(self.kinds.names_someone(str(each)) for each in reading.given("text")):
            return None
        return None if unsaid == len(parts) and reading.blanks and self.name != "dice" else reading

    def _armed(self, reading: Reading) -> Reading:
        """An attack is one of the roller's own. With none named it would be rolled with no bonus."""
        attacks, damage = self.kinds.arms.get("".join(map(str, reading.given("who"))), ([], []))
        own, named = attacks if self.name == "attack" else damage, reading.given("what")
        if named:
            return reading.plus(STRANGER * (named[0] in self.kinds.known.attacks and named[0] not in own))
        if self.name == "damage" or not own or reading.given("mod"):
            return reading
        return reading._replace(blanks=("what",)) if own[1:] else reading.plus(0, ("what", own[0]))
