"""A GM's spreadsheets, saved and imported at the command line."""

import csv
import io
from collections import Counter

NAMES, SKILLS = ("Mira", "Bo", "Ida", "Ash"), ("Stealth", "Climb", "Lore", "Swim", "Listen")
HEADER = "Character,Skill,d20,Secret"


def rows_of(random, count):
    return [f"{random.choice(NAMES)},{random.choice(SKILLS)},{random.randint(1, 20)}," for _ in range(count)]


def rolls_in(rows):
    return Counter(tuple(row.split(",")[:3]) for row in rows)


class Desk:
    def __init__(self, game, folder):
        self.game, self.folder = game, folder

    def save(self, rows, name="rolls.csv", header=HEADER):
        (self.folder / name).write_text("\n".join([header, *rows, ""]), encoding="utf-8")
        return f"import '{self.folder / name}'"

    def take(self, rows, options="", **file):
        return self.game(f"{self.save(rows, **file)} {options}")

    def refusal(self, rows, options="", **file):
        """The error, once it is seen that nothing was recorded."""
        before = self.game("fingerprint")
        error = self.game.answer(f"{self.save(rows, **file)} {options}")["error"]
        assert self.game("fingerprint") == before
        return error

    def exported(self, view="gm"):
        text = self.game.text(f"export --format csv --view {view}").removeprefix("\ufeff")
        return [{title.lower(): cell for title, cell in row.items()} for row in csv.DictReader(io.StringIO(text))]

    def counting(self, view="gm"):
        return Counter(
            (row["character"], row["what"], row["dice"]) for row in self.exported(view) if row["status"] == "resolved"
        )

    def verifies(self):
        return all(self.game(f"verify --view {view}")["ok"] for view in ("gm", "players"))
