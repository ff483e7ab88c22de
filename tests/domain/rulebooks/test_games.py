"""What each of the games that come with letitroll makes of a sheet and some dice."""

import re

import pytest

from domain.campaigns.house_rules import SetRules
from domain.characters.sheets import SetCharacter
from domain.checks.groups import MakeGroupCheck
from domain.checks.initiative import RollInitiative
from domain.checks.rolls import MakeAttack, MakeCheck, MakeSave
from domain.dice.judge import outranked
from domain.heroics.boosts import Boost
from domain.heroics.grants import GrantPoints
from domain.heroics.rerolls import Deal, Reroll
from domain.model import events as e
from domain.rulebooks import BUNDLED, bundled_text, rulebook_of
from domain.sessions import StartSession
from tests.domain.scenario import ASH, Some, given
from tests.game import ROOT

NEWER = ("5e", "pf2e", "2d6", "blades", "fate")


def sheet(*skills, level=None, **abilities):
    return SetCharacter("Ash", tuple(f"{name}={value}" for name, value in abilities.items()), skills, level)


def check(what, *faces, **terms):
    return MakeCheck("Ash", what, dice=faces, **terms)


def points_after(*past, rules):
    return given(*past, rules=rules).view.campaign.characters[ASH].points


def pairs_of(name):
    pairs = rulebook_of(bundled_text(name)).pairs
    return {ability: ", ".join(skill for skill in pairs if pairs[skill] == ability) for ability in pairs.values()}


def test_the_engine_names_no_game():
    # These name a game, and are no ordinary word or dice as well.
    names = re.compile(r"\b(5e|pf2e|pathfinder|blades|cresthaven|skill-points|apocalypse|dnd)\b", re.I)
    # A command's help may give one as its example.
    quoted = re.compile("|".join(f"(?<!example=)[\"']{name}[\"']" for name in BUNDLED if name != "2d6"))
    engine = set((ROOT / "domain").rglob("*.py")) - {ROOT / "domain/rulebooks/__init__.py"}
    found = [path.name for path in engine for each in (names, quoted) if each.search(path.read_text("utf-8"))]
    assert len(engine) > 50 and found == []


@pytest.mark.parametrize("book", NEWER)
def test_let_it_roll_is_on_and_deals_are_off(book):
    tried = given(MakeCheck("Ash", "climb", task="mast"), rules=book)
    tried.when(MakeCheck("Bryn", "rowing", task="mast")).then_refused("locked", "result_stands")
    tried.when(Deal(1)).then_refused("not_allowed", "deals_off" if book in ("5e", "pf2e") else "cant_change")


@pytest.mark.parametrize("book", ["2d6", "blades", "fate"])
@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (check("climb", take=10), "take_without_d20"),
        (check("climb", passive=True), "take_without_d20"),
        (check("climb", floor=10), "floor_without_d20"),
        (SetRules(("deal=session",)), "switch_not_in_rulebook"),
        (SetRules(("natural-20=on",)), "switch_not_in_rulebook"),
        (SetRules(("partial-success=on",)), "switch_not_in_rulebook"),
        (RollInitiative(("party",)), "no_initiative"),
    ],
)
def test_a_game_without_a_d20_refuses_what_it_lacks(book, command, reason):
    given(rules=book).when(command).then_refused("not_allowed", reason)


@pytest.mark.parametrize("book", ["blades", "fate"])
@pytest.mark.parametrize("lean", ["advantage", "disadvantage"])
def test_advantage_is_refused_where_a_game_does_not_define_it(book, lean):
    given(rules=book).when(check("climb", **{lean: True})).then_refused("not_allowed", "no_such_lean")


@pytest.mark.parametrize(
    ("entries", "bonus"),
    [
        (sheet(), 0),
        (sheet(dex=9), -1),
        (sheet(dex=30), 10),
        (sheet("stealth=proficient", dex=15, level=4), 4),
        (sheet("stealth=proficient", dex=15, level=5), 5),
        (sheet("stealth=half", dex=15, level=5), 3),
        (sheet("stealth=expertise", dex=15, level=17), 14),
        (sheet("stealth=7", dex=15, level=17), 7),
        (sheet("stealth=0", dex=15), 0),
    ],
)
def test_5e_adds_a_rank_to_the_ability_or_takes_a_number_as_the_whole_bonus(entries, bonus):
    given(entries, rules="5e").when(check("stealth", 10)).then_rolls(10 + bonus, None)


