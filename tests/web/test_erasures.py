"""Erasing through a running server."""

from tests.web.service import InThread


def test_only_the_gm_erases_and_no_stream_or_log_line_keeps_the_words(game, capsys):
    game("new Crypt Mira Zqxbo")
    with InThread(game.location, quiet=False) as service:
        gm, seat = service.gm(), service.seat("Zqxbo")
        seat.do("dice", who="Zqxbo", formula="d6")
        note = gm.do("note", text="Zqxbutler did it")["position"]
        assert seat.post("erase", json={"event": note, "why": "no", "yes": True}).status_code == 403
        asked = gm.post("erase", json={"character": "Zqxbo", "why": "left"}).json()["error"]
        assert (asked["reason"], asked["steps"][0]["arguments"]) == ("unconfirmed", {"yes": True})
        gm.do("erase", event=note, why="a spoiler", yes=True)
        # Another process erases the name, which the server still has in memory.
        game("erase --character Zqxbo --why left --yes")
        seen = [gm.do("scene", name="Yard"), seat.see("me"), seat.see("glance"), gm.see("seats"), gm.see("replay")]
        seen.append(seat.do("dice", who="Erased character 2", formula="d6"))
        with seat.following(last=0) as messages:
            seen += [next(messages) for _ in range(note)]
    logged = capsys.readouterr().err
    assert "/erase" in logged and "zqx" not in f"{logged} {seen}".lower()
    assert b"Zqx" not in game.database.path.read_bytes()
