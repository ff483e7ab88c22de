"""The peak memory of undoing an import, and of importing lines of chat beside as many rolls."""

import random
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import logs
from benchmarks.timing import LETITROLL, Row, peak_megabytes, process

UNDONE = 150_000
MESSAGES = 30_000
_WORDS = ("the", "door", "creaks", "and", "an", "old", "voice", "asks", "who", "goes", "there")

Message = tuple[int, int, str | None]
"""Its number, a face, and its words if it is a line of chat."""


def _foundry(messages: list[Message]) -> list[logs.Json]:
    return [
        logs.foundry_message(f"m{n}", minute=n // 20, style=2, content=words)
        if words
        else logs.foundry_message(f"m{n}", logs.foundry_roll(face), minute=n // 20)
        for n, face, words in messages
    ]


def _roll20(path: Path, messages: list[Message]) -> None:
    divs = (
        logs.roll20_div(n, words or logs.roll20_inline("1d20", f"(<{face}>)", face), "Mira")
        for n, face, words in messages
    )
    path.write_text(logs.roll20_page(divs), encoding="utf-8")


def _fantasy_grounds(path: Path, messages: list[Message]) -> None:
    said, rolled = (
        '<font color="#261A12">Mira: {}</font><br />\n',
        '<font color="#660066">Mira: </font> [d20 = {}]<br />\n',
    )
    lines = (said.format(words) if words else rolled.format(face) for _, face, words in messages)
    path.write_text("<b>Session started at 2024-03-01 / 19:00</b><br />\n" + "".join(lines))


_WRITERS: dict[str, Callable[[Path, list[Message]], object]] = {
    "Foundry NeDB": lambda path, messages: logs.write_nedb(path, _foundry(messages)),
    "Foundry LevelDB": lambda path, messages: logs.write_leveldb(path, _foundry(messages)),
    "Roll20": _roll20,
    "Fantasy Grounds": _fantasy_grounds,
}


def _peak(write: Callable[[Path, list[Message]], object], messages: list[Message]) -> float:
    with TemporaryDirectory() as folder:
        write(log := Path(folder, "log"), messages)
        return peak_megabytes(*LETITROLL, "--db", Path(folder, "peak.db"), "import", log, "--chat")


def _undoing() -> Row:
    with TemporaryDirectory() as folder:
        sheet, letitroll = Path(folder, "rolls.csv"), (*LETITROLL, "--db", Path(folder, "undo.db"))
        sheet.write_text("Session,Character,Die\n" + "".join(f"{n // 120},Mira,{n % 20 + 1}\n" for n in range(UNDONE)))
        process(*letitroll, "import", sheet)
        peak = peak_megabytes(*letitroll, "undo", 1, "--yes")
    return f"memory to undo an import of {UNDONE:,} rolls", f"{peak:.0f} MB", "", "", "at most 120 MB"


def rows() -> Iterator[Row]:
    yield _undoing()
    chance = random.Random(1)
    rolls: list[Message] = [(n, chance.randint(1, 20), None) for n in range(MESSAGES)]
    lines: list[Message] = [(n, 0, " ".join(chance.choices(_WORDS, k=40))) for n in range(MESSAGES)]
    for name, write in _WRITERS.items():
        chat, dice = _peak(write, lines), _peak(write, rolls)
        work = f"memory to import {MESSAGES:,} lines of 40 words, {name}"
        yield work, f"{chat:.0f} MB", f"as many rolls {dice:.0f} MB", f"{chat / dice:.2f}× the memory", "at most 1"
