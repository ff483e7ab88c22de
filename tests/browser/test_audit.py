"""The audit's page opens with the answer."""

from playwright.sync_api import expect

from tests.browser.visiting import PHONE


def test_the_answer_comes_first_and_follows_the_roll(crypt, game):
    game("check Mira lockpicking --dc 15 --task vault --dice 7")
    page = crypt.gm("/audit/1", PHONE)
    expect(page.locator("#summary")).to_contain_text("Nothing has changed since.")
    expect(page.get_by_text("let-it-roll=on")).to_be_hidden()
    page.get_by_text("House rules and the whole sheet").click()
    game("amend 1 --mod picks=3 --why forgot")
    expect(page.locator("#summary")).to_contain_text(
        "added picks +3, after the roll (forgot), which turned failure into"
    )
    expect(page.get_by_text("let-it-roll=on")).to_be_visible()