def test_5e_reads_saves_weapons_and_initiative_from_the_sheet():
    hero = sheet("dex save=proficient", "axe=6", "str/club=proficient", "initiative=half", str=16, dex=14)
    table = given(hero, rules="5e")
    table.when(MakeSave("Ash", "dex", dc=14, dice=(10,))).then_rolls(14, "success")
    table.when(MakeSave("Ash", "Strength saving throw", dc=14, dice=(10,))).then_rolls(13, "failure")
    table.when(MakeAttack("Ash", "axe", dc=16, dice=(10,))).then_rolls(16, "hit")
    table.when(MakeAttack("Ash", "club", dc=16, dice=(10,))).then_rolls(15, "miss")
    table.when(MakeAttack("Ash", "dex", dc=14, dice=(10,))).then_rolls(14, "hit")
    table.when(RollInitiative(("Ash",), dice=(10,))).then_rolls(13, None)


@pytest.mark.parametrize(
    ("entries", "reason"),
    [
        (sheet(dex=31), "ability_out_of_bounds"),
        (sheet(dex=0), "ability_out_of_bounds"),
        (sheet(dex=3), "modifiers_for_scores"),
    ],
)
def test_5e_holds_scores(entries, reason):
    given(rules="5e").when(entries).then_refused("bad_input", reason)


@pytest.mark.parametrize(
    ("command", "total", "result"),
    [
        (check("str", 20, dc=30), 25, "failure"),
        (check("str", 1, dc=5), 6, "success"),
        (MakeSave("Ash", "str", dc=30, dice=(20,)), 25, "failure"),
        (MakeAttack("Ash", "str", dc=30, dice=(20,)), 27, "critical hit"),
        (MakeAttack("Ash", "str", dc=5, dice=(1,)), 8, "miss"),
        (MakeSave("Ash", "death", dice=(20,)), 20, "critical success"),
        (MakeSave("Ash", "death", dice=(10,)), 10, "success"),
        (MakeSave("Ash", "death", dice=(9,)), 9, "failure"),
        (MakeSave("Ash", "death", dice=(1,), mod=("12",)), 13, "critical failure"),
    ],
)
def test_5e_counts_natural_faces_only_on_attacks_and_death_saves(command, total, result):
    given(sheet(str=20, con=20), rules="5e").when(command).then_rolls(total, result)


def test_5e_inspiration_is_given_one_at_a_time_and_buys_advantage():
    assert points_after(StartSession(), rules="5e") == 0
    inspired = given(GrantPoints("Ash"), rules="5e")
    inspired.when(GrantPoints("Ash")).then_refused("not_allowed", "points_capped")
    inspired.when(check("str", 3, 15, heroic=True)).then_rolls(15, None)


@pytest.mark.parametrize(("lean", "total"), [("advantage", 12), ("disadvantage", 2)])
def test_a_5e_reroll_throws_the_lower_die_again_and_stands(lean, total):
    table = given(GrantPoints("Ash"), check("str", 12, 5, **{lean: True}), rules="5e")
    assert table.when(Reroll(1, dice=(2,))).then_rolls(total, None).dice == (12, 2)
    table.when(Reroll(1)).then_refused("final", "roll_is_final")


def test_5e_pairs_and_dcs():
    assert pairs_of("5e") == {
        "str": "athletics",
        "dex": "acrobatics, sleight of hand, stealth, initiative",
        "int": "arcana, history, investigation, nature, religion",
        "wis": "animal handling, insight, medicine, perception, survival",
        "cha": "deception, intimidation, performance, persuasion",
    }
    names = ("very-easy", "easy", "medium", "hard", "very-hard", "nearly-impossible")
    assert rulebook_of(bundled_text("5e")).dcs == dict(zip(names, range(5, 31, 5), strict=True))


@pytest.mark.parametrize(
    ("rating", "bonus"), [("untrained", 2), ("trained", 9), ("expert", 11), ("master", 13), ("legendary", 15), (4, 4)]
)
def test_pf2e_adds_level_and_rank_to_the_ability_on_checks_saves_and_initiative(rating, bonus):
    table = given(sheet(f"will={rating}", f"perception={rating}", wis=2, level=5), rules="pf2e")
    for command in (check("perception", 9), MakeSave("Ash", "will", dice=(9,)), RollInitiative(("Ash",), dice=(9,))):
        table.when(command).then_rolls(9 + bonus, None)


