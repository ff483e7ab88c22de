"""What kind of thing a parameter takes, and whether some typed words are of that kind."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

import click

from application.queries.vocabulary import Vocabulary
from cli import contents
from cli.builder import NUMBER, PATH
from cli.guesses.vocabulary import FILLERS, KEYWORDS, LATEST, VALUES
from domain.dice.modifiers import looks_like_dice
from domain.rulebooks import BUNDLED
from domain.text import has_words, is_slip, name_key

STRANGER = 3.0
"""The cost of taking a word for a name that the campaign doesn't have."""
_CHARACTERS = frozenset({"who", "members", "target", "winner", "character", "helper", "absent", "names", "into", "old"})
_BY_NAME = {"what": "skill", "formula": "dice", "mod": "bonus", "dice": "faces", "rules": "rules", "dc": "dc"}
_BY_NAME |= {"with_": "setting", "without": "effect", "effect": "effect"}
_BY_COMMAND = {
    **dict.fromkeys((("group", "members"), ("contest", "members")), "side"),
    **dict.fromkeys((("effect add", "name"), ("effect end", "name")), "effect"),
    **dict.fromkeys(
        (
            ("character add", "name"),
            ("new", "name"),
            ("new", "characters"),
            ("use", "name"),
            ("delete", "name"),
            ("rename", "name"),
        ),
        "name",
    ),
    ("log", "skill"): "skill",
    ("log", "since"): "day",
    ("damage", "what"): "skill or dice",
}
_SHAPES = {"faces": r"[0-9]+([,/][0-9]+)*", "day": r"today|yesterday|[0-9]{4}-[0-9]{2}-[0-9]{2}"}
_SHAPES |= {"setting": r".+=.+"}
_NUMBER = re.compile(r"[-+#]?[0-9]{1,15}")
_HAS_A_VALUE = re.compile(r"[-+#x]?[0-9]+|.*=.*")


class Fit(NamedTuple):
    cost: float
    value: str


def kind_of(command: str, param: click.Parameter) -> str:
    name, family = param.name or "", command.partition(" ")[0]
    if isinstance(param.type, click.Choice):
        return "choice"
    if param.type is PATH or name in ("output", "file", "path", "folder"):
        return "file"
    if param.type is NUMBER or isinstance(param.type, click.types.IntParamType):
        return "roll" if name in ("id", "check", "attack") else "number"
    if (command, name) in _BY_COMMAND:
        return _BY_COMMAND[command, name]
    if name in _CHARACTERS or (name == "name" and family in ("character", "points")):
        return "character"
    if family == "character" and name in ("ability", "skill", "attack", "damage"):
        return f"{name} entry"
    return _BY_NAME.get(name, "text")


def _among(typed: str, names: Iterable[str]) -> Iterator[Fit]:
    """A name as it is spelled, or begun, or with one slip."""
    key = name_key(typed.replace("_", " ").replace("-", " "))
    for name in names:
        own = name_key(name.replace("-", " "))
        if own == key:
            yield Fit(0, name)
        elif len(key) >= 3 and (has_words(name, typed) or (own.startswith(key) and " " not in key)):
            yield Fit(1, name)
        elif len(key) >= 4 and is_slip(key, own):
            yield Fit(1.5, name)


