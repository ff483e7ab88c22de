"""A GM keeps a few sheets and edits them at random. The campaign must count each row once, as it now stands."""

from random import Random

import pytest

from tests.application.transfer.spreadsheets import NAMES, SKILLS, Desk, rolls_in, rows_of
from tests.chance import seeds


def edit(random, rows):
    at = random.randrange(len(rows))
    cells = rows[at].split(",")
    match random.choice(["append", "insert", "mend", "hide", "mend and hide", "sort"]):
        case "append":
            rows += rows_of(random, random.randint(1, 20))
        case "insert":
            rows[at:at] = rows_of(random, 1)
        case "sort":
            rows.sort()
        case move:
            if "mend" in move:
                cell = random.randrange(3)
                cells[cell] = str(random.choice([NAMES, SKILLS, range(1, 21)][cell]))
            rows[at] = ",".join([*cells[:3], "yes" if "hide" in move else cells[3]])


@pytest.mark.parametrize("seed", seeds(3, soak=100))
def test_each_row_counts_once_and_no_secret_row_is_public(game, tmp_path, seed):
    random, desk, sheets = Random(seed), Desk(game, tmp_path), []
    game("new Crypt")
    for _ in range(15):
        if not sheets or random.random() < 0.2:
            sheets.append(rows := rows_of(random, random.randint(8, 40)))
        else:
            edit(random, rows := random.choice(sheets))
        name = f"{sheets.index(rows) % 2}.csv"
        report = desk.take(rows, name=name)
        if report["event"] and random.random() < 0.2:
            game(f"undo {report['event']} --yes")
            desk.take(rows, name=name)
        everything = [row for each in sheets for row in each]
        assert desk.counting() == rolls_in(everything)
        assert desk.counting("players") == rolls_in(row for row in everything if not row.endswith("yes"))
    assert desk.verifies()
