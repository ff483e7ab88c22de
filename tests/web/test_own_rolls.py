"""What a seat may roll and change by itself under the house rule players-roll, and what it may not."""

import pytest

from domain.checks.own_rolls import MOST_OPEN_CALLS
from tests.web.service import InThread
from web.limits import Pace


@pytest.fixture
def service(game):
    game("new Crypt Mira Bo --rules 5e")
    with InThread(game.location, writes=Pace(1, 1_000)) as running:
        yield running


@pytest.fixture
def mira(service, game):
    game("character set Mira --attack rapier=7 --damage rapier=1d8+4", "session start")
    game("character add Goblin --npc --met --ac 13 --skill skulking=4", "character add Lurker --npc --ac 19")
    return service.seat("Mira", may_type_dice=True)


def why(seat, command, **body):
    return seat.post(command, json=body).json()["error"]["reason"]


def tap(seat, **terms):
    return seat.do("roll", id=seat.do("call", who="Mira", **terms)["id"], word="fig")


OWN = {
    "check": {"who": "Mira", "what": "stealth"},
    "save": {"who": "Mira", "what": "dex"},
    "attack": {"who": "Mira", "what": "rapier"},
    "damage": {"who": "Mira", "what": "2d6"},
    "call": {"who": "Mira", "what": "arcana"},
    "initiative": {"members": ["Mira"]},
    "character/set": {"name": "Mira", "ac": 15},
    "effect/add": {"who": "Mira", "name": "bless"},
    "effect/end": {"who": "Mira", "name": "bless"},
}


def test_the_house_rule_is_on_in_the_games_where_players_roll(game):
    books = ("5e", "pf2e", "2d6", "blades", "fate", "cresthaven", "expertise", "training", "skill-points")
    on = [game(f"new {book} --rules {book}")["switches"]["players-roll"] for book in books]
    assert on == ["on"] * 5 + ["off"] * 4


def test_a_seat_plays_only_its_own_characters_and_only_under_the_house_rule(mira, game):
    for command, body in OWN.items():
        field = next(iter(body))
        for other in ("Bo", "Goblin", "party", "Mira,Bo"):
            named = [other] if field == "members" else other
            assert mira.refused(command, **body | {field: named}) in ("forbidden", "unknown_name")
        mira.do(command, **body)
    game("rules set players-roll=off")
    assert {mira.refused(command, **body) for command, body in OWN.items()} == {"forbidden"}


def test_a_seat_gives_no_dc_secrecy_or_ruling(mira):
    rulings = {"dc": 0, "secret": True, "hide_dc": True, "show_dc": True, "auto": "success", "take": 20, "floor": 10}
    rulings |= {"changed": "rain", "override": "fate", "npc": True, "helper": ["Bo"], "each": True, "passive": True}
    for command in ("check", "call", "attack"):
        assert {mira.refused(command, **OWN[command], **{k: v}) for k, v in rulings.items()} == {"forbidden"}
    roles = {"npc": True, "pc": True, "met": True, "player": "Pat", "rename": "Mara"}
    assert {mira.refused("character/set", name="Mira", **{k: v}) for k, v in roles.items()} == {"forbidden"}


def test_typed_dice_need_the_seats_right_to_them(mira, service):
    assert mira.do("check", **OWN["check"], dice=[9], mod=["2"], task="yard", how="slowly")["total"] == 11
    assert why(service.seat("Mira"), "save", **OWN["save"], dice=[9]) == "no_typed_dice"


def test_a_seats_pair_is_its_own_and_the_gms_feed_shows_each_change(mira, service, game):
    mira.do("character/set", name="Mira", skill=["str/sailing=2"])
    mira.do("effect/add", **OWN["effect/add"])
    assert "sailing" not in game("rules")["pairs"]
    lines = service.host.see("log")["entries"][-2:]
    assert [(each["type"], each["by"]) for each in lines] == [
        (tag, "Mira's player") for tag in ("sheet.set", "effect.added")
    ]


@pytest.mark.parametrize("typed", ["skulk", "skul-king"])
def test_the_gms_sheets_neither_refuse_nor_respell_a_seats_skill(mira, typed):
    assert mira.do("check", who="Mira", what=typed)["skill"] == typed
    assert typed in mira.do("effect/add", who="Mira", name="cloak", on=[typed], mod=["1"])["effects"][0]["text"]
    assert typed in mira.do("character/set", name="Mira", skill=[f"{typed}=1"])["skills"]


@pytest.mark.parametrize("terms", [{"what": "stealth"}, {"kind": "initiative"}, {"kind": "damage", "what": "2d6"}])
def test_a_tap_is_witnessed(mira, game, terms):
    rolled = tap(mira, **terms)
    assert (rolled["own"], rolled["origin"]) == (True, "witnessed")
    assert game(f"verify --view players --receipt {rolled['receipt']}")["receipts"][0]["verdict"] == "confirmed"


def test_an_own_check_meets_locks_and_no_new_task_buys_another(mira, game):
    game("check Bo athletics --task gate --dc 15")
    assert mira.refused("check", who="Mira", what="athletics", task="The Gate") == "locked"
    tap(mira, what="stealth", task="yard")
    for again in ({}, {"task": "another yard"}, {"what": "str/stealth"}):
        error = mira.post("call", json=OWN["check"] | again).json()["error"]
        assert (error["code"], error["check"], error["steps"][-1]["command"]) == ("locked", 2, "ask-again")
    assert game.refused("check Bo stealth --task yard") == "locked"
    game("scene Hall")
    mira.do("check", **OWN["check"])


