"""Small inputs that pile up. Each is run under a cap on memory and processor time that a quadratic cost would pass."""

import json
import resource

import pytest


def capped(game, lines, seconds=20):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    out, _ = game.start("--json shell", preexec_fn=cap).communicate("\n".join(lines))
    answers = out.splitlines()
    assert len(answers) == len(lines)
    return answers


def test_odds_that_would_cost_too_much_are_refused_at_once(game):
    game("new Keep Mira")
    answers = capped(game, [f"odds Mira climb --dc {dc} --mod 100d1000" for dc in range(45)], seconds=4)
    assert {json.loads(each)["error"]["code"] for each in answers} == {"bad_input"}


def test_a_roll_with_too_many_dice_to_count_is_still_audited_and_tallied(game):
    game("new Keep Mira", "check Mira climb --dc 10 --mod 100d1000")
    audit, luck = map(json.loads, capped(game, ["audit 1", "luck"], seconds=4))
    assert (audit["odds"], audit["outcome"], luck["d20"]["count"]) == (None, "success", 1)


@pytest.mark.parametrize("line", ["amend 1 --dc {} --why slip", "note 'Line {}' --check 1"])
def test_the_log_of_a_much_changed_roll_grows_with_its_changes(game, line):
    game("new Keep Mira", "check Mira climb --dc 10", *map(line.format, range(30)))
    few = len(game.text("log --all --json"))
    game(*map(line.format, range(270)))
    log, *_ = capped(game, ["log --all", "audit 1", "replay", "verify"], seconds=4)
    assert len(log) < 12 * few
    (roll,) = (each["check"] for each in json.loads(log)["entries"] if each["type"] == "roll")
    assert len(roll["struck"] + roll["notes"]) == 300


def test_a_large_cast_is_added_and_verified(game, tmp_path):
    (tmp_path / "rolls.csv").write_text("who,d20\n" + "".join(f"Extra {n},7\n" for n in range(8_000)))
    lines = [f"import '{tmp_path / 'rolls.csv'}'", *(f"character add 'More {n}'" for n in range(200)), "verify"]
    assert json.loads(capped(game, lines)[-1])["ok"]


def test_open_calls_take_room_in_step_with_their_number(game):
    def room_after(tasks):
        game(*(f"call Mira climb --dc 10 --task {task}" for task in tasks))
        return sum(game.sql(f"SELECT sum(length(state)) FROM {table}")[0][0] for table in ("events", "snapshots"))

    game("new Keep Mira")
    few = room_after(range(100))
    assert room_after(range(100, 1_000)) < 13 * few
