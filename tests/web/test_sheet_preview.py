"""The editor's bonuses are those that the saved sheet rolls with."""

import pytest

CHANGE = {
    "level": 5,
    "ability": ["dex=18", "wis=12"],
    "skill": ["stealth=expertise", "dex save=proficient", "dex/thieves' tools=proficient"],
    "attack": ["dex/rapier=proficient"],
    "damage": ["rapier=1d8+4 piercing"],
    "ac": 15,
}


@pytest.fixture
def fifth(service, game):
    game("rules load 5e", "character add Strahd --npc --ability str=18")
    return service


def bonuses(sheet):
    return {line["label"]: line["bonus"] for part in ("skills", "attacks") for line in sheet[part]}


@pytest.mark.parametrize("role", ["gm", "seat"])
def test_a_preview_records_nothing_and_matches_the_saved_sheet(fifth, game, role):
    client, before = fifth.seat("Mira") if role == "seat" else fifth.host, game("state")
    preview = client.do("character/preview", name="Mira", **CHANGE)
    assert game("state") == before
    assert preview["faults"] == []
    assert bonuses(preview["sheet"]).items() >= {"stealth": 10, "rapier": 7, "thieves' tools": 7, "insight": 1}.items()
    client.do("character/set", name="Mira", **CHANGE)
    assert client.see("sheets", who="Mira")["sheets"]["Mira"] == preview["sheet"]


def test_a_part_that_would_be_refused_is_named_and_left_out(fifth):
    preview = fifth.host.do("character/preview", name="", **CHANGE | {"damage": ["rapier=1d"], "level": 99})
    assert [(each["term"], each["entry"]) for each in preview["faults"]] == [("level", None), ("damage", "rapier")]
    assert bonuses(preview["sheet"])["stealth"] == 8


def test_effects_are_left_out(fifth, game):
    game("effect add Mira cloak --on stealth --mod 3")
    assert bonuses(fifth.host.do("character/preview", name="Mira")["sheet"])["stealth"] == 0


def test_a_seat_previews_only_what_it_may_save(fifth):
    seat = fifth.seat("Mira")
    assert seat.refused("character/preview", name="Bo") == "forbidden"
    assert seat.refused("character/preview", name="Mira", npc=True) == "forbidden"
    secret, unused = (seat.post("character/preview", json={"name": name}).text for name in ("Strahd", "Strohd"))
    assert secret.replace("Strahd", "Strohd") == unused
    assert seat.post("character/preview", json={"name": ""}).is_client_error
