"""A whole import, against merely parsing the same file and inserting as many rows into SQLite.

Run it as `python -m benchmarks.importing [SAMPLES]`. Without a folder of sample logs it makes its own.
"""

import base64
import csv
import json
import random
import re
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import xlsxwriter
from python_calamine import CalamineWorkbook
from selectolax.lexbor import LexborHTMLParser

from application.scope import Scope
from application.transfer.imports import Import, import_log
from benchmarks import logs
from benchmarks.logs import Json
from infrastructure.db.database import Database
from infrastructure.readers.leveldb.folder import Folder

ROUNDS = 5
_MSGDATA = re.compile(r'var msgdata = "([^"]*)"')


def parse_nedb(path: Path) -> list[Any]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def parse_leveldb(path: Path) -> list[Any]:
    return [json.loads(entry.value) for entry in Folder(path).history() if entry.value]


def parse_divs(path: Path) -> list[Any]:
    return LexborHTMLParser(path.read_text(encoding="utf-8")).css("div.message")


def parse_msgdata(path: Path) -> list[Any]:
    pages = json.loads(base64.b64decode(_MSGDATA.findall(path.read_text(encoding="utf-8"))[0]))
    return [message for page in pages for message in page.values()]


def parse_csv(path: Path) -> list[Any]:
    with path.open(encoding="utf-8", newline="") as lines:
        return list(csv.reader(lines))


def parse_xlsx(path: Path) -> list[Any]:
    book = CalamineWorkbook.from_path(path)
    return [book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names]


# Each writer repeats what its parser read, under new ids, so that no copy counts as already there.
def _renumbered(messages: list[Json], times: int) -> list[Json]:
    return [message | {"_id": f"{message['_id']}{copy}"} for copy in range(times) for message in messages]


def write_divs(path: Path, divs: list[Any], times: int) -> None:
    page = "".join(div if isinstance(div, str) else div.html for div in divs)
    copies = (re.sub(r'(data-messageid="[^"]{19}).', rf"\g<1>{copy}", page) for copy in range(times))
    path.write_text(logs.roll20_page(copies), encoding="utf-8")


def write_msgdata(path: Path, messages: list[Json], times: int) -> None:
    path.write_text(logs.roll20_msgdata({logs.roll20_id(n): each for n, each in enumerate(messages * times)}))


def write_csv(path: Path, table: list[Any], times: int) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(table[:1] + table[1:] * times)


def write_xlsx(path: Path, tabs: list[Any], times: int) -> None:
    with xlsxwriter.Workbook(path, {"default_date_format": "h:mm:ss"}) as book:
        for table in tabs:
            tab = book.add_worksheet()
            for number, row in enumerate(table[:1] + table[1:] * times):
                tab.write_row(number, 0, row)


Parser = Callable[[Path], list[Any]]
Writer = Callable[[Path, list[Any], int], object]

FORMATS: dict[str, tuple[str, Parser, Writer]] = {
    "Foundry NeDB, json": (
        "foundry/dnd5e-v10/messages.db",
        parse_nedb,
        lambda path, messages, times: logs.write_nedb(path, _renumbered(messages, times)),
    ),
    "Foundry LevelDB, its entries and json": (
        "foundry/dnd5e-v11/messages",
        parse_leveldb,
        lambda path, messages, times: logs.write_leveldb(path, _renumbered(messages, times)),
    ),
    "Roll20 divs, selectolax": ("roll20/divs-2024.html", parse_divs, write_divs),
    "Roll20 msgdata, base64 and json": ("roll20/msgdata-2020.html", parse_msgdata, write_msgdata),
    "CSV, csv": ("spreadsheets/critical-role-c2.csv", parse_csv, write_csv),
    "xlsx, python-calamine": ("spreadsheets/critical-role-c2.xlsx", parse_xlsx, write_xlsx),
}


