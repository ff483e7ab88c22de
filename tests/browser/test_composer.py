"""The GM's form records what was meant, however slowly the answers come."""

import pytest
from playwright.sync_api import expect

from tests.browser.visiting import (
    DESKTOP,
    PHONE,
    answer,
    card,
    compose,
    cut_off,
    pick,
    press,
    rolls,
    slow_down,
)


def attacking(site, delay, device=DESKTOP):
    gm = site.gm(device=device)
    slow_down(gm, delay)
    return gm, compose(gm, "Mira", "dex", 10, "attack")


def type_dice(form, faces):
    form.locator("[name='dice']").focus()
    form.page.keyboard.type("".join(f"{face}\n" for face in faces), delay=40)


@pytest.mark.parametrize("delay", [0, 700])
def test_real_dice_typed_briskly_are_all_recorded_in_order(crypt, game, delay):
    faces = [15, 7, 12, 12, 1, 4, 18, 3, 11, 9, 16]
    gm, form = attacking(crypt, delay)
    type_dice(form, faces)
    expect(gm.locator("#queue")).to_be_empty()
    assert [(roll["die"], roll["total"], roll["origin"]) for roll in rolls(game)] == [
        (face, face + 3, "typed") for face in faces
    ]


def test_a_held_or_impatient_enter_makes_one_roll(crypt, game):
    gm, form = attacking(crypt, 1500)
    gm.evaluate("() => { window.held = new Promise((resolve) => { window.release = resolve; }); }")
    type_dice(form, [15])
    gm.wait_for_timeout(500)
    gm.keyboard.press("Enter")
    gm.evaluate("() => window.release()")
    expect(gm.locator("#queue")).to_be_empty()
    form.get_by_role("button", name="Roll", exact=True).focus()
    for _ in range(25):
        gm.keyboard.down("Enter")
        gm.wait_for_timeout(80)
    expect(gm.locator("#queue")).to_be_empty()
    assert [roll["origin"] for roll in rolls(game)] == ["typed", "rolled"]


@pytest.mark.parametrize("delay", [0, 700])
def test_a_refused_roll_among_others_is_kept_for_mending(crypt, game, delay):
    gm, form = attacking(crypt, delay)
    type_dice(form, [15, 77, 12])
    expect(card(gm, 2)).to_be_visible()
    expect(gm.locator("#queue")).to_contain_text("Not recorded: Mira, dex, real dice 77")
    expect(gm.locator("#queue")).to_contain_text("can't show 77")
    press(form, "Put it back in the form")
    press(compose(gm, dice="7"), "Record")
    expect(card(gm, 3)).to_be_visible()
    expect(gm.locator("#queue")).to_be_empty()
    assert [roll["total"] for roll in rolls(game)] == [18, 15, 10]


def test_rolls_wait_behind_one_whose_answer_was_lost(crypt, game):
    gm, form = attacking(crypt, 0)
    cut_off(gm, "**/attack", arrives=True, times=None)
    type_dice(form, [15, 7, 12])
    expect(gm.locator("#queue")).to_contain_text("No answer: Mira, dex, real dice 15")
    gm.unroute_all(behavior="wait")
    press(form, "Send it again")
    expect(gm.locator("#queue")).to_be_empty()
    assert [roll["die"] for roll in rolls(game)] == [15, 7, 12]


def test_dice_typed_after_a_standing_result_are_no_reason_to_release_it(crypt, game):
    game("check Mira lockpicking --dc 10 --dice 2")
    gm = crypt.gm()
    form = compose(gm, "Mira", "lockpicking", 10)
    type_dice(form, [15])
    expect(gm.get_by_label("What is different now?")).to_be_visible()
    gm.keyboard.type("7\n")
    expect(gm.locator("#queue > li > b")).to_contain_text(["real dice 15", "real dice 7"])
    assert [lock["check"] for lock in game("state")["locks"]] == [1]


