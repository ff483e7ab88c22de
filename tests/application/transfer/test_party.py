import pytest
from openpyxl import Workbook

from tests.game import Game

PARTIES = {
    "cresthaven": [
        "character add Mira --ability dex=3 --ability str=-1 --skill dex/stealth=2 --level 3 --focus dex --focus wis",
        "rules pair climb none",
        "rules pair search int",
        "rules pair swim con",
    ],
    "expertise": ["character add Mira --ability int=16 --skill int/surgery=master --skill 'animal handling=3'"],
    "training": [
        "character add Mira --ability cha=2 --skill level=1 --skill cha/class=2 --skill +luck=0 --skill 'dex bonus=1'",
        "character set Mira --skill 'wisdom save=2' --skill 'passive voice=3'",
    ],
    "skill-points": ["character add Mira --skill strength=9 --skill name=2 --skill speed=1 --skill čítanie=4"],
    "5e": [
        "character add Mira --level 5 --ability dex=18 --skill stealth=expertise --skill 'dex save=proficient'",
        "character set Mira --skill rapier=7 --skill init=1 --skill initiative=half --skill str/intimidation=3",
        "character set Mira --ac 15 --attack 'bow, +1=8' --attack dex/whip=proficient --damage 'bow, +1=1d8+4 cold'",
        "character set Mira --damage 'fireball=8d6 fire dex 15' --damage punch=3 --skill 'dex/sneak attack=2'",
        "character set Mira --skill ac=1 --skill damage=2 --skill 'sling attack=3' --skill 'item lore=4'",
        "character add Goblin --npc --met --ac 13 --attack dex/scimitar=4 --damage scimitar=1d6+2",
    ],
    "pf2e": ["character add Mira --level 3 --ability dex=4 --skill reflex=expert --skill 'int/sea lore=trained'"],
    "2d6": ["character add Mira --skill str=2 --skill cool=-1"],
    "blades": ["character add Mira --skill prowl=2 --skill wreck=0"],
    "fate": ["character add Mira --skill will=3 --skill 'fate points=1' --ac 2"],
}
OTHERS = [
    "character add '=Jinx \"Chef\" III\\' --player 'Zoë; the GM, too'",
    "character add Old",
    "character retire Old",
    "character add Ogre --npc --met --skill smash=4",
    "character add Lurker --npc",
]


def party(game, view="gm"):
    found = game(f"character list --view {view}")
    ignored = dict.fromkeys(("points", "sheet"))
    return {name: each | ignored for name, each in found["characters"].items()}, found["pairs"]


@pytest.fixture
def imports(game, tmp_path):
    game("new Crypt")

    def answer(text, name="party.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return game.answer(f"character import '{tmp_path / name}'")

    return answer


@pytest.mark.parametrize("layout", ["toml", "csv"])
@pytest.mark.parametrize("book", PARTIES)
def test_a_party_round_trips_with_its_pairings_and_secrets(game, tmp_path, book, layout):
    game(f"new Crypt --rules {book}", *PARTIES[book], *OTHERS)
    if game("rules")["abilities"]:
        game("character set Ogre --skill str/grapple=2")
    game(f"character export --view gm -o '{tmp_path}/party.{layout}'")
    with Game(tmp_path / "other.db") as other:
        other(f"new Again --rules {book}", f"character import '{tmp_path}/party.{layout}'")
        assert party(other) == party(game)
        assert party(other, "players") == party(game, "players")
        assert other("verify")["ok"]


@pytest.mark.parametrize("layout", ["toml", "csv"])
def test_the_players_file_holds_nothing_of_the_gms_and_wipes_nothing(game, tmp_path, layout):
    game("new Crypt Mira", *OTHERS, "character set Ogre --skill str/grapple=2 --level 7")
    before = party(game)
    game(f"character export -o '{tmp_path}/party.{layout}'")
    text = (tmp_path / f"party.{layout}").read_text(encoding="utf-8")
    assert "Ogre" in text
    assert not [secret for secret in ("Lurker", "smash", "grapple", "7") if secret in text]
    game(f"character import '{tmp_path}/party.{layout}'")
    assert party(game) == before


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Name,Level,Dex,Str,dex/stealth\nMira,3,3,-1,2\n"),
        (
            "a.csv",
            "\ufeffOur party;;\r\n\r\nCharacter;Lvl;DEX mod;Strength;Dex/Stealth;Climb\r\nMira;3,0;+3;−1;2;-\r\n;;\r\n",
        ),
        ("a.tsv", "Name\tClass\tLevel\tAbilities\tSkills\nMira\tRogue\t3\tdex 3, str -1\tdex/stealth=2\nTotal\t\t3\n"),
        ("a.csv", "```\nName,Level,Dex,Str,dex/stealth\nMira,3,3,(1),2\n```\n"),
        ("a.toml", '[Mira]\nlevel = 3\ndex = 3\nstr = -1\n"dex/stealth" = 2\n'),
        ("a.txt", '# Ours\n[characters.Mira]\nlevel = 3\nability = {dex = 3, str = -1}\nskills = ["dex/stealth=2"]\n'),
    ],
)
def test_a_party_is_read_as_people_write_it(imports, game, name, text):
    assert imports(text, name)["imported"] == 1
    assert game("character show Mira")["sheet"] == "dex 3, str -1, stealth 2, level 3"
    assert game("rules")["pairs"]["stealth"] == "dex"