def made_up() -> dict[Parser, list[Any]]:
    """About as much as the samples hold, with two messages of chat for each roll."""
    chance = random.Random(1)
    names, skills = ("Mira", "Bo", "Kit", "Zoë", "Ash"), ("Stealth", "Perception", "Attack", "Wisdom Save")
    rolls = [
        (n, chance.choice(names), chance.choice(skills), chance.randint(1, 20), chance.randint(0, 9))
        for n in range(15_000)
    ]
    talk = "<p>" + "The door creaks. " * 20 + "</p>"
    foundry, divs, msgdata = [], [], []
    for n, who, skill, face, plus in rolls[:1500]:
        formula = f"1d20+{plus}"
        thrown = [] if n % 3 else [logs.foundry_roll(face, plus=plus)]
        foundry.append(logs.foundry_message(f"m{n}-", *thrown, who=who, minute=n, flavor=skill, content=talk))
        divs.append(logs.roll20_div(n, talk if n % 3 else logs.roll20_inline(formula, f"(<{face}>)", face + plus), who))
        inline = [] if n % 3 else [{"expression": formula, "results": logs.roll20_result(face, plus=plus)}]
        msgdata.append({"type": "general", "who": who, "content": "$[[0]]" if inline else talk, "inlinerolls": inline})
    header = [["Episode", "Time", "Character", "Type of Roll", "Total Value", "Natural Value"]]
    table = [
        [f"C1E{n // 120}", f"{n // 3600}:{n // 60 % 60:02}:{n % 60:02}", who, skill, face + plus, face]
        for n, who, skill, face, plus in rolls
    ]
    return {
        parse_nedb: foundry,
        parse_leveldb: foundry,
        parse_divs: divs,
        parse_msgdata: msgdata,
        parse_csv: header + table,
        parse_xlsx: [header + table[start : start + 120] for start in range(0, 3000, 120)],
    }


def _ours(log: Path, file: Path) -> tuple[float, int]:
    """Into a database whose tables exist, as the other side's do."""
    # A GM imports a file once, so no round may gain from what the one before it cached.
    for name, module in list(sys.modules.items()):
        for each in vars(module).values() if name.startswith(("infrastructure.readers", "projections")) else ():
            if hasattr(each, "cache_clear"):
                each.cache_clear()
    with closing(Database(str(file))) as database:
        with database.connect(create=True):
            start = time.perf_counter()
        report = import_log(Scope(database), log, Import(new="Benchmark"))
        return time.perf_counter() - start, report.imported


def _floor(log: Path, parse: Parser, count: int, file: Path) -> float:
    with closing(sqlite3.connect(file)) as database:
        database.execute("CREATE TABLE rolls (id INTEGER PRIMARY KEY, who, what, die, total)")
        start = time.perf_counter()
        parse(log)
        with database:
            database.executemany(
                "INSERT INTO rolls VALUES (?, ?, ?, ?, ?)", ((n, "Mira", "Stealth", 12, 15) for n in range(count))
            )
        return time.perf_counter() - start


def _row(name: str, log: Path, parse: Parser) -> tuple[str, str, str, str, str]:
    ours, floors = [], []
    for _ in range(ROUNDS):
        with TemporaryDirectory() as folder:
            took, count = _ours(log, Path(folder, "ours.db"))
            ours.append(took)
            floors.append(_floor(log, parse, count, Path(folder, "floor.db")))
    kind, library = name.split(", ")
    took, floor = median(ours), median(floors)
    other = f"{floor * 1000:,.1f} ms ({library}, then INSERT)"
    return f"import {kind}, {count:,} rolls", f"{took * 1000:,.1f} ms", other, f"{took / floor:.1f} times", ""


def rows(samples: Path | None = None) -> Iterator[tuple[str, str, str, str, str]]:
    invented = {} if samples else made_up()
    for name, (sample, parse, write) in FORMATS.items():
        content = parse(samples / sample) if samples else invented[parse]
        for times in (1, 10):
            with TemporaryDirectory() as folder:
                log = Path(folder, Path(sample).name)
                if samples and times == 1:
                    log = samples / sample
                else:
                    write(log, content, times)
                yield _row(name, log, parse)


if __name__ == "__main__":
    for row in rows(Path(sys.argv[1]) if sys.argv[1:] else None):
        print(" | ".join(row), flush=True)
