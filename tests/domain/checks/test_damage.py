"""Attacks on a target, and the damage that follows them."""

import csv
import io

import pytest

HIT = "attack Ash rapier --target Goblin --dice 6"
MISS = "attack Ash rapier --target Goblin --dice 5"


@pytest.fixture
def armed(given, game):
    given(
        "character set Ash --attack rapier=7 --damage 'rapier=1d8+4 piercing' --damage 'fireball=2d6 dex 15' --ac 15",
        "character add Goblin --npc --met --ac 13 --attack scimitar=4 --damage 'spit=1d4+1 con 17'",
        rules="5e",
    )
    return game


def test_an_attack_is_on_its_owners_sheet_alone_and_a_skill_still_serves_as_one(armed):
    assert armed("attack Ash rapier --dice 6")["total"] == 13
    assert armed("character show Ash")["attacks"] == {"rapier": 7}
    assert "rapier" not in armed("rules")["skills"]
    assert armed("character set Bryn --skill club=3", "attack Bryn club --dice 6")["total"] == 9
    assert armed("character set Bryn --attack str/axe=proficient", "attack Bryn axe --dice 6")["total"] == 8


def test_an_attack_takes_its_dc_from_its_target_unless_one_is_given(armed):
    assert armed(HIT).items() >= {"target": "Goblin", "dc": 13, "hide_dc": True, "result": "hit"}.items()
    assert armed(f"{HIT} --dc 14").items() >= {"dc": 14, "hide_dc": False, "result": "miss"}.items()
    assert armed("attack Goblin scimitar --target Ash --dice 11").items() >= {"dc": 15, "hide_dc": False}.items()
    assert armed("attack Goblin scimitar --target Bryn --dice 11")["result"] is None
    assert armed.why("attack Ash rapier --target Goblin,Bryn") == "bad_input: one_target_only"
    assert armed.why("check Ash stealth --target Goblin") == "not_allowed: term_not_taken"


def test_the_players_never_get_the_ac_of_the_gms_character(armed):
    armed("character set Goblin --ac 4321", "attack Ash rapier --target Goblin --dice 6")
    reads = ("audit 1", "log --all", "replay", "state", "character show Goblin", "luck", "export --format csv")
    for read in (*reads, "odds Ash rapier --kind attack --target Goblin"):
        assert "4321" not in "".join(armed.run(f"{read} --view players")[1:]), read
    assert armed("log --search 4321 --view players")["entries"] == []


def test_another_target_gives_its_ac_and_the_reason_does_not_tell_whether_that_differs(armed):
    armed("character add Twin --npc --met --ac 13", "character add Ogre --npc --met --ac 14", HIT)
    assert armed("amend 1 --target Twin --why 'same as ever'")["result"] == "hit"
    assert armed("amend 1 --target Ogre --why 'same as ever'")["result"] == "miss"
    assert "same as ever" not in armed.text("replay --view players")


def test_damage_follows_the_latest_attack_once(armed):
    damage = armed(HIT, "damage Ash --dice 5")
    assert damage.items() >= {"kind": "damage", "attack": 1, "target": "Goblin", "total": 9, "outcome": None}.items()
    for again in ("damage Ash", "damage Ash rapier", "damage Ash 1d8+4 --attack 1", "call Ash --kind damage"):
        assert armed.why(again) == "final: damage_rolled"
    assert armed("undo", "damage Ash --dice 6")["attack"] == 1


def test_damage_is_refused_after_a_miss_and_without_an_attack(armed):
    assert armed.why("damage Ash") == "not_allowed: no_attack"
    armed(MISS)
    assert armed.why("damage Ash") == armed.why("damage Ash rapier") == "not_allowed: attack_missed"
    assert armed.why("damage Bryn 1d6 --attack 1") == "not_allowed: not_their_attack"


@pytest.mark.parametrize(("what", "total"), [("fireball --dice 3,4", 7), ("2d6+1 --dice 3,4", 8), ("5", 5)])
def test_a_spell_or_dice_stand_alone(armed, what, total):
    damage = armed(MISS, f"damage Ash {what}")
    assert (damage["total"], damage["attack"], damage["target"]) == (total, None, None)


def test_damage_with_no_dice_can_be_called_and_rolled_with_a_word(armed):
    assert armed("call Ash 5 --kind damage", "roll 1 --word fig")["total"] == 5


def test_a_fifth_edition_critical_needs_no_dc_and_doubles_every_die(armed):
    assert armed("effect add Ash hex", "attack Ash rapier --dice 20")["result"] == "critical hit"
    assert armed("damage Ash --mod sneak=1d6 --dice 1,2,3,4,5,6")["total"] == 21 + 4
    assert armed("attack Ash rapier --dice 1")["result"] == "miss"


def test_a_pathfinder_critical_doubles_the_total(given):
    sheet = "character set Ash --attack sword=9 --damage sword=1d8+4"
    damage = given(sheet, "attack Ash sword --dc 15 --dice 16", "damage Ash --mod 1 --dice 3", rules="pf2e")
    assert (damage["total"], damage["modifier"]) == (16, 5)


def test_damage_is_as_secret_as_its_attack(armed):
    assert armed(f"{HIT} --secret", "damage Ash")["secret"]
    assert armed.why("reveal 2") == "not_allowed: attack_is_secret"
    armed("reveal 1", "reveal 2")
    assert armed("audit 2 --view players")["attack"] == 1


def test_damage_that_allows_a_save_offers_it_for_its_targets(armed):
    [step] = armed("damage Ash fireball --target Goblin,Bryn")["steps"]
    assert (step["command"], step["arguments"]) == ("save", {"who": "Goblin,Bryn", "what": "dex", "dc": 15})
    [step] = armed("damage Goblin spit --target Ash")["steps"]
    assert step["arguments"] == {"who": "Ash", "what": "con", "dc": 17, "hide_dc": True}


def test_damage_is_no_check_in_luck_and_its_dice_count(armed):
    luck = armed(HIT, "damage Ash --dice 5", "luck --die 8")
    assert (luck["checks"]["count"], luck["d8"]["count"]) == (1, 1)


def test_a_spreadsheet_has_the_target_the_effects_the_doubling_and_what_was_added(armed):
    armed("effect add Ash bless", "call Ash rapier --kind attack --target Goblin", "adjust 1 --mod flank=2")
    armed("roll 1 --dice 20,3", "damage Ash --dice 5,6")
    attack, damage = csv.DictReader(io.StringIO(armed.text("export --format csv --view gm").lstrip("\ufeff")))
    assert (attack["Formula"], attack["Total"]) == ("d20 + 1d4 + 9", "32")
    assert attack["History"] == "on Goblin; bonus dice: d4 (3); added to before the roll"
    assert (damage["Formula"], damage["Sides"], damage["History"]) == ("2d8 + 4", "8 8", "on Goblin; of attack #1")


def test_one_of_a_party_can_have_advantage(armed):
    rolls = armed("save party dex --advantage-for Bryn --disadvantage-for Cato --dice 5/5,9/5,9")["rolls"]
    assert [each["dice"] + [each["total"]] for each in rolls] == [[5, 5], [5, 9, 9], [5, 9, 5]]
    assert armed.why("save Ash dex --advantage-for Bryn") == "not_allowed: not_a_roller"