def test_another_ability_lasts_one_roll_and_a_lit_one_stays_lit(crypt, game):
    gm, form = attacking(crypt, 0)
    compose(gm, what="lockpicking").get_by_label("Ability for this skill").select_option("str")
    type_dice(form, [10, 10])
    type_dice(compose(gm, what="str/lockpicking"), [10, 10])
    for _ in range(2):
        type_dice(pick(gm, "check dex"), [10])
    form.get_by_label("Skill", exact=True).clear()
    type_dice(form, [10])
    expect(card(gm, 7)).to_be_visible()
    assert [roll["total"] for roll in rolls(game)] == [12, 15, 12, 15, 13, 13, 10]


@pytest.mark.parametrize(("who", "dismissed"), [("Mira", True), ("Bo", False)])
def test_a_players_words_go_with_their_own_try_only(crypt, game, who, dismissed):
    game("try Mira door --how 'with a hairpin'")
    gm = crypt.gm()
    press(gm, "Set the check")
    expect(gm.locator("#unfold")).to_have_text("More terms: How")
    if dismissed:
        press(gm, "Dismiss")
        expect(gm.locator("#composer [name='task']")).to_have_value("")
    press(compose(gm, who, "str", 10), "Roll")
    expect(card(gm, 1)).to_be_visible()
    assert game("audit 1")["how"] is None


def test_a_change_and_its_roll_are_one_command(crypt, game):
    game("check Mira lockpicking --dc 10 --dice 2", "check Bo str --dc 10 --dice 2")
    gm = crypt.gm()
    form = compose(gm, "Mira", "lockpicking", 10, dice="77")
    for faces in ("77", "17"):
        assert [lock["check"] for lock in game("state")["locks"]] == [1, 2]
        press(compose(gm, dice=faces), "Record")
        gm.get_by_label("What is different now?").fill("better picks")
        press(form, "The situation changed: roll")
        expect(form.get_by_text("can't show 77") if faces == "77" else card(gm, 3)).to_be_visible()
    assert [lock["check"] for lock in game("state")["locks"]] == [2, 3]
    press(gm.locator(".tools"), "Undo")
    answer(gm, "Undo")
    assert [lock["check"] for lock in game("state")["locks"]] == [1, 2]


def test_the_fighter_climbs_the_wall_after_the_thief(crypt, game):
    game("check Mira str --task wall --dc 10 --dice 15")
    gm = crypt.gm()
    form = compose(gm, "Bo", "str", 10, task="wall")
    for faces in ("44", "4"):
        assert [lock["personal"] for lock in game("state")["locks"]] == [False]
        press(compose(gm, dice=faces, task="wall"), "Record")
        press(form, "Everyone must do it: roll")
        expect(form.get_by_text("can't show 44") if faces == "44" else card(gm, 2)).to_be_visible()
    assert [(lock["outcome"], lock["personal"]) for lock in game("state")["locks"]] == [
        ("success", True),
        ("failure", True),
    ]


def contest(site, others):
    gm = site.gm()
    compose(gm, "Mira", "dex")
    gm.get_by_label("Several").check()
    form = compose(gm, other=others)
    gm.get_by_role("radio", name="Contest").check()
    return gm, form


def test_each_side_of_a_contest_has_its_own_modifiers_and_working(crypt, game):
    gm, form = contest(crypt, "Bo")
    expect(form.locator("[name='mod']")).to_be_hidden()
    form.get_by_label("Bo's modifiers").fill("rope=2, 1")
    form.get_by_label("Mira's skill").fill("bluff")
    for name in ("Mira", "Bo"):
        form.get_by_label(f"{name}'s real dice").fill("10")
    expect(gm.locator("#rollers .working").last).to_have_text("d20 + 3")
    press(form, "Record")
    press(form, "with dex")
    press(gm.locator("#calls"), "Real dice…")
    tie = gm.get_by_role("dialog")
    press(tie, "Roll again")
    expect(tie.get_by_role("alert")).to_have_text("Type the faces of the real dice.")
    tie.get_by_label("Mira's modifiers").fill("4")
    for name in ("Mira", "Bo"):
        tie.get_by_label(f"{name}'s real dice").fill("10")
    answer(gm, "Roll again")
    assert [game(f"audit {check}")["total"] for check in (2, 3, 4, 5)] == [13, 13, 17, 13]


