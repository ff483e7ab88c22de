"""A fight at the GM's table in WebKit and Firefox. It leaves its screenshots in the test's temporary folder."""

import pytest

from tests.devices.browsers import Firefox, WebKit, as_a_phone, eventually
from tests.web.service import InProcess

ENTER = "\ue007"
IN_VIEW = "[...arguments].every((part) => document.querySelector(part).getBoundingClientRect().bottom <= innerHeight)"


@pytest.mark.parametrize("engine", [WebKit, Firefox])
def test_a_fight(engine, game, tmp_path):
    campaign = game("new Keep Mira Bo --rules 5e")["campaign_id"]
    game(
        "character set Mira --ac 15",
        "character add Goblin --npc --met --attack scimitar=4 --damage 'scimitar=1d6+2 slashing'",
        "initiative Goblin Mira Bo --dice 19/12/3",
    )
    with (
        InProcess(game.location, tmp_path / "server.log", "--quiet") as service,
        as_a_phone(engine, tmp_path / "home") as gm,
    ):
        gm.open(service.printed["gm_url"])
        gm.open(f"{service.url}/c/{campaign}")
        gm.sees("#chosen", "Goblin")
        gm.press("MiraAC 15")
        gm.sees("#odds", "d20 + 4 vs AC 15")
        gm.type("mod", "2")
        for face in (41, 11):
            gm.type("dice", f"{face}{ENTER}")
        gm.sees("#queue", "Not recorded")
        gm.fits_a_phone(tmp_path / "refused.png")
        gm.sees("#feed", "hit")
        gm.press("Discard")
        gm.sees("#latest", "hit")
        gm.press("Roll damage")
        gm.sees("#latest", "slashing")
        assert (game("audit 4")["total"], game("audit 5")["attack"]) == (15, 4)
        gm.fits_a_phone(tmp_path / "damage.png")

        gm.command("SetWindowRect", width=1280, height=720)
        eventually(lambda: gm.evaluate("innerWidth > 1000"), "a wide window")
        gm.press("Next turn")
        gm.sees("#chosen", "Mira")
        game("fight down Bo", "save Bo death --dice 12")
        gm.sees("#order", "dying")
        assert gm.evaluate(IN_VIEW, "#order", "#terms", "#throw", "#feed .roll")
