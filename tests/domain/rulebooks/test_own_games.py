"""Games that don't come with letitroll, each written as a file."""

from pathlib import Path

import pytest

GAMES = Path(__file__).parent / "games"
SHEETS = {
    "die-sizes": "--ability agility=d10 --skill sneaking=d8",
    "percentile": "--ability dex=70 --skill sneaking=45",
    "under-d20": "--ability dex=13 --skill dex/sneaking=1",
    "glitches": "--ability speed=2 --skill sneaking=1",
    "two-d20": "--ability daring=9 --skill daring/sneaking=3",
    "duality": "--skill sneaking=2",
    "challenge-dice": "--skill sneaking=2",
}


def start(game, name):
    game(f"new Table Bo --rules '{GAMES / name}.toml'", f"character add Ann {SHEETS[name]}")


@pytest.mark.parametrize(
    ("name", "line", "total", "result"),
    [
        ("die-sizes", "check Ann sneaking --dice 8,3,5", 11, "raise"),
        ("die-sizes", "check Ann agility --dice 9,2", 9, "raise"),
        ("die-sizes", "check Ann boating --dice 3,5", 3, "failure"),
        ("die-sizes", "check Ann sneaking --mod 4 --dice 1,1", 5, "snake eyes"),
        ("percentile", "check Ann sneaking --dice 22", 22, "hard"),
        ("percentile", "check Ann sneaking --mod 10 --dice 55", 55, "regular"),
        ("percentile", "check Ann sneaking --dice 96", 96, "fumble"),
        ("percentile", "save Ann dex --dice 96", 96, "failure"),
        ("percentile", "check Ann dexterity --dice 14", 14, "extreme"),
        ("percentile", "initiative Ann --dice 4", 74, None),
        ("under-d20", "save Ann dex --advantage --dice 17,13", 13, "pass"),
        ("under-d20", "check Ann sneaking --helper Bo --dice 14,15", 14, "pass"),
        ("under-d20", "attack Ann --dc 12 --advantage --dice 17,3", 17, "hit"),
        ("glitches", "check Ann sneaking --dc 1 --dice 1,1,5", 1, "glitch"),
        ("glitches", "check Ann sneaking --dc 1 --dice 1,1,4", 0, "critical glitch"),
        ("two-d20", "check Ann sneaking --dc 3 --mod 1 --dice 1,12,13", 2, "success"),
        ("duality", "check Ann sneaking --dc 15 --dice 2,2", 6, "critical"),
        ("duality", "check Ann sneaking --dc 15 --dice 4,9", 15, "success with fear"),
        ("challenge-dice", "check Ann sneaking --dice 4,6,5", 6, "weak hit"),
    ],
)
def test_a_roll_is_judged_as_its_game_says(game, name, line, total, result):
    start(game, name)
    answer = game(line)
    assert (answer["total"], answer["result"]) == (total, result)
    assert game("verify")["ok"]


@pytest.mark.parametrize(
    ("name", "terms", "result", "chance"),
    [
        ("die-sizes", "", "snake eyes", 1 / 48),
        ("die-sizes", "", "failure", 3 / 8 * 3 / 6 - 1 / 48),
        ("percentile", "", "fumble", 0.05),
        ("under-d20", "--advantage", "fail", 0.3**2),
        ("glitches", "--dc 1", "critical glitch", (1 + 3 * 3) / 216),
        ("duality", "--dc 15", "critical", 1 / 12),
        ("challenge-dice", "", "strong hit", sum(below**2 for below in range(2, 8)) / 600),
    ],
)
def test_the_odds_are_exact(game, name, terms, result, chance):
    start(game, name)
    assert game(f"odds Ann sneaking {terms}")["results"][result] == pytest.approx(chance)


def test_a_contest_of_rolling_under_goes_to_the_better_result(game):
    start(game, "percentile")
    assert game("contest Ann:sneaking Bo:sneaking --dice 20/90")["winner"] == "Ann"


@pytest.mark.parametrize("name", SHEETS)
def test_an_evening_verifies_in_both_views(game, tmp_path, name):
    start(game, name)
    dc = "--dc 2" if name in ("glitches", "duality") else ""
    game(
        f"character add Guard --npc {SHEETS[name]}",
        f"character set Bo {SHEETS[name]}",
        f"check Ann sneaking --task gate --helper Bo {dc}",
        "amend 1 --mod 1 --why forgot",
        "reroll 1 --free luck",
        "boost 1 1",
        f"group party sneaking --task yard {dc}",
        f"team party sneaking --task hall {dc}",
        "contest Ann:sneaking Guard:sneaking --task chase",
        f"check Guard sneaking --task patrol {dc}",
        "audit 1",
        "luck",
    )
    game("roll {id} --word plum".format_map(game(f"call Bo sneaking --task roof {dc}")))
    game(f"export --view players -o '{tmp_path}/log.jsonl'")
    assert game("verify")["ok"]
    assert game(f"verify '{tmp_path}/log.jsonl'")["ok"]


def test_a_party_file_may_give_die_sizes(game, tmp_path):
    start(game, "die-sizes")
    (tmp_path / "party.csv").write_text("Name,Vigor,Shooting\nCy,d6,D12\n")
    assert game(f"character import '{tmp_path}/party.csv'")["sheet"] == "vigor 6, shooting 12"


def test_long_conditions_count_against_the_cost_of_odds(game, tmp_path):
    long = " + ".join(["total * dc"] * 14)
    results = "".join(f'{{ name = "r{at}", is = "success", when = "{long} = {at}" }}, ' for at in range(11))
    text = f'name = "x"\n[check]\ndice = "d1000"\nresults = [{results}{{ name = "no", is = "failure" }}]'
    (tmp_path / "long.toml").write_text(text)
    game(f"new Table Ann --rules '{tmp_path}/long.toml'")
    assert game.why("odds Ann sneaking --dc 5 --mod d100") == "bad_input: too_many_to_count"


def own(game, tmp_path, dice, *results):
    entries = ",".join(
        f'{{ name = "{name}", is = "{outcome}"{rule and ","} {rule} }}' for name, outcome, rule in results
    )
    (file := tmp_path / "own.toml").write_text(f'name = "own"\n[check]\ndice = "{dice}"\nresults = [{entries}]')
    game(f"new Table --rules '{file}'", "character add Ann --skill sneaking=60")


@pytest.mark.parametrize("rule", ['always = "count(1) == 2"', 'when = "count(1) == 2"'])
def test_the_gms_decision_is_never_a_result_that_needs_certain_faces(game, tmp_path, rule):
    own(
        game,
        tmp_path,
        "2d6",
        ("made", "success", 'when = "total > 7"'),
        ("snake eyes", "failure", rule),
        ("miss", "failure", ""),
    )
    assert game("check Ann climbing --auto failure")["result"] == "miss"
    assert game("check Ann rowing --dice 1,1")["result"] == "snake eyes"


@pytest.mark.parametrize(
    ("when", "target"),
    [
        ("total <= skill + modifier and total < 96", " vs 70"),
        ("total <= skill + modifier and total < 66", " vs 65"),
        ("(skill + modifier > total) or natural <= 5", " vs 69"),
        ("total + modifier >= 20 and total <= 40", " at +70"),
    ],
)
def test_a_roll_under_several_limits_shows_its_target(game, tmp_path, when, target):
    own(game, tmp_path, "d100", ("made", "success", f'when = "{when}"'), ("miss", "failure", ""))
    assert f"= 30{target}, made" in game.text("check Ann sneaking --mod 10 --dice 30")
