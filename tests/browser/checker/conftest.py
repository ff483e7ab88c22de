"""The file that `letitroll checker` writes, opened from the disk with no network."""

import json
from typing import NamedTuple

import pytest

from tests.browser.visiting import PHONE
from tests.game import Game


class Answer(NamedTuple):
    holds: bool
    text: str
    verdicts: list


class Checker:
    def __init__(self, page):
        self.page = page

    def give(self, *files, kept=""):
        self.page.evaluate("(text) => { document.querySelector('#kept').value = text; }", kept)
        self.page.locator("#files").set_input_files(files)
        return self.answer()

    def answer(self):
        verdict = self.page.locator("[data-holds]")
        holds = json.loads(verdict.get_attribute("data-holds"))
        for folded in verdict.locator("details:not([open])").element_handles():
            folded.query_selector("summary").click()
            folded.wait_for_selector("li")
        lines = verdict.locator("[data-verdict]").evaluate_all(
            "lines => lines.map((line) => [Number(line.firstChild.textContent.slice(1)), line.dataset.verdict])"
        )
        return Answer(holds, verdict.inner_text(), sorted(map(tuple, lines)))

    def agrees(self, game, log, *kept):
        """Give the same log and evidence to the page and to `verify`. Gives the page's answer and verify's report."""
        file = log.with_name("kept.txt")
        file.write_text("\n".join(kept), encoding="utf-8")
        report = game(f"verify '{log}'" + (f" --receipts '{file}'" if kept else ""))
        answer = self.give(log, *([file] if kept else []))
        assert answer.holds == report["ok"], (answer.text, report["problems"])
        assert answer.verdicts == sorted((each["check"], each["verdict"]) for each in report["receipts"]), answer.text
        for change in (change for each in report["receipts"] for change in each["changes"]):
            assert all(part in answer.text for part in (change["before"], change["after"], change["why"]) if part)
        if answer.holds:
            assert ("secret event" in answer.text) == bool(report["secret_events"])
        return answer, report

    def agrees_in_both_views(self, game, folder, *kept):
        for view in ("gm", "players"):
            game(f"export --view {view} -o '{folder / view}.jsonl'")
            answer, _ = self.agrees(game, folder / f"{view}.jsonl", *kept)
        return answer

    def roll(self, number):
        self.page.get_by_label("See a roll's faces").fill(str(number))
        return self.page.locator(".look-up [aria-live]").inner_text()


@pytest.fixture(scope="module")
def offline_page(browser, tmp_path_factory):
    """The page, and the list of its script errors, breaches of its content policy and requests."""
    file, faults = tmp_path_factory.mktemp("checker") / "checker.html", []
    with Game(file.with_name("none.db")) as game:
        game(f"checker -o '{file}'")
    page = browser.new_context(**PHONE, offline=True).new_page()
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: request.url != file.as_uri() and faults.append(request.url))
    page.goto(file.as_uri())
    return page, faults


@pytest.fixture
def checker(offline_page):
    page, faults = offline_page
    page.reload()
    yield Checker(page)
    found = faults.copy()
    faults.clear()
    assert found == []
