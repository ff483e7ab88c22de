"""A seat's evening in the engines of players' phones. It leaves its screenshots in the test's temporary folder."""

import pytest

from tests.devices.browsers import Firefox, WebKit, as_a_phone
from tests.web.service import InProcess


@pytest.fixture(params=[WebKit, Firefox])
def phone(request, tmp_path):
    with as_a_phone(request.param, tmp_path / "home") as browser:
        yield browser


@pytest.fixture
def seat_link(game, tmp_path):
    game("new Crypt Mira Bo", "session start")
    with InProcess(game.location, tmp_path / "server.log", "--quiet") as service:
        yield service.host.do("seats", characters=["Mira"])["url"]


def test_a_seats_evening(seat_link, phone, game, tmp_path):
    phone.open(seat_link)
    phone.sees("h1", "Mira")
    phone.sees("#live", "Live")

    game("call Mira climb --task 'the crypt wall' --dc 40")
    phone.sees(".turn", "the crypt wall")
    phone.fits_a_phone(tmp_path / "call.png")
    phone.press("Roll")
    phone.sees(".result", "d20 (")
    first = game("audit 1")
    phone.sees(".result .die", str(first["die"]))
    phone.fits_a_phone(tmp_path / "result.png")

    if first["outcome"] == "success":
        phone.press("Change it anyway")
    phone.press("Reroll for a heroic point")
    phone.sees(".result .marks", "rerolled")

    phone.type("formula", "2d6+3 slashing")
    phone.press("Roll the dice")
    phone.sees("#recent", "2d6+3 slashing")
    phone.sees("#feed [data-check='2'] .score", str(game("audit 2")["total"]))

    phone.type("task", "open the vault")
    phone.press("Tell the GM")
    phone.sees("#tries", "Waiting for the GM: open the vault")
    phone.fits_a_phone(tmp_path / "ask.png")

    phone.evaluate("document.getElementById('badge').click()")
    phone.sees("[data-holds='true']", "The record holds")
    verdicts = "[...document.querySelectorAll('[data-verdict]')].map((line) => line.dataset.verdict)"
    assert phone.evaluate(verdicts) == ["confirmed", "confirmed"]
    phone.fits_a_phone(tmp_path / "verdict.png")

    recap, log, checker = (tmp_path / name for name in ("recap.html", "log.jsonl", "checker.html"))
    game("session end", f"export --view players -o '{recap}'", f"export --view players -o '{log}'")
    phone.sees("#offer", "The session is over")
    phone.open(recap.as_uri())
    phone.sees("h1", "Crypt")
    phone.sees("#session-1", "the crypt wall")
    phone.fits_a_phone(tmp_path / "recap.png")

    game(f"checker -o '{checker}'")
    phone.open(checker.as_uri())
    phone.type("kept", game("fingerprint")["fingerprint"])
    phone.type("files", str(log))
    phone.sees("[data-holds='true']", "The record holds")
    phone.fits_a_phone(tmp_path / "checker.png")
