"""The sheet as it is rolled from: its bonuses are those of play, in every built-in game."""

import json

import pytest

SHEETS = {
    "5e": "--level 5 --ability dex=18 --skill stealth=expertise --skill 'dex save=proficient' --skill arcana=9"
    " --attack dex/rapier=proficient --damage 'rapier=1d8+4 piercing' --damage 'fireball=8d6 fire dex 15' --ac 15",
    "pf2e": "--level 3 --ability dex=4 --skill stealth=expert --skill reflex=trained --attack sword=9",
    "blades": "--skill prowl=2",
    "fate": "--skill fight=3",
    "2d6": "--skill cool=-1",
    "cresthaven": "--level 3 --ability dex=3 --skill climb=2 --focus dex",
    "expertise": "--ability dex=14 --skill dex/climb=expert",
    "skill-points": "--skill climb=6",
    "training": "--ability dex=2 --skill climb=3",
}


def lines(sheet):
    every = [each for part in ("abilities", "saves", "skills", "attacks", "damage") for each in sheet[part]]
    return every + [each for each in [sheet["initiative"]] if each]


def shown(sheet, part):
    return {each["what"]: each["shown"] for each in sheet[part]}


def sheet_in(service, game, book):
    game(f"rules load {book} --clear-sheets", f"character set Mira {SHEETS[book]}")
    return service.host.see("sheets", who="Mira")["sheets"]["Mira"]


@pytest.mark.parametrize("book", SHEETS)
def test_every_line_is_what_a_call_would_roll(service, game, book):
    sheet = sheet_in(service, game, book)
    assert lines(sheet)
    for line in lines(sheet):
        what = f"none/{line['what']}" if line["needs_ability"] else line["what"]
        called = service.host.do("call", who="Mira", what=what, kind=line["kind"])
        assert (line["fault"], called["working"].partition(" vs ")[0]) == (None, line["formula"])


def test_a_fifth_edition_sheet(service, game):
    sheet = sheet_in(service, game, "5e")
    assert (sheet["level"], sheet["ac"], sheet["initiative"]["shown"]) == (5, 15, "+4")
    assert list(shown(sheet, "abilities").values()) == ["+0", "+4", "+0", "+0", "+0", "+0"]
    assert (shown(sheet, "saves")["dex"], len(sheet["skills"])) == ("+7", 18)
    assert shown(sheet, "skills").items() >= {"stealth": "+10", "arcana": "+9", "acrobatics": "+4"}.items()
    assert [(each["shown"], each["deals"]["shown"]) for each in sheet["attacks"]] == [("+7", "d8 + 4")]
    assert [(each["shown"], each["words"]) for each in sheet["damage"]] == [("8d6", "fire, dex save, DC 15")]
    assert "rapier" not in str(service.host.see("sheets", who="Bo"))


def test_a_pool_shows_its_dice_and_an_unpaired_skill_asks_for_an_ability(service, game):
    assert shown(sheet_in(service, game, "blades"), "skills").items() >= {"prowl": "2d6", "hunt": "0d6"}.items()
    assert [(each["shown"], each["needs_ability"]) for each in sheet_in(service, game, "training")["skills"]] == [
        ("+3", True)
    ]


def test_effects_are_in_the_bonus(service, game):
    sheet_in(service, game, "5e")
    game("effect add Mira aura --on save --mod 3", "effect add Mira bless", "effect add Mira restrained")
    dex = service.host.see("sheets")["sheets"]["Mira"]["saves"][1]
    assert (dex["shown"], dex["extra"], dex["edge"]) == ("+10", "+1d4", -1)
    assert dex["effects"] == ["aura", "bless", "restrained"]


def test_a_seat_reads_no_sheet_of_the_gms(service, game):
    game("character add Goblin --npc --met --attack bite=4", "character add Lich --npc")
    mira = service.seat("Mira")
    assert list(mira.see("sheets")["sheets"]) == ["Mira", "Bo"]
    reasons = [mira.get("sheets", params={"who": name}).json()["error"]["reason"] for name in ("Goblin", "Lich")]
    assert reasons == ["secret_sheet", "unknown_character"]


def test_a_seats_page_brings_the_players_view_and_its_own_sheet(service, game):
    game("character add Lich --npc", "check Lich str --secret", "note '</script><b>'")
    page = service.seat("Bo").get("/c/Crypt/seat").text
    opening = json.loads(page.partition('id="opening">')[2].partition("</script>")[0])
    assert (list(opening["sheets"]["sheets"]), list(opening["glance"]["state"]["characters"])) == (
        ["Bo"],
        ["Mira", "Bo"],
    )
    assert "</script><b>" in opening["glance"]["entries"][0]["text"]
    assert "Lich" not in page + service.host.get("/c/Crypt/seat").text
