"""Named numbers, scores, labelled terms, dice that run from 0, and advantage that stacks."""

import csv
import io
import json
from collections import Counter

import pytest

from application.scope import reading
from domain.dice.judge import judge
from tests.domain.notation.counting import every_throw
from tests.game import ROOT
from tests.rulebooks import INVENTED

PERCENTILE = ROOT / "docs/examples/percentile-luck.toml"


@pytest.fixture
def night(game):
    game(f"new Night Ann Bo --rules '{INVENTED['hunger']}'", "character set Ann --skill hunt=3 --number hunger=2")
    game("rules set let-it-roll=off")
    return game


@pytest.fixture
def harbour(game):
    game(f"new Harbour Ann Bo --rules '{PERCENTILE}'", "character set Ann --skill hunt=60", "rules set let-it-roll=off")
    return game


def play(game, tmp_path, check, more=""):
    (file := tmp_path / "own.toml").write_text(f'name = "own"\n{more}\n[check]\n{check}', encoding="utf-8")
    return game.answer(f"new Own Ann Bo --rules '{file}'")


def results(when):
    return f'results = [{{ name = "yes", is = "success", when = "{when}" }}, {{ name = "no", is = "failure" }}]'


def assert_verifies(game, tmp_path):
    game(f"export --view players -o '{tmp_path}/log.jsonl'")
    assert game("verify")["ok"]
    assert game(f"verify '{tmp_path}/log.jsonl'")["ok"]


def test_a_score_is_shown_and_labelled_dice_are_told_apart(night):
    roll = night("check Ann hunt --dc 4 --dice 9,1,9,0")
    assert (roll["total"], roll["score"], roll["result"]) == (2, 4, "messy win")
    assert roll["working"] == "2z10cs>=5 (9, 1) + 2z10cs>=5 (9, 0) [hunger] = 2, successes 4 vs DC 4"
    assert night("check Ann hunt --dc 4 --dice 9,9,1,1")["result"] == "win"
    assert night("check Ann hunt --dc 4 --dice 0,0,1,1")["result"] == "loss"
    assert night("check Ann hunt --dc 4 --dice 1,1,1,0")["result"] == "bestial loss"


def test_a_term_may_have_no_dice(night):
    assert night("check Ann hunt --with hunger=0 --dice 5,5,5,1")["working"].startswith("4z10cs>=5 (5, 5, 5, 1), succ")
    assert night("check Ann hunt --with hunger=5 --dice 5,5,5,1")["working"].startswith(
        "4z10cs>=5 (5, 5, 5, 1) [hunger]"
    )
    assert night("check Ann hunt --mod -9 --dice 00,0")["total"] == 1


def test_the_call_beats_an_effect_which_beats_the_sheet_and_the_audit_says_which(night, tmp_path):
    def numbers(line):
        return {
            each["name"]: (each["value"], each["source"]) for each in night(f"audit {night(line)['id']}")["numbers"]
        }

    usual = {"wounds": (0, "the rulebook"), "surge": (9, "the rulebook")}
    assert numbers("check Ann hunt") == usual | {"hunger": (2, "the sheet")}
    night("effect add Ann starving", "effect add Ann cut --with wounds=1", "character set Ann --number wounds=1")
    assert numbers("check Ann hunt")["hunger"] == (4, "starving")
    assert numbers("check Ann hunt --without starving")["hunger"] == (2, "the sheet")
    found = numbers("check Ann hunt --with hunger=1,wounds=-1")
    assert found["hunger"] == (1, "the call")
    assert found["wounds"] == (1, "the sheet (+1), cut (+1) and the call (-1)")
    assert numbers("amend 2 --with hunger=0 --why fed")["hunger"] == (0, "an amendment")
    assert_verifies(night, tmp_path)


