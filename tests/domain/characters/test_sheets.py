"""From sheet to modifier."""

import pytest

from tests.properties.random_play import RULEBOOKS


def modifier(game, attempt):
    return game("change anew --all", f"check {attempt} --dc 10")["modifier"]


def test_a_check_names_a_skill_an_ability_or_both(given, game):
    given("character set Ash --ability Dexterity=2 --ability str=4 --skill climb=10")
    named = ("climb", "dex", "STRENGTH", "str/climb", "none/climb")
    assert [modifier(game, f"Ash {what}") for what in named] == [12, 2, 4, 14, 10]


def test_an_unpaired_skill_is_refused_with_a_hint_if_the_character_has_any_ability(given, game):
    given("character set Ash --ability cha=0")
    hint = game.answer("check Ash rowing --dc 10")["error"]["hint"]
    assert "none/rowing" in hint and "rules pair rowing" in hint
    assert game("check Bryn rowing --dc 10")["id"] == 1


def test_a_number_or_a_character_whom_the_players_know_is_not_taken_for_a_new_skill(given, game):
    given("character add Trap --npc")
    assert {game.answer(f"attack Bryn {what}")["error"]["reason"] for what in ("Ash", "+5")} == {"misplaced_skill"}
    assert [game(f"attack Bryn {what}")["id"] for what in ("none/ash", "trap")] == [1, 2]
    assert game("verify")["ok"]


@pytest.mark.parametrize("pairing", ["rules pair rowing str", "character set Bryn --skill str/rowing=1"])
def test_a_bare_skill_takes_the_ability_that_the_campaign_pairs_it_with(given, game, pairing):
    given("character set Ash --ability str=3", pairing)
    assert modifier(game, "Ash rowing") == 3


def test_also_uses_the_better_of_two_skills_with_the_same_ability(given, game):
    given("character set Ash --ability dex=1 --ability wis=5 --skill climb=2 --skill search=4")
    assert [modifier(game, "Ash climb --also search"), modifier(game, "Ash search --also climb")] == [5, 9]


@pytest.mark.parametrize("slip", ["climbs", "clmb", "clomb", "cilmb"])
def test_a_slip_away_from_a_known_skill_is_refused_with_the_suggestion(given, game, slip):
    given()
    error = game.answer(f"check Ash {slip} --dc 10")["error"]
    assert (error["code"], error["reason"], error["nearest"]) == ("unknown_name", "unknown_skill", ["climb"])
    assert game(f"character set Bryn --skill {slip}=1", f"check Ash {slip} --dc 10")["skill"] == slip


def test_names_match_in_any_case_and_with_either_apostrophe(given):
    assert given('character add "O\'Shea"', "check o’shea climb --dc 10")["character"] == "O'Shea"


@pytest.mark.parametrize(("level", "focus"), [("", 1), ("--level 2", 1), ("--level 3", 2), ("--level 10", 5)])
def test_cresthaven_focus_is_half_the_level_rounded_up_on_a_focused_ability(given, game, level, focus):
    given(f"character set Ash --ability dex=1 --skill climb=2 --focus dex {level}")
    assert [modifier(game, f"Ash {what}") for what in ("climb", "str/climb", "none/climb")] == [3 + focus, 2, 2]


def test_cresthaven_focus_counts_on_saves(given):
    assert given("character set Ash --level 4 --focus int", "save Ash magic --dc 10")["modifier"] == 2


def test_cresthaven_pairs_three_skills_and_names_their_dcs(given, game):
    assert given("rules")["pairs"] == {"climb": "dex", "search": "wis", "listen": "wis"}
    for row in (
        "rough-wall smooth-wall sheer-cliff",
        "poorly-hidden secret-door well-concealed",
        "loud-talk footsteps whisper",
    ):
        assert [game(f"save Ash con --dc {name}")["dc"] for name in row.split()] == [10, 15, 20]
    assert game.why("save Ash con --dc human-limit") == "unknown_name: unknown_dc"


def test_cresthaven_saves_may_name_their_threat(given, game):
    given("character set Ash --ability con=1 --ability int=2 --ability str=3 --ability wis=4")
    threats = ("poison", "death", "magic", "paralysis", "petrification", "breath", "gas")
    assert [game(f"save Ash {threat} --dc 10")["modifier"] for threat in threats] == [1, 1, 2, 3, 3, 4, 4]


def test_training_adds_ability_and_training_and_pairs_no_skill(given, game):
    given("character set Ash --ability cha=-1 --skill climb=3", rules="training")
    assert game("rules")["pairs"] == {}
    assert modifier(game, "Ash cha/climb") == 2


def test_training_rolls_the_first_of_two_trained_skills_with_advantage(given, game):
    given("character set Ash --skill rowing=1 --skill sailing=4", rules="training")
    assert game("check Ash rowing --also sailing --combine advantage --dc 9 --dice 3,9")["total"] == 10
    for terms in ("rowing --also baking", "baking --also rowing", "rowing"):
        reason = "untrained_to_combine" if "--also" in terms else "combine_without_also"
        assert game.why(f"check Ash {terms} --combine advantage --task x --dc 9") == f"not_allowed: {reason}"


@pytest.mark.parametrize(
    ("score", "by_approach"), [(17, [7, 10, 10, 9, 9]), (7, [-3, 0, 0, 4, 4]), (None, [0, 3, 3, 6, 6])]
)
def test_expertise_weighs_ability_and_proficiency_by_approach_and_halves_round_down(given, game, score, by_approach):
    given("character set Ash --skill rowing=3" + (f" --ability str={score}" if score else ""), rules="expertise")
    approaches = ("--approach raw", "--approach basic", "", "--approach skilled", "--approach expertise")
    assert [modifier(game, f"Ash str/rowing {approach}") for approach in approaches] == by_approach


