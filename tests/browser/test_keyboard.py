"""The pages by keyboard alone."""

from playwright.sync_api import expect

from tests.browser.visiting import card


def reach(control, key="Enter", text=""):
    """Tab to a control, type, and press a key."""
    expect(control).to_be_visible()
    keyboard = control.page.keyboard
    for _ in range(150):
        if control.evaluate("control => control === document.activeElement"):
            keyboard.type(text)
            keyboard.press(key)
            return
        keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def test_a_locked_check_can_be_retried_and_mended(crypt, game):
    game("check Bo climb --dc 10 --dice 2")
    gm = crypt.gm()
    reach(gm.locator("#who").get_by_label("Bo", exact=True), "Space")
    reach(gm.locator("[data-line='check climb']"))
    reach(gm.locator("#aim input"), "Tab", text="12")
    reach(button(gm, "Roll"))
    expect(gm.get_by_label("What is different now?")).to_be_focused()
    reach(gm.get_by_label("What is different now?"), text="a rope")
    reach(button(card(gm, 2), "More for #2"))
    reach(button(card(gm, 2), "Void"))
    reach(gm.get_by_role("dialog").get_by_label("Why"), text="wrong wall")
    expect(card(gm, 2)).to_contain_text("void")
    expect(gm.locator(":focus [data-check='2']")).to_be_visible()


def test_the_focus_stays_with_a_roll_that_changes(crypt, game):
    game("call Mira climb --dc 30")
    seat = crypt.seat(crypt.gm(), "Mira")
    reach(button(seat, "Roll"))
    expect(seat.locator(".result")).to_be_focused()


def test_arrowing_through_a_house_rule_records_only_the_choice(crypt, game):
    game("rules set deal=off")
    gm = crypt.gm("/setup")
    reach(gm.locator("[data-switch='deal']"), "ArrowDown")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        gm.keyboard.press(key)
    expect(gm.locator("#toasts")).to_contain_text("Deal: campaign")
    assert "deal=session" not in game.text("log")
