"""Rolls that a Foundry message's HTML draws, and what it hides of them."""

import json

import pytest

from benchmarks.logs import foundry_message, foundry_roll
from domain.found_rolls import FoundDie
from domain.imports.finds import Unread


@pytest.fixture
def card(reading):
    return lambda content, *rolls, **more: reading(json.dumps(foundry_message("m1", *rolls, content=content, **more)))


def drawn(formula, total, *faces, tooltip=""):
    """Each face is its classes and its text, such as "d20 discarded:4"."""
    items = "".join('<li class="roll die {}">{}</li>'.format(*face.split(":")) for face in faces)
    return (
        f'<div class="dice-roll"><div class="dice-result"><div class="dice-formula">{formula}</div>'
        f'<div class="dice-tooltip" {tooltip}><ol class="dice-rolls">{items}</ol></div>'
        f'<h4 class="dice-total">{total}</h4></div></div>'
    )


ATTACK = f'<div class="midi-qol-attack-roll">{drawn("2d20kh + 4 - 1d4", 14, "d20 discarded:2", "d20:13", "d4:3")}</div>'
DAMAGE = f'<div class="midi-qol-damage-roll">{drawn("1d8 + 1", 7, "d8:6")}</div>'


def test_dice_that_are_only_in_the_html_are_read(card):
    log = card(f'<h3>Mace<span class="gm-only"> of the lich</span></h3>{ATTACK}{DAMAGE}')
    attack, damage = (find.roll for find in log.finds)
    assert (attack.kind, attack.what, attack.total, attack.modifiers) == ("attack", "Mace", 14, (("", 4),))
    assert (attack.dice, attack.counts) == ((FoundDie(20, 2, False), FoundDie(20, 13), FoundDie(4, 3)), (13, -3))
    assert (damage.kind, damage.what, damage.total) == ("dice", "Mace damage", 7)
    assert (log.chat, log.skipped) == (0, {})


def test_a_card_adds_only_what_is_not_stored_and_moves_no_key(card):
    stored = foundry_roll(6, sides=8, plus=1)
    [alone] = card("", stored).finds
    copy, attack = card(ATTACK + DAMAGE, stored).finds
    assert (copy.key, attack.roll.total) == (alone.key, 14)


def test_a_stored_roll_drawn_with_other_labels_counts_once(card):
    log = card(drawn("1d6 + 0", 5, "d6:skull"), foundry_roll(5, sides=6))
    assert (len(log.finds), log.skipped) == (1, {})


def test_two_like_rolls_of_which_one_is_stored_are_two(card):
    assert len(card(drawn("1d20 + 0", 9, "d20:9") * 2, foundry_roll(9)).finds) == 2


@pytest.mark.parametrize("whisper", [[], ["gm"]])
@pytest.mark.parametrize(
    "content",
    [
        drawn("2ds", "!", "ds:!", "ds:"),
        drawn("1d20 + 2", 11),
        '<div class="dice-roll"><h4 class="dice-total">11</h4></div>',
        '<a class="inline-roll inline-result" title="1d6">4</a>',
        '<div class="roll-card" data-result="62"></div>',
    ],
)
def test_dice_that_cannot_be_read_are_skipped_and_never_chat(card, content, whisper):
    log = card(content, whisper=whisper)
    assert (log.finds, log.chat, log.unread) == ([], 0, [Unread("message m1", bool(whisper))])


@pytest.mark.parametrize("content", [drawn("6", 6), '<a class="inline-roll roll" data-formula="1d6">1d6</a>'])
def test_a_plain_number_or_a_button_is_chat(card, content):
    log = card(content)
    assert (log.chat, log.unread) == (1, [])


