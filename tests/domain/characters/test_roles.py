"""Choosing the party in one command."""


def roles(game, view="gm"):
    return {name: each["npc"] for name, each in game(f"state --view {view}")["characters"].items()}


def test_those_named_are_the_party_and_the_rest_are_the_gms(game):
    game("new Crypt Mira Goblin Ogre Cy", "character set Ogre --ability str=4", "character retire Cy")
    game("character add Bo --npc --ability dex=2", "session start", "character party Mira bo")
    assert (
        roles(game) == roles(game, "players") == {"Mira": False, "Goblin": True, "Ogre": True, "Cy": False, "Bo": False}
    )
    gms, players = (game(f"state --view {view}")["characters"] for view in ("gm", "players"))
    assert (gms["Ogre"]["abilities"], players["Ogre"]["abilities"]) == ({"str": 4}, {})
    assert (players["Bo"]["abilities"], players["Bo"]["points"]) == ({"dex": 2}, 1)
    assert not [each for each in game("log")["entries"] if "empty" in each["text"]]
    assert game("verify")["ok"]


def test_the_same_party_again_or_a_misspelled_one_records_nothing(game):
    game("new Crypt Mira Bo Goblin", "character party Mira,Bo")
    pinned = game("fingerprint")
    game("character party Bo Mira")
    assert game.why("character party Mira Boo") == "unknown_name: unknown_character"
    assert game("fingerprint") == pinned
