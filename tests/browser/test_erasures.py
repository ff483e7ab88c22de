"""Mending and erasing words on the pages."""

from playwright.sync_api import expect

from tests.browser.visiting import PHONE, answer, press


def test_a_note_is_mended_and_then_leaves_every_screen(crypt, game):
    game("note 'The btuler did it'")
    gm, replay = crypt.gm(device=PHONE), crypt.gm("/replay?at=" + str(game("fingerprint")["position"]))
    seat = crypt.seat(gm, "Mira")
    expect(replay.locator("#feed")).to_contain_text("did it")
    crypt.go(gm)
    press(gm.locator("#feed"), "Edit")
    answer(gm, "Add note", text="The butler did it")
    expect(seat.locator("#feed")).to_contain_text("The butler did it")
    press(gm.locator("#feed"), "Erase")
    answer(gm, "Erase")
    for page in (gm, seat, replay):
        expect(page.locator("#feed")).not_to_contain_text("did it")
    press(gm.locator("#toasts"), "Keep it as a secret")
    expect(gm.locator("#feed")).to_contain_text("The butler did it")
    assert "butler" not in game.text("log --view players")


def test_a_name_and_an_import_go_only_after_a_question(crypt, game, tmp_path):
    (tmp_path / "rolls.csv").write_text("character,roll\nOrla,12\n")
    game(f"import {(tmp_path / 'rolls.csv').as_posix()}")
    gm, asked = crypt.gm("/setup"), []
    gm.on("dialog", lambda question: (asked.append(question.message), question.accept()))
    press(gm, "Undo the import")
    expect(gm.locator("#cast")).not_to_contain_text("Orla")
    press(gm, "Erase a name")
    answer(gm, "Erase…", character="Bo", why="left")
    expect(gm.locator("#cast")).to_contain_text("Erased character 2")
    assert [each.partition(",")[0] for each in asked] == [
        "This erases the import of 1 roll from rolls.csv",
        "This erases the name Bo",
    ]
