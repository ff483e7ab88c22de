"""A seat appeals any roll that it can see, and joins a fight once."""


def test_a_seat_appeals_anyones_open_roll_in_its_own_name(service, game):
    game("check Bo str --dc 10", "check Bo dex --secret")
    mira = service.seat("Mira")
    [appeal] = mira.do("appeal", id=1, why="he had help", advantage=True)["appeals"]
    assert (appeal["by"], appeal["status"]) == ("Mira", "open")
    assert mira.post("appeal", json={"id": 1, "why": "no", "who": "Bo"}).status_code == 403
    secret, missing = (mira.post("appeal", json={"id": each, "why": "no"}).json()["error"] for each in (2, 9))
    assert secret["reason"] == missing["reason"] == "unknown_roll"
    assert mira.post("uphold", json={"id": 1}).status_code == 403


def test_a_seats_own_initiative_joins_a_fight_and_never_restarts_it(service, game):
    game("rules load 5e --clear-sheets", "initiative Bo --dice 1", "initiative Mira --secret")
    mira = service.seat("Mira")
    mira.do("initiative", members=["Mira"], mod=["5"])
    assert mira.refused("call", who="Mira", kind="initiative") == "not_allowed"
    assert (mira.see("fight")["order"], len(game("fight list")["fights"])) == (["Mira", "Bo"], 1)
