"""The Luck page."""

from playwright.sync_api import expect


def test_luck_starts_with_the_rulebooks_die_and_offers_the_others(game, site):
    site.campaign = game("new Keep Ash --rules fate")["campaign_id"]
    game("check Ash fight --dc 1 --dice=-,0,+,+", "dice Ash 2d100 --dice 3,4")
    page = site.gm("/luck")
    bars = page.locator("#everyone .histogram div:not(.even)")
    expect(bars).to_have_text(["-", "0", "+"])
    expect(page.get_by_label("Die", exact=True).locator("option")).to_have_text(["dF", "d100"])
    page.get_by_label("Die", exact=True).select_option("d100")
    expect(page.locator("#everyone")).to_contain_text("2 rolls of a d100")
    page.reload()
    expect(bars).to_have_count(20)
    expect(bars.first).to_have_attribute("title", "1-5: 2 times")


def test_luck_shows_the_recaps_turning_points_and_cards_as_they_change(game, site):
    site.campaign = game("new Keep Ash")["campaign_id"]
    game("check Ash climb --dc 19 --dice 20")
    page = site.gm("/luck")
    expect(page.locator("#turning-points li")).to_contain_text(["10% chance"])
    game("check Ash swim --dc 3 --dice 2")
    expect(page.locator("#cards section")).to_contain_text("of 2 succeeded")
    page.get_by_role("link", name="#2").click()
    expect(page.locator("main")).to_contain_text("Ash, swim")


def test_the_sessions_to_choose_from_follow_the_log(crypt, game):
    gm = crypt.gm("/luck?session=1")
    game("session title Arrival", "session start")
    expect(gm.locator("#session option")).to_contain_text(["Whole campaign", "Session 2", "Arrival"])
    expect(gm.locator("#session")).to_have_value("1")
