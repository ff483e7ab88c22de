import json

import pytest

from tests.character_files import actor, rapier
from tests.web.service import InThread

ACTOR = json.dumps(actor(rapier()))


@pytest.fixture
def table(game):
    game("new Crypt Mira Bo Brann --rules 5e", "character add Lurker --npc")
    with InThread(game.location) as running:
        yield running


def send(client, content, key=None, **options):
    headers = {"Idempotency-Key": key} if key else {}
    return client.post("party/import", files={"file": ("sheet", content)}, data=options, headers=headers).json()


def test_a_seats_file_changes_its_own_character_whatever_name_it_holds(table, game):
    seat, before = table.seat("Mira"), game("state")
    assert send(seat, ACTOR, dry_run="true")["attacks"] == {"rapier": 8}
    assert game("state") == before
    answer = send(seat, ACTOR, key="once")
    assert (answer["name"], answer["ac"], answer["read"][0]["new"]) == ("Mira", 16, False)
    assert send(seat, ACTOR, key="once") == answer
    assert game("state")["characters"] | {"Mira": None} == before["characters"] | {"Mira": None}
    assert game("verify")["ok"]


def test_a_seat_is_refused_anothers_sheet_and_any_without_the_house_rule(table, game):
    seat = table.seat("Mira")
    assert send(seat, ACTOR, character="Bo")["error"]["reason"] == "not_your_character"
    assert (
        send(seat, ACTOR, character="Lurker")["error"]["reason"]
        == send(seat, ACTOR, character="Zed")["error"]["reason"]
    )
    assert send(table.seat("Mira", "Bo"), ACTOR)["error"]["reason"] == "whose_sheet"
    assert send(table.seat("Mira", "Brann"), ACTOR)["name"] == "Brann"
    game("rules set players-roll=off")
    assert {send(seat, ACTOR, dry_run=dry)["error"]["code"] for dry in ("true", "false")} == {"forbidden"}
    assert game("character show Mira")["ac"] is None


def test_of_a_party_file_a_seat_gives_only_its_own_row_and_what_it_could_type(table, game):
    before = game("character list")
    party = "name,player,npc,retired,ac,str/stealth\nMira,Sam,yes,yes,15,3\nBo,Al,,,12,1\nNew,,,,10,0"
    mira = send(table.seat("Mira"), party)
    assert (mira["ac"], mira["pairs"]) == (15, {"stealth": "str"})
    assert (mira["player"], mira["npc"], mira["retired"]) == (None, False, False)
    after = game("character list")
    assert after["pairs"] == before["pairs"]
    assert after["characters"] | {"Mira": None} == before["characters"] | {"Mira": None}
