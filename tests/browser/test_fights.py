"""A fight at the GM's table."""

import pytest
from playwright.sync_api import expect

from tests.browser.keep import keep  # noqa: F401
from tests.browser.visiting import LAPTOP, PHONE, answer, card, compose, cut_off, pick, press, rolls

pytestmark = pytest.mark.usefixtures("keep")
INITIATIVE = "initiative 'Goblin 1' Mira 'Goblin 2' Bo --dice 19/12/9/3"


def member(gm, name):
    return gm.locator("#order li", has=gm.get_by_label(name, exact=True))


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_monsters_attack_takes_three_taps_and_its_damage_one_more(site, game, device):
    game(INITIATIVE)
    gm = site.gm(device=device)
    expect(gm.locator("#chosen h2")).to_have_text("Goblin 1")
    expect(gm.locator("#uses .is-attack")).to_have_text(["Shortbow+4", "Scimitar+4"])
    form = pick(gm, "attack scimitar")
    press(form, "Target Mira")
    expect(gm.locator("#odds")).to_contain_text("d20 + 4 vs AC 15")
    press(compose(gm, dice="11"), "Record")
    newest = gm.locator("#latest" if device is PHONE else "#feed")
    expect(newest.locator("[data-check='5']")).to_be_in_viewport(ratio=0.99)
    expect(member(gm, "Goblin 1")).to_be_in_viewport()
    press(newest, "Roll damage")
    expect(newest.locator("[data-check='6']")).to_be_in_viewport(ratio=0.99)
    assert [(each["kind"], each["target"], each["attack"]) for each in rolls(game)[4:]] == [
        ("attack", "Mira", None),
        ("damage", "Mira", 5),
    ]
    press(gm, "Next turn")
    expect(gm.locator("#chosen h2")).to_have_text("Mira")
    expect(gm.locator("#uses .is-attack")).to_have_text(["Rapier+7"])


def test_a_fight_from_initiative_to_its_end(site, game):
    gm = site.gm(device=LAPTOP)
    press(gm, "Start a fight")
    gm.get_by_label("Goblin 3", exact=True).check()
    gm.get_by_label("Mira's real dice").focus()
    gm.keyboard.type("15\n4\n10\n")
    expect(gm.locator("#order h3")).to_have_text(["Mira", "Goblin 3", "Bo"])
    expect(gm.locator("#chosen h2")).to_have_text("Mira")

    press(compose(gm, "Goblin 1"), "Join the fight")
    press(compose(gm, dice="1"), "Record")
    expect(gm.locator("#order h3").last).to_have_text("Goblin 1")
    for name in ("Goblin 3", "Bo"):
        press(gm, f"{name} falls")
        expect(member(gm, name)).to_contain_text("down")

    # The turn passes over the fallen goblin, and a dying character's is a death save.
    cut_off(gm, "**/fight/next", arrives=True)
    press(gm, "Next turn")
    expect(member(gm, "Bo")).to_have_attribute("aria-current", "step")
    expect(gm.locator("[data-line='save death']")).to_have_attribute("aria-pressed", "true")
    press(compose(gm, dice="1"), "Record")
    expect(gm.get_by_label("Death saves: 0 made, 2 failed")).to_be_visible()
    for part in ("#order", "[name='dice']", "[name='mod']", "#throw", "#feed .roll >> nth=0"):
        expect(gm.locator(part)).to_be_in_viewport(ratio=0.99)

    press(gm, "Bo rises")
    press(gm, "Next round")
    expect(gm.locator("#fight h2")).to_have_text("Round 2")
    press(gm, "End fight")
    expect(gm.locator("#order li")).to_have_count(0)
    press(gm.locator(".tools"), "Undo")
    answer(gm, "Undo")
    expect(gm.locator("#fight h2")).to_have_text("Round 2")


