"""What one Foundry message yields, in each version's, system's and module's shape."""

import json
from urllib.parse import quote

import msgspec
import pytest

from benchmarks.logs import EVENING, foundry_message, foundry_roll
from domain.found_rolls import FoundDie
from domain.imports.finds import GmOnly
from domain.notation.tree import FATE


@pytest.fixture
def finds(reading):
    return lambda *rolls, **more: reading(json.dumps(foundry_message("m1", *rolls, **more))).finds


def test_a_dnd5e_skill_check_keeps_its_skill_dropped_die_and_time(finds):
    flags = {"dnd5e": {"roll": {"type": "skill", "skillId": "per"}}}
    [find] = finds(foundry_roll(4, 17, plus=-1), flavor="Jet de Persuasion", flags=flags)
    roll = find.roll
    assert (find.speaker, roll.what, roll.total, roll.time) == ("Mira", "Persuasion", 16, EVENING)
    assert roll.dice == (FoundDie(20, 4, False), FoundDie(20, 17))
    assert (roll.modifiers, roll.where) == ((("", -1),), "message m1")


def test_the_oldest_shape(finds):
    dice = [{"class": "Die", "faces": 20, "rolls": [{"roll": 3, "discarded": True}, {"roll": 9}]}]
    roll = {"formula": "2d20kh - 2", "dice": dice, "parts": ["_d0", "-", "2"], "total": 7}
    [find] = finds(roll=json.dumps(roll), flavor="Wisdom Saving Throw", speaker=[None])
    assert (find.roll.kind, find.roll.what, find.speaker) == ("save", "Wisdom Save", None)
    assert find.roll.dice == (FoundDie(20, 3, False), FoundDie(20, 9))
    assert find.roll.modifiers == (("", -2),)


def test_a_pool_drops_the_dice_of_the_roll_that_it_drops(finds):
    results = [{"result": 5, "active": False}, {"result": 12, "active": True}]
    pool = {"class": "PoolTerm", "rolls": [foundry_roll(5), foundry_roll(12)], "results": results}
    [find] = finds({"terms": [pool]})
    assert (find.roll.dice, find.roll.total) == ((FoundDie(20, 5, False), FoundDie(20, 12)), 12)


def test_dice_are_found_inside_expressions_and_a_factor_is_no_modifier(finds):
    die = foundry_roll(3, sides=6)["terms"][0]
    product = {"class": "ArithmeticExpression", "operator": "*", "operands": [{"term": die}, {"number": 2}]}
    [nested] = finds({"terms": [product], "total": 6})
    [flat] = finds({"terms": [die, "*", 50], "total": 150})
    assert nested.roll.dice == flat.roll.dice == (FoundDie(6, 3),)
    assert (flat.roll.kind, flat.roll.modifiers) == ("dice", ())


@pytest.mark.parametrize("marks", [{"whisper": ["gm"]}, {"blind": True}])
def test_whispered_and_blind_rolls_are_secret(finds, marks):
    assert finds(foundry_roll(9), **marks)[0].secret


def test_a_dnd5e_target_is_for_the_gm(finds):
    [find] = finds(foundry_roll(9, target=18))
    assert (find.roll.dc, find.withheld, find.secret) == (None, GmOnly(18), False)


def pf2e(visibility):
    flavor = (
        f'<strong>Strike: Bow<span data-visibility="gm"> at Vampire</span></strong>'
        f'<div data-visibility="{visibility}"><b>AC: 77</b></div>'
        f'<p data-visibility="{visibility}" class="degree-of-success"><span class="failure">Miss</span></p>'
        '<span class="tag">Dexterity +4</span><span class="tag">Trained +3</span>'
    )
    context = {"type": "attack-roll", "dc": {"value": 77, "visibility": visibility}, "outcome": "failure"}
    return {"flavor": flavor, "flags": {"pf2e": {"context": context}}}


def test_gm_only_text_reaches_no_public_field(finds):
    [find] = finds(foundry_roll(9, plus=7), **pf2e("gm"))
    assert find.withheld == GmOnly(77, "failure")
    assert (find.roll.what, find.roll.modifiers) == ("Strike: Bow", (("Dexterity", 4), ("Trained", 3)))
    public = msgspec.json.encode(find.roll).decode()
    assert not [word for word in ("77", "Vampire", "Miss", "failure") if word in public]


def test_a_dc_shown_to_all_is_public(finds):
    [find] = finds(foundry_roll(9, plus=7), **pf2e("all"))
    assert (find.roll.dc, find.roll.outcome, find.withheld) == (77, "failure", None)


