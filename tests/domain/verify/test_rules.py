"""Each of these cheats comes under a valid chain, so only judging the events again can find it."""

import copy
import json

import pytest

SALT = {"salt": "00" * 16}


def a_wrong_sum(log):
    log.last("check.rolled", check=1)["roll"]["total"] += 1
    return "its total is 10"


def a_wrong_outcome(log):
    log.last("check.rerolled")["roll"]["outcome"] = log.last("lock.set", check=1)["outcome"] = "success"
    return "it says success"


def an_impossible_face(log):
    log.last("check.rerolled")["roll"].update(dice=[21], die=21, total=26, outcome="success")
    return "can't show 21"


def a_modifier_that_the_sheet_did_not_give(log):
    log.last("check.called", check=1)["call"]["sheet"][1][1] += 1
    for tag in ("check.rolled", "check.rerolled"):
        log.last(tag, check=1)["roll"]["total"] += 1
    return "the sheet didn't give"


def a_house_rule_that_was_not_in_force(log):
    log.last("check.called", check=1)["call"]["natural_20"] = False
    return "rules in force"


def a_point_that_was_not_there(log):
    log.events.insert(7, {"type": "points.granted", "character": 1, "amount": -1, "balance": 0, "command": "x"})
    return "Mira has 0 heroic points"


def a_reroll_that_was_not_paid_for(log):
    log.drop(log.last("point.spent"))
    return "lacks a point.spent"


def a_point_earned_twice(log):
    log.add({"type": "point.earned", "character": 2, "balance": 2})
    return "not due a point"


def a_point_returned_for_nothing(log):
    log.add({"type": "point.returned", "character": 1, "balance": 1})
    return "with no cause"


def a_second_reroll(log):
    log.add({"type": "points.granted", "character": 1, "amount": 1, "balance": 1})
    log.add({"type": "point.spent", "character": 1, "balance": 0}, log.last("check.rerolled"))
    return "is final"


def _try_the_wall_again(log):
    again = [
        copy.deepcopy(log.last(tag, check=1)) | {"check": 4} for tag in ("check.called", "check.rolled", "lock.set")
    ]
    log.add(*again)
    return again[0]["call"]


def a_roll_past_a_lock(log):
    _try_the_wall_again(log)
    return "past the lock of #1"


def a_task_filed_under_another_key(log):
    _try_the_wall_again(log)["task_key"] = "other"
    return "filed under another name"


def a_check_that_claims_to_be_free_of_locks(log):
    _try_the_wall_again(log)["locking"] = False
    return "rules in force"


def a_check_that_claims_another_revision_of_the_rules(log):
    _try_the_wall_again(log)["revision"] = 0
    return "revision"


def a_result_that_sets_no_lock(log):
    log.drop(log.last("lock.set", check=3))
    return "lacks its lock"


def a_release_with_no_reason(log):
    log.add({"type": "lock.released", "check": 1})
    return "no change or override"


def a_lapse_with_no_reason(log):
    log.add({"type": "lock.released", "check": 1, "lapsed": True})
    return "lacks its lock"


def a_deal_with_no_debt(log):
    roll = {"dice": [13], "die": 20, "total": 20, "outcome": "success", "origin": "typed", "turned": 20}
    log.add({"type": "check.dealt", "check": 3, "debt": 1, "roll": roll})
    return "debt"


def a_die_that_the_product_rolled_amended(log):
    for tag in ("check.rolled", "check.rerolled"):
        log.last(tag, check=1)["roll"]["origin"] = "rolled"
    roll = log.last("check.rerolled")["roll"] | {"dice": [7], "die": 7, "total": 12}
    log.add({"type": "check.amended", "check": 1, "call": log.last("check.called", check=1)["call"], "roll": roll})
    return "not typed in"


def a_reveal_of_something_else(log):
    hidden = log.last("check.dc_hidden")
    log.add({"type": "check.revealed", "check": 3, "opened": [[hidden["position"], json.dumps(hidden | {"dc": 5})]]})
    return "what it opens is not event"


CHEATS = [cheat for name, cheat in list(globals().items()) if name.startswith(("a_", "an_"))]


@pytest.mark.parametrize("view", ["gm", "players"])
@pytest.mark.parametrize("cheat", CHEATS)
def test_a_broken_rule_fails_in_either_view(forgery, cheat, view):
    complaint = cheat(forgery)
    problems = forgery.rechain(view).problems()
    assert {problem["kind"] for problem in problems} == {"rule"}
    assert any(complaint in problem["message"] for problem in problems), problems


@pytest.mark.parametrize(("view", "complaint"), [("gm", "hidden from the players"), ("players", "has 0 heroic points")])
def test_a_grant_hidden_in_a_gm_event_fails(forgery, view, complaint):
    forgery.add({"type": "points.granted", "character": 1, "amount": 1, "balance": 1, **SALT})
    forgery.add({"type": "points.granted", "character": 1, "amount": -1, "balance": 0})
    assert complaint in forgery.rechain(view).problems()[0]["message"]


@pytest.mark.parametrize(("view", "complaint"), [("gm", "hidden from the players"), ("players", "past the lock")])
def test_a_release_hidden_in_a_gm_event_fails(forgery, view, complaint):
    change = {"type": "situation.changed", "why": "rain", "tasks": ["wall"], **SALT}
    forgery.add(change, {"type": "lock.released", "check": 1, **SALT})
    _try_the_wall_again(forgery)
    assert complaint in forgery.rechain(view).problems()[0]["message"]


def test_a_wrong_outcome_behind_a_hidden_dc_is_not_checked_until_it_is_revealed(evening, forge):
    evening("reveal 3")
    forgery = forge()
    hidden, reveal = forgery.last("check.dc_hidden"), forgery.last("check.revealed")
    hidden["dc"] = 19
    reveal["opened"] = [[hidden["position"], json.dumps(hidden, separators=(",", ":"))]]
    assert "it says success" in forgery.rechain("players").problems()[0]["message"]
    forgery.drop(reveal)
    report = evening(f"verify {forgery.rechain('players').write()}")
    assert (report["ok"], report["not_checked"], report["rolls"]["withheld"]) == (True, 1, 1)


def test_a_group_result_that_its_rolls_do_not_give_fails(game, forge):
    game("new Keep Mira Bo", "group party climb --task ford --dc 15 --dice 3/4")
    forgery = forge()
    forgery.last("group.judged")["outcome"] = forgery.last("lock.set")["outcome"] = "success"
    assert "doesn't follow from its rolls" in forgery.rechain().problems()[0]["message"]