@pytest.mark.parametrize("stored", [[], [foundry_roll(9, plus=2)]])
@pytest.mark.parametrize("hiding", ['class="gm-visible-only"', 'data-visibility="gm"', 'class="secret"'])
def test_a_roll_in_a_hidden_part_is_secret(card, hiding, stored):
    hidden, shown = card(f"<div {hiding}>{drawn('1d20 + 2', 11, 'd20:9')}</div>{DAMAGE}", *stored).finds
    assert (hidden.secret, shown.secret) == (True, False)


@pytest.mark.parametrize("stored", [[], [foundry_roll(9, plus=2)]])
def test_hidden_faces_leave_the_players_the_total(card, stored):
    [find] = card(drawn("1d20 + 2", 11, "d20:9", tooltip='data-visibility="gm"'), *stored).finds
    assert (find.roll.total, find.roll.dice, find.roll.formula, find.roll.modifiers) == (11, (), None, ())
    assert find.whole.dice == (FoundDie(20, 9),)


def test_the_saves_on_a_midi_card_are_their_targets_and_secret(card):
    row = f'<li><div class="midi-qol-target-name">Ogre</div>{drawn("1d20", 8, "d20:8")}</li>'
    [find] = card(f'<div class="midi-qol-saves-display"><ul>{row}</ul></div>').finds
    assert (find.speaker, find.roll.kind, find.secret) == ("Ogre", "save", True)


def test_a_targets_hidden_save_leaves_the_stored_attack_public(card):
    row = f'<li><div class="midi-qol-target-name">Ogre</div>{drawn("1d20 + 1", 9)}</li>'
    log = card(f'<div class="midi-qol-saves-display">{row}</div>', foundry_roll(15, plus=4), foundry_roll(8, plus=1))
    assert [(find.speaker, find.secret) for find in log.finds] == [("Mira", False), ("Ogre", True)]


def test_a_card_that_hides_its_only_total_hides_its_roll(card):
    content = '<div class="dice-roll gm-visible-only"><h4 class="dice-total">Hard success</h4></div>'
    assert card(content, foundry_roll(9)).finds[0].secret


def test_roll_mode_makes_nothing_secret(card):
    flags = {"pf2e": {"context": {"rollMode": "blindroll"}}}
    assert not card("", foundry_roll(9), rollMode="gmroll", flags=flags).finds[0].secret


def percentile(tens, units):
    terms = [{"class": "CoC7DecaderDie", "faces": 10, "results": [{"result": face} for face in tens]}, "+"]
    terms.append({"class": "Die", "faces": 10, "results": [{"result": units}]})
    return {"formula": f"{len(tens)}dt + 1d10", "terms": terms, "total": 999}


@pytest.mark.parametrize(
    ("tens", "units", "flavor", "shown", "total", "counts"),
    [
        ([7], 10, "", None, 70, (70, 0)),
        ([10], 10, "", None, 100, (100, 0)),
        ([10], 3, "", None, 3, (0, 3)),
        ([2, 8], 1, "", 81, 81, (80, 1)),
        ([2, 8], 1, "Bonus die", None, 21, (20, 1)),
        ([10, 8], 10, "Penalty die", None, 100, (100, 0)),
        ([2, 8], 1, "", None, None, (20, 80, 1)),
        ([6], 2, "", 55, 55, (60, 2)),
    ],
)
def test_percentile_dice_give_the_total_that_the_table_saw(card, tens, units, flavor, shown, total, counts):
    log = card(f'<div data-result="{shown}"></div>' if shown else "", percentile(tens, units), flavor=flavor)
    assert (log.finds[0].roll.total, log.finds[0].roll.counts) == (total, counts)
    assert bool(log.assumed) == bool(flavor)


@pytest.mark.parametrize("classes", ["roll d8", "d8 die", "big dice d8"])
def test_a_systems_own_picture_of_a_die_is_read_and_its_button_is_not(card, classes):
    log = card(f'<div><span class="{classes}">5</span><a class="{classes}">Roll again</a></div>')
    assert ([find.roll.dice for find in log.finds], log.skipped) == ([(FoundDie(8, 5),)], {})