def test_an_import_updates_who_is_there_and_a_blank_changes_nothing(imports, game):
    game("character add Mira --ability dex=3 --skill climb=1 --player Ann")
    answer = imports("Name,Player,Dex,Climb,HP\nMIRA,,,4,12\n")
    assert (answer["player"], answer["sheet"]) == ("Ann", "dex 3, climb 4")
    assert "HP" in answer["notices"][0]


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("a.csv", "Name,Dex\nMira,3\nBo,lots\n", 'line 3, Bo: "lots" is not a number for dex'),
        ("a.csv", "Name,Dex\nMira,3\nBo,2.5\n", "line 3, Bo"),
        ("a.csv", "Name,Dex\nMira,3\nBo,#REF!\n", "line 3, Bo"),
        ("a.csv", "Name,Climb\nMira,3\nBo,lots\n", 'line 3, Bo: "lots" is not a number for climb'),
        ("a.csv", "Name,dex/climb\nMira,lots\n", "line 2, Mira"),
        ("a.csv", "Name,Str,Dex,Stealth\nMira,8,18,+10\n", "line 2, Mira: dex 18 looks like a score"),
        ("a.csv", "Name,Dex Score,Dex Mod,Stealth\nMira,12,+1,+4\n", "line 2: dex is a score"),
        ("a.csv", "Name,Dex\nMira,3\nmira,2\n", "line 3: mira is in the file already, at line 2"),
        ("a.csv", "Name,Dex\nMira,3\n,2\n", "line 3: the character has no name"),
        ("a.csv", "Name,Dex,Dexterity\nMira,3,2\n", "line 2: dex is given twice"),
        ("a.csv", "Name,Dex\nMira,3,2\n", "line 2 has more cells"),
        ("a.csv", "Name,NPC\nMira,maybe\n", "line 2: npc"),
        ("a.csv", "Name,Focus\nMira,luck\n", "line 2, Mira: there is no ability"),
        ("a.csv", 'Name,Dex\nMira,3\n"Bo,2\n', "from line 3"),
        ("a.csv", "Dex,Str\n1,2\n", "no column called Name"),
        ("a.csv", "Name,Dex\n", "no character"),
        ("a.csv", "", "empty"),
        ("a.csv", "Name\n" + "".join(f"n{each}\n" for each in range(201)), "at most 200"),
        ("a.toml", '[[character]]\nname = "Mira"\n[[character]]\nname = Bo\n', "line 4"),
        ("a.toml", '[[character]]\nname = "Mira"\n[[character]]\nname = "Bo"\nlevel = -1\n', "character 2, Bo"),
        ("a.toml", '[[character]]\nname = ["Mira"]\n', "character 1: the name is not text"),
        ("a.toml", '[pairs]\nswim = "fins"\n[Mira]\n', "the pairs, swim"),
        ("a.toml", 'rulebook = "expertise"\n[Mira]\ndex = 16\n', "for the expertise rulebook"),
        ("a.toml", "character = 3\n", "not a character"),
        ("a.toml", "a = " + "[" * 5000, "not TOML"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named_and_nothing_is_imported(imports, game, name, text, told):
    assert told in imports(text, name)["error"]["message"]
    assert game("state")["position"] == 1


def test_a_missing_file_or_another_encoding_gets_a_next_step(game, tmp_path):
    game("new Crypt")
    line = f"character import '{tmp_path}/party.csv'"
    assert game.refused(line) == "bad_input"
    (tmp_path / "party.csv").write_bytes("Name\nZoë\n".encode("cp1252"))
    assert "--encoding cp1252" in game.answer(line)["error"]["hint"]
    assert game(f"{line} --encoding cp1252")["name"] == "Zoë"


@pytest.mark.parametrize(("name", "text"), [("a.csv", "name,npc\nStrahd,yes\n"), ("a.toml", "[Strahd]\nnpc = true\n")])
def test_the_gms_character_in_a_file_is_secret_until_met(game, imports, name, text):
    imports(text, name)
    assert (list(party(game)[0]), list(party(game, "players")[0])) == (["Strahd"], [])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "name,str,str/stealth\nBo,1,2\n"),
        ("a.toml", '[pairs]\nstealth = "str"\n[Bo]\nstr = 1\nstealth = 2\n'),
    ],
)
def test_a_file_changes_no_roll_of_someone_who_is_not_in_it(game, imports, name, text):
    game("character add Mira --ability dex=3 --skill dex/stealth=4")
    imports(text, name)
    assert [game(f"check {who} stealth --dc 9")["modifier"] for who in ("Mira", "Bo")] == [7, 3]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Hero Name,Player Name,Motto,Race/Class,Darkvision,Dex\nIda,Sam,Never again,Elf 3,60 ft,2\n"),
        (
            "a.toml",
            '[Ida]\nplayer = "Sam"\nMotto = "Never again"\n"Race/Class" = "Elf 3"\nDarkvision = "60 ft"\ndex = 2',
        ),
    ],
)
def test_a_column_of_text_is_listed_as_not_read(imports, name, text):
    answer = imports(text, name)
    assert (answer["name"], answer["player"], answer["sheet"]) == ("Ida", "Sam", "dex 2")
    assert answer["notices"] == ["Not read, since a sheet has no place for them: Motto, Race/Class and Darkvision."]


