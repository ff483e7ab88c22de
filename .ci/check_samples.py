#!/usr/bin/env python3
"""Imports each sample log through the command line, and holds the campaign against the sample's true counts.

Usage: check_samples.py [FOLDER]. The samples are other people's games, so they are kept outside the repository.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
# CritRoleStats' rows don't say which die was rolled.
TOLERANCE = {"spreadsheets/critical-role-c2.csv": 0.02, "spreadsheets/critical-role-c2.xlsx": 0.02}
# midi-qol prints an attack twice more when a bonus is added to it. The counts include these d20s, which nobody threw.
REPRINTS = {"foundry/dnd5e-v11/messages": [(16, 17, 16, 17), (8, 8)]}


def letitroll(database: Path, *args: str) -> Any:
    command = [sys.executable, "-m", "cli", "--db", str(database), "--json", *args]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        sys.exit(f"letitroll {' '.join(args)} failed: {done.stdout}{done.stderr}")
    return json.loads(done.stdout)


def rolls(database: Path, view: str) -> list[Any]:
    entries = letitroll(database, "log", "--all", "--view", view)["entries"]
    return [entry["check"] for entry in entries if entry["type"] == "roll"]


def faults(sample: Path, expected: dict[str, Any], tolerance: float, database: Path) -> Iterator[str]:
    report = letitroll(database, "import", str(sample), "--new", "Sample")
    checks = rolls(database, "gm")

    def messages(fate: str, *, secret: bool = False) -> int:
        return len({check["where"] for check in checks if check["fate"] == fate and check["secret"] >= secret})

    d20 = letitroll(database, "luck")["d20"]
    # A spreadsheet's true count is of its rows, whether or not they hold a roll.
    skipped_rows = report["skipped"] if report["format"].startswith("spreadsheet") else 0
    found = {
        "d20_total": d20["count"],
        "roll_messages": messages("live") + skipped_rows,
        "secret_rolls": messages("live", secret=True),
        "deleted_rolls_readable": messages("deleted"),
        "overwritten_with_other_dice": messages("overwritten"),
    }
    for name, count in found.items():
        if name in expected and abs(count - expected[name]) > tolerance * expected[name] * (name == "d20_total"):
            yield f"{name} is {count}, not {expected[name]}"
    for face, (count, true) in enumerate(zip(d20["histogram"], expected["d20_histogram"], strict=True), 1):
        if abs(count - true) > tolerance * true:
            yield f"face {face} came up {count} times, not {true}"

    public = [check["id"] for check in checks if not check["secret"]]
    seen = rolls(database, "players")
    hidden_dcs = {check["id"] for check in checks if check["hide_dc"]}
    if [check["id"] for check in seen] != public or any(check["dc"] for check in seen if check["id"] in hidden_dcs):
        yield "the players' view is not exactly the public rolls"
    again = letitroll(database, "import", str(sample))
    if (again["imported"], again["already_there"], again["superseded"]) != (0, report["imported"], []):
        yield "a second import changed the campaign"


def samples(folder: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each sample's path in the folder, with its counts from the expected.json above it."""
    for counts in (folder / "expected.json", folder / "fantasy-grounds" / "expected.json"):
        for name, expected in json.loads(counts.read_text(encoding="utf-8")).items():
            for faces in REPRINTS.get(name, ()):
                expected["roll_messages"] -= 1
                expected["d20_total"] -= len(faces)
                for face in faces:
                    expected["d20_histogram"][face - 1] -= 1
            yield (counts.parent / name).relative_to(folder).as_posix(), expected


def main(folder: Path) -> int:
    failed = False
    for name, expected in samples(folder):
        with TemporaryDirectory() as scratch:
            found = list(faults(folder / name, expected, TOLERANCE.get(name, 0), Path(scratch, "sample.db")))
        print(f"{'FAIL' if found else 'ok  '} {name}", *found, sep="\n     ", flush=True)
        failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT.parent / "shared" / "logs"))
