"""An amendment and a roll in one request: both or neither."""

import pytest

EACH = {"id": 1, "each": True, "why": "everyone climbs"}
ROLL = {"who": "Bo", "what": "climb", "task": "wall", "dc": 10, "dice": [4]}


@pytest.fixture(autouse=True)
def wall(service, game):
    game("check Mira climb --task wall --dc 10 --dice 15")


@pytest.mark.parametrize("fault", [{"dice": [77]}, {"dcc": 10}])
def test_a_refused_roll_leaves_no_amendment(service, game, fault):
    before = game("fingerprint")
    assert service.gm().refused("amend-and-roll", amend=EACH, command="check", roll=ROLL | fault) == "bad_input"
    assert game("fingerprint") == before


def test_a_repeat_records_nothing_and_another_amendment_is_no_repeat(service, game):
    gm, body = service.gm(), {"amend": EACH, "command": "check", "roll": ROLL}
    first, again, other = (
        gm.post("amend-and-roll", json=body | change, headers={"Idempotency-Key": "k"}).json()
        for change in ({}, {}, {"amend": EACH | {"dc": 12}})
    )
    assert (first["id"], first["outcome"]) == (2, "failure")
    assert again == first
    assert other["error"]["reason"] == "request_id_reused"
    assert [(lock["check"], lock["personal"]) for lock in game("state")["locks"]] == [(1, True), (2, True)]
    assert game("verify")["ok"]


def test_a_roll_that_is_nested_too_deep_to_read_is_bad_input(service):
    body = '{"roll": {"who": ' + "[" * 20_000 + "]" * 20_000 + "}}"
    assert service.gm().post("amend-and-roll", content=body).json()["error"]["reason"] == "bad_body"
