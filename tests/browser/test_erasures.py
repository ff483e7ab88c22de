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
    gm, asked = crypt.gm("/sessions/2"), []
    gm.on("dialog", lambda question: (asked.append(question.message), question.accept()))
    press(gm, "Undo the import")
    expect(gm.locator("#session-list")).to_be_visible()
    expect(crypt.go(gm, "/setup").locator("#cast")).not_to_contain_text("Orla")
    press(gm, "Erase a name")
    answer(gm, "Erase…", character="Bo", why="left")
    expect(gm.locator("#cast")).to_contain_text("Erased character 2")
    assert [each.partition(",")[0] for each in asked] == [
        "This erases the import of 1 roll from rolls.csv",
        "This erases the name Bo",
    ]


def test_a_closed_dialog_keeps_no_erased_words(crypt, game):
    game("note 'The butler did it'", "character add Orla")
    gm = crypt.gm()
    press(gm.locator("#feed"), "Edit")
    press(gm.get_by_role("dialog"), "Cancel")
    press(gm.locator("#feed"), "Erase")
    answer(gm, "Erase")
    press(gm.locator("#toasts"), "Close")
    expect(gm.locator("body")).not_to_contain_text("butler")
    expect(gm.locator("dialog")).to_have_count(0)

    crypt.go(gm, "/setup").on("dialog", lambda question: question.accept())
    for name in ("Merge", "Choose the party"):
        press(gm, name)
        press(gm.get_by_role("dialog"), "Cancel")
    press(gm, "Erase a name")
    answer(gm, "Erase…", character="Orla", why="left")
    expect(gm.locator("body")).not_to_contain_text("Orla")


def test_an_erased_name_leaves_a_shared_phone(crypt, game):
    gm = crypt.gm()
    phone = crypt.seat(gm, "Mira")
    phone.get_by_label("Dice", exact=True).fill("d6")
    press(phone, "Roll the dice")
    expect(phone.locator("#recent")).to_have_text("d6")
    api = f"{crypt.url}/api/campaigns/{crypt.campaign}"
    phone.goto(gm.request.post(f"{api}/seats", data={"characters": ["Bo"]}, headers={"X-Letitroll": "1"}).json()["url"])
    seats = phone.locator("#seats a")
    expect(seats.filter(has_text="Mira")).to_be_visible()
    game("erase --character Mira --why left --yes")
    expect(seats.filter(has_text="Erased character 1")).to_be_visible()
    expect(phone.locator("#seats [aria-current]")).to_have_text("Bo")
    assert "Mira" not in phone.content() + phone.evaluate("JSON.stringify(localStorage)")
