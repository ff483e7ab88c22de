"""Input from the edges of what a release might accept: odd names, texts, numbers, dice, rulebooks and logs.

It knows nothing of what any release refuses. Whatever the release takes, it stores, and later releases must read.
"""

import csv
import io
from typing import Literal, get_args, get_origin

WORDS = (
    *("Erased character 1", "Erased character 2", "erased  character 7", "Erased player 3", "[erased]", "none", "GM"),
    *(
        "the party",
        "all",
        "A",
        "As",
        "Ash Bryn",
        "Bryn:2",
        "a/b",
        "x=1",
        "7",
        "#3",
        "-1",
        "--secret",
        "?!",
        "🎲",
        "the",
    ),
    *("d20", "2d6", "d66", "+d4", "dex save", "Dexterity saving throw", "strength", "initiative", "perception", "cl"),
    *(
        "ＡＳＨ",
        "İstanbul",
        "ß",
        "ﷺ" * 20,
        "魔法使い",
        "שלום",
        "a\u200db",
        "\u202eevil",
        "e\u0301",
        "\u0301",
        "\U000e0001",
    ),
    *(
        "a\tb",
        "two\nlines",
        "\x1b[31m",
        "\x7f",
        "\u2028",
        " padded ",
        "<b>&amp;",
        '"{0}" %s \\',
        "=SUM(A1)",
        "[x]",
        "{",
    ),
    *("w" * 61, "w" * 200, "ß" * 200, "long " * 200, "t" * 10_000, "item", "status x", "heroic point", "help", ""),
)
NUMBERS = (0, 1, -1, 2, 3, 5, 13, -13, 20, 21, 30, 31, 66, 99, 100, 101, 999, 1_000, 9_999, -9_999, 10_000, 10**9)
SIDES = (1, 2, 3, 4, 6, 6, 8, 10, 20, 20, 66, "066", 100, 1_000, "%", "F")
OPERATORS = ("kh", "kl", "k", "dl", "dh", "!", "!!", "x", "x", "e", "ro", "rr", "mi", "ma", "cs", "")
RULEBOOK = """name = "{name}"
sheet = ["level", "focus"]
[abilities]
[check]
dice = "{dice}"
{more}
[initiative]
[points]
name = "luck"
boost = 2
session = "points + 2"
"""
RULES = (
    "",
    'no-dice = "2d6kl1"',
    'advantage = "3d6x6kh2"\ndisadvantage = "-d6"',
    'modifiers = [{ label = "{skill}", add = "skill * 9" }]',
    'results = [{ name = "hit", is = "success", when = "total > dc + count(1)" }, { name = "miss", is = "failure" }]',
)


