"""A folder that holds one campaign as a release wrote it: its database, both exports, and what it read from them."""

import json


def assert_is_the_campaign_of(folder, game):
    state = game("state")
    assert json.loads((folder / "expected.json").read_text()) == {
        "fingerprint": game("fingerprint")["fingerprint"],
        "points": {name: each["points"] for name, each in state["characters"].items()},
        "locks": [[lock["check"], lock["outcome"]] for lock in state["locks"]],
        "d20": game("luck")["d20"]["histogram"],
    }
    rolls = json.loads((folder / "rolls.json").read_text())
    for view in ("gm", "players"):
        lines = (each for each in game(f"log --all --view {view}")["entries"] if each["type"] == "roll")
        assert [[line["check"][key] for key in rolls["keys"]] for line in lines] == rolls[view]
        assert game(f"verify --view {view}")["problems"] == []
    assert game("replay --summary") == state


def assert_export_verifies(folder, game, view):
    pinned = json.loads((folder / "expected.json").read_text())["fingerprint"]
    assert game(f"verify '{folder / view}.jsonl' --fingerprint {pinned}")["problems"] == []