def test_a_monster_in_a_column_that_is_not_read_stays_the_gms(imports, game):
    imports("Name,Type\nIda,PC\nGhast,Monster\n")
    assert list(party(game, "players")[0]) == ["Ida"]
    assert party(game)[0]["Ghast"]["npc"]


def test_saves_are_skills_and_derived_numbers_are_not(imports):
    answer = imports("Name,CON Save,Wisdom Saving Throw,Passive Insight,Proficiency Bonus\nIda,+6,-1,14,3\n")
    assert answer["sheet"] == "con save 6, wis save -1"
    assert "Passive Insight and Proficiency Bonus" in answer["notices"][0]


@pytest.mark.parametrize(
    ("book", "text", "sheet"),
    [
        ("training", "Name,Dex Score\nIda,9", "dex -1"),
        ("training", "Name,Dex,Dex Mod\nIda,15,+3", "dex 3"),
        ("expertise", "Name,Dex Score\nIda,9", "dex 9"),
        ("expertise", "Name,Dex,Dex Mod\nIda,15,+3", "dex 15"),
    ],
)
def test_a_header_that_says_score_or_modifier_is_believed(imports, game, book, text, sheet):
    game(f"new Heist --rules {book}")
    assert imports(text)["sheet"] == sheet


def test_a_workbook_gives_the_party_that_it_shows(game, tmp_path):
    book = Workbook()
    book.active.title = "Loot"
    book.active.append(["Name", "Gold"])
    tab = book.create_sheet("Heroes")
    for row in (["Name", "Player", "Dex", "Curse"], ["Ida", "Sam", 2, 5], ["Wolf", None, -1, 6], ["Spy", None, 3]):
        tab.append(row)
    tab.merge_cells("B2:B3")
    tab.column_dimensions["D"].hidden = tab.row_dimensions[4].hidden = True
    book.save(tmp_path / "party.xlsx")
    answer = game("new Crypt", f"character import '{tmp_path}/party.xlsx'")
    sheets = {name: (each["player"], each["sheet"]) for name, each in answer["characters"].items()}
    assert sheets == {"Ida": ("Sam", "dex 2"), "Wolf": ("Sam", "dex -1")}
    assert answer["notices"] == [
        'The column "Curse" is hidden, and was not read.',
        "Not read, because hidden or filtered out: 1 row.",
        'The tab "Loot" was not read.',
    ]


def test_what_the_rulebooks_sheet_has_no_place_for_is_listed_as_not_read(game, tmp_path):
    (tmp_path / "party.csv").write_text("Name,Level,Focus,Dex\nOrla,3,dex,14\n")
    answer = game("new Crypt --rules expertise", f"character import {tmp_path / 'party.csv'}")
    assert (answer["sheet"], answer["notices"]) == (
        "dex 14",
        ["Not read, since a sheet has no place for them: Level and Focus."],
    )