class Kinds:
    """Knows the names of one campaign."""

    def __init__(self, known: Vocabulary, latest: dict[str, int], arms: dict[str, tuple[list[str], list[str]]]) -> None:
        """`latest` has each character's latest roll, and under "" anyone's. `arms` has their attacks and damage."""
        self.known, self.latest, self.arms = known, latest, arms

    def names_someone(self, text: str) -> bool:
        return any(has_words(text, name) for name in self.known.characters)

    def fits(self, kind: str, param: click.Parameter, words: Sequence[str]) -> list[Fit]:
        text = " ".join(words)
        if kind in ("text", "name"):
            # A known name, a number or a keyword mostly has a place of its own, but a sentence may hold any.
            terms = sum(map(self._is_a_term, words))
            if all(
                each.lower() in KEYWORDS | FILLERS or _NUMBER.fullmatch(each) or looks_like_dice(each) for each in words
            ):
                return []
            is_a_sentence = kind == "text" and len(words) > 1
            if kind == "name" and text.lower() in contents.names():
                return []
            return [Fit(2 + (0.3 * terms if is_a_sentence else 1.6 * terms + 0.4 * (len(words) - 1)), text)]
        if kind == "skill or dice" and looks_like_dice(text) and not words[1:]:
            return [Fit(0, text)]
        if kind == "character":
            return self._characters(text, len(words))
        if kind in ("skill", "skill or dice"):
            is_new = len(words) <= 2 and all(map(self._is_new, words))
            return self._skills(text) or [Fit(STRANGER + 0.4 * (len(words) - 1), text)] * is_new
        if kind == "side":
            return self._sides(text)
        if kind == "effect":
            return list(_among(text, self.known.effects)) or [Fit(STRANGER, text)] * all(map(self._is_new, words))
        if kind.endswith(" entry"):
            return self._entries(kind.split()[0], text)
        return [] if words[1:] else list(self._one_word(kind, param, text))

    def _is_a_term(self, word: str) -> bool:
        if _HAS_A_VALUE.fullmatch(word) or looks_like_dice(word) or word.lower() in (*KEYWORDS, *BUNDLED):
            return True
        return any(fit.cost == 0 for fit in (*_among(word, self.known.characters), *self._skills(word)))

    def _is_new(self, word: str) -> bool:
        """Whether it may be the name of someone or something that the campaign doesn't have."""
        alike = (*_among(word, self.known.characters), *self._skills(word))
        return word[:1].isalpha() and not (self._is_a_term(word) or word.lower() in FILLERS or any(alike))

    def _characters(self, text: str, words: int) -> list[Fit]:
        if text.lower() in ("party", "all", "everyone"):
            return [Fit(0.5 * (text.lower() != "party"), "party")]
        if "," in text.strip(","):
            parts = [min(self._characters(each.strip(), 1), default=None) for each in text.split(",")]
            found = [each for each in parts if each]
            return [Fit(sum(cost for cost, _ in found), ",".join(name for _, name in found))] if all(parts) else []
        if " " in text and all(each in self.known.characters for each in text.split()):
            return [Fit(1.9, ",".join(text.split()))]
        known = list(_among(text.strip(",").removesuffix("'s"), self.known.characters))
        return known or ([Fit(STRANGER, text)] if words == 1 and self._is_new(text) else [])

    def _skills(self, text: str) -> list[Fit]:
        known = self.known
        if ability := known.ability_words.get(name_key(text)):
            return [Fit(0, ability)]
        return list(_among(text, dict.fromkeys([*known.skills, *known.threats, *known.attacks])))

    def _sides(self, text: str) -> list[Fit]:
        """Like `Thorin athletics` or Thorin:athletics. A skill alone is the whole party's."""
        name, _, what = text.replace(":", " ").partition(" ")
        pairs = [
            Fit(who.cost + skill.cost, f"{who.value}:{skill.value}")
            for who in self._characters(name, 2)
            for skill in self._skills(what)
        ]
        return pairs + [Fit(cost + 1, f"party:{skill}") for cost, skill in self._skills(text)]

    def _entries(self, entry: str, text: str) -> list[Fit]:
        """Like str=16, or `stealth +5`."""
        if not (found := re.fullmatch(r"(.*?[^\W\d])[=: ] ?(\S+)", text)):
            return []
        name, value = found.groups()
        ability, is_number = self.known.ability_words.get(name_key(name)), _NUMBER.fullmatch(value)
        if entry == "ability":
            return [Fit(0, f"{ability}={value}")] if ability and is_number else []
        if entry == "skill":
            skills = () if ability else _among(name, self.known.skills)
            return [Fit(cost + (not is_number), f"{skill}={value}") for cost, skill in skills]
        is_right = looks_like_dice(value) if entry == "damage" else is_number
        return [Fit(STRANGER, f"{name}={value}")] if is_right and self._is_new(name) else []

    def _one_word(self, kind: str, param: click.Parameter, word: str) -> Iterator[Fit]:
        is_number, is_signed = _NUMBER.fullmatch(word), word[:1] in ("+", "-")
        if kind in ("choice", "rules"):
            choices = map(str, param.type.choices) if isinstance(param.type, click.Choice) else BUNDLED
            meant = (word.lower(), *VALUES.get(word.lower(), ()))
            yield from (Fit(0, each) for each in choices if each in meant)
        if kind in ("file", "rules") and (PurePath(word).suffix[1:2].isalpha() or "/" in word):
            yield Fit(0, word)
        elif kind == "file" and isinstance(param, click.Argument) and self._is_new(word):
            yield Fit(2.5, word)
        elif kind == "dice" and looks_like_dice(word):
            yield Fit(0, word)
        elif kind == "bonus" and (is_number or looks_like_dice(word)):
            yield Fit(0 if is_signed else 1.5, word.lstrip("+"))
        elif kind in _SHAPES and re.fullmatch(_SHAPES[kind], word):
            yield Fit(0, word)
        elif kind == "dc":
            yield from [Fit(0, word)] if is_number and not is_signed else _among(word, self.known.dcs)
        elif kind in ("number", "roll") and is_number and not is_signed:
            yield Fit(0, word.lstrip("#"))
        elif kind == "roll":
            whose = [Fit(0, "")] if word.lower() in LATEST else _among(word, self.known.characters)
            yield from (Fit(cost + bool(name), str(self.latest[name])) for cost, name in whose if name in self.latest)
