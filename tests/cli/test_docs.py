"""The manual stays true: its examples run, its links lead somewhere, and its reference is current."""

import json
import re

import pytest

from cli.reference import reference
from domain.checks.throws import by_witness
from domain.model.events import TAGS
from domain.notation.parser import parsed
from domain.notation.tray import Tray
from tests.game import ROOT
from tests.rulebooks import EXAMPLES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read(page):
    return page.read_text(encoding="utf-8")


def examples(page):
    for block in re.findall(r"^```console\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE):
        for example in re.split(r"^\$ letitroll ", block, flags=re.MULTILINE)[1:]:
            line, _, expected = example.partition("\n")
            yield line, expected


def squeezed(text):
    return "\n".join(" ".join(line.split()) for line in text.strip().splitlines())


@pytest.mark.parametrize("page", [page for page in PAGES if "```console" in read(page)], ids=lambda page: page.name)
def test_the_examples_give_what_the_page_shows(game, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for file in EXAMPLES:
        (tmp_path / file.name).write_bytes(file.read_bytes())
    for text, name in re.findall(r"^```toml\n(# (\S+\.toml)\n.*?)^```", read(page), re.DOTALL | re.MULTILINE):
        (tmp_path / name).write_text(text, encoding="utf-8")
    for line, expected in examples(page):
        _, out, err = game.run(line)
        pattern = ".*".join(re.escape(part.strip("\n")) for part in squeezed(expected).split("..."))
        assert re.fullmatch(pattern, squeezed(out + err), re.DOTALL), f"$ letitroll {line}\n{out}{err}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_name_headings_that_are_there(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", read(page)):
        headings = re.findall(r"^#+ (.+)", read(page.parent / target if target else page), re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], target


def test_the_page_on_rulebooks_has_every_key():
    source = "".join(read(ROOT / "domain/rulebooks" / name) for name in ("reader.py", "roll_rules.py", "numbers.py"))
    keys = set(re.findall(r'\.(?:texts?|number|get|choices?|formula|sections?)\("([a-z-]+)"', source))
    named = set(re.findall(r"[a-z-]+", " ".join(re.findall("`([^`\n]+)`", read(ROOT / "docs/reference/rulebooks.md")))))
    assert {"dice", "whole-bonus"} <= keys
    assert keys - named == set()


def test_the_page_on_second_chances_has_every_key():
    source = read(ROOT / "domain/rulebooks/chances.py")
    keys = set(re.findall(r'(?:\.(?:text|number|get|formula)\(|if )"([a-z-]+)"', source))
    assert (
        {"choose", "repeats"}
        <= keys
        <= set(re.findall(r"[`[]([a-z-]+)", read(ROOT / "docs/reference/second-chances.md")))
    )


@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.name)
def test_the_manual_shows_each_example_rulebook_as_its_file_has_it(file):
    assert any(f"```toml\n{read(file)}```" in read(page) for page in PAGES)


def test_the_reference_is_current():
    assert read(ROOT / "docs/reference/commands.md") == reference(), "run make generated"


def test_the_log_format_lists_every_event():
    page = read(ROOT / "docs/reference/log-format.md")
    assert [tag for tag in TAGS.values() if f"`{tag}`" not in page] == []


@pytest.mark.parametrize("dice", ["4dF", "4d6!>=5"])
def test_the_vectors_of_witnessed_fate_and_exploding_dice_hold(dice):
    vector = json.loads(
        re.search(r"## Test vectors.*?```json\n(.*?)```", read(ROOT / "docs/reference/log-format.md"), re.DOTALL)[1]
    )
    source = by_witness(vector["key"], bytes.fromhex(vector["link 1"]), vector["word"])
    tray = Tray(lambda sides: source(sides)[0])
    tray.throw(parsed(dice))
    assert [die.face for die in tray.dice] == vector["thrown"][dice]


@pytest.mark.parametrize("rules", ["5e", "cresthaven"])
def test_the_reference_has_examples_of_play_that_work_in_the_common_games(game, rules):
    lines = re.findall(r"^letitroll (.*)", reference(), re.MULTILINE)
    first = ("character add", "character set", "check", "save", "attack", "damage", "team", "call", "group", "contest")
    game(f"new Keep Mira Bo --rules {rules}", "character set Bo --ability str=12")
    for line in (each for each in lines if each.startswith(tuple(f"{name} " for name in (*first, "odds", "dice")))):
        game(line, "scene Elsewhere", "change 'time passes' --all") if "--task" in line else game(line)
