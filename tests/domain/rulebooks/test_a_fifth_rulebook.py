"""The manual's recipe for a new rulebook, followed in a copy of the domain."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]


def test_a_fifth_rulebook_takes_one_file_and_one_line(tmp_path):
    books = shutil.copytree(ROOT / "domain", tmp_path / "domain") / "rulebooks"
    (recipe,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/rules.md").read_text("utf-8"), re.DOTALL)
    (books / "grit.py").write_text(recipe, "utf-8")
    listing = books / "__init__.py"
    listing.write_text(listing.read_text("utf-8").replace('"skill_points"', '"skill_points", "grit"'), "utf-8")
    lines = ("new Trek Ash --rules grit", "character set Ash --skill hiking=3", "odds Ash hiking --dc gruelling")
    lines += ("check Ash hiking --dc gruelling --dice 10", "check Ash hiking --dc 5", "verify")

    shell = subprocess.run(
        [sys.executable, "-m", "cli", "--json", "shell"],
        input="\n".join(lines),
        capture_output=True,
        encoding="utf-8",
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, ROOT)))},
    )

    *_, odds, check, again, report = map(json.loads, shell.stdout.splitlines())
    assert (odds["success"], check["total"], check["outcome"]) == (0.45, 16, "partial")
    assert (again["error"]["code"], again["error"]["reason"], report["ok"]) == ("locked", "result_stands", True)