def test_an_amendment_leaves_each_term_its_own_dice(night, tmp_path):
    night("check Ann hunt --dc 3 --dice 5,6,0,7")
    assert night("amend 1 --mod 1 --dice 8 --why forgot")["dice"] == [5, 6, 8, 0, 7]
    assert night("amend 1 --with hunger=3 --why hungrier")["dice"] == [5, 6, 0, 7, 8]
    assert night("undo")["dice"] == [5, 6, 8, 0, 7]
    night("effect add Ann starving", "check Ann hunt --dice 1,2,3,4")
    assert "2z10cs>=5 (3, 4) + 2z10cs>=5 (1, 2) [hunger]" in night("amend 2 --without starving --why fed")["working"]
    assert_verifies(night, tmp_path)


def test_a_roller_adds_to_a_number_that_stacks_and_cannot_change_another(night, tmp_path):
    night("call Ann hunt --dc 2 --with wounds=1 --with hunger=3")
    assert night.why("adjust 1 --with hunger=0") == "not_allowed: number_is_given"
    night("adjust 1 --with wounds=1,advantage=1")
    assert len(night("roll 1 --word plum")["dice"]) == 3
    assert_verifies(night, tmp_path)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("check Ann hunt --with hungr=1", "unknown_number"),
        ("check Ann hunt --with hunger", "missing_value"),
        ("check Ann hunt --with hunger=6", "number_out_of_bounds"),
        ("check Ann hunt --with hunger=+1", "number_is_set"),
        ("check Ann hunt --with hunger=1 --with hunger=2", "named_twice"),
        ("check Ann hunt --with doom=1", "number_not_used"),
        ("check Ann hunt --with disadvantage=1", "no_such_lean"),
        ("damage Ann d6 --with hunger=1", "term_not_taken"),
        ("character set Ann --skill hunger=1", "number_for_skill"),
        ("character set Ann --number wounds=-1", "number_out_of_bounds"),
    ],
)
def test_a_number_that_would_do_nothing_or_the_wrong_thing_is_refused(night, line, reason):
    assert night.why(line).endswith(reason)


def test_a_contest_compares_scores_and_each_roller_can_have_their_own_numbers(night):
    night("character set Bo --skill hunt=2")
    contest = night("contest Ann:hunt Bo:hunt --with Ann:surge=8 --dice 8,8,1,1/8,8,8")
    assert (contest["winner"], contest["working"]) == ("Ann", "4 to 3")


@pytest.mark.parametrize(
    ("dice", "when", "faces"),
    [
        ('"d20 + 0 * modifier"', "total <= dc", "3/18"),
        ('"3d6"', "total <= skill + modifier - dc", "1,2,3/6,6,6"),
        ('"(5 + 0 * modifier)d10cs>=6"', "total - count(1) >= dc", "6,6,2,2,2/6,6,6,1,1"),
        ('"d6 + 0 * d10"', "total + 0 * modifier > face(2)", "2,1/6,9"),
        ('"d20"', "total >= 20 - skill", "5/15"),
    ],
)
def test_no_contest_goes_to_a_higher_total_that_is_the_worse_roll(game, tmp_path, dice, when, faces):
    play(game, tmp_path, f"dice = {dice}\n{results(when)}")
    game("character set Ann --skill run=16", "character add Cur --npc --met")
    assert game(f"contest Ann:run Cur:run --dice {faces}")["winner"] == "Ann"
    assert_verifies(game, tmp_path)


def test_a_contest_that_nothing_decides_is_refused(game, tmp_path):
    play(game, tmp_path, f'dice = "2d6"\n{results("total >= dc and face(1) > 2")}')
    assert game.why("contest Ann:run Bo:run") == "not_allowed: contest_has_no_score"


