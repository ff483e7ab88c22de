"""The checker as a player meets it."""

import json
import shlex
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.visiting import PHONE

HOSTILE = "<img src=x onerror=alert(1)>" + "W" * 60


@pytest.fixture
def log(game, tmp_path):
    game("new Keep Mira", "call Mira climb --task wall --dc 15 --mod 1d4")
    game.receipt = game("roll 1 --word pêche")["receipt"]
    game.pin = game("note later", "fingerprint")["fingerprint"]
    game(f"export --view players -o '{tmp_path / 'log.jsonl'}'")
    return tmp_path / "log.jsonl"


def test_with_nothing_to_compare_it_says_so_until_a_message_is_pasted(checker, game, log):
    answer = checker.give(log)
    assert answer.holds and "nothing to compare" in answer.text and "doesn't judge the rules" in answer.text
    field = checker.page.get_by_label("Your receipts, or a fingerprint")
    field.fill(f"[21:04] GM: that's a wrap! **{game.pin.upper()}**, see you on 2031-05-04")
    expect(checker.page.locator("[data-holds=true] h3")).to_have_text("The record holds")
    field.fill(f"{game.pin.partition('-')[0]}-{'0' * 32}")
    expect(checker.page.locator("[data-holds=false] h3")).to_have_text("The record does not hold")
    field.fill(game.pin[:-1])
    expect(checker.page.locator("[data-holds=false]")).to_contain_text("line 1 is not whole")


def test_files_as_windows_saves_them_and_chat_around_the_evidence(checker, game, log):
    log.write_bytes(b"\xef\xbb\xbf\r\n" + log.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    chat = ("\ufeffSession 3\r", f"GM: keep `{game.pin}`.\r", f"Mira: mine is `{game.receipt}`, thanks\r", "")
    answer, report = checker.agrees(game, log, *chat, f"Receipt: {game.receipt} \r")
    assert answer.verdicts == [(1, "confirmed")] and f"Up to event {report['events']}," in answer.text


def test_files_can_be_dropped_in_any_order(checker, game, log):
    drop = """(text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "dropped"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    checker.page.evaluate(drop, game.receipt)
    expect(checker.page.locator("#verdict")).to_have_text("Now choose the log.")
    checker.page.evaluate(drop, log.read_text(encoding="utf-8"))
    assert checker.answer().verdicts == [(1, "confirmed")]


def test_a_wrong_file_gets_plain_words_and_accuses_nobody(checker, game, log, tmp_path):
    files = {"empty": b"", "utf-16": log.read_text(encoding="utf-8").encode("utf-16"), "head": b'{"letitroll":2}'}
    files["headless"] = log.read_bytes().partition(b"\n")[2]
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    for name in ("recap.html", "recap.md", "rolls.csv", "rolls.xlsx"):
        game(f"export -o '{tmp_path / name}'")
    for name in (*files, "recap.html", "rolls.csv", "rolls.xlsx", "table.db"):
        answer = checker.give(tmp_path / name)
        assert not answer.holds and "Nothing was checked" in answer.text and ".jsonl" in answer.text, name
    assert "not a file of receipts" in checker.give(log, kept=log.read_text(encoding="utf-8")).text


@pytest.mark.parametrize(
    "novelty",
    [
        lambda log: log.header.update(letitroll=99),
        lambda log: log.add({"type": "weather.changed"}),
        lambda log: log.last("check.called")["call"].update(scheme={"wild": "d6"}),
        lambda log: log.last("check.called")["call"].update(revision=99),
    ],
)
def test_a_log_of_a_later_release_is_not_called_forged(checker, forgery, novelty):
    novelty(forgery)
    assert "newer letitroll" in checker.give(Path(forgery.rechain().write())).text


def test_a_roll_shows_its_faces_by_its_number(checker, game, tmp_path):
    game("new Keep Mira --rules fate", "check Mira climb --dc 2 --dice 1,0,-1,1", "dice Mira 2d6!+d4 --dice 6,2,3,4")
    game("check Mira notice --secret", "void 2 --why slip", f"export --view players -o '{tmp_path / 'log.jsonl'}'")
    checker.give(tmp_path / "log.jsonl")
    assert "#1 Mira, climb" in checker.roll("#1") and "dF +, dF 0, dF −, dF +" in checker.roll(1)
    assert "d6 6, d6 2, d6 3, d4 4" in checker.roll(2) and "Voided" in checker.roll(2)
    assert "secret" in checker.roll(3)


def test_hostile_text_stays_text_and_fits_a_phone(checker, game, tmp_path):
    text, log = shlex.quote(HOSTILE), tmp_path / "log.jsonl"
    game(f"new {text} {text}", f"call {text} climb --task {text} --dc 9")
    receipt = game(f"roll 1 --word {text}")["receipt"]
    game(f"void 1 --why {text}", f"export --view players -o '{log}'")
    assert HOSTILE in checker.give(log, kept=receipt).text and checker.roll(1).count(HOSTILE) == 3
    assert checker.page.locator("img").count() == 0
    assert checker.page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_odd_values_under_a_valid_chain_end_in_a_verdict(checker, game, log, forge):
    forgery = forge()
    honest = json.dumps(forgery.events)
    for tag, field in (("check.called", "call"), ("check.rolled", "roll"), ("check.rolled", "witness")):
        for odd in (7, "x", [{}], {}):
            forgery.events = json.loads(honest)
            forgery.last(tag)[field] = odd
            assert not checker.give(Path(forgery.rechain().write()), kept=game.receipt).holds


def test_a_long_log_leaves_the_page_its_turns(checker, forgery):
    for _ in range(20_000):
        forgery.events.append({"type": "scene.entered", "name": "a", "key": "a", "command": len(forgery.events) + 99})
    log = Path(forgery.rechain().write())
    checker.page.evaluate(
        """() => {
          window.shares = new Set();
          const look = () => {
            shares.add(document.querySelector("progress")?.value);
            requestAnimationFrame(look);
          };
          look();
        }"""
    )
    checker.page.locator("#files").set_input_files(log)
    assert checker.answer().holds and checker.page.evaluate("shares.size") > 4
