"""What Foundry's rolls meant: their titles, targets, outcomes and rounds, and what of those the players saw."""

import json
import shutil
from urllib.parse import quote

import pytest

from benchmarks.logs import EVENING, foundry_message, foundry_roll, write_nedb
from domain.found_rolls import FoundDie
from domain.imports.finds import GmOnly
from domain.imports.showing import as_shown
from infrastructure.readers.formats import read


@pytest.fixture
def world(tmp_path):
    def world(*messages, settings=None, actors=(), zipped=False):
        data = tmp_path / "world" / "data"
        write_nedb(data / "messages.db", messages)
        write_nedb(data / "users.db", [{"_id": "gm", "role": 4, "name": "Keeper"}, {"_id": "sam", "name": "Sam"}])
        write_nedb(data / "actors.db", actors)
        stored = [{"_id": key, "key": key, "value": json.dumps(value)} for key, value in (settings or {}).items()]
        write_nedb(data / "settings.db", stored)
        if zipped:
            shutil.make_archive(tmp_path / "packed", "zip", tmp_path, "world")
        return read(tmp_path / "packed.zip" if zipped else data.parent)

    return world


def damage(face=4, **more):
    return foundry_roll(face, sides=8, plus=3) | {"class": "DamageRoll"} | more


def inline(roll):
    return f'<a class="inline-roll inline-result" data-roll="{quote(json.dumps(roll))}">{roll["total"]}</a>'


def dnd5e(name, kind, roll, *, typed=False, card="card", targets=({"name": "Wolf", "ac": 13},), **more):
    if typed:
        return foundry_message(name, roll, type=kind, system={"origin": card, "targets": targets}, **more)
    flags = {"dnd5e": {"roll": {"type": kind}, "originatingMessage": card, "targets": targets}}
    return foundry_message(name, roll, flags=flags, **more)


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize(
    ("face", "plus", "outcome", "critical"),
    [(10, 3, "success", False), (9, 3, "failure", False), (20, -9, "success", True), (1, 15, "failure", False)],
)
def test_a_dnd5e_attack_is_judged_for_the_gm(world, typed, face, plus, outcome, critical):
    [find] = world(dnd5e("m1", "attack", foundry_roll(face, plus=plus), typed=typed)).finds
    assert (find.roll.kind, find.roll.outcome, find.targets) == ("attack", None, ())
    assert find.withheld == GmOnly(13, outcome, critical=critical, targets=("Wolf",))


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize(("setting", "dc", "withheld"), [("all", 13, None), ("hideAC", None, GmOnly(13))])
def test_dnd5e_can_be_set_to_show_hits(world, setting, dc, withheld, zipped):
    settings = {"dnd5e.attackRollVisibility": setting}
    [find] = world(dnd5e("m1", "attack", foundry_roll(15)), settings=settings, zipped=zipped).finds
    assert (find.roll.outcome, find.targets, find.roll.dc, find.withheld) == ("success", ("Wolf",), dc, withheld)


def test_a_save_is_judged_against_its_dc_and_a_death_save_shows_who_fell(world):
    save = dnd5e("m1", "save", foundry_roll(20, target=22), targets=())
    death = foundry_message("m2", foundry_roll(10), type="save", system={"type": "death"})
    skill = foundry_message("m3", foundry_roll(10), type="check", system={"skill": "prc"})
    saved, dying, looked = world(save, death, skill).finds
    assert (saved.withheld, saved.fell) == (GmOnly(22, "failure"), ())
    assert (dying.roll.dc, dying.roll.outcome, dying.fell) == (10, "success", ("Mira",))
    assert looked.roll.what == "Perception"


@pytest.mark.parametrize("typed", [False, True])
def test_damage_is_tied_to_the_attack_of_its_own_card(world, typed):
    attacks = [dnd5e(name, "attack", foundry_roll(12), card=name, typed=typed) for name in ("axe", "bow")]
    hits = [dnd5e(f"{card}!", "damage", damage(), card=card, typed=typed, minute=1) for card in ("axe", "fireball")]
    assert [find.attack_at for find in world(*attacks, *hits).finds] == ["", "", "message axe", ""]


def midi(name, seen_as="Wolf", **more):
    content = (
        '<div class="midi-qol-hits-display"><div class="target hit">'
        '<span class="midi-qol-target-name midi-qol-gmTokenName">Wolf</span>'
        f'<span class="midi-qol-target-name midi-qol-playerTokenName">{seen_as}</span>'
        '<i class="fas fa-shield-halved"></i> <span>13</span></div></div>'
    )
    flags = {"midi-qol": {"d20AttackRoll": 12}}
    return foundry_message(name, foundry_roll(12, plus=2), damage(), content=content, flags=flags, **more)


def test_a_midi_card_shows_hits_only_if_set_to_and_never_a_name_that_it_hid(world):
    attack, hit = world(midi("m1")).finds
    assert (attack.withheld, hit.attack_at) == (GmOnly(13, "success", targets=("Wolf",)), "message m1")
    settings = {"midi-qol.ConfigSettings": {"autoCheckHit": "all"}}
    named, _, unnamed, _ = world(midi("m1"), midi("m2", "???"), settings=settings).finds
    assert (named.roll.outcome, named.targets, named.withheld) == ("success", ("Wolf",), GmOnly(13))
    assert (unnamed.targets, unnamed.withheld) == ((), GmOnly(13, targets=("Wolf",), hides_names=True))