def test_the_gms_numbers_reach_the_players_nowhere(game, tmp_path):
    told = []
    for name, crit in (("One", 15), ("Two", 17)):
        game(f"new {name} Mira --rules 5e", f"character add Ogre --npc --met --number crit={crit}")
        game(f"effect add Ogre rage --with crit={crit + 1}", "attack Ogre str --dc 30 --dice 19 --without rage")
        assert game("amend 1 --mod 1 --why forgot", "attack Ogre str --dc 30 --dice 19")["result"] == "critical hit"
        assert game("audit 1 --view gm")["numbers"] == [{"name": "crit", "value": crit, "source": "the GM's sheet"}]
        lines = map(json.loads, game.text("export --view players --format jsonl").splitlines())
        calls = [line["event"]["call"] for line in lines if "call" in line.get("event", ())]
        audit = game("audit 2 --view players")
        told.append((calls, audit["numbers"], audit["odds"], game("character show Ogre --view players")["numbers"]))
        assert "crit " not in game.text("export --view players --format csv")
        assert game("verify")["ok"]
        game(f"export --view players -o '{tmp_path}/{name}.jsonl'")
        assert game(f"verify '{tmp_path}/{name}.jsonl'")["ok"]
    assert told[0] == told[1]


@pytest.mark.parametrize("suffix", ["toml", "csv"])
def test_a_party_file_holds_the_numbers(night, tmp_path, suffix):
    night(f"character export --format {suffix} -o '{tmp_path}/party.{suffix}'", "character set Ann --drop hunger")
    assert night("character show Ann")["numbers"] == {}
    night(f"character import '{tmp_path}/party.{suffix}'")
    assert night("character show Ann")["numbers"] == {"hunger": 2}


def test_a_column_with_a_numbers_name_is_that_number(night, tmp_path):
    (file := tmp_path / "party.csv").write_text("Name,Hunt,Hunger\nCy,2,3\n", encoding="utf-8")
    sheet = night(f"character import '{file}'", "character show Cy")
    assert (sheet["skills"], sheet["numbers"]) == ({"hunt": 2}, {"hunger": 3})


@pytest.mark.parametrize(
    ("terms", "total"),
    [
        ("--dice 00,1", 1),
        ("--dice 00,0", 100),
        ("--dice 90,0", 90),
        ("--advantage --dice 00,00,1", 1),
        ("--advantage --dice 00,30,0", 30),
        ("--disadvantage --dice 00,30,0", 100),
        ("--disadvantage --dice 00,30,1", 31),
        ("--advantage --advantage --dice 50,20,70,4", 24),
        ("--with advantage=2 --disadvantage --dice 50,20,4", 24),
        ("--with disadvantage=9 --dice 50,20,70,4", 74),
    ],
)
def test_percentile_dice_are_typed_as_they_lie(harbour, terms, total):
    assert harbour(f"check Ann hunt {terms}")["total"] == total


@pytest.mark.parametrize(
    "line", ["check Ann hunt --dice 1,00", "check Ann hunt --dice 7,3", "dice Ann 3d10 --dice 00,00,1"]
)
def test_a_face_of_another_die_is_refused(harbour, line):
    assert harbour.why(line) == "bad_input: face_out_of_range"


def test_each_source_of_advantage_counts_where_it_stacks(harbour, tmp_path):
    harbour("character add Cur --npc --met", "effect add Cur keen --advantage", "effect add Cur swift --advantage")
    assert len(harbour("check Cur hunt")["dice"]) == 4
    assert len(harbour("check Cur hunt --disadvantage")["dice"]) == 3
    assert len(harbour("call Ann hunt --advantage --helper Bo", "roll 3 --word plum")["dice"]) == 4
    assert_verifies(harbour, tmp_path)


def test_a_skill_that_a_sheet_lacks_has_its_default(harbour):
    harbour("character set Ann --ability dex=71")
    assert " vs 35," in harbour("check Ann dodge")["working"]
    assert " vs 30," in harbour("check Ann hunt --with difficulty=2")["working"]


