"""A player rolls from their own sheet, through refusals, lost answers and others' rolls."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_seat import receipts_of, result
from tests.browser.visiting import PHONE, card, cut_off, press

SHEET = (
    "--level 5 --ability dex=18 --skill stealth=expertise --attack rapier=7 --damage 'rapier=1d8+4 piercing'"
    " --damage 'fireball=8d6 fire dex 15' --ac 15"
)


@pytest.fixture
def keep(game, site):
    site.campaign = game("new Keep Mira Bo --rules 5e")["campaign_id"]
    game(f"character set Mira {SHEET}", "session start")
    return site


def seated(site, *names, **terms):
    host = site.browser.new_context().request
    host.get(site.gm_url, max_redirects=0)
    terms = {"characters": names or ["Mira"], **terms}
    made = host.post(f"{site.url}/api/campaigns/{site.campaign}/seats", data=terms, headers={"X-Letitroll": "1"})
    phone = site.visit(made.json()["url"], PHONE)
    expect(phone.locator("#live")).to_have_text("Live")
    return phone


def tap(phone, line):
    phone.locator(f"[data-line='{line}']").click()


def add(within, *names):
    for name in names:
        press(within.locator(".terms").last, name)


def test_one_tap_rolls_witnessed_dice_and_terms_last_one_roll(keep, game):
    phone = seated(keep)
    expect(phone.get_by_role("button", name="Stealth +10")).to_be_attached()
    add(phone, "Advantage", "+2", "Task")
    phone.keyboard.type("past the guard")
    game("check Bo arcana")
    expect(card(phone, 1)).to_be_attached()
    phone.keyboard.type("s\n")
    tap(phone, "check stealth")
    expect(result(phone, 2)).to_be_in_viewport()
    tap(phone, "save dex")
    expect(result(phone, 3)).to_be_in_viewport()
    first, second = game("audit 2"), game("audit 3")
    assert (first["task"], len(first["dice"]), first["modifier"], first["own"]) == ("past the guards", 2, 12, True)
    assert (second["task"], len(second["dice"]), second["modifier"]) == (None, 1, 4)
    game("amend 2 --dc 12")
    phone.get_by_label("Dice", exact=True).fill("Perception")
    press(phone, "Roll the dice")
    expect(result(phone, 4)).to_contain_text("Mira, perception")
    assert receipts_of(phone, game) == ["confirmed"] * 3


def test_a_refused_roll_shows_what_stands_and_can_be_asked_for_again(keep, game):
    phone = seated(keep)
    dock = phone.locator("#dock")
    tap(phone, "check stealth")
    expect(result(phone, 1)).to_be_visible()
    add(phone, "Advantage")
    tap(phone, "check stealth")
    expect(dock).to_contain_text("That result stands")
    expect(dock.locator("[aria-pressed=true]")).to_have_count(0)
    dock.get_by_label("What is different now").fill("the lamp is out")
    game("check Bo arcana")
    expect(card(phone, 2)).to_be_attached()
    expect(dock.locator(".score b")).to_have_text(str(game("audit 1")["total"]))
    press(dock, "Ask to try again")
    expect(dock).to_contain_text("You asked to try stealth again")
    game(f"allow {game('fingerprint')['position']}")
    press(phone.locator(".turn"), "Roll")
    expect(result(phone, 3)).to_contain_text("the lamp is out")
    assert len(game("audit 3")["dice"]) == 1


def test_a_modifier_that_cant_be_read_is_refused_and_can_be_put_back(keep, game):
    phone = seated(keep)
    add(phone, "More for this roll")
    phone.get_by_label("Modifier").fill("2x")
    tap(phone, "save dex")
    press(phone, "Put back what I added")
    phone.get_by_label("Modifier").fill("3")
    tap(phone, "save dex")
    expect(result(phone, 1)).to_contain_text("+ 7")


@pytest.mark.parametrize(("request_", "arrives"), [("call", True), ("roll", False), ("roll", True)])
def test_a_tap_that_is_cut_off_is_finished_after_a_reload(keep, game, request_, arrives):
    phone = seated(keep)
    cut_off(phone, "**/recorded*", arrives=False, times=None)
    cut_off(phone, f"**/{request_}", arrives, times=None)
    with phone.expect_event("requestfailed", lambda request: request.url.endswith(request_)):
        tap(phone, "check stealth")
    phone.goto("about:blank")
    phone.unroute_all()
    game("check Bo arcana")
    keep.go(phone, "/seat")
    expect(result(phone, 1)).to_be_visible()
    expect(phone.locator("#feed [data-check]")).to_have_count(2)
    assert receipts_of(phone, game) == ["confirmed"]
    assert "stealth" not in phone.evaluate("JSON.stringify(localStorage)")


def test_a_tap_is_finished_when_the_connection_is_back(keep, game):
    phone = seated(keep)
    cut_off(phone, "**/roll", arrives=False)
    cut_off(phone, "**/call", arrives=True)
    tap(phone, "check stealth")
    expect(result(phone, 1)).to_be_visible()
    assert receipts_of(phone, game) == ["confirmed"]


def test_a_tap_that_never_arrived_waits_for_the_player(keep, game):
    phone = seated(keep)
    add(phone, "+2")
    cut_off(phone, "**/call", arrives=False)
    tap(phone, "save dex")
    expect(phone.locator("#dock")).to_contain_text("can't be reached")
    game("check Bo arcana")
    expect(phone.locator("#feed [data-check]")).to_have_count(1)
    cut_off(phone, "**/call", arrives=True)
    press(phone, "Try again")
    expect(result(phone, 2)).to_contain_text("+ 6")
    expect(phone.locator("#feed [data-check]")).to_have_count(2)


def test_an_addition_to_the_gms_call_is_recorded_once_before_the_word(keep, game):
    phone, sent = seated(keep), []
    phone.on("request", lambda request: request.method == "POST" and sent.append(request.url.rpartition("/")[2]))
    phone.locator("#try").scroll_into_view_if_needed()
    game("call Mira stealth --dc 15", "call Mira dex --kind save --dc 12")
    expect(phone.locator(".turn").first).to_be_in_viewport()
    add(phone.locator(".turn").first, "Advantage", "+1")
    cut_off(phone, "**/adjust", arrives=True)
    press(phone, "Roll")
    expect(card(phone, 1)).to_contain_text("+ 11 =")
    assert (sent[0], sent[-1], len(game("audit 1")["dice"])) == ("adjust", "roll", 2)
    # The same line of the sheet answers the call, and makes no second roll.
    tap(phone, "save dex")
    expect(result(phone, 2)).to_contain_text("vs DC 12")
    expect(phone.locator(".turn")).to_have_count(0)
    assert receipts_of(phone, game) == ["confirmed"] * 2


def test_an_overruled_call_has_no_roll_button(keep, game):
    phone = seated(keep)
    game("call Mira athletics --task gate --dc 15")
    expect(phone).to_have_title("Your roll · Seat · Keep")
    game("check Bo athletics --task gate --dc 15 --secret --override wight")
    expect(phone.locator(".held")).to_contain_text("up to the GM")
    expect(phone.get_by_role("button", name="Roll", exact=True)).to_have_count(0)
    expect(phone).to_have_title("Seat · Keep")


def test_an_attack_its_target_effects_and_damage(keep, game):
    game("character add Goblin --npc --met --ac 13 --count 2", "character add Lich --npc")
    phone = seated(keep, may_type_dice=True)
    expect(phone.locator("#targets button")).to_have_text(["Goblin 1", "Goblin 2", "Several"])
    assert "Lich" not in phone.content()
    press(phone, "Effects")
    press(phone, "Add bardic inspiration")
    press(phone, "Another effect")
    phone.get_by_label("Name").fill("Magic blade")
    phone.get_by_label("Which rolls").fill("rapier")
    phone.get_by_label("It adds").fill("1")
    press(phone, "Add the effect")
    expect(phone.get_by_role("button", name="Rapier attack +8")).to_be_attached()
    press(phone, "Goblin 2")
    add(phone, "More for this roll")
    phone.get_by_label("I roll real dice").check()
    tap(phone, "attack rapier")
    dock = phone.locator("#dock")
    dock.get_by_label("Real dice").fill("41")
    press(dock, "Record")
    expect(dock.locator(".refusal")).to_contain_text("41")
    dock.get_by_label("Real dice").fill("4")
    press(dock, "Record")
    expect(result(phone, 1).locator(".score")).to_have_text("12miss")
    press(dock, "+1d6 from bardic inspiration")
    expect(phone.locator("#effects")).to_have_text("magic blade")
    add(phone, "More for this roll")
    phone.get_by_label("I roll real dice").uncheck()
    add(phone, "More for this roll")
    press(dock, "Roll damage")
    expect(result(phone, 2)).to_contain_text("rapier damage on Goblin 2")
    press(phone, "Several")
    press(phone, "Goblin 1")
    tap(phone, "damage fireball")
    expect(result(phone, 3)).to_contain_text("fireball damage on Goblin 2 and Goblin 1")
    press(phone, "Goblin 1")
    game("scene Cellar")
    expect(phone.locator("#targets [aria-pressed=true]")).to_have_count(0)


def test_two_characters_on_one_seat_in_a_fight(keep, game):
    game("character add Goblin --npc", "points grant Bo 1")
    phone = seated(keep, "Mira", "Bo")
    fight = phone.locator("#fight")
    add(phone, "+2")
    phone.locator("#who").get_by_label("Bo").check()
    expect(phone.locator("[data-line='attack rapier']")).to_have_count(0)
    add(phone, "More for this roll")
    phone.get_by_label("Spend inspiration").check()
    tap(phone, "initiative ")
    expect(result(phone, 1)).to_contain_text("Bo, initiative")
    assert (len(game("audit 1")["dice"]), game("audit 1")["modifier"]) == (2, 0)
    game("initiative Goblin --dice 20 --mod 9", "initiative Mira --dice 20")
    expect(fight.get_by_role("status")).to_have_text("Goblin's turn")
    game("fight next", "fight down Mira", "save Mira death --dice 4")
    expect(fight.get_by_role("status")).to_have_text("Your turn, Mira")
    expect(fight).to_contain_text("Mira is dying: 0 successes, 1 failure")
    # Her name is on her colour, where the grey of the other fallen couldn't be read.
    expect(fight.locator("li[aria-current]")).to_have_css("color", "rgb(255, 253, 248)")
    press(fight, "Death save")
    expect(result(phone, 5)).to_contain_text("Mira, death save")


def is_clear_of_the_dock(phone, part):
    box, dock = phone.locator(part).bounding_box(), phone.locator("#dock").bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= dock["y"]


@pytest.mark.parametrize("names", [["Mira"], ["Bo", "Mira"]], ids=["alone", "with another character"])
def test_on_their_turn_a_player_attacks_without_scrolling(keep, game, names):
    game("character add Goblin --npc --met --ac 13 --count 6", "character set Mira --attack bow=7 --attack dagger=7")
    goblins = " ".join(f"'Goblin {number}'" for number in range(1, 7))
    game(f"initiative {goblins} Mira Bo --dice 20/9/8/7/6/5/12/1")
    phone = seated(keep, *names)
    status, attacks = phone.locator("#fight").get_by_role("status"), "[data-part='attacks']"
    expect(status).to_have_text("Goblin 1's turn")
    game("fight next")
    expect(status).to_contain_text("Your turn")
    assert is_clear_of_the_dock(phone, attacks)

    # The turn also fetches a player who is reading the feed, but not one who is typing.
    for is_typing in (False, True):
        game("fight next --round")
        expect(status).to_have_text("Goblin 1's turn")
        phone.get_by_label("Goal").focus() if is_typing else phone.locator("#locks").scroll_into_view_if_needed()
        game("fight next")
        expect(status).to_contain_text("Your turn")
        assert is_clear_of_the_dock(phone, attacks) != is_typing


def test_a_target_who_falls_is_dropped_and_can_be_chosen_again(keep, game):
    game("character add Goblin --npc --met --ac 13 --count 2", "initiative 'Goblin 1' 'Goblin 2' Mira --dice 20/19/1")
    phone = seated(keep)
    chosen = phone.locator("#targets [aria-pressed=true]")
    press(phone, "Goblin 2")
    expect(chosen).to_have_text(["Goblin 2"])
    game("fight down 'Goblin 2'")
    expect(chosen).to_have_count(0)
    phone.get_by_label("Another target").select_option("Goblin 2")
    tap(phone, "attack rapier")
    expect(result(phone, 4)).to_contain_text("rapier attack on Goblin 2")


def test_where_the_gm_calls_the_rolls_the_sheet_is_only_read(keep, game):
    game("rules load training --clear-sheets", "character set Mira --ability dex=2 --skill climb=3")
    phone = seated(keep)
    expect(phone.locator("[data-line='check climb']")).to_have_text("Climb+3")
    expect(phone.locator(".bonuses button, #dock .terms")).to_have_count(0)
    phone.get_by_label("Dice", exact=True).fill("climb")
    press(phone, "Roll the dice")
    expect(phone.locator("#dice")).to_contain_text("the GM calls the checks")
    game("rules set players-roll=on")
    phone.get_by_role("button", name="Climb +3").click()
    press(phone.locator("#dock"), "dex")
    expect(result(phone, 1)).to_contain_text("+ 5")