@pytest.mark.parametrize(
    ("face", "dc", "result"),
    [
        *((15, 5, "critical success"), (15, 6, "success"), (15, 15, "success"), (15, 16, "failure")),
        *((15, 24, "failure"), (15, 25, "critical failure")),
        *((20, 10, "critical success"), (20, 20, "critical success"), (20, 21, "success"), (20, 30, "failure")),
        *((1, -9, "success"), (1, 1, "failure"), (1, 2, "critical failure"), (1, 11, "critical failure")),
    ],
)
def test_pf2e_has_four_degrees_which_a_natural_face_moves_by_one(face, dc, result):
    table = given(rules="pf2e")
    table.when(check("str", face, dc=dc)).then_rolls(face, result)
    table.when(MakeAttack("Ash", "str", dc=dc, dice=(face,))).then_rolls(face, result)


def test_pf2e_counts_the_best_bonus_and_the_worst_penalty_of_each_type():
    mods = ("status bless=1", "Status hymn=2", "status fear=-1", "status sick=-3", "item=1", "circumstance=2", "1", "1")
    table = given(rules="pf2e")
    table.when(check("str", 10, mod=mods, helper=("Bryn",))).then_rolls(14, None)
    call = table.view.check(1).call
    assert [call.mods[place].value for place in sorted(outranked(call))] == [1, 1, -1]
    table.when(check("dex", 10, helper=("Bryn", "Cato"))).then_rolls(11, None)


def test_pf2e_hero_points_are_set_to_one_and_buy_only_a_reroll_without_advantage():
    assert points_after(GrantPoints("Ash", amount=3), StartSession(), rules="pf2e") == 1
    table = given(check("str", 9, 4, advantage=True), check("dex", 9), rules="pf2e")
    table.when(GrantPoints("Ash", amount=3)).then_refused("not_allowed", "points_capped")
    table.when(check("con", heroic=True)).then_refused("not_allowed", "point_buys_no_such")
    table.when(Reroll(1)).then_refused("not_allowed", "reroll_after_advantage")
    table.when(Reroll(2, dice=(3,))).then_rolls(3, None)


