import json

import pytest

from domain.refusals import Refusal
from infrastructure.readers.characters import MAX_BYTES, pdf_fields
from infrastructure.readers.characters.foundry.sheet import read_actor
from infrastructure.readers.characters.pathbuilder import read_build
from infrastructure.readers.characters.pdf_form import read_form
from tests.character_files import FORM, PRIVATE, actor, build, effect, item, pdf, rapier

SAVES = "system.bonuses.abilities.save"


@pytest.fixture
def command(tmp_path):
    def line(content, options=""):
        (tmp_path / "sheet").write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return f"character import '{tmp_path}/sheet' {options}"

    return line


def form(**changes):
    return read_form(list((FORM | changes).items()))


@pytest.mark.parametrize(
    ("book", "content", "ac", "bonuses", "damage"),
    [
        (
            "5e",
            pdf(FORM),
            16,
            {"check {} stealth": 11, "check {} insight": -1, "check {} dex": 4, "save {} str": 5, "initiative {}": 9}
            | {"attack {} 'rapier, +1'": 8},
            ("1", 6),
        ),
        (
            "pf2e",
            build(),
            19,
            {"save {} fortitude": 10, "save {} will": 8, "check {} stealth": 14, "check {} arcana": -1}
            | {"check {} 'sailing lore'": 6, "initiative {}": 9, "attack {} longsword": 14},
            ("1,1", 6),
        ),
        (
            "5e",
            {"actor": actor(rapier())},
            16,
            {"check {} perception": 4, "check {} persuasion": 1, "check {} performance": 0, "check {} stealth": 10}
            | {"save {} dex": 7, "save {} str": -1, "initiative {}": 4, "attack {} rapier": 8},
            ("1", 6),
        ),
    ],
    ids=["pdf", "pathbuilder", "foundry"],
)
def test_a_roll_adds_what_the_file_gives_and_the_log_has_nothing_else(
    game, command, book, content, ac, bonuses, damage
):
    answer = game(f"new Crypt --rules {book}", command(content))
    who = f"'{answer['name']}'"
    assert (answer["level"], answer["ac"], answer["player"], answer["read"][0]["new"]) == (5, ac, None, True)
    assert {line: game(f"{line.format(who)} --dice 10")["total"] - 10 for line in bonuses} == bonuses
    assert game(f"damage {who} --dice {damage[0]}")["total"] == damage[1]
    assert PRIVATE.lower() not in (game.text("export --view gm") + json.dumps(answer)).lower()
    assert game("verify")["ok"]


def test_a_dry_run_shows_what_an_import_does_and_records_nothing(game, command):
    before = game("new Crypt Ida --rules pf2e", "state")
    shown = game.text(command(build(), "--dry-run"))
    assert "Would import 1 character from a Pathbuilder file." in shown
    assert "attacks: longsword +14 (2d8+4 slashing)" in shown
    assert "Left out crafting, deception" in shown
    rehearsed = game(command(build(), "--dry-run"))
    assert game("state") == before
    assert game(command(build()))["characters"] == rehearsed["characters"]


def test_a_file_goes_to_the_character_who_is_named_for_it(game, command):
    game("new Crypt Brann --rules 5e")
    longer = actor(name="Brann, the Bold")
    assert "To change the sheet of Brann" in game(command(longer, "--dry-run"))["notices"][0]
    assert game(command(longer, "--character brann"))["ac"] == 16
    assert list(game("state")["characters"]) == ["Brann"]
    assert game.why(command(actor(name=""))) == "bad_input: no_name"


