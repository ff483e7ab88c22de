"""The grammar of dice, modifiers and rulebooks' formulas: from text to a tree. What can't be read whole is refused.

Stored rolls and rulebooks are read by this grammar, so it has to accept all that any release has accepted, with the
same meaning. A new refusal belongs in typed.py.
"""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from domain.notation.formulas import OF_A_THROW, names_in
from domain.notation.tree import (
    FATE,
    FROM_ZERO,
    KEEPS,
    LARGEST_NUMBER,
    TENS,
    Binary,
    Brackets,
    Choice,
    Dice,
    Function,
    Labelled,
    Name,
    Node,
    Operator,
    Unary,
    label_key,
)
from domain.patterns import regex
from domain.refusals import Refusal, bad_input

LONGEST = 200
_DEEPEST = 12
_MOST_OPERATORS = 5
_EXAMPLES = "write it like 2, -1, 2d6+3, 4d6kh3, 1d4[guidance] or tools=2"
_FORMULA_EXAMPLES = 'write dice like "(skill)d6kh1", and conditions like "total >= dc + 5 and not total = 7"'

SIGNS = str.maketrans("−–—‐‑﹣－＋×÷\u00a0", "-------+*/ ")
"""Phones and word processors put these in place of the plain signs."""

_OPERATOR = (
    r"(k[hl]?|d[hl]|d(?=[0-9(])|p[hl]|!!?|x|e|r[or]?|min?|max?|cs|(?=[<>=]))"
    r"(?:(<=|>=|≤|≥|[<>=])(?: *(-?[0-9]+))?|([0-9]*))"
)
"""Its groups are the name, the comparison, the number after a comparison, and the number after none."""
_ATTACHED = regex(_OPERATOR, re.I | re.A)
SPACE_BEFORE_OPERATORS = regex(
    r" +(?=(?:(?:[kdp][hl]|k|!!?|x)[0-9]*|(?:d|e|r[or]?|min?|max?|cs|x|!!?)?(?:[<>]=?|[=≤≥]) *-?[0-9]+"
    r"|(?:d|e|r[or]?|min?|max?|cs)[0-9]+|r(?![a-z]))++(?![^\W_]))",
    re.I,
)
"""A space belongs to the dice if the word after it is nothing but operators: "4d6 k3", and not "2d6 kill"."""
_ATOM = regex(r"\s*(?:([0-9]*)(d(?:[0-9]+|%|f(?![a-bf-jln-oqs-wyz_])|(?=\())|z[0-9]+)|([0-9]+)|([a-z_]+)|([({]))", re.I)
_SIDES = regex(r"d(?:[0-9]+|%|f|(?=\())|z[0-9]+", re.I)
_COMPARE = regex(r"\s*(<=|>=|[<>=])?")
_OF_A_TERM = regex(r"\s*(?:,([^()]+))?\)")
_LABEL = regex(r"\s*\[([^\[\]]*)\]")
_SIGN = regex(r"\s*([-+*/≤≥≠]|[<>=]=?|!=|and\b|or\b)")
_LEADING = regex(r"\s*([-+]|not\b)")
_MARK = regex(r"\s*([,)}])")
_STRENGTH = {"or": 1, "and": 2, "+": 5, "-": 5, "*": 6, "/": 6} | dict.fromkeys(("<", "<=", "=", "!=", ">=", ">"), 4)
"""How tightly each sign binds. `not` has the missing 3."""
_ARITHMETIC = _STRENGTH["+"]
_SAME_SIGNS = {"==": "=", "≤": "<=", "≥": ">=", "≠": "!="}
_OF_DICE = ("count", "face")
"""The functions that ask what the dice show."""
_SAME_AS = {"k": "kh", "d": "dl", "ph": "dh", "pl": "dl", "x": "!", "e": "!", "min": "mi", "max": "ma", "": "cs"}


def sides_named(die: str) -> int:
    """Of a die like d6, d%, df, d00 or z10, in lower case."""
    if die[0] == "z":
        return FROM_ZERO - int(die[1:])
    return {"d%": 100, "df": FATE, "d00": TENS}.get(die) or int(die[1:])