def test_the_gm_allows_another_try_in_one_step(mira, service):
    tap(mira, what="stealth")
    assert why(mira, "ask-again", who="Mira", what="arcana") == "nothing_stands"
    asked = mira.do("ask-again", **OWN["check"], how="behind the cart")["position"]
    assert mira.refused("allow", event=asked) == "forbidden"
    called = service.host.do("allow", event=asked)
    assert (called["status"], called["told"][0]["type"], mira.see("asks")["asks"]) == ("open", "situation.changed", [])
    mira.do("roll", id=called["id"], word="fig")
    assert mira.refused("check", **OWN["check"], task="once more") == "locked"


def test_a_call_left_open_is_no_spare_try(mira, game):
    mira.do("call", **OWN["check"])
    assert mira.refused("check", **OWN["check"], task="yard") == "locked"
    game("scene Hall")
    assert why(mira, "check", **OWN["check"]) == "own_call_waits"
    for _ in range(MOST_OPEN_CALLS - 1):
        mira.do("call", **OWN["attack"], kind="attack")
    assert why(mira, "call", **OWN["attack"], kind="attack") == "own_call_waits"


def test_a_secret_result_refuses_no_own_roll_and_only_the_gm_sees_the_clash(mira, game):
    game("check Bo perception --task door --secret --each")
    game("check Mira perception --task door --secret")
    rolled = tap(mira, what="perception", task="door")
    assert (rolled["clashes"], mira.see("audit/3")["lock"]["on"]) == ([], '"door" for everyone')
    assert game("audit 3")["clashes"] == [2]
    assert [len(game(f"log --search clashes --view {view}")["entries"]) for view in ("gm", "players")] == [1, 0]
    assert game("change rain --check 2", "audit 3")["clashes"] == []
    assert game("audit 3 --at check:3")["clashes"] == [2]


def test_the_gm_completes_an_own_roll_without_a_reason_and_its_receipt_holds(mira, game):
    rolled = tap(mira, what="stealth")
    assert rolled["awaits"] == ["dc", "task"]
    assert game("amend 1 --dc 1", "amend 1 --task yard")["outcome"] == "success"
    audit = mira.see("audit/1")
    assert (audit["dc_set"], audit["task_set"], audit["awaits"]) == ("after the roll", "after the roll", [])
    assert game(f"verify --view players --receipt {rolled['receipt']}")["receipts"][0]["verdict"] == "confirmed"
    assert game.why("amend 1 --dc 30") == game.why("amend 1 --task hall") == "bad_input: no_reason"


def test_the_dc_of_a_death_save_is_set_already(mira, game):
    assert tap(mira, kind="save", what="death")["awaits"] == []
    assert game.why("amend 1 --dc 30") == "bad_input: no_reason"


def test_a_player_adds_to_their_own_call_before_the_dice_and_the_log_says_so(mira, service, game):
    called = game("effect add Mira poisoned", "call Mira,Bo stealth --dc 12 --hide-dc")
    assert (mira.refused("adjust", id=2, advantage=True), mira.refused("adjust", id=9)) == ("forbidden", "unknown_name")
    added = mira.do("adjust", id=1, advantage=True, mod=["cloak=2"])
    assert added["fingerprint"] != called["fingerprint"] and added["dc"] is None
    assert "Mira adds advantage and cloak +2 to #1" in game.text("log")
    game("rules set players-roll=off")
    assert why(mira, "adjust", id=1, without=["poisoned"]) == "effects_are_the_gms"
    mira.do("roll", id=1, word="fig")
    assert mira.refused("adjust", id=1, mod=["5"]) == "final"


def test_a_seat_names_only_targets_that_it_has_met_and_gets_no_ac(mira):
    unmet, nobody = (mira.post("attack", json=OWN["attack"] | {"target": name}).text for name in ("Lurker", "Lurked"))
    assert unmet == nobody.replace("Lurked", "Lurker")
    attack = mira.do("attack", **OWN["attack"], target="Goblin", dice=[6])
    assert (attack["result"], attack["dc"], attack["degree"]) == ("hit", None, None)


def test_a_seats_latest_attack_is_the_latest_that_it_can_see(mira, game):
    mira.do("attack", **OWN["attack"], target="Goblin", dice=[6])
    game("damage Mira --secret", "attack Mira rapier --dc 30 --dice 2 --secret")
    assert mira.refused("damage", who="Mira", attack=3) == "unknown_name"
    assert mira.do("damage", who="Mira")["attack"] == 1
    for again in ({}, {"what": "rapier"}, {"what": "1d8+4", "attack": 1}):
        assert why(mira, "damage", who="Mira", **again) == "damage_rolled"


def test_a_seat_presses_its_effects_buttons_and_gives_itself_no_other_boost(mira, game):
    game("effect add Mira 'bardic inspiration'")
    mira.do("save", **OWN["save"], dice=[4])
    assert mira.refused("boost", id=1, mod="9") == mira.refused("reroll", id=1, free="luck") == "forbidden"
    assert mira.do("boost", id=1, effect="bardic inspiration", dice=[3])["total"] == 7


def test_an_own_roll_starts_no_session(mira, game):
    game("session end")
    assert why(mira, "check", **OWN["check"]) == why(mira, "call", **OWN["call"]) == "session_not_started"


def test_a_first_dc_needs_no_reason_where_the_gm_repeats_the_players_task(mira, game):
    receipt = tap(mira, what="arcana", task="runes")["receipt"]
    assert game.why("amend 1 --dc 10 --task glyphs") == "bad_input: no_reason"
    assert game("amend 1 --dc 10 --task 'the Runes'")["task"] == "runes"
    assert game(f"verify --receipt {receipt}")["receipts"][0]["verdict"] == "confirmed"