def test_the_players_roll_their_initiative_and_the_monsters_roll_at_once(site, game):
    gm = site.gm()
    press(gm, "Start a fight")
    gm.get_by_label("Goblin 1", exact=True).check()
    press(gm, "Players roll")
    expect(gm.locator("#order h3")).to_have_text(["Goblin 1"])
    expect(gm.locator("#party .tag")).to_have_text(["to roll", "to roll"])
    assert game("fight")["waiting"] == ["Mira", "Bo"]


def test_a_turn_that_passes_elsewhere_leaves_a_begun_roll_alone(site, game):
    game(INITIATIVE)
    gm = site.gm()
    expect(gm.locator("#chosen h2")).to_have_text("Goblin 1")
    game("fight next")
    expect(gm.locator("#chosen h2")).to_have_text("Mira")
    compose(gm, what="stealth", dice="1")
    game("fight next")
    expect(member(gm, "Goblin 2")).to_have_attribute("aria-current", "step")
    gm.keyboard.type("2\n")
    expect(card(gm, 5)).to_contain_text("Mira, stealth")
    assert game("audit 5")["total"] == 19


def test_damage_offers_its_save_for_its_targets(site, game):
    gm = site.gm()
    compose(gm, "Mira")
    form = pick(gm, "damage fireball")
    for name in ("Goblin 1", "Goblin 3"):
        press(form, f"Target {name}")
    press(form, "Roll")
    press(card(gm, 1), "Roll the dex save, DC 15")
    expect(card(gm, 3)).to_be_visible()
    assert [(each["character"], each["dc"]) for each in rolls(game)[1:]] == [("Goblin 1", 15), ("Goblin 3", 15)]


def test_effects_are_added_left_out_and_ended(site, game):
    gm = site.gm()
    press(gm, "Party")
    press(gm, "Add an effect")
    answer(gm, "Bless")
    expect(gm.locator("#party .tag")).to_have_text(["bless", "bless"])
    press(compose(gm, "Mira"), "Add an effect")
    gm.get_by_text("Another effect").click()
    for name, value in (("name", "aura"), ("on", "save, stealth"), ("mod", "3")):
        gm.get_by_role("dialog").locator(f"[name='{name}']").fill(value)
    gm.keyboard.press("Enter")
    pick(gm, "save dex").get_by_label("Without bless").check()
    press(compose(gm, dice="10"), "Record")
    expect(card(gm, 1).locator(".score")).to_have_text("16")
    press(gm, "End bless")
    expect(gm.locator("#party .tag")).to_have_text(["aura", "bless"])


def test_only_what_the_game_uses_is_offered_and_the_past_is_folded(site, game):
    game("check Mira stealth --task gate --dc 10", "scene Hall", "check Bo athletics --dc 30 --dice 2")
    gm = site.gm()
    expect(gm.locator("#locks a")).to_have_text(["athletics in Hall"])
    expect(gm.locator("#feed").get_by_text("Mira's sheet")).to_be_hidden()
    expect(gm.locator("#dcs small").first).to_have_text("very easy")
    press(compose(gm, "Bo"), "More terms")
    expect(gm.locator("[name='passive']")).to_be_visible()
    expect(gm.locator("[name='take']").or_(gm.get_by_role("button", name="Deal"))).to_have_count(0)
    game("rules set take-20=on deal=session")
    site.go(gm)
    press(gm, "More terms")
    expect(gm.locator("[name='take']").or_(gm.get_by_role("button", name="Deal"))).to_have_count(2)


def test_the_end_of_a_session_offers_the_players_recap(site, game):
    game("note 'The gate falls'", "note 'The mayor lies' --secret")
    gm = site.gm()
    press(gm, "End session")
    answer(gm, "End session")
    expect(gm.get_by_label("Fingerprint", exact=True)).to_be_hidden()
    recap = gm.request.get(site.url + gm.get_by_text("Download the recap").get_attribute("href")).text()
    assert ("The gate falls" in recap, "mayor" in recap) == (True, False)