class Parser:
    """Reads one expression from the start of a text.

    With `names` it reads a rulebook's formula, which may use those names, comparisons, `and`, `or` and `not`.
    Without, it reads dice and arithmetic alone.
    """

    def __init__(self, text: str, names: Collection[str] | None = None, start: int = 0, longest: int = LONGEST) -> None:
        if len(text) > longest:
            raise bad_input(
                "notation_too_long", f"dice, a modifier or a formula can't be over {LONGEST} characters.", _EXAMPLES
            )
        self.text, self.plain = text, text.translate(SIGNS)
        self.names = names
        self.spot = start
        self.depth = 0

    def refusal(self, fault: str, hint: str = "", spot: int | None = None) -> Refusal:
        marker = " " * (self.spot if spot is None else spot)
        hint = hint or (_EXAMPLES if self.names is None else _FORMULA_EXAMPLES)
        return bad_input("bad_notation", f'"{self.text}" {fault}:\n  {self.text}\n  {marker}^', hint)

    def unreadable(self) -> Refusal:
        self.spot += len(rest := self.plain[self.spot :]) - len(rest.lstrip())
        return self.refusal("can't be read from the marked spot")

    def read(self) -> Node:
        return self._expression(0)

    def read_all(self) -> Node:
        node = self.read()
        if self.plain[self.spot :].strip():
            raise self.unreadable()
        return node

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        # At the end there is nothing to take, and so a plain "d20" is read without compiling most of the patterns.
        found = pattern.match(self.plain, self.spot) if self.spot < len(self.plain) else None
        if found:
            self.spot = found.end()
        return found

    def _expression(self, weakest: int) -> Node:
        if self.names is None:
            weakest = max(weakest, _ARITHMETIC)
        if (depth := self.depth) == _DEEPEST * 2:
            raise self.refusal("is nested too deeply")
        self.depth += 1
        node, last = self._signed(weakest), 0
        while found := _SIGN.match(self.plain, self.spot):
            if (strength := _STRENGTH[sign := _SAME_SIGNS.get(found[1], found[1])]) < weakest:
                break
            self.spot = found.end()
            if strength == last == _STRENGTH["="]:
                raise self.refusal("compares three things at once", "join two comparisons with and", found.start(1))
            right, last = self._expression(strength + 1), strength
            node = Unary("not", Binary("=", node, right)) if sign == "!=" else Binary(sign, node, right)
        self.depth = depth
        return node

    def _signed(self, weakest: int) -> Node:
        found = _LEADING.match(self.plain, self.spot)
        if not found or (found[1] == "not" and self.names is None):
            node = self._atom()
            if label := self._take(_LABEL):
                return Labelled(node, " ".join(self.text[label.start(1) : label.end(1)].split()))
            return node
        self.spot = found.end()
        if found[1] == "not":
            return Unary("not", self._expression(3))
        inner = self._expression(max(weakest, _STRENGTH["*"]))
        return Unary("-", inner) if found[1] == "-" else inner

    def _atom(self) -> Node:
        if not (found := self._take(_ATOM)):
            raise self.unreadable()
        count, die, number, name, bracket = found.groups()
        start = found.end() - len(found[0].lstrip())
        if count is not None:
            return self._dice(int(count or 1), die.lower(), start)
        if number:
            if int(number) > LARGEST_NUMBER:
                raise self.refusal(f"has a number over {LARGEST_NUMBER:,}", spot=start)
            return int(number)
        if name:
            return self._name(name.lower(), start)
        if bracket == "{":
            return self._choice()
        (inner,) = self._listed(")", most=1)
        if self.names is not None and (sides := self._take(_SIDES)):
            return self._dice(inner, sides[0].lower(), start)
        return Brackets(inner)

    def _listed(self, closing: str, most: int = LONGEST) -> tuple[Node, ...]:
        found = [self._expression(0)]
        while (mark := _MARK.match(self.plain, self.spot)) and mark[1] == "," and len(found) < most:
            self.spot = mark.end()
            found.append(self._expression(0))
        if not mark or mark[1] != closing:
            raise self.refusal(f"lacks a {closing} at the marked spot")
        self.spot = mark.end()
        return tuple(found)

    def _name(self, name: Any, start: int) -> Node:
        if self.names is None:
            self.spot = start
            raise self.unreadable()
        if self.plain.startswith("(", self.spot) and (
            name in ("min", "max") or (name in _OF_DICE and name in self.names)
        ):
            self.spot += 1
            return self._about_dice(name, start) if name in _OF_DICE else Function(name, self._listed(")"))
        if name not in self.names or name in _OF_DICE:
            known = ", ".join(f"{each}(N)" if each in _OF_DICE else each for each in self.names)
            raise self.refusal(f'has the unknown name "{name}"', f"here you can use: {known or 'numbers only'}", start)
        return Name(name)

    def _about_dice(self, name: Any, start: int) -> Function:
        sign = self._take(_COMPARE) if name == "count" else None
        compare: Any = (sign and sign[1]) or "="
        number, end = self._expression(_ARITHMETIC), self._take(_OF_A_TERM)
        if name == "face" and not (end and type(number) is int and number):
            hint = "write it like face(1), for the first die, or face(1, wild), for the first of d6[wild]"
            raise self.refusal("names no die by its place", hint, start)
        if not end or names_in(number) & {*OF_A_THROW, "dc", "score"}:
            hint = "write it like count(6), count(>= 8), or count(1, stress) for the ones of 3d6[stress]"
            raise self.refusal("counts something other than faces that are known before the roll", hint, start)
        if compare in ("<", ">"):
            number, compare = Binary("+" if compare == ">" else "-", number, 1), f"{compare}="
        return Function(name, (number,), label_key(end[1] or ""), compare)

    def _choice(self) -> Choice:
        options, start = self._listed("}"), self.spot
        operators = self._operators()
        if len(operators) != 1 or operators[0].name not in KEEPS or len(options) < 2:
            raise self.refusal("has to keep some of two or more choices", "write it like {1d8,1d6}kh", start)
        return Choice(options, operators[0])

    def _bracketed(self) -> Node:
        """In a rulebook, a formula in brackets can stand for any number of a die."""
        if self.names is None or not self.plain.startswith("(", self.spot):
            raise self.refusal("lacks a number at the marked spot")
        self.spot += 1
        return self._listed(")", most=1)[0]

    def _dice(self, count: Node, die: str, start: int) -> Dice:
        sides = self._bracketed() if die == "d" else sides_named(die)
        return Dice(count, sides, self._operators())

    def _take_operator(self) -> re.Match[str] | None:
        return self._take(_ATTACHED) or (self._take(SPACE_BEFORE_OPERATORS) and self._take(_ATTACHED))

    def _operators(self) -> tuple[Operator, ...]:
        found: list[Operator] = []
        counting = None
        while each := self._take_operator():
            operator = self._operator(each)
            if len(found) == _MOST_OPERATORS or (counting and operator.name == "cs"):
                self.spot = each.start()
                raise self.unreadable()
            if counting:
                raise self._counted_too_soon(counting, each.start())
            counting = each if operator.name == "cs" else None
            # Two explosions in a row would be stored as !!, and be read back as one that adds to the same die.
            if found and found[-1] == Operator("!", None) and operator.name in ("!", "!!"):
                raise self.refusal("explodes twice", "write ! to add a die, or !! to add to the same die", each.start())
            found.append(operator)
        return tuple(found)

    def _counted_too_soon(self, counting: re.Match[str], start: int) -> Refusal:
        """For operators, from `start` on, that follow a count of successes, as in 1d6>=4!."""
        while self._take_operator():
            pass
        before, later = self.text[: counting.start()].rstrip(), self.text[start : self.spot].replace(" ", "")
        # Without cs, the comparison would become the condition of the operator before it.
        count = ("" if counting[1] else "cs") + self.text[counting.start() : start].rstrip()
        hint = f"count them last, with cs: {before}{later}{count}{self.text[self.spot :]}"
        return self.refusal("goes on after its successes are counted", hint, start)

    def _operator(self, found: re.Match[str]) -> Operator:
        typed, digits = found[1].lower(), found[3] or found[4]
        name: Any = _SAME_AS.get(typed, typed)
        compare: Any = {"≤": "<=", "≥": ">=", None: "="}.get(found[2], found[2])
        if typed == "r":
            raise self.refusal(
                "rerolls once in Foundry, and again and again in Roll20",
                "write ro to reroll once, or rr to reroll until it doesn't match",
                found.start(),
            )
        if found[2] and name in (*KEEPS, "mi", "ma"):
            raise self.refusal(f"takes a plain number after {typed}", "to count successes, add cs", found.start(2))
        if not digits and not found[2] and not self.plain.startswith("(", self.spot) and typed != "e":
            if name in KEEPS:
                return Operator(name, 1)
            if name in ("!", "!!"):
                return Operator(name, None)
        number = int(digits) if digits else self._bracketed()
        if type(number) is int and abs(number) > LARGEST_NUMBER:
            raise self.refusal(f"has a number over {LARGEST_NUMBER:,}", spot=found.start())
        if compare not in ("<", ">"):
            return Operator(name, number, compare)
        step = 1 if compare == ">" else -1
        strict = Operator(name, number + step if type(number) is int else Binary("+", number, step))
        if typed in ("", "!", "!!"):
            raise self.refusal(
                f"includes {digits or 'the number'} in Roll20, and leaves it out in Foundry and Avrae",
                f"write {compare}={digits or 'N'} or {compare}={strict.number if digits else f'(N{step:+})'}",
                found.start(2),
            )
        return replace(strict, compare=compare + "=")


@lru_cache(maxsize=512)
def parsed(formula: str) -> Node:
    """The tree of a stored formula, which `spelled` wrote. Any word in it is taken as a name."""
    return Parser(formula, ["count", *re.findall("[a-z_]+", formula)], longest=LONGEST * 8).read_all()