def test_adding_one_stranger_adds_no_other(crypt, game):
    game("character add Cleo")
    gm, form = contest(crypt, "Goblin, Cloe")
    form.get_by_label("Cloe's modifiers").fill("5")
    press(form, "Roll")
    press(form, "Add Goblin as your character, and roll")
    press(form, "Roll with Cleo")
    expect(gm.locator("[data-check='1']:visible")).to_contain_text("Goblin")
    assert list(game("state")["characters"]) == ["Mira", "Bo", "Cleo", "Goblin"]
    assert game("audit 4")["modifier"] == 5


@pytest.mark.parametrize("device", [DESKTOP | {"viewport": {"width": 1360, "height": 600}}, PHONE])
def test_a_new_roll_comes_into_view_and_the_focus_goes_with_it(crypt, game, device):
    game("check Mira lockpicking --dc 10 --dice 2")
    gm = crypt.gm(device=device)
    form = compose(gm, "Mira", "lockpicking", 10)
    press(form, "Roll")
    gm.get_by_label("What is different now?").fill("I say so")
    press(form, "Overrule")
    expect(gm.locator("[data-check='2']:focus")).to_be_in_viewport(ratio=0.9)
    compose(gm, what="dex").get_by_text("More terms").click()
    form.locator("[name='risky']").check()
    form.locator("[name='how']").press("Enter")
    expect(gm.locator("[data-check='3']:focus")).to_be_in_viewport(ratio=0.9)


def test_what_is_typed_about_a_secret_roll_is_no_reason_for_a_public_amendment(crypt, game):
    game("check Mira str --task wall --dc 10 --dice 15")
    gm = crypt.gm()
    form = compose(gm, "Bo", "str", 10, task="wall", dice="4", secret=True)
    press(form, "Record in secret")
    form.get_by_label("What is different now?").fill("the assassin follows")
    press(form, "Everyone must do it: roll")
    expect(card(gm, 2)).to_be_visible()
    assert "assassin" not in game.text("replay --view players")


def test_leaving_asks_first_while_typed_dice_are_not_recorded(crypt):
    gm = crypt.gm()
    compose(gm, "Mira", "dex", 10, dice="77").locator("[name='dice']").press("Enter")
    expect(gm.locator("#queue")).to_contain_text("Not recorded")
    with gm.expect_event("dialog") as asked:
        gm.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    expect(gm.locator("#queue")).to_contain_text("Not recorded")


def test_new_rules_wait_for_what_is_half_typed(crypt, game):
    gm = crypt.gm()
    form = compose(gm, "Mira", "dex", 10, task="wall", dice="1")
    game("rules set hide-dc=on")
    expect(gm.locator("#toasts")).to_contain_text("The rules have changed")
    gm.keyboard.type("8")
    press(form, "Record")
    expect(gm.get_by_label("Show DC")).to_be_enabled()
    expect(card(gm, 1)).to_contain_text("DC hidden")
    assert game("audit 1")["total"] == 21

    press(gm, "Note")
    gm.get_by_role("dialog").locator("[name='text']").fill("The guard stirs")
    game("rules set hide-dc=off")
    expect(gm.locator("#toasts")).to_contain_text("The rules have changed")
    press(gm.get_by_role("dialog"), "Add note")
    expect(form.get_by_label("Hide DC")).to_be_enabled()
    expect(gm.locator("#feed")).to_contain_text("The guard stirs")
