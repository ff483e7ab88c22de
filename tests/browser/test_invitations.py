"""A GM shows one QR code, and the players' phones join."""

from playwright.sync_api import expect

from tests.browser.test_layout import faults_at_each_size
from tests.browser.visiting import PHONE, answer, cut_off, press, settled


def invitation(site):
    gm = site.gm("/setup")
    press(gm, "Invite players")
    expect(gm.get_by_alt_text("The invitation as a QR code")).to_be_visible()
    return gm, gm.get_by_label("Link", exact=True).input_value()


def ask(site, link, character, player=""):
    phone = site.visit(link, PHONE)
    phone.get_by_label("A new character").check()
    phone.get_by_label("The character's name").fill(character)
    phone.get_by_label("Your name").fill(player)
    press(phone, "Ask to join")
    expect(phone.get_by_text("Waiting for the GM")).to_be_visible()
    return phone


def sits_as(phone, name):
    phone.wait_for_url("**/seat*")
    expect(phone.get_by_role("heading", level=1)).to_have_text(name)


def test_two_phones_want_one_character_and_an_answer_is_lost(crypt):
    gm, link = invitation(crypt)
    ann, ben = crypt.visit(link, PHONE), crypt.visit(link, PHONE)
    for phone in (ann, ben):
        phone.get_by_label("Mira").check()
    cut_off(ben, "**/api/invitation", arrives=False, times=None)
    cut_off(ann, "**/claim", arrives=True)
    press(ann, "Join as Mira")
    sits_as(ann, "Mira")
    press(ben, "Join as Mira")
    expect(ben.get_by_role("alert")).to_contain_text("isn't free any more")
    ben.unroute("**/api/invitation")
    expect(ben.get_by_label("Mira")).to_have_count(0)
    ben.get_by_label("Bo").check()
    press(ben, "Join as Bo")
    sits_as(ben, "Bo")
    expect(gm.locator("#arrivals .success")).to_have_count(2)
    press(gm, "Done")
    expect(gm.locator("#seat-list h3")).to_have_text(["Mira", "Bo"])
    ann.goto(link)
    press(ann, "Open your seat")
    sits_as(ann, "Mira")


def test_a_newcomer_waits_and_the_screen_with_the_code_shows_no_secret(crypt, game):
    game("character add Strahd --npc")
    gm, link = invitation(crypt)
    phone = ask(crypt, link, "Strahd", "<b>Ann</b>")
    phone.reload()
    dialog = gm.get_by_role("dialog")
    expect(dialog.locator("[data-newcomer] small")).to_have_text("<b>Ann</b> · asks to join")
    press(dialog, "Let in")
    expect(dialog.get_by_text("whom the players have not met")).to_be_hidden()
    expect(dialog.get_by_label("The new character's name")).to_have_value("Strahd")
    dialog.get_by_label("The new character's name").fill("Vasili")
    cut_off(gm, "**/newcomers/*", arrives=True)
    press(settled(dialog), "Let in")
    expect(dialog.get_by_role("alert")).to_contain_text("can't be reached")
    press(settled(dialog), "Let in")
    expect(gm.locator("#arrivals .success")).to_have_count(1)
    sits_as(phone, "Vasili")
    assert list(game("character list")["characters"]) == ["Mira", "Bo", "Strahd", "Vasili"]


def test_the_gm_turns_one_away_lets_one_in_and_ends_the_invitation(crypt):
    gm, link = invitation(crypt)
    press(gm, "Done")
    cy, di = ask(crypt, link, "Cy"), ask(crypt, link, "Di")
    press(gm.locator("[data-newcomer='Di']"), "Turn away")
    expect(di.get_by_text("The GM didn't let that character in")).to_be_visible()
    cut_off(gm, "**/newcomers/*", arrives=False)
    press(gm.locator("[data-newcomer='Cy']"), "Let in")
    expect(gm.locator(".newcomers").get_by_role("alert")).to_contain_text("can't be reached")
    press(gm.locator("[data-newcomer='Cy']"), "Let in")
    sits_as(cy, "Cy")
    press(gm, "End the invitation")
    answer(gm, "End it")
    expect(di.get_by_role("alert")).to_contain_text("This invitation is over")
    press(gm, "Invite players")
    cy.goto(gm.get_by_label("Link", exact=True).input_value())
    cy.get_by_role("link", name="Open your seat as Cy").click()
    sits_as(cy, "Cy")
    press(gm, "Done")
    press(gm.locator("#seat-list"), "Revoke")
    answer(gm, "Revoke")
    cy.reload()
    expect(cy.get_by_role("heading", level=1)).to_have_text("This link was replaced or revoked.")


def test_the_code_and_the_page_that_it_opens_fit_every_screen(crypt):
    gm, link = invitation(crypt)
    waiting, choosing = ask(crypt, link, "Bartholomew", "Annabel"), crypt.visit(link)
    choosing.get_by_label("A new character").check()
    expect(gm.locator("#arrivals [data-newcomer]")).to_be_visible()
    assert "\n".join(fault for page in (gm, waiting, choosing) for fault in faults_at_each_size(page)) == ""