def test_a_value_that_the_rules_refuse_costs_only_itself(game, command):
    answer = game("new Crypt --rules pf2e", command(build(abilities={"str": 90, "dex": 14})))
    assert answer["abilities"] == {"dex": 2}
    assert any(each.startswith("Left out str: ") for each in answer["left_out"])


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (build(), "other_rulebook"),
        (actor(type="npc"), "not_a_player_character"),
        (actor(_stats={"systemId": "pf2e"}), "other_system"),
        ({"messages": []}, "unknown_format"),
        (json.dumps(actor()).encode()[:99], "damaged_file"),
        (pdf(FORM)[:200], "damaged_file"),
        (pdf(FORM, password="open"), "damaged_file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_sheet_for_this_campaign_changes_nothing(game, command, content, reason):
    before = game("new Crypt --rules 5e", "state")
    assert game.why(command(content)).endswith(reason)
    assert game("state") == before


def test_a_file_that_is_too_large_or_too_slow_is_refused(game, command, monkeypatch):
    game("new Crypt --rules 5e")
    assert game.why(command(pdf(FORM) + bytes(MAX_BYTES))) == "bad_input: file_too_large"
    monkeypatch.setattr(pdf_fields, "SECONDS", 0.01)
    assert game.why(command(pdf(FORM))) == "bad_input: file_too_slow"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, "no_form_fields"),
        (dict.fromkeys(FORM, "") | {"CharacterName": "Orla", "STRbonus": "-5"}, "blank_form"),
        ({"CharacterName": "Orla", "STR": "15", "Stealth": "40"}, "unknown_form"),
        (FORM | {"Fortitude": "+4", "Reflex": "+2"}, "unknown_form"),
        (FORM | {"Character Name": "Brann"}, "several_characters"),
    ],
)
def test_a_blank_form_and_another_games_are_refused(fields, reason):
    with pytest.raises(Refusal) as refused:
        read_form(list(fields.items()))
    assert refused.value.reason == reason


@pytest.mark.parametrize(
    ("one", "other", "score"),
    [("14", "2", 14), ("2", "14", 14), ("3", "-4", 3), ("8 (-1)", "", 8), ("+2", "", None), ("14", "+3", None)],
)
def test_a_score_is_told_from_its_modifier(one, other, score):
    assert form(STR=one, STRmod=other).abilities.get("str") == score


@pytest.mark.parametrize(
    ("typed", "damage"),
    [
        ("8 Bludgeoning", "8 bludgeoning"),
        ("1d8 + 2/S", "1d8+2 slashing"),
        ("2D6 (slashing) +1d6 fire - 1", "2d6+1d6-1 slashing and fire"),
        ("1d8/1d10+3", None),
        ("1d8+STR", None),
        ("1d8 plus mod", None),
        ("1d8+2 (1d10+2)", None),
    ],
)
def test_damage_is_read_whole_or_named(typed, damage):
    sheet = form(**{"Wpn1 Damage": typed})
    assert sheet.damage.get("rapier, +1") == damage
    assert any("the damage of rapier" in each for each in sheet.left_out) == (damage is None)


def test_weapons_may_repeat_and_a_spell_may_have_a_save():
    rows = [("Dagger", "+4", "1d4"), ("Dagger", "+4", "1d4"), ("Dagger", "+5", "1d4"), ("Flame", "DC 13 Dex", "1d8")]
    fields = {
        name.format(nth): value
        for nth, row in enumerate(rows, 2)
        for name, value in zip(("Wpn Name {}", "Wpn{} AtkBonus ", "Wpn{} Damage"), row, strict=True)
    }
    sheet = form(**fields, **{"CLASS  LEVEL": "Level 5 (Fighter 3/Rogue 2)"})
    assert sheet.attacks == {"rapier, +1": 8, "dagger": 4, "dagger 2": 5}
    assert (sheet.damage["flame"], sheet.level) == ("1d8 dex 13", None)


@pytest.mark.parametrize(
    ("changes", "skill", "bonus"),
    [
        ({"feats": [["Untrained Improvisation"]]}, "arcana", None),
        ({"feats": [["Untrained Improvisation"]], "level": 7}, "arcana", 6),
        ({"armor": [{"worn": True, "res": "resilient"}]}, "will", 8),
        ({"armor": [{"worn": True, "res": "greaterResilient"}], "mods": {}}, "will", 9),
        ({"armor": [{"worn": True, "name": "Hide", "prof": "medium"}], "abilities": {"str": 10}}, "athletics", -2),
        ({"armor": [{"worn": True, "name": "Coral", "prof": "medium"}], "abilities": {"str": 10}}, "athletics", None),
        ({"acTotal": {"acProfBonus": 2}}, "reflex", 4),
        ({"proficiencies": {"will": 3}}, "will", None),
    ],
)
def test_what_changes_a_pathbuilder_bonus_is_counted_or_named(changes, skill, bonus):
    sheet = read_build(build(**changes))
    assert sheet.skills.get(skill) == bonus
    assert any(skill in each for each in sheet.left_out) == (bonus is None)