@pytest.mark.parametrize("name", ["pf2e-reroll-discard", "reroll-discard"])
def test_a_pf2e_reroll_keeps_its_first_die(finds, name):
    content = f'<div class="{name}"><li class="roll die d20">2</li></div><li class="roll die d20">15</li>'
    flavor = '<i class="pf2e-reroll-indicator" title="Rerolled using a Hero Point"></i>' + pf2e("gm")["flavor"]
    [find] = finds(foundry_roll(15, plus=7), content=content, flavor=flavor, flags={"pf2e": {}})
    assert find.roll.dice == (FoundDie(20, 2, False), FoundDie(20, 15))
    assert (find.roll.note, find.withheld) == ("Rerolled using a Hero Point", GmOnly(77))


def test_an_inline_roll_is_secret_only_inside_gm_text(finds):
    def inline(face):
        return f'<a data-roll="{quote(json.dumps(foundry_roll(face)))}">{face}</a>'

    found = finds(content=f'{inline(4)}<section class="secret">{inline(19)}</section><a data-roll="1d6"></a>')
    assert [(find.roll.total, find.secret) for find in found] == [(4, False), (19, True)]


def test_better_rolls_keeps_its_dice_in_flags(finds):
    tries = [{"roll": foundry_roll(19), "total": 22}, {"roll": foundry_roll(8), "total": 11, "ignored": True}]
    entries = [
        {"type": "header", "title": "Axe"},
        {"type": "multiroll", "rollType": "attack", "entries": tries, "bonus": {"terms": [3], "total": 3}},
        {"type": "damage-group", "entries": [{"type": "damage", "baseRoll": foundry_roll(5, sides=8)}]},
    ]
    attack, damage = finds({"terms": [0], "total": 0}, flags={"betterrolls5e": {"entries": entries}})
    assert (attack.roll.kind, attack.roll.total, attack.roll.modifiers) == ("attack", 22, (("", 3),))
    assert attack.roll.dice == (FoundDie(20, 19), FoundDie(20, 8, False))
    assert (damage.roll.what, damage.roll.total) == ("Axe damage", 5)


@pytest.mark.parametrize("copied", [False, True])
@pytest.mark.parametrize("mode", ["roll", "blindroll"])
def test_tokenbar_rolls_count_once_for_whoever_rolled_them(finds, copied, mode):
    rolls = [foundry_roll(7), foundry_roll(7)]
    request = {"name": "Dexterity Saving Throw", "dc": "15", "rollmode": mode}
    request["tokenA"] = {"name": "Bo", "roll": rolls[0], "passed": False}
    request["tokenB"] = {"name": "Kit", "roll": rolls[1]}
    bo, kit = finds(*(rolls if copied else []), flags={"monks-tokenbar": request})
    assert (bo.speaker, kit.speaker, bo.roll.kind) == ("Bo", "Kit", "save")
    assert (bo.withheld, bo.secret) == (GmOnly(15, "failure"), mode != "roll")
    assert bo.key != kit.key


@pytest.mark.parametrize("copied", [False, True])
def test_midi_qol_copies_count_once(finds, copied):
    roll = foundry_roll(11)
    assert len(finds(*([roll] if copied else []), flags={"midi-qol": {"roll": [roll]}})) == 1


def test_names_lose_what_would_steer_a_terminal(finds):
    assert finds(foundry_roll(1), who="\x1b[31mZoe\u0308\x07\n Ash")[0].speaker == "Zoë Ash"


def test_a_hidden_breakdown_leaves_the_players_only_the_total(finds):
    flavor = '<h4>Reflex</h4><span class="tag" data-visibility="gm">Elite +9</span>'
    [find] = finds(foundry_roll(4, plus=9, showBreakdown=False), flavor=flavor, flags={"pf2e": {}})
    assert (find.roll.total, find.roll.dice, find.roll.modifiers, find.roll.formula) == (13, (), (), None)
    assert (find.whole.dice, find.whole.modifiers, find.secret) == ((FoundDie(20, 4),), (("Elite", 9),), False)


def test_an_icons_letter_is_no_part_of_a_title(finds):
    flavor = '<h4><b>Shove</b><span class="action-glyph">1</span><span>(<span>Athletics Check</span>)</span></h4>'
    assert finds(foundry_roll(4), flavor=flavor)[0].roll.what == "Shove (Athletics Check)"


def test_ready_set_roll_keeps_its_dice_in_flags(finds):
    assert finds(flags={"rsr5e": {"rolls": [foundry_roll(11)]}})[0].roll.total == 11


def test_fate_dice_keep_their_signs(finds):
    roll = foundry_roll(1, 0, -1, -1, sides=3, plus=2) | {"formula": "4df + 2"}
    roll["terms"][0]["class"] = "FateDie"
    [find] = finds(roll)
    assert find.roll.dice == tuple(FoundDie(FATE, face) for face in (1, 0, -1, -1))
    assert (find.roll.modifiers, find.roll.total) == ((("", 2),), 1)