class OddInput:
    def __init__(self, random, people):
        """`people` is the list of the campaign's characters, which grows as it is played."""
        self.random, self.people = random, people

    def pick(self, *choices):
        return self.random.choice(choices)

    def word(self):
        return self.pick(*WORDS)

    def number(self):
        return self.pick(*NUMBERS)

    def person(self):
        return self.pick(*self.people) if self.random.random() < 0.75 else self.word()

    def skill(self):
        return self.pick("", "", "none/", "dex/", "Wisdom/") + self.pick(self.word(), self.word(), "climb", "stealth")

    def term(self, has_operators):
        sides = self.pick(*SIDES)
        text = f"{self.pick('', '', 1, 2, 3, '04', 10, 100)}{self.pick('d', 'D')}{sides}"
        for _ in range(self.pick(1, 1, 2) * has_operators):
            face = self.pick("", 1, 2, 2, sides, sides, ">=3", "<=2", "=1", "<3", ">1")
            text += f"{self.pick('', '', ' ')}{self.pick(*OPERATORS)}{face}"
        return text

    def dice(self, term=None):
        # Format 1 knew only sums of plain dice.
        is_plain = self.random.random() < 0.6
        shapes = (
            "{0}",
            "{0}",
            "+{0}",
            "-{0}",
            "{0}+{n}",
            "-{0}+{1}",
            "{0} +- {1}",
            "{n}−{0}",
            "{0}[{w}]+{1}",
            "{w}={0}",
        )
        shapes += () if is_plain else ("{0} ! {w}", "{0} {w}", "{{{0},{1}}}kh", "({0}+{n})*{1}", "{0}/{1}", "d20 adv")
        first, second = term or self.term(not is_plain), self.term(False)
        return self.pick(*shapes).format(first, second, n=self.number(), w=self.word())

    def modifier(self):
        return self.pick(self.dice(), self.dice(), str(self.number()), f"{self.word()}={self.number()}")

    def rulebook(self):
        term = self.pick(None, None, "d66", "d10x10", "d(skill)", "(modifier)d6x6", "d(ability + 65)", "d20")
        return RULEBOOK.format(name=self.pick("own", "🎲", "5e"), dice=self.dice(term), more=self.pick(*RULES))

    def value(self, command, name, kind):
        """For one field of a command, by its name or else by its type."""
        if get_origin(kind) is tuple:
            return tuple(self.value(command, name, get_args(kind)[0]) for _ in range(self.pick(1, 1, 2, 3)))
        kinds = (kind, *get_args(kind))
        if choices := next((get_args(each) for each in kinds if get_origin(each) is Literal), None):
            return self.pick(*choices)
        if kind is bool:
            return True
        if name in ("id", "check", "event", "session", "replace"):
            return self.random.randint(1, self.pick(4, 40, 200))
        if name in ("ability", "skill") and command != "rules pair":
            entry = self.pick("str", "dex", "wis") if name == "ability" else self.skill()
            return f"{entry}={self.pick(self.number(), self.number(), 'expert', 'd8')}"
        if name == "members":
            return f"{self.person()}:{self.skill()}"
        if name == "name" and command in ("new", "rename", "scene", "character add"):
            return self.word()
        if name in ("who", "name", "names", "helper", "absent", "into", "winner", "character") or name.endswith("_for"):
            return self.person()
        makers = {"formula": self.dice, "mod": self.modifier, "rules": self.rulebook}
        makers |= dict.fromkeys(("what", "also", "skill"), self.skill)
        return makers.get(name, self.number if int in kinds else self.word)()

    def spreadsheet(self):
        makers = {
            "Session": lambda: self.pick(1, 1, 2, "C2E020", self.word()),
            "Date": lambda: self.pick("2024-01-31", "1900-01-01 00:00", "9999-12-31", ""),
            "Skill": self.word,
            "Formula": self.dice,
            "Mod": self.number,
            "Total": self.number,
            "DC": self.number,
            "Task": self.word,
            "Outcome": lambda: self.pick("success", "fail", "partial", ""),
            "Secret": lambda: self.pick("yes", "dc", "", ""),
            "Notes": self.word,
            "GM Notes": self.word,
        }
        columns = {"Character": self.person, "d20": lambda: self.pick(1, 7, 20, 20, "8 16", "")}
        columns |= self.random.sample(list(makers.items()), self.random.randint(1, 5))
        rows = ([make() for make in columns.values()] for _ in range(self.random.randint(1, 6)))
        csv.writer(text := io.StringIO()).writerows([columns, *rows])
        return text.getvalue()

    def foundry_message(self, name, minute):
        sides = self.pick(0, 1, 2, 6, 20, 20, 20, 66, 100, 1_000, 1_001, 10**6)
        faces = [self.pick(1, sides, sides, self.number()) for _ in range(self.pick(1, 1, 2, 101))]
        die = {"class": "Die", "faces": sides, "results": [{"result": each, "active": True} for each in faces]}
        plus = self.number()
        terms = [die, {"class": "OperatorTerm", "operator": "+"}, {"class": "NumericTerm", "number": plus}]
        roll = {"class": "Roll", "formula": self.dice(), "terms": terms, "total": sum(faces) + plus}
        return {
            "_id": name,
            "timestamp": 1_700_000_000_000 + minute * 60_000,
            "speaker": {"alias": self.person()},
            "flavor": self.pick(self.word(), "Stealth Skill Check", "Wisdom Saving Throw"),
            "whisper": self.pick([], [], [], ["gm"]),
            "rolls": [roll | self.pick({}, {"options": {"target": self.number()}})],
        }