@pytest.mark.parametrize(("hides", "unseen", "dice"), [("none", False, 1), ("details", False, 0), ("all", True, 1)])
def test_midi_can_hide_a_gms_rolls(world, hides, unseen, dice):
    rolls = [foundry_message(author, foundry_roll(9), author=author) for author in ("gm", "sam")]
    gms, players = world(*rolls, settings={"midi-qol.ConfigSettings": {"hideRollDetails": hides}}).finds
    assert (gms.unseen_if_gms, len(gms.roll.dice)) == (unseen, dice)
    assert (players.unseen_if_gms, len(players.roll.dice)) == (False, 1)


def test_a_targets_save_has_their_name_once(world):
    content = (
        '<div class="midi-qol-saves-display"><span class="midi-qol-target-name">'
        '<div class="midi-qol-gmTokenName">Tam</div><div class="midi-qol-playerTokenName">Tam</div>'
        '<div class="dice-roll"><ol class="dice-rolls"><li class="roll d20">13</li></ol></div></span></div>'
    )
    assert world(foundry_message("m1", content=content)).finds[0].speaker == "Tam"


def test_an_attack_that_is_reprinted_with_a_bonus_die_counts_once(world):
    before = foundry_roll(7)
    bonus = foundry_roll(2, sides=8)["terms"][0]
    after = before | {"formula": f"{before['formula']} + 1d8", "terms": [*before["terms"], "+", bonus], "total": 9}
    card = foundry_message("m2", after, flags={"midi-qol": {"d20AttackRoll": 7}})
    log = world(foundry_message("m1", before, after), card)
    assert [(find.roll.where, find.roll.kind) for find in log.finds] == [("message m2", "attack")]
    assert log.save.copying == {"message m1"}


def strike(name, kind="attack-roll", roll=None, visibility="", **more):
    flavor = (
        f'<h4>Melee Strike: Axe</h4><div class="target-dc"><span {visibility}>Target: Ghoul (Elite)</span> '
        '<span data-visibility="gm">(AC 16)</span></div><p class="degree-of-success"><b class="success">Hit</b></p>'
    )
    context = {"type": kind, "outcome": "success", "dc": {"value": 16}, "options": ["encounter:round:3"]}
    flags = {"pf2e": {"context": context, "origin": {"uuid": "Item.axe"}}}
    return foundry_message(name, roll or foundry_roll(17), flavor=flavor, flags=flags, **more)


def applied(words, **more):
    content = f'<span class="statements"><span class="target-name">Ghoul (Elite)</span> takes 7 damage. {words}</span>'
    return foundry_message("m3", content=content, flags={"pf2e": {"appliedDamage": {"uuid": "x"}}}, **more)


@pytest.mark.parametrize(
    ("card", "fell"),
    [(applied("They are destroyed."), ("Ghoul (Elite)",)), (applied(""), ()), (applied("Destroyed", blind=True), ())],
)
def test_a_pf2e_strike_has_its_target_round_damage_and_fall(world, card, fell):
    attack, hit = world(strike("m1"), strike("m2", "damage-roll", damage()), card).finds
    assert (attack.targets, attack.roll.outcome, attack.withheld) == (("Ghoul (Elite)",), "success", GmOnly(16))
    assert (attack.roll.round, hit.roll.round, hit.attack_at, hit.fell) == (3, 3, "message m1", fell)


@pytest.mark.parametrize("message", [midi("m1", "???"), strike("m1", visibility='data-visibility="gm"')])
def test_showing_outcomes_opens_no_name_that_the_game_hid(world, message):
    finds = world(message).finds
    attack, with_the_gms_rolls = (as_shown(finds, (), show)[0] for show in (["outcomes"], ["outcomes", "gm-rolls"]))
    assert (attack.roll.outcome, attack.targets) == ("success", ())
    assert with_the_gms_rolls.targets == attack.withheld.targets == finds[0].withheld.targets != ()


def test_pf2e_can_hide_names(world):
    [marked] = world(strike("m1", visibility='data-visibility="gm"')).finds
    messages = strike("m1"), strike("m2", "damage-roll", damage()), applied("They are destroyed.")
    attack, hit = world(*messages, settings={"pf2e.metagame_tokenSetsNameVisibility": True}).finds
    assert (marked.targets, marked.withheld.targets, marked.unseen_if_gms) == ((), ("Ghoul (Elite)",), False)
    assert (attack.targets, attack.unseen_if_gms, hit.fell) == ((), True, ())


@pytest.mark.parametrize(
    ("formula", "total", "counts", "doubled"),
    [
        ("{(2 * (1d8 + 3))[slashing]}", 14, (8,), 3),
        ("(1d8 - 1) * 2", 6, (8,), -1),
        ("{(2 * 1d8 + 2[splash])[fire],(2 * 2)[fire,persistent]}", 10, (8,), 0),
        ("2 * (1d8 + 3)", 15, (), None),
    ],
)
def test_doubled_damage_is_worked_out_if_it_adds_up(world, formula, total, counts, doubled):
    [find] = world(foundry_message("m1", damage(formula=formula, total=total))).finds
    assert (find.roll.counts, find.roll.doubled) == (counts, doubled)