@pytest.mark.parametrize(
    ("book", "text", "modifiers"),
    [
        (
            "5e",
            "Name,Level,Prof,Inspiration,DEX,CON,Stealth,Arcana,Init,CON Save,Rapier\n"
            "Ida,5,3,1,18 (+4),14,+10,Prof,+6,+5,+7",
            {"check Ida stealth": 10, "check Ida arcana": 3, "initiative Ida": 6, "save Ida con": 5, "save Ida dex": 4},
        ),
        (
            "5e",
            'Name,Dex,Saving Throws,Weapons\nIda,14,"Dex +5, Wisdom +1","Short bow +6; Club -1"\nBo,9,Con,Axe',
            {"save Ida dex": 5, "save Ida wis": 1, "attack Ida 'short bow'": 6, "attack Ida club": -1},
        ),
        (
            "pf2e",
            "Name,Level,Dex Score,Wis,Fort,Reflex Save,Will,Stealth,Hero Points\nIda,3,18,1,+8,E,T,+11,1",
            {"save Ida fortitude": 8, "save Ida reflex": 11, "save Ida will": 6, "check Ida stealth": 11},
        ),
        ("2d6", "Name,Str,Cool,HP\nIda,+2,-1,20", {"check Ida str": 2, "check Ida cool": -1}),
    ],
)
def test_a_sheet_as_its_game_prints_it_gives_that_games_bonuses(imports, game, book, text, modifiers):
    game(f"new Heist --rules {book}")
    assert "error" not in imports(text)
    assert {line: game(line)["modifier"] for line in modifiers} == modifiers


def test_a_rulebooks_own_abilities_are_read(imports, game, tmp_path):
    rules = 'name = "My Game"\n[abilities]\nnames = { spd = "speed", wit = "wits" }\n[check]\ndice = "2d6"'
    (tmp_path / "mine.toml").write_text(rules)
    game(f"new Heist --rules {tmp_path / 'mine.toml'}")
    assert imports("Name,Speed,Wit mod,wits/lore,Str\nIda,2,1,3,4")["sheet"] == "spd 2, wit 1, lore 3, str 4"
    assert imports(game.text("character export --format toml"), "again.toml")["imported"] == 1


@pytest.mark.parametrize(
    "text",
    [
        "Name,AC,Rapier Attack,Rapier Damage\nIda,15,+7,1d8+4 piercing",
        "Name,Armor Class,rapier_to_hit,rapier_dmg\nIda,15 (studded leather),7,1d8 + 4 Piercing",
        "Name,AC,Touch AC,Weapon,Attack Bonus,Damage\nIda,15,12,Rapier,+7,1d8+4 piercing",
        "Name,AC,Weapon 1,Weapon 1 Attack,Weapon 1 Damage,Weapon 2\nIda,15,Rapier,+7,1d8+4 piercing,Net",
        "Name,A.C.,Attacks\nIda,15,Rapier +7 (1d8+4 piercing)",
        "Name,AC,Attacks,Damage\nIda,15,rapier=7,rapier=1d8+4 piercing",
        '[Ida]\nac = 15\nattacks = { rapier = 7 }\ndamage = { rapier = "1d8+4 piercing" }',
    ],
)
def test_attacks_damage_and_armour_are_read_as_people_lay_them_out(imports, text):
    ida = imports(text, "party.txt")
    assert (ida["ac"], ida["attacks"], ida["skills"]) == (15, {"rapier": 7}, {})
    assert ida["damage"] == {"rapier": "d8+4 piercing"}


@pytest.mark.parametrize("layout", ["toml", "csv"])
def test_the_players_file_has_no_attack_or_armour_of_the_gms(game, layout):
    game("new Crypt Mira --rules 5e", "character add Ogre --npc --met --ac 17 --attack club=6 --damage club=2d8")
    assert not any(secret in game.text(f"character export --format {layout}") for secret in ("17", "club"))


def test_columns_about_items_and_a_rolled_initiative_are_listed_as_not_read(game, imports):
    game("rules load 5e")
    ida = imports("name,item 1,item 1 count,rope weight,initiative,initiative_bonus\nIda,rope,2,0.1,17,3")
    assert ida["skills"] == {"initiative": 3}
    assert ida["notices"] == [
        "Not read, since a sheet has no place for them: item 1, item 1 count, rope weight and initiative."
    ]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("name,luck\nIda,0.1", '"luck"'),
        ("name,AC\nIda,15/17", '"AC"'),
        ("name,init,Initiative\nIda,1,2", '"init" and "Initiative"'),
    ],
)
def test_a_refusal_names_its_columns(game, imports, text, named):
    game("rules load 5e")
    assert named in imports(text)["error"]["message"]
