"""Commands and reads over HTTP say what the command line says."""

import pytest

from tests.web.service import InThread, succeeded


def test_an_evening_reads_the_same_as_on_the_command_line(any_service, any_game):
    gm = any_service.gm()
    gm.do("character/set", name="Mira", skill=["climb=5"])
    gm.do("session/start", title="Into the crypt")
    assert gm.do("check", who="Mira", what="climb", task="wall", dc=15, dice=[4])["total"] == 9
    assert gm.do("reroll", id=1, dice=[13])["outcome"] == "success"
    gm.do("dice", **{"who": "Bo", "formula": "2d6+3", "for": "damage"})
    gm.do("check", who="Bo", what="listen", dc=10, secret=True)
    reads = {
        "state": ("state", {}),
        "state --at check:1": ("state", {"at": "check:1"}),
        "state --view players": ("state", {"view": "players"}),
        "replay --summary": ("replay/summary", {}),
        "audit 1": ("audit/1", {}),
        "luck Mira": ("luck", {"who": "Mira"}),
        "rules": ("rules", {}),
        "session list": ("sessions", {}),
        "character show Mira": ("characters/mira", {}),
        "fingerprint": ("fingerprint", {}),
        "verify": ("verify", {}),
    }
    for line, (path, query) in reads.items():
        assert gm.see(path, **query) == any_game(line), line
    assert gm.see("log", character="Mira")["entries"] == any_game("log --character Mira")["entries"]
    assert gm.do("odds", who="Mira", what="climb", dc=15) == any_game("odds Mira climb --dc 15")
    assert gm.do("rebuild")["events"] == gm.see("state")["position"]


def test_refusals_keep_their_codes_and_get_a_status(service, game):
    game("check Mira climb --task wall --dc 15")
    for body, status, code in (
        ({"who": "Bo", "what": "climb", "task": "The Wall", "dc": 5}, 409, "locked"),
        ({"who": "Mirra", "what": "climb", "dc": 5}, 404, "unknown_name"),
        ({"who": "Bo", "what": "climb", "dc": 5, "dice": [21]}, 400, "bad_input"),
        ({"who": "Bo", "what": "climb", "dc": 5, "secrt": True}, 400, "bad_input"),
        ({"who": "Bo", "what": "climb", "dc": 10**30}, 400, "bad_input"),
    ):
        response = service.host.post("check", json=body)
        assert (response.status_code, response.json()["error"]["code"]) == (status, code)
        assert response.json()["error"]["hint"]


@pytest.mark.parametrize("content", [b"{", b"[]", b'{"text": "\xff"}', b'{"text": "\\ud800"}', b"[" * 100_000], ids=len)
def test_a_body_that_cannot_be_read_records_nothing(service, content):
    before = service.host.see("fingerprint")
    assert service.host.post("note", content=content).json()["error"]["code"] == "bad_input"
    assert service.host.see("fingerprint") == before


def test_the_same_key_gives_the_first_answer_and_is_each_tokens_own(any_service):
    one, other, key = any_service.gm(), any_service.gm(), {"Idempotency-Key": "k"}
    body = {"who": "Mira", "formula": "1d100"}
    first, again, others = (succeeded(each.post("dice", json=body, headers=key)) for each in (one, one, other))
    assert first == again
    assert (first["id"], others["id"]) == (1, 2)


def test_the_log_and_the_replay_come_in_pages(service, game):
    game(*(f"note n{number}" for number in range(7)))
    host, lines, before, more = service.host, [], None, True
    while more:
        page = host.see("log", limit=3, before=before)
        lines, before, more = page["entries"] + lines, page["entries"][0]["position"], page["more"]
    assert lines == host.see("log")["entries"]
    assert host.see("log", after=lines[2]["position"], limit=2)["entries"] == lines[3:5]
    first = host.see("replay", limit=4)
    assert first["steps"] + host.see("replay", **{"from": first["next"]})["steps"] == host.see("replay")["steps"]


def test_state_can_leave_out_the_older_locks(service, game):
    game(*(f"check Mira climb --dc 5 --task t{number}" for number in range(3)))
    assert [lock["check"] for lock in service.host.see("state", locks=2)["locks"]] == [2, 3]
    assert service.host.see("state", locks=0)["locks"] == []


def test_a_first_campaign_can_be_made_in_a_database_that_did_not_exist(any_game):
    with InThread(any_game.location) as service:
        assert service.host.see("/api/campaigns")["campaigns"] == []
        made = service.host.do("/api/campaigns", name="A/B", characters=["Mira"])
        assert service.host.see(f"/api/campaigns/{made['campaign_id']}/state") == any_game("state")
