"""Standing terms with a name: what they reach, their buttons, their end, and who may know of them."""

import pytest


@pytest.fixture
def fifth(given, game):
    given("character set Ash --attack rapier=0", "character add Ogre --npc --met", rules="5e")
    return game


def held(game, who="Ash"):
    return [each["name"] for each in game(f"character show {who}")["effects"]]


ROLLS = ("check Ash stealth", "check Ash arcana", "save Ash dex", "save Ash wis", "attack Ash rapier", "initiative Ash")


@pytest.mark.parametrize(
    ("on", "reached"),
    [
        ("", [0, 1, 2, 3, 4, 5]),
        ("--on check", [0, 1]),
        ("--on saves --on attack", [2, 3, 4]),
        ("--on stealth,rapier", [0, 4]),
        ("--on 'dex save'", [2]),
        ("--on dex", [0]),
        ("--on damage", [6]),
    ],
)
def test_an_effect_reaches_kinds_of_roll_skills_and_attacks(fifth, on, reached):
    fifth(f"effect add Ash charm --mod 3 {on}")
    totals = [fifth(f"{roll} --dice 4")["total"] for roll in (*ROLLS, "damage Ash d6", "dice Ash d6")]
    assert [place for place, total in enumerate(totals) if total == 7] == reached


@pytest.mark.parametrize(
    ("terms", "faces", "total", "chance"),
    [
        ("--mod 1d4", "5,2", 7, 0.625),
        ("--advantage", "5,9", 9, 0.75),
        ("--disadvantage", "9,5", 5, 0.25),
        ("--floor 11", "5", 11, 1),
    ],
)
def test_the_roll_the_odds_and_the_audit_know_an_effect(fifth, terms, faces, total, chance):
    fifth(f"effect add Ash charm {terms}")
    assert fifth("odds Ash stealth --dc 11")["success"] == pytest.approx(chance)
    assert fifth("odds Ash stealth --dc 11 --without charm")["success"] == pytest.approx(0.5)
    assert fifth(f"check Ash stealth --dice {faces}").items() >= {"total": total, "effects": ["charm"]}.items()
    assert "charm" in fifth.text("audit 1 --view players")


def test_a_listed_effect_needs_only_its_name_and_options_change_it(fifth):
    fifth("effect add party bless", "effect add Bryn 'bardic inspiration' --boost d8")
    assert fifth("character show Bryn")["effects"][1]["text"] == "may add +1d8, once"
    assert fifth("save Cato wis --dice 10,2")["total"] == 12
    assert fifth.why("effect add Ash blessing") == "unknown_name: unknown_effect"


def test_an_effect_that_could_reach_nothing_is_refused_and_a_spells_name_means_its_damage(fifth):
    assert fifth.why("effect add Ash charm --mod 1 --on atack") == "unknown_name: unknown_kind"
    assert fifth.why("effect add Ash charm --advantage --on damage") == "not_allowed: only_mods_on_damage"
    fifth("character set Ash --damage fireball=d6", "effect add Ash charm --mod 3 --on fireball")
    assert fifth("damage Ash fireball --dice 4")["total"] == 7


def test_without_leaves_an_effect_out_of_one_roll_and_end_out_of_all(fifth):
    fifth("effect add Ash charm --mod 3 --once")
    assert fifth("save Ash wis --without charm --dice 4")["total"] == 4
    assert held(fifth) == ["charm"]
    assert fifth("effect end Ash charm", "save Ash wis --dice 4")["total"] == 4
    assert fifth.why("save Ash wis --without charm") == "unknown_name: unknown_effect"


@pytest.mark.parametrize("back", ["undo", "void 1 --why slip", "amend 1 --without charm --why slip"])
def test_an_effect_that_was_used_up_comes_back(fifth, back):
    fifth("effect add Ash charm --mod 3 --once", "save Ash wis")
    assert held(fifth) == []
    fifth(back)
    assert held(fifth) == ["charm"]


@pytest.mark.parametrize("end", ["fight end", "scene Cellar", "session end", "session start"])
def test_a_temporary_effect_ends_with_the_fight_the_scene_or_the_session(fifth, end):
    fifth("initiative party", "effect add Ash,Ogre bless", "effect add Ash poisoned", end)
    assert (held(fifth), held(fifth, "Ogre")) == (["poisoned"], [])


def test_a_boost_is_a_button_that_an_undo_gives_back(fifth):
    fifth("effect add Ash song --boost d8 --once", "save Ash wis --dc 10 --dice 4")
    assert held(fifth) == ["song"]
    assert fifth("boost 1 --effect song --dice 6")["outcome"] == "success"
    assert (held(fifth), fifth.why("boost 1 --effect song")) == ([], "final: effect_ended")
    assert fifth("undo", "boost 1 --effect song --dice 2")["total"] == 6


def test_a_reroll_is_a_button_under_its_condition_and_once_a_roll(fifth):
    fifth("effect add Ash 'halfling luck'", "check Ash stealth --dice 2", "check Ash arcana --dice 1")
    assert fifth.why("reroll 1 --effect 'halfling luck'") == "not_allowed: condition_not_met"
    fifth("reroll 2 --effect 'halfling luck' --dice 1")
    assert fifth.why("reroll 2 --effect 'halfling luck'") == "final: roll_is_final"


@pytest.mark.parametrize("who", ["Ash", "Ogre"])
def test_a_lasting_boost_goes_on_a_roll_once(fifth, who):
    fifth(f"effect add {who} song --boost 2", f"save {who} wis", "boost 1 --effect song")
    assert fifth.why("boost 1 --effect song") == "final: roll_is_final"


def test_an_effect_and_its_buttons_reach_only_rolls_that_are_called_after_it(fifth):
    fifth("call Ash stealth", "effect add Ash song --mod 1 --boost 2")
    assert fifth("roll 1 --dice 4")["total"] == 4
    assert fifth.why("boost 1 --effect song") == "unknown_name: unknown_effect"
    fifth("check Ash arcana", "effect end Ash song", "effect add Ash song --mod 1 --boost 2")
    assert fifth.why("boost 2 --effect song") == "final: effect_ended"


def test_a_secret_roll_leaves_a_player_characters_effect_and_tells_the_gm(fifth):
    answer = fifth("effect add Ash guidance", "check Ash insight --secret --dice 4,2")
    assert (answer["total"], held(fifth), answer["steps"][0]["command"]) == (6, ["guidance"], "effect end")


def test_the_players_see_the_dice_of_the_gms_effects_and_never_their_names(fifth):
    fifth("effect add Ogre zqcurse --mod 1d4 --mod 2 --advantage --boost 1 --reroll always")
    fifth("effect add Ogre zqward --mod 1", "save Ogre wis --without zqward --dice 4,9,3")
    assert fifth("audit 1 --view players")["working"] == "d20 (4, 9, higher) + 1d4 (3) + 2 = 14"
    fifth("boost 1 --effect zqcurse", "reroll 1 --effect zqcurse", "save Ogre wis --secret", "reveal 2")
    fifth("save Ogre con --without zqward --without zqcurse", "amend 3 --who Bryn --why slip")
    fifth("effect end Ogre zqward", "undo")
    for read in ("audit 1", "audit 2", "audit 3", "log --all", "replay", "state", "export --format jsonl"):
        assert "zq" not in fifth.text(f"{read} --view players"), read


def test_pathfinders_effects_are_typed_modifiers(given):
    effects = ("effect add Ash bless", "effect add Ash heroism", "effect add Ash frightened --mod status=-2")
    assert given(*effects, "attack Ash --dice 10", rules="pf2e")["total"] == 10 + 1 - 2
