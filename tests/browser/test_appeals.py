"""A player questions a roll, and sees the ruling."""

import pytest
from playwright.sync_api import expect

from tests.browser.checker.seats import checked, tap
from tests.browser.visiting import answer, card, cut_off, press


@pytest.fixture
def phone(crypt, game):
    """Mira's seat, with a receipt for #1."""
    phone = crypt.seat(crypt.gm(), "Mira")
    game("call Mira climb --dc 30 --mod rope=1")
    tap(phone, 1)
    return phone


def question(phone, check=1):
    if more := card(phone, check).get_by_role("button", name=f"More for #{check}").all():
        more[0].click()
    press(card(phone, check), "Question this roll")
    return phone.get_by_role("dialog")


@pytest.mark.parametrize(
    ("mod", "ruling", "badge"),
    [
        ("rope=2", "uphold 1 --why 'quite right'", "Record holds"),
        ("d4 + 1", "uphold 1 --why 'quite right'", "Record holds"),
        ("", "amend 1 --advantage --why cloak", "Record holds"),
        ("", "amend 1 --advantage --mod -9 --why cloak", "Roll changed"),
        ("", "void 1 --why cloak", "Roll changed"),
    ],
)
def test_only_a_mend_that_is_just_as_proposed_needs_no_accepting(game, phone, mod, ruling, badge):
    question(phone).get_by_label("Advantage", exact=True).check()
    answer(phone, "Send to the GM", why="I had the cloak", mod=mod)
    game(ruling)
    notice = phone.locator("[data-ruling=upheld]")
    expect(notice).to_contain_text("quite right" if "uphold" in ruling else "#1")
    expect(phone.locator("#badge")).to_have_text(badge)
    press(notice, "OK")
    expect(notice).to_have_count(0)
    expect(checked(phone).locator("[data-verdict=changed]")).to_have_count(1)


def test_an_appeal_that_this_browser_did_not_send_excuses_nothing(game, phone):
    game("appeal 1 'make it worse' --disadvantage", "uphold 1")
    expect(phone.locator("#badge")).to_have_text("Roll changed")


def test_the_form_outlasts_a_refusal_an_update_and_a_lost_answer(crypt, game, phone):
    game("check Bo climb --dc 10 --dice 20", "session end")
    press(crypt.go(phone, "/audit/2"), "Question this roll")
    dialog = phone.get_by_role("dialog")
    dialog.get_by_label("What is wrong with it?").fill("<i>He had no rope")
    dialog.get_by_label("A modifier").fill("2d")
    press(dialog, "Send to the GM")
    expect(dialog.get_by_role("alert")).not_to_be_empty()
    game("note meanwhile --check 2")
    expect(phone.locator("#audit")).to_contain_text("meanwhile")
    cut_off(phone, "**/appeal", arrives=True)
    answer(phone, "Send to the GM", mod="-2")
    expect(phone.locator("[data-appeal=open]")).to_contain_text("Mira appeals: “<i>He had no rope”")
    phone.goto("about:blank")
    game("reject 2 --why 'He did'", *(f"note line{number}" for number in range(31)))
    expect(crypt.go(phone, "/seat").locator("[data-ruling=rejected]")).to_contain_text("He did")
    [appeal] = game("audit 2")["appeals"]
    game(f"erase {appeal['ruling_event']} --why rude --yes")
    expect(phone.locator("[data-ruling=rejected]")).to_contain_text("[erased]")
    assert "rope" not in phone.evaluate("JSON.stringify(localStorage)")
