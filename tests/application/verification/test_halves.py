"""Two processes find what one does, wherever the log is split."""

import os
import sys

import pytest

from application.verification import halves
from infrastructure import processes
from tests.forgery import Forgery
from tests.properties.random_play import play_randomly, seeds


@pytest.fixture
def split_at(monkeypatch):
    """Shares every log from here on, and gives the position after which each pass in this process judged."""
    splits, judge_from = [], halves._judge_from

    def noting(log, split, progress):
        splits.append(split)
        return judge_from(log, split, progress)

    def split_at(share):
        monkeypatch.setattr(processes, "LONG", 0)
        monkeypatch.setattr(processes, "FIRST_PART", share)
        monkeypatch.setattr(halves, "_judge_from", noting)
        monkeypatch.setattr(os, "cpu_count", lambda: 2)
        return splits

    return split_at


@pytest.mark.parametrize("seed", seeds(3, 40))
def test_an_honest_log_gets_the_same_report_in_each_view(game, tmp_path, split_at, seed):
    play_randomly(game, seed, moves=200)
    for view in ("gm", "players"):
        game(f"export --view {view} -o '{tmp_path / view}.jsonl'")
    lines = ["verify", "verify --view players", *(f"verify '{tmp_path / view}.jsonl'" for view in ("gm", "players"))]
    alone = list(map(game, lines))
    splits = split_at((0.55, 0.2, 0.9)[seed % 3])
    assert list(map(game, lines)) == alone and all(each["ok"] for each in alone)
    assert len(splits) == len(lines) and 0 not in splits


def test_a_roll_that_is_revealed_in_the_other_part_counts_as_checked(game, split_at):
    game("new Keep Mira", "check Mira listen --dc 12 --hide-dc", "check Mira climb --dc 12 --hide-dc")
    game(*["note later"] * 30, "reveal 1")
    splits = split_at(0.5)
    report = game("verify --view players")
    assert (report["not_checked"], report["withheld_events"], len(splits)) == (1, 1, 1)


@pytest.mark.parametrize("part", ["<= 20", "> 230"])
@pytest.mark.parametrize(
    ("table", "tampering"),
    [
        ("locks", "DELETE FROM locks WHERE since {}"),
        ("locks", "UPDATE locks SET until = 2 WHERE since {}"),
        ("locks", "UPDATE locks SET until = 'never' WHERE since {}"),
        ("mentions", "DELETE FROM mentions WHERE position {}"),
        ("entries", "UPDATE entries SET words = '' WHERE position {}"),
    ],
)
def test_projections_are_compared_in_both_parts(game, split_at, table, tampering, part):
    game("new Keep Mira", *(f"check Mira climb --task wall{number} --dc 10" for number in range(85)))
    game.sql(tampering.format(part))
    splits = split_at(0.5)
    (problem,) = game("verify")["problems"]
    assert problem["message"].startswith(f"the {table} don't match") and len(splits) == 1


def test_a_lock_that_is_set_in_one_part_and_released_in_the_other_is_compared(
    any_game, split_at, monkeypatch, tmp_path
):
    any_game("new Keep Mira", "check Mira climb --task wall --dc 10", *["note later"] * 30, "change rope --task wall")
    splits = split_at(0.5)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", ["", ".", *sys.path])
    (tmp_path / "msgspec.py").write_text("raise SystemExit('the second process imported from the folder')")
    assert any_game("verify")["ok"]
    any_game.sql(f"UPDATE locks SET until = {2**62}")
    assert [each["kind"] for each in any_game("verify")["problems"]] == ["projections"]
    assert len(splits) == 2


@pytest.mark.parametrize("forged", [[1], [10], [1, 10]])
def test_a_forgery_in_either_part_is_reported_as_by_one_process(game, tmp_path, split_at, forged):
    game("new Keep Mira", *(f"check Mira climb --task wall{number} --dc 10 --dice 4" for number in range(10)))
    forgery = Forgery(game, tmp_path / "forged.jsonl")
    for check in forged:
        forgery.last("check.rolled", check=check)["roll"]["total"] = 5
    line = f"verify '{forgery.rechain().write()}'"
    alone = game(line)
    split_at(0.5)
    assert game(line) == alone
    assert [each["reason"] for each in alone["problems"]] == ["wrong_total"] * len(forged)


def test_one_process_does_it_all_if_no_second_can_start(game, tmp_path, split_at, monkeypatch):
    game("new Keep Mira", "check Mira climb --task wall --dc 10", *["note later"] * 10)
    lines = ("verify", "export --format csv --view gm")
    alone = list(map(game.text, lines))
    split_at(0.5)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "upgraded away"))
    assert list(map(game.text, lines)) == alone


def test_no_more_processes_start_than_there_are_cores(game, split_at):
    game("new Keep Mira", *["note later"] * 10)
    splits = split_at(0.5)
    with processes.shared_pass(0, 10, int):
        game("verify")
    game("verify")
    assert splits == [0, 6]
