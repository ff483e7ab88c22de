"""A watch on a spreadsheet that the GM edits."""

from random import Random

import pytest

from application.transfer.imports import Import
from application.transfer.watch import Watch
from cli.text.hints import line_for
from domain.refusals import Refusal
from tests.application.transfer.spreadsheets import Desk, rolls_in, rows_of

WEEK = rows_of(Random(1), 20)


@pytest.fixture
def desk(game, tmp_path):
    game("new Crypt")
    yield (desk := Desk(game, tmp_path))
    assert desk.verifies()


def watching(desk, **asked):
    watch = Watch(desk.game.scope(), desk.folder / "rolls.csv", Import(**asked))
    watch.start()
    return watch


def looks(watch):
    """A file is read once it has stood still from one look to the next."""
    return [report for _ in range(3) if (report := watch.look())]


def test_rows_are_typed_and_mended_one_by_one_and_nothing_is_asked(desk):
    desk.save([])
    watch, one = watching(desk), "Mira,Stealth,13,"
    for rows in (
        ["Mira,Stealth,1,"],
        [one],
        [one, "Bo,Climb,4,"],
        [one, "Bo,Swim,14,yes"],
        [one, "Bo,Swim,14,yes", one],
    ):
        desk.save(rows)
        assert [report.imported for report in looks(watch)] == [1]
        assert desk.counting() == rolls_in(rows)
    assert desk.counting("players") == rolls_in([one, one])
    assert desk.take(rows)["imported"] == 0


def test_a_file_that_is_emptied_for_the_next_evening_is_a_new_sheet(desk):
    desk.save(WEEK)
    watch, rows = watching(desk), [WEEK[5], WEEK[2], WEEK[9]]
    for size in range(4):
        desk.save(rows[:size])
        looks(watch)
    assert (desk.counting(), desk.game("state")["session"]) == (rolls_in(WEEK + rows), 2)


def test_an_answer_is_for_the_file_as_it_is_at_the_start(desk):
    desk.take(WEEK, name="old.csv")
    desk.save(half := WEEK[10:] + rows_of(Random(2), 10))
    with pytest.raises(Refusal, match="may be a later save"):
        watching(desk)
    watch = watching(desk, sheet="new")
    desk.save([*half, "Bo,Swim,1,"])
    assert [report.imported for report in looks(watch)] == [1]


@pytest.mark.parametrize("step", [0, 1], ids=["afresh", "as faces"])
def test_a_question_in_mid_watch_is_answered_by_an_import_beside_it(desk, game, step):
    rows, file = ["Mira,Stealth,12", "Bo,Climb,20", "Ida,Lore,17"], {"header": "Name,Skill,Result"}
    desk.save(rows, **file)
    watch = watching(desk)
    desk.save([*rows, "Bo,Swim,23"], **file)
    for _ in range(2):
        with pytest.raises(Refusal, match="change the meaning") as asked:
            looks(watch)
    game(line_for(asked.value.steps[step]).removeprefix("letitroll "))
    desk.save([*rows, "Bo,Swim,23", "Bo,Swim,2"], **file)
    assert sum(report.imported for report in looks(watch)) == 1
    assert desk.counting().total() == 5
