"""The dialog that amends a roll."""

from playwright.sync_api import expect

from tests.browser.visiting import answer, press, settled


def test_modifiers_are_edited_as_a_list(crypt, game):
    game("check Mira lockpicking --dc 15 --dice 8 --mod rope=2 --mod dark=-1")
    gm = crypt.gm("/audit/1")
    dialog, score = gm.get_by_role("dialog"), gm.locator(".score b")
    press(gm, "Amend")
    expect(dialog.get_by_label("Modifier 1")).to_have_value("rope=2")
    dialog.get_by_label("Modifier 1").fill("rope=3")
    press(dialog, "Remove dark=-1")
    dialog.get_by_label("Another modifier").fill("lamp=4")
    answer(gm, "Amend", why="miscounted")
    expect(score).to_have_text("20")
    assert game("audit 1")["given_mods"] == ["rope=3", "lamp=4"]

    # A list that is left alone is not sent, so what was added meanwhile stays.
    press(settled(gm), "Amend")
    game("amend 1 --mod luck=1 --why forgot")
    answer(gm, "Amend", why="misheard", dc="12")
    assert game("audit 1")["given_mods"] == ["rope=3", "lamp=4", "luck=1"]

    expect(score).to_have_text("21")
    press(settled(gm), "Amend")
    for text in ("rope=3", "lamp=4", "luck=1"):
        press(dialog, f"Remove {text}")
    answer(gm, "Amend", why="none applied")
    expect(score).to_have_text("13")
