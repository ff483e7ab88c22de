"""The Luck page."""

from playwright.sync_api import expect


def test_luck_starts_with_the_rulebooks_die_and_offers_the_others(game, site):
    site.campaign = game("new Keep Ash --rules fate")["campaign_id"]
    game("check Ash fight --dc 1 --dice=-,0,+,+", "dice Ash 2d100 --dice 3,4")
    page = site.gm("/luck")
    bars = page.locator("#everyone .histogram li:not(.even)")
    expect(bars).to_have_text(["-", "0", "+"])
    expect(page.get_by_label("Die", exact=True).locator("option")).to_have_text(["dF", "d100"])
    page.get_by_label("Die", exact=True).select_option("d100")
    expect(page.locator("#everyone")).to_contain_text("2 rolls of a d100")
    page.reload()
    expect(bars).to_have_count(20)
    expect(bars.first).to_have_attribute("title", "1-5: 2 times")