@pytest.mark.parametrize("step", [2, 4])
def test_expertise_ranks_are_worth_0_to_4_rank_steps(given, game, step):
    given(f"rules set rank-step={step}", rules="expertise")
    for steps, rank in enumerate(("untrained", "trained", "expert", "master", "legendary")):
        game(f"character set Ash --skill rowing={rank}")
        assert modifier(game, "Ash rowing") == steps * step
        assert ("error" in game.answer("odds Ash rowing --dc 10 --trained-only")) == (steps == 0)


def test_expertise_reproduces_the_texts_scale(given, game):
    given("character set Ash --skill rowing=trained", "character set Bryn --skill rowing=master", rules="expertise")
    assert [modifier(game, f"{who} rowing --approach skilled") for who in ("Cato", "Ash", "Bryn")] == [0, 4, 12]
    assert game("save Ash con --dc human-limit")["dc"] == 40


def test_a_technical_task_allows_only_skilled_and_expertise(given, game):
    given("character set Ash --skill rowing=3", rules="expertise")
    assert (
        modifier(game, "Ash rowing --technical") == modifier(game, "Ash rowing --technical --approach expertise") == 6
    )
    for approach in ("raw", "basic"):
        assert (
            game.why(f"check Bryn rowing --dc 9 --technical --approach {approach}")
            == "not_allowed: approach_not_technical"
        )


def test_unusual_knowledge_adds_2(given):
    assert given("check Ash rowing --dc 9 --knowledge --approach skilled", rules="expertise")["modifier"] == 2


def test_3d6_is_no_d20(given, game):
    given("rules set heroic-points=on deal=session natural-20=on help=advantage", rules="expertise")
    attempt = "check Ash rowing --dc 19 --approach expertise"
    for flag in ("--advantage", "--disadvantage", "--heroic", "--helper Bryn"):
        reason = "heroic_without_advantage" if flag == "--heroic" else "no_such_lean"
        assert game.why(f"{attempt} {flag}") == f"not_allowed: {reason}"
    answer = game(f"{attempt} --binary --dice 6,6,6")
    assert (answer["die"], answer["outcome"]) == (18, "failure")
    for change in ("reroll 1", "deal 1", "amend 1 --advantage --why forgot"):
        assert game.why(change) == f"not_allowed: {'no_such_lean' if 'amend' in change else 'cant_change'}"


def test_skill_points_follow_the_table_with_no_upper_limit(given, game):
    given(rules="skill-points")
    found = [modifier(game, "Ash rowing")]
    for held in (*range(1, 16), 309):
        game(f"character set Ash --skill rowing={held}")
        found.append(modifier(game, "Ash rowing"))
    assert found == [-2, -1, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 104]
    assert game.why("character set Ash --skill rowing=-2") == "bad_input: skill_out_of_bounds"


def test_skill_points_has_no_abilities_and_names_three_dcs(given, game):
    assert given("rules", rules="skill-points")["dcs"] == {"very-simple": 5, "difficult": 15, "almost-impossible": 30}
    for line in ("character set Ash --ability dex=1", "check Ash dex/rowing --dc 5", "rules pair rowing dex"):
        assert game.why(line) == "not_allowed: no_abilities"


@pytest.mark.parametrize("book", list(RULEBOOKS)[1:])
def test_only_cresthaven_has_levels_focus_and_threats(given, game, book):
    given(rules=book)
    assert (
        game.why("character set Ash --level 2")
        == game.why("character set Ash --focus dex")
        == "not_allowed: entry_not_on_sheet"
    )
    assert game("rules")["saves"] == {}


def test_editing_one_sheet_never_changes_the_roll_of_another(given, game):
    given("character set Ash --ability dex=3 --ability str=1 --skill dex/stealth=4")
    game("character set Bryn --ability str=2 --skill str/stealth=1", "character add Ogre --npc --skill con/stealth=5")
    rolls = [game(f"check {who} stealth --dc 10") for who in ("Ash", "Bryn", "Ogre")]
    assert [(each["ability"], each["modifier"]) for each in rolls] == [("dex", 7), ("str", 3), ("con", 5)]
    assert game("character set Bryn --skill stealth=2")["sheet"] == "str 2, str/stealth 2"


def test_rules_pair_changes_the_roll_of_everyone(given, game):
    given("character set Ash --skill dex/stealth=4", "character set Bryn --skill str/stealth=1")
    game("rules pair stealth wis")
    assert [game(f"check {who} stealth --dc 10")["ability"] for who in ("Ash", "Bryn")] == ["wis", "wis"]


def test_a_players_pair_leaves_the_gms_own_alone(given, game):
    given("character add Ogre --npc --skill str/grapple=1", "character set Ash --skill dex/grapple=1")
    assert [game(f"check {who} grapple --dc 10")["ability"] for who in ("Ash", "Ogre")] == ["dex", "str"]


def test_a_rename_and_a_sheet_are_saved_together_or_not_at_all(given, game):
    given()
    assert game.why("character set Ash --rename Asher --ability dex=lots") == "bad_input: bad_number"
    assert "Ash" in game("state")["characters"]
    saved = game("character set Ash --rename Asher --ability dex=1")
    assert (saved["name"], saved["abilities"]) == ("Asher", {"dex": 1})
    assert [each["type"] for each in game("character set Asher --rename Ash")["told"]] == ["character.renamed"]


def test_a_name_that_a_merge_took_is_refused_with_whom_it_stands_for(given, game):
    given("character add Ashe", "character merge Ashe Ash")
    assert game.answer("character add Ashe")["error"]["message"].startswith('"Ashe" stands for Ash')