def ring(*effects, **system):
    return item("equipment", "Ring", *effects, **{"equipped": True, "attunement": "required", "attuned": True} | system)


@pytest.mark.parametrize(
    ("document", "bonus", "is_named"),
    [
        (actor(ring(effect(SAVES, "+1"))), 8, True),
        (actor(ring(effect(SAVES, "max(1, @abilities.int.mod)"))), 10, True),
        (actor(ring(effect("system.abilities.dex.value", "21", mode=4))), 8, True),
        (actor(ring(effect(SAVES, "1"), equipped=False)), 7, False),
        (actor(ring(effect(SAVES, "1"), attuned=False)), 7, False),
        (actor(ring(effect(SAVES, "1", disabled=True))), 7, False),
        (actor(ring(effect(SAVES, "1", transfer=False))), 7, False),
        (actor(ring(effect(SAVES, "1")), effects=[effect(SAVES, "1", origin="Actor.a.Item.Ring")]), 8, True),
        (actor(effects=[effect(SAVES, "1d4", duration={"rounds": 10})]), 7, True),
        (actor(effects=[effect(SAVES, "3", origin="Actor.other.Item.Aura")]), 7, True),
        (actor(ring(effect(SAVES, "1d4"))), None, True),
        (actor(ring(effect(SAVES, "@unknown"))), None, True),
        (actor(ring(effect(SAVES, "1", mode=0))), None, True),
        (actor(ring(effect(SAVES, "9**9**9"))), None, True),
        (actor(ring(effect("system.abilities.dex.value", "@abilities.dex.mod"))), None, True),
    ],
)
def test_a_foundry_effect_is_counted_only_while_it_is_in_force_and_is_always_named(document, bonus, is_named):
    sheet = read_actor(document)
    assert sheet.skills.get("dex save") == bonus
    assert ("Charm" in " ".join(sheet.left_out if bonus is None else sheet.left_out + sheet.notices)) == is_named


def test_foundry_attacks_of_old_and_new_versions():
    flame = {"number": 1, "denomination": 8, "types": ["fire"], "scaling": {"mode": "whole", "number": 1}}
    save = {"type": "save", "save": {"ability": ["dex"], "dc": {"calculation": "spellcasting"}}}
    old = {"actionType": "rwak", "proficient": False, "attackBonus": 1, "damage": {"parts": [["1d6 + @mod", "cold"]]}}
    sheet = read_actor(
        actor(
            rapier(attunement="required"),
            item("weapon", "Bow", **old),
            item("spell", "Flame", level=0, activities={"a": save | {"damage": {"parts": [flame]}}}),
            item("spell", "Unprepared", level=1, activities={"a": save | {"damage": {"parts": [flame]}}}),
        )
    )
    assert sheet.attacks == {"rapier": 7, "bow": 5}
    assert sheet.damage == {"rapier": "1d8+4 piercing", "bow": "1d6+4 cold", "flame": "2d8 fire dex 14"}


def _with_one_value_swapped(document, other):
    if isinstance(document, dict | list):
        for key, value in document.items() if isinstance(document, dict) else enumerate(document):
            for swapped in (other, *_with_one_value_swapped(value, other)):
                copy = document.copy()
                copy[key] = swapped
                yield copy


@pytest.mark.parametrize("other", [None, "?", -1.5, [[]], {"a": {}}], ids=str)
def test_a_value_of_any_other_type_never_crashes_a_reader(other):
    names = set()
    for read, document in ((read_build, build()["build"]), (read_actor, actor(rapier(), ring(effect(SAVES, "1"))))):
        for damaged in _with_one_value_swapped(document, other):
            try:
                names.add(read(damaged).name)
            except Refusal as refusal:
                assert refusal.code == "bad_input"
    assert names >= {"Ida", "Brann"}


def test_a_name_keeps_its_joiners_and_a_skill_with_no_value_is_not_taken_for_untrained():
    document = actor(name="Mi\u200cra\n")
    document["system"]["skills"]["prc"]["value"] = None
    sheet = read_actor(document)
    assert (sheet.name, sheet.skills.get("perception")) == ("Mi\u200cra", None)