def test_luck_and_a_spreadsheet_know_the_tens_and_the_units(harbour):
    harbour("check Ann hunt --dice 00,0", "check Ann hunt --with difficulty=2 --dice 20,9")
    luck = harbour("luck")
    assert (luck["die"], luck["thrown"], luck["bars"][:2]) == ("d00", {"d00": 2, "z10": 2}, ["00", "10"])
    assert harbour("luck --die z10")["bars"][0] == "0"
    row = list(csv.DictReader(io.StringIO(harbour.text("export --format csv"))))[1]
    assert (row["Dice"], row["Sides"], row["Score"]) == ("20 9", "00 z10", "2")
    assert row["Numbers"] == "difficulty 2 from the call"


@pytest.mark.parametrize(
    ("book", "terms"),
    [
        ("night", "--dc 3 --with surge=8"),
        ("night", "--dc 1 --mod -2 --advantage"),
        ("harbour", "--with disadvantage=2"),
    ],
)
def test_the_odds_match_a_plain_count_through_the_judge(request, book, terms):
    game = request.getfixturevalue(book)
    found = game(f"odds Ann hunt {terms}")["results"]
    game(f"call Ann hunt {terms}")
    with reading(game.scope()) as view:
        call = view.check(1).call

    def throw(draw):
        roll = judge(call, False, *[lambda sides: (draw(sides), "rolled")] * 2)
        return roll.result or roll.outcome

    plain = Counter()
    for result, chance in every_throw(throw):
        plain[result] += chance
    assert found == pytest.approx({name: float(plain[name]) for name in found})


@pytest.mark.parametrize(
    ("dice", "when"),
    [
        ("6d10", "total >= dc and face(1) > face(2)"),
        ("6d10", "total - count(1) + count(10) + count(5) >= dc"),
        ("6d10kh3", "total + count(10) - count(1) >= dc"),
        ("6d10!kh3", "total - count(1) >= dc"),
        ("3d20", "total >= dc and face(1) > face(2) and face(3) > 4"),
        ("10d10cs>=6 + 5d10cs>=6[red]", "total + count(10) / 2 * 2 >= dc and count(10, red) + count(1, red) < 2"),
        ("15d10", "count(10) + count(9) + count(8) + count(7) - count(1) >= dc"),
        ("8d6!cs>=5 + 7d6!cs>=5[red]", "total - count(1) >= dc and count(1, red) < 2"),
        ("{d8!!, d8!!, d8!!, d6!![red]}kh3", "total >= dc and face(1, red) > 1"),
        ("15d6kh1", "total >= 4 and count(6) + 1 >= dc"),
    ],
)
def test_ordinary_dice_are_counted_under_any_results(game, tmp_path, dice, when):
    play(game, tmp_path, f'dice = "{dice} + modifier"\n{results(f"{when} and modifier = 0")}')
    assert 0 < game("odds Ann run --dc 2")["success"] <= 1


@pytest.mark.parametrize(
    ("check", "more", "place"),
    [
        ('dice = "d6"\nscore = "total - dc"', "", "check.score"),
        ('dice = "d6"\nscore-name = "hits"', "", "check.score-name"),
        (f'dice = "d6"\n{results("score >= dc")}', "", "check.results[1].when"),
        (f'dice = "2d6[red]"\n{results("total >= dc + count(1, rd)")}', "", "check.dice"),
        (f'dice = "2d6"\n{results("total >= dc + count(total)")}', "", "check.results[1].when"),
        (f'dice = "d100"\nscore = "total"\n{results("total <= skill + modifier")}', "", "contest"),
        ('dice = "(modifier)d6 + (red)d6"\nno-dice = "d6"', "[numbers]\nred = {}", "check.no-dice"),
        ('dice = "d6"', "[numbers]\ntotal = {}", "numbers.total"),
        ('dice = "d6"', "[numbers]\nred = 2", "numbers.red"),
        ('dice = "d6"', "[numbers]\nred = { default = 9, max = 5 }", "numbers.red.default"),
        ('dice = "2d00"', "", "check.dice"),
    ],
)
def test_a_slip_is_refused_when_the_file_is_loaded(game, tmp_path, check, more, place):
    assert play(game, tmp_path, check, more)["error"]["place"] == place
