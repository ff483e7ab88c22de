"""Any file is refused cleanly, or else rolls, gives odds and verifies."""

import random
import re
from pathlib import Path
from time import process_time

import pytest

from domain.refusals import Refusal
from domain.rulebooks import BUNDLED, bundled_text
from domain.rulebooks.reader import read_rulebook

OWN = sorted((Path(__file__).parent / "games").glob("*.toml"))
FILES = [*map(bundled_text, BUNDLED), *(each.read_text(encoding="utf-8") for each in OWN)]
WORD = re.compile(r'"[^"\n]*"|\w+|\S')
ODD = ["0", "-1", "9999", "1.5", "true", "[]", "{}", '""', '"é"', '"{"', '"d1!"', '"100d1000!!kh50"', '"9999 * 9999"']


def mutated(dice):
    lines = dice.choice(FILES).split("\n")
    for _ in range(dice.randint(1, 2)):
        at, other = dice.randrange(len(lines)), dice.choice(dice.choice(FILES).split("\n"))
        if dice.random() < 0.6 and (words := list(WORD.finditer(lines[at]))):
            word = dice.choice(words)
            lines[at] = lines[at][: word.start()] + dice.choice(ODD + WORD.findall(other)) + lines[at][word.end() :]
        else:
            lines[at : at + dice.randint(0, 1)] = dice.choice([[], [other]])
    return "\n".join(lines)


def formula(dice, names, depth=2):
    if not depth or dice.random() < 0.3:
        return dice.choice([*names, "0", "1", "3", "-2", "9999"])
    shape = dice.choice(["{} + {}", "{} - {}", "{} * {}", "{} / {}", "max({}, {})", "({} > {})", "(not {} or {})"])
    return shape.format(formula(dice, names, depth - 1), formula(dice, names, depth - 1))


def generated(dice):
    sheet = ["ability", "skill", "stat", "level"]
    roll = [*sheet, "total", "dc", "modifier", "natural", "count(1)", "face(2)"]
    shape = dice.choice(
        ["d20", "4dF", "(N)d6!cs>=5", "d(N)!!", "{d(N)!, d6!}kh", "3d8kh(N)", "2d10rr<=(N)", "d6 * (N)"]
    )
    thrown = shape.replace("N", formula(dice, [*sheet, "modifier"], 1))
    return f"""name = "made"
sheet = ["level"]
[abilities]
[check]
dice = "{thrown}"
no-dice = "d6"
modifiers = [{{ label = "{{skill}}", add = "{formula(dice, sheet)}" }}]
better = "{formula(dice, roll)}"
results = [
  {{ name = "good", is = "success", when = "total >= {formula(dice, roll)}" }},
  {{ name = "fair", is = "partial", when = "{formula(dice, roll)}" }},
  {{ name = "poor", is = "failure", always = "{formula(dice, roll)}" }},
]
[initiative]
[points]
name = "luck"
session = "{formula(dice, ["points"])}"
"""


def play(game, path, book):
    """How many rolls were made."""
    game(f"new '{path.stem}' Ann Bo --rules '{path}'", "session start")
    ability = next(iter(book.abilities), None)
    what, dc = f"'{ability}/sneaking'" if ability else "sneaking", "--dc 3" if book.check.needs_dc else ""
    for line in (
        "character set Ann --skill sneaking=4" + (f" --ability '{ability}=8'" if ability else ""),
        f"odds Ann {what} {dc}",
        f"check Ann {what} {dc} --helper Bo",
        "reroll --free luck",
        "boost 1 2",
        "audit 1",
        f"attack Ann {what} {dc} --mod -9",
        f"contest Ann:{what} Bo:{what} --task race",
        "initiative party",
        "rules",
    ):
        start = process_time()
        assert game.answer(line).get("error", {}).get("code") != "internal", f"{line}\n{path.read_text()}"
        assert process_time() - start < 5, f"{line}\n{path.read_text()}"
    assert game("verify")["ok"], path.read_text()
    return "error" not in game.answer("audit 1")


@pytest.mark.parametrize(("make", "files"), [(mutated, 250), (generated, 50)])
def test_a_file_is_refused_cleanly_or_can_be_played(game, tmp_path, make, files):
    dice, played = random.Random(13), 0
    for number in range(files):
        try:
            book = read_rulebook(text := make(dice))
        except Refusal as refusal:
            assert refusal.code == "bad_input"
            assert refusal.steps
            continue
        (path := tmp_path / f"{number}.toml").write_text(text, encoding="utf-8")
        played += play(game, path, book)
    assert played > files / 10
