import os

import pytest

from infrastructure import processes
from projections.exports import csv_file


@pytest.mark.parametrize("options", ["--view gm", "--view players", "--session 2", "--at 200 --view gm"])
def test_two_processes_write_what_one_does(any_game, monkeypatch, options):
    any_game("demo")
    alone, own_parts, pages = any_game.text(f"export --format csv {options}"), [], csv_file.pages
    monkeypatch.setattr(processes, "LONG", 0)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr(csv_file, "pages", lambda excerpt: own_parts.append(excerpt) or pages(excerpt))
    assert (any_game.text(f"export --format csv {options}"), len(own_parts)) == (alone, 1)


def test_a_damaged_event_in_the_second_processs_part_is_named(game, monkeypatch):
    game("demo --events 450")
    [(position,)] = game.sql("SELECT max(position) FROM events WHERE topic = 'check.rolled' AND position < 390")
    assert position > 460 * processes.FIRST_PART
    game.sql("DROP TRIGGER events_refuse_update", f"UPDATE events SET state = x'7b00' WHERE position = {position}")
    monkeypatch.setattr(processes, "LONG", 0)
    status, _, err = game.run("export --format csv --view gm")
    assert status == 1 and f"event {position} " in err
