"""A whole evening, from an empty database, with a GM and two phones."""

import shlex

from playwright.sync_api import expect

from tests.browser.checker.seats import opened, saved
from tests.browser.visiting import answer, card, compose, downloaded, press


def begin(site):
    gm = site.visit(site.gm_url)
    press(gm, "Another game…")
    gm.get_by_label("cresthaven", exact=True).check()
    gm.locator("#new").get_by_label("Name").fill("Sunless Crypt")
    gm.get_by_label("Player characters").fill("Mira, Bo")
    press(gm, "Create campaign")
    press(gm, "Start session")
    answer(gm, "Start session", title="The vault")
    site.campaign = gm.url.split("/")[4]
    return gm, site.seat_from_setup(gm, "Mira"), site.seat_from_setup(gm, "Bo", may_type_dice=True)


def test_an_evening(site, game):
    gm, mira, bo = begin(site)

    # Mira says what she tries, the GM calls it, and she rolls and rerolls as a witness.
    mira.get_by_label("Goal").fill("vault door")
    mira.get_by_label("How").fill("with a hairpin")
    press(mira, "Tell the GM")
    press(gm, "Set the check")
    form = compose(gm, what="lockpicking", dc=25)
    expect(gm.locator("#odds")).to_contain_text("success 5%, failure 95%")
    press(form, "Player rolls")
    expect(gm.locator("#asks")).to_be_empty()
    expect(mira.locator("#turn")).to_contain_text("d20 vs DC 25")
    expect(card(bo, 1)).to_contain_text("called")
    expect(bo.locator("#turn")).to_be_empty()
    expect(mira.get_by_text("I rolled real dice")).to_have_count(0)
    press(mira, "Roll")
    expect(mira.locator(".result")).to_be_visible()
    if game("audit 1")["outcome"] == "success":
        mira.get_by_text("Change it anyway").click()
    press(mira, "Reroll for a heroic point")
    expect(card(gm, 1)).to_contain_text("rerolled")
    rolled = game("audit 1")
    assert (rolled["origin"], rolled["how"]) == ("witnessed", "with a hairpin")
    for page in (gm, mira, bo):
        expect(card(page, 1).locator(".score b")).to_have_text(str(rolled["total"]))
    expect(mira.locator("#mine .points")).to_contain_text("0")

    # The result stands for Bo too, until the situation changes.
    press(compose(gm, "Bo", "str", 10, task="The Vault Door"), "Player rolls")
    expect(gm.locator("#queue")).to_contain_text("That result stands")
    gm.get_by_label("What is different now?").fill("they found a crowbar")
    press(gm, "The situation changed: roll")
    bo.get_by_text("I rolled real dice").click()
    bo.get_by_label("Real dice").fill("3")
    press(bo, "Record")
    press(bo, "Ask for a deal")
    press(gm, "Make the deal")
    expect(bo.locator("#mine")).to_contain_text("owes 1 natural 1")
    expect(mira.locator("#locks")).to_contain_text("success · Bo")

    # A secret stays one until it is revealed.
    press(compose(gm, "Mira", "listen", 20, task="lurking wight", secret=True, dice="7"), "Record in secret")
    expect(card(gm, 3)).to_contain_text("secret")
    press(gm, "Scene")
    answer(gm, "Go", name="The ossuary")
    for phone in (mira, bo):
        expect(phone.locator("#where")).to_contain_text("The ossuary")
        assert "wight" not in phone.content()
    press(card(gm, 3), "Reveal")
    answer(gm, "Reveal")
    expect(card(bo, 3)).to_contain_text("lurking wight")

    # Bo looks back to before the crowbar.
    bo.get_by_role("link", name="Replay").click()
    expect(card(bo, 3)).to_be_visible()
    bo.locator("#cursor").fill(str(rolled["history"][-1]["position"]))
    expect(card(bo, 2)).to_have_count(0)
    expect(bo.locator("#locks")).to_contain_text(f"{rolled['outcome']} · Mira")
    press(bo, "Step on")
    expect(bo.locator("#feed > li").nth(1)).to_contain_text("they found a crowbar")
    expect(card(bo, 2)).to_contain_text("called")

    # The session ends, and Mira's own files confirm her dice with no help from the GM.
    press(gm, "End session")
    answer(gm, "End session")
    posted = gm.get_by_label("Fingerprint", exact=True).input_value().split()[-1]
    expect(opened(mira).locator("#fingerprint")).to_have_text(posted)
    log = downloaded(mira, mira.get_by_role("link", name="Download the log"))
    kept = saved(mira).read_text().split()
    flags = " ".join(f"--{'receipt' if ':' in each else 'fingerprint'} {each}" for each in kept)
    report = game(f"verify {shlex.quote(str(log))} {flags}")
    assert report["ok"]
    assert [each["check"] for each in report["receipts"]] == [1, 1]
    expect(mira.locator("#alarm")).to_have_count(0)

    site.go(gm, "/setup")
    gm.get_by_label("Format").select_option("md")
    recap = downloaded(gm, gm.get_by_role("button", name="Download", exact=True))
    assert "they found a crowbar" in recap.read_text("utf-8")
