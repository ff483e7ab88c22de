"""A watch on a Fantasy Grounds log or a spreadsheet, and what can't be watched."""

import time

from benchmarks.logs import write_nedb
from infrastructure.readers import formats
from infrastructure.readers.followers.sources import Source
from infrastructure.readers.found_log import Options
from tests.application.transfer.watch.evenings import (
    news,
    rolled,
    sessions,
    totals,
)


def test_a_fantasy_grounds_log_is_followed_and_last_weeks_evening_waits(game, watch, world):
    def evening(days_ago, face):
        started = time.strftime("%Y-%m-%d / %H:%M", time.localtime(time.time() - days_ago * 86_400))
        return f'<b>Session started at {started}</b><br />\n<font color="#000000">Mira: </font> [d20 = {face}]<br />\n'

    game("new Crypt Mira", "session start")
    world.mkdir()
    (world / "chatlog.html").write_text(evening(7, 3))
    watching = watch()
    (world / "chatlog.html").write_text(evening(7, 3) + evening(0, 14))
    assert (news(watching)["waiting"], sessions(game)) == (1, [[14]])


def test_a_fantasy_grounds_log_is_read_on_from_where_it_stopped(tmp_path):
    log = "<b>Session started at 2024-03-01 / 19:00</b><br />\n" + "".join(
        f'<font color="#000000">{said}</font>{result}<br />\n'
        for said, result in [
            *[("Zoë: [SAVE] Wisdom", " [d20 = 4]")] * 2,
            ("Save [4][vs. DC 13] -> [for Zoë] [FAILURE]", ""),
            ("Bo: ", " [what = 9]"),
            ("Bo: ", " [d6 = 2]"),
        ]
    )
    (file := tmp_path / "chatlog.html").touch()
    source, found = Source(file, Options()), []
    source.read()
    for byte in log.encode():
        with file.open("ab") as growing:
            growing.write(bytes([byte]))
        found += filter(None, [source.read(), source.read()])
    assert found[-1] == formats.read(file)
    assert [(find.roll.where, find.roll.outcome) for find in found[-1].finds] == [
        ("line 2", None),
        ("line 3", "failure"),
        ("line 6", None),
    ]
    assert [len(each.finds) for each in found] == [1, 2, 2, 3]
    file.write_text(log.replace("d6 = 2", "d6 = 5"), encoding="utf-8")
    assert (source.read() or source.read()).finds[-1].roll.total == 5


def test_a_sheet_is_followed_row_by_row_and_never_by_half_a_row(game, watch, tmp_path):
    sheet = tmp_path / "tally.csv"
    sheet.write_text("")
    watching = watch(sheet)
    for text, expected in [
        ("Character,Total\n", []),
        ("Mira,5\nBo,1", [5]),
        ("7\n", [5, 17]),
        ("Mira,5\n", [5, 17, 5]),
    ]:
        with sheet.open("a") as file:
            file.write(text)
        news(watching)
        assert totals(game) == expected
    assert (sessions(game), game(f"import {sheet}")["imported"]) == ([[5, 17, 5]], 0)


def test_a_sheets_earlier_sessions_wait_too(game, watch, tmp_path):
    game("new Crypt Mira", "session start")
    (tmp_path / "tally.csv").write_text("Session,Character,Total\n1,Mira,5\n2,Mira,6\n")
    assert (watch(tmp_path / "tally.csv").first["waiting"], sessions(game)) == (1, [[6]])


def test_what_cannot_be_watched_is_refused_at_once(game, world, tmp_path):
    write_nedb(world / "data" / "messages.db", [rolled("a", 5)])
    game("new Crypt Mira", f"export --format jsonl -o {tmp_path / 'crypt.jsonl'}")
    for rest in (f"{world} --dry-run", f"{world} --request-id x", tmp_path / "crypt.jsonl", tmp_path / "no", tmp_path):
        assert game.refused(f"import --watch {rest}") == "bad_input"
    assert game.refused(f"import --watch {world} --new Crypt") == "not_allowed"