def test_round_markers_number_the_rolls_between_them(world):
    def marker(flavor):
        return foundry_message(flavor, flavor=flavor, flags={"monks-combat-details": {"roundmarker": True}})

    rolls = [foundry_message(f"m{at}", foundry_roll(9)) for at in range(4)]
    messages = rolls[0], marker("Round Start"), rolls[1], marker("Round 2"), rolls[2], marker("Round End"), rolls[3]
    assert [find.roll.round for find in world(*messages).finds] == [None, 1, 2, None]


@pytest.mark.parametrize(
    "place",
    [
        {"system": {"title": "Climb"}},
        {"content": '<h3 class="item-name">Climb</h3>', "system": {"item": {"name": "Rope"}}},
        {"content": '<span class="flavor-text">Climb<span class="secret"> the mimic</span></span>'},
        {"content": '<span class="roll-title">Climb (+3)</span>'},
    ],
)
def test_a_title_is_found_wherever_the_card_has_it(world, place):
    assert world(foundry_message("m1", foundry_roll(9), **place)).finds[0].roll.what == "Climb"


def test_rolls_are_found_anywhere_in_system_and_each_counts_once(world):
    attack, hit = foundry_roll(4, 9, sides=12), foundry_roll(4, sides=12)
    system = {"title": "Spear: Attack", "roll": {"success": False}, "tries": [attack], "damage": {"a": [{"roll": hit}]}}
    system["hint"] = {"formula": "1d4", "terms": [{"faces": 4, "results": [3]}]}
    first, second = world(foundry_message("m1", attack, system=system)).finds
    assert (first.roll.kind, first.roll.what, first.withheld) == ("attack", "Spear attack", GmOnly(None, "failure"))
    assert (second.roll.what, second.roll.total, second.attack_at) == ("Spear damage", 4, "message m1")


def test_a_card_of_inline_rolls_has_an_attack_and_damage_and_a_set_d20_is_no_die(world):
    def card(**options):
        rolls = f'<p class="attack">{inline(foundry_roll(20, plus=6, **options))}</p><p>{inline(damage())}</p>'
        return foundry_message("m1", content=f'<h3 class="item-name">Claw (Attack)</h3>{rolls}')

    (thrown, hit), (chosen, _) = world(card()).finds, world(card(staticRoll=20)).finds
    assert (thrown.roll.kind, thrown.roll.what, hit.roll.what) == ("attack", "Claw", "Claw damage")
    assert thrown.roll.dice == (FoundDie(20, 20),)
    assert (chosen.roll.kind, chosen.roll.dice, chosen.roll.total, chosen.key) == ("attack", (), 26, thrown.key)


def test_an_award_is_no_roll(world):
    log = world(
        foundry_message("m1", content='<div class="dice-roll"><div class="dice-total xp-result">50</div></div>')
    )
    assert (log.chat, log.unread) == (1, [])


def test_the_servers_clock_gives_the_order_unless_the_message_was_copied_in_later(world):
    def rolled(face, minute, created):
        stats = {"createdTime": EVENING + created * 60_000}
        return foundry_message(f"m{face}", foundry_roll(face), minute=minute, _stats=stats)

    log = world(rolled(2, 120, 1), rolled(3, 2, 2), rolled(1, 0, 90_000))
    assert [find.roll.total for find in log.finds] == [1, 2, 3]


def test_the_world_tells_whose_each_speaker_is(world):
    actors = [{"_id": "a1", "type": "character"}, {"_id": "a2", "type": "npc"}, {"_id": "a3", "type": "vehicle"}]
    speakers = [{"actor": f"a{at}", "alias": name} for at, name in enumerate(("Mira", "Wolf", "Cart"), 1)]
    named = [foundry_message(each["alias"], foundry_roll(9), speaker=each) for each in speakers]
    nameless = [foundry_message(author, foundry_roll(9), who="", author=author) for author in ("gm", "sam", "x1")]
    log = world(*named, *nameless, actors=actors)
    assert log.party == {"Mira": True, "Wolf": False, "Keeper": False, "Sam": True, "Player x1": True}


def test_a_target_is_called_as_its_speaker_is_but_a_secret_name_stays_secret(world):
    def spoke(actor, alias, **more):
        return foundry_message(actor, foundry_roll(9), speaker={"actor": actor, "alias": alias}, **more)

    targets = [{"name": "Rat (2)", "ac": 9, "uuid": "Actor.a1"}, {"name": "Monk", "ac": 9, "uuid": "Actor.a2"}]
    attack = dnd5e("m1", "attack", foundry_roll(9), targets=targets, minute=1)
    log = world(spoke("a1", "Rat"), spoke("a2", "Monk of Orcus", blind=True), attack)
    assert log.finds[-1].withheld.targets == ("Rat", "Monk")
