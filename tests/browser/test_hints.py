"""Next steps on a page are words or buttons."""

from playwright.sync_api import expect

from tests.browser.visiting import PHONE, card, compose, press


def test_a_step_that_needs_nothing_more_is_a_button(crypt, game):
    game("character add Wight", "character retire Wight")
    gm = crypt.gm(device=PHONE)
    form = compose(gm, what="climb", dc=10, other="Wight")
    press(form, "Roll")
    expect(form.get_by_role("alert")).to_contain_text("Wight is retired.")
    press(form, "Bring them back")
    press(form, "Roll it now")
    expect(card(gm, 1)).to_contain_text("Wight, climb")


def test_a_notice_offers_its_step(crypt, game):
    game("check Mira climb --task 'main mast' --dc 10")
    gm = crypt.gm(device=PHONE)
    press(compose(gm, "Bo", "climb", 10, task="main mats"), "Roll")
    toasts = gm.locator("#toasts")
    expect(toasts).to_contain_text('"main mast" has a result that stands (#1), and may be the same task.')
    press(toasts, "Undo this roll")
    expect(toasts).to_be_empty()
    assert game("audit 2")["status"] == "void"
