"""The manual stays true: its examples run, its links lead somewhere, and its reference is current."""

import re

import pytest

from cli.reference import reference
from domain.model.events import TAGS
from tests.game import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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
    for line, expected in examples(page):
        _, out, err = game.run(line)
        pattern = ".*".join(re.escape(part.strip("\n")) for part in squeezed(expected).split("..."))
        assert re.fullmatch(pattern, squeezed(out + err), re.DOTALL), f"$ letitroll {line}\n{out}{err}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_is_current():
    assert read(ROOT / "docs/commands.md") == reference(), "run make reference"


def test_the_log_format_lists_every_event():
    page = read(ROOT / "docs/log-format.md")
    assert [tag for tag in TAGS.values() if f"`{tag}`" not in page] == []