def test_pf2e_pairs_and_dcs():
    assert pairs_of("pf2e") == {
        "str": "athletics",
        "dex": "acrobatics, stealth, thievery, reflex",
        "con": "fortitude",
        "int": "arcana, crafting, lore, occultism, society",
        "wis": "medicine, nature, religion, survival, perception, will",
        "cha": "deception, diplomacy, intimidation, performance",
    }
    by_rank = {"untrained": 10, "trained": 15, "expert": 20, "master": 30, "legendary": 40}
    by_level = {f"level-{n}": 14 + n + n // 3 if n <= 20 else 2 * n for n in range(26)}
    assert rulebook_of(bundled_text("pf2e")).dcs == by_rank | by_level


@pytest.mark.parametrize(
    ("command", "total", "result", "outcome"),
    [
        (check("cool", 4, 5), 10, "strong hit", "success"),
        (check("cool", 4, 4), 9, "weak hit", "partial"),
        (check("cool", 3, 3), 7, "weak hit", "partial"),
        (check("cool", 2, 3), 6, "miss", "failure"),
        (check("cool", 2, 3, helper=("Bryn",)), 7, "weak hit", "partial"),
        (check("cool", 1, 6, 3, advantage=True), 10, "strong hit", "success"),
        (check("cool", 1, 6, 3, disadvantage=True), 5, "miss", "failure"),
    ],
)
def test_2d6_adds_a_stat_and_needs_no_dc(command, total, result, outcome):
    assert given(sheet("cool=1"), rules="2d6").when(command).then_rolls(total, result).outcome == outcome


@pytest.mark.parametrize(
    ("command", "total", "result", "outcome"),
    [
        (check("prowl", 3, 1), 3, "bad outcome", "failure"),
        (check("prowl", 2, 4), 4, "partial success", "partial"),
        (check("prowl", 5, 5), 5, "partial success", "partial"),
        (check("prowl", 6, 5), 6, "full success", "success"),
        (check("prowl", 6, 6), 6, "critical", "success"),
        (check("prowl", 6, 1, 6, mod=("1",)), 6, "critical", "success"),
        (check("prowl", 1, 1, 4, helper=("Bryn", "Cato")), 4, "partial success", "partial"),
        (check("hunt", 6, 2), 2, "bad outcome", "failure"),
        (check("hunt", 6, 6), 6, "full success", "success"),
        (check("prowl", 6, 6, mod=("-3",)), 6, "full success", "success"),
    ],
)
def test_blades_reads_the_highest_die_of_a_pool(command, total, result, outcome):
    assert given(sheet("prowl=2"), rules="blades").when(command).then_rolls(total, result).outcome == outcome


def test_a_blades_group_takes_its_best_result():
    events = given(sheet("prowl=2"), rules="blades").record(MakeGroupCheck(("party", "prowl"), dice=("6,6/1,2/6,6",)))
    assert Some(e.GroupJudged, outcome="success", result="critical") in events


def test_a_groups_partial_result_on_a_repeatable_task_is_progress():
    climb = MakeGroupCheck(("party", "prowl"), task="wall", repeatable=True, dice=("4,5/1,2/3,3",))
    table = given(climb, rules="blades")
    assert (table.view.check(1).outcome, table.view.lock(1)) == ("partial", None)


@pytest.mark.parametrize("book", ["2d6", "blades"])
def test_a_game_with_no_dc_and_no_points_refuses_both(book):
    table = given(check("prowl"), rules=book)
    assert table.view.campaign.characters[ASH].points == 0
    table.when(check("hunt", dc=7)).then_refused("not_allowed", "has_no_dc")
    table.when(Reroll(1)).then_refused("not_allowed", "game_has_no_points")


@pytest.mark.parametrize(
    ("command", "total", "result"),
    [
        (check("fight", -1, 0, 0, 0, dc="fair"), 1, "fail"),
        (check("fight", "-", "+", "0", "0", dc="fair"), 2, "tie"),
        (check("fight", "-+00", dc="fair", helper=("Bryn",)), 3, "success"),
        (check("fight", 1, 1, 0, 0, dc="fair"), 4, "success"),
        (check("fight", "+++0", dc="fair"), 5, "success with style"),
        (check("fight", "----", dc="terrible"), -2, "tie"),
    ],
)
def test_fate_sets_four_dice_and_a_skill_against_the_ladder(command, total, result):
    roll = given(sheet("fight=2"), rules="fate").when(command).then_rolls(total, result)
    assert (roll.outcome == "partial") == (result == "tie")


def test_the_fate_ladder():
    names = "terrible poor mediocre average fair good great superb fantastic epic legendary"
    assert rulebook_of(bundled_text("fate")).dcs == dict(zip(names.split(), range(-2, 9), strict=True))


@pytest.mark.parametrize(("held", "after"), [(1, 3), (5, 5)])
def test_a_session_tops_fate_points_up_and_a_surplus_stays(held, after):
    assert points_after(GrantPoints("Ash", amount=held), StartSession(), rules="fate") == after


def test_fate_points_buy_rerolls_and_boosts_as_often_as_the_player_pays():
    table = given(StartSession(), GrantPoints("Ash"), check("fight", "----", dc=3), rules="fate")
    table.when(Boost(1, heroic=True)).then_rolls(-2, "fail")
    table.when(Reroll(1, dice=("0000",))).then_rolls(2, "fail")
    table.when(Reroll(1, dice=("+000",))).then_rolls(3, "tie")
    table.when(Boost(1, heroic=True)).then_rolls(5, "success")
    table.when(Boost(1, heroic=True)).then_refused("no_points", "too_few_points")


@pytest.mark.parametrize(("book", "result"), [("5e", "hit"), ("pf2e", "success")])
def test_a_1_that_a_floor_lifts_is_no_natural_1(game, book, result):
    game(f"new Table Ash --rules {book}")
    assert game.text("attack Ash none/club --dc 10 --floor 10 --dice 1").endswith(f"vs DC 10, {result}\n")


def test_a_passive_score_takes_no_bonus_dice():
    given(rules="5e").when(check("stealth", passive=True, mod=("1d4",))).then_refused(
        "not_allowed", "passive_with_dice"
    )


@pytest.mark.parametrize("book", ["2d6", "blades"])
@pytest.mark.parametrize("command", [GrantPoints("Ash"), SetRules(("heroic-points=on",)), Reroll(1)])
def test_a_game_without_points_gives_and_takes_none(book, command):
    given(check("climb"), rules=book).when(command).then_refused("not_allowed", "game_has_no_points")


def test_points_keep_their_old_name_in_history_and_end_with_a_game_that_has_none(game):
    game("new Table Ash --rules 5e", "points grant Ash", "check Ash stealth --dc 9 --heroic", "points grant Ash")
    game("reroll 1", "points grant Ash", "rules load fate", "rules load blades")
    assert game("state")["characters"]["Ash"]["points"] == 0
    for line in ("audit 1", "export --format csv", "log"):
        told = game.text(line).partition("goes on under")[0]
        assert "inspiration" in told
        assert "point" not in told.replace("heroic-points", "")
    assert game("verify")["ok"]
