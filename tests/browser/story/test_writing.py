"""The GM writes, stars, edits and erases in place, on a session that is long over."""

import re

from playwright.sync_api import expect

from benchmarks.logs import foundry_message, foundry_roll, write_nedb
from tests.browser.visiting import answer, card, cut_off, press, settled


def summary(game):
    return game("session list")["sessions"][0]["summary"]


def test_a_summary_outlasts_a_refusal_an_update_and_a_lost_answer(tale, game):
    game("session start")
    gm = tale.gm("/sessions/1")
    gm.locator("#scenes summary").first.click()
    expect(gm.locator("#roll-2")).to_be_visible()
    press(gm, "Write a summary")
    press(gm, "Save")
    expect(gm.locator("#summary").get_by_role("alert")).to_contain_text("The summary is empty")
    field = gm.get_by_role("textbox", name="Summary")
    field.fill("They broke")
    game("note 'The hinge was rusted.' --session 1", "star 1", "session summary Theirs --session 1")
    expect(gm.locator("#summary")).to_contain_text("Saving replaces: Theirs")
    expect(gm.locator("#scenes")).to_contain_text("The hinge")
    expect(gm.locator("#roll-2")).to_be_visible()
    gm.keyboard.type(" the **gate**.")

    expect(field).to_have_value("They broke the **gate**.")
    cut_off(gm, "**/session/summary", arrives=False)
    gm.keyboard.press("Control+Enter")
    expect(gm.locator("#summary").get_by_role("alert")).to_contain_text("can't be reached")
    before = game("fingerprint")["position"]
    cut_off(gm, "**/session/summary", arrives=True)
    press(settled(gm.locator("#summary")), "Save")
    expect(gm.locator("#summary .prose strong")).to_have_text("gate")
    assert (summary(game), game("fingerprint")["position"]) == ("They broke the **gate**.", before + 1)

    press(gm, "Erase the summary")
    answer(gm, "Erase")
    expect(gm.get_by_role("button", name="Write a summary")).to_be_visible()
    assert not re.search("Theirs|They broke", game.text("export --view gm"))


def test_a_title_and_notes_are_written_with_the_keyboard(tale, game):
    gm = tale.gm("/sessions/1")
    phone = tale.go(tale.seat(gm, "Mira"), "/sessions/1")

    def enter(name):
        settled(gm.locator("main")).get_by_role("button", name=name).first.press("Enter")

    enter("Edit the title")
    expect(gm.get_by_label("Title", exact=True)).to_be_focused()
    gm.keyboard.press("End")
    gm.keyboard.type("house\n")
    expect(phone.get_by_role("heading", level=1)).to_have_text("The gatehouse")

    for text, is_secret in (("Two\nlines", False), ("A hidden door", True)):
        enter("Add a note")
        gm.keyboard.type(text)
        gm.get_by_label("Keep it from the players").set_checked(is_secret)
        enter("Save")
        expect(gm.locator("#scenes")).to_contain_text(text)
    enter("Change “Two")
    gm.keyboard.press("Tab")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("textbox", name="Note")).to_have_value("Two\nlines")
    gm.keyboard.type(" more")
    gm.keyboard.press("Control+Enter")
    expect(phone.locator("#scenes")).to_contain_text("more")
    expect(gm.locator(".told", has_text="more")).to_be_focused()

    for name in ("Star “A hidden door", "Star “Rain"):
        enter(name)
    expect(gm.locator("#moments .starred")).to_have_count(2)
    expect(phone.locator("#moments .moment-text")).to_have_text(["Rain falls on the gate."])
    assert "hidden door" not in phone.content()

    enter("Change “Rain")
    enter(re.compile("^Erase$"))
    answer(gm, "Erase")
    expect(phone.locator("main")).not_to_contain_text("Rain")
    assert game("verify")["ok"]


def test_an_untouched_draft_keeps_no_erased_words(tale, game):
    game("session summary 'The butler did it'")
    gm = tale.gm("/sessions/1")
    press(gm, "Edit the summary")
    game(f"erase {game('session list')['sessions'][0]['summary_event']} --why spoiler --yes")
    expect(gm.get_by_role("textbox", name="Summary")).to_have_value("")


def test_a_star_is_at_hand_wherever_the_roll_is(tale, game):
    gm = tale.gm()
    press(card(gm, 2), "Star #2")
    expect(card(gm, 2).get_by_role("button", name="Star #2")).to_have_attribute("aria-pressed", "true")
    cut_off(tale.go(gm, "/audit/3"), "**/star", arrives=True)
    press(gm, "Star #3")
    expect(card(gm, 3).or_(gm.locator("#audit")).get_by_role("img", name="Starred")).to_be_visible()
    moments = tale.go(gm, "/sessions/1").locator("#moments")
    expect(moments.locator(".starred")).to_have_count(2)
    press(moments, "Star #2")
    expect(moments.locator(".starred")).to_have_count(1)
    moments.get_by_text("More that you might star").click()
    press(moments, "Star #4")
    expect(moments.locator(".starred")).to_have_count(2)
    assert [game(f"audit {roll}")["starred"] for roll in (2, 3)] == [False, True]


def test_a_line_of_chat_is_starred_and_erased_and_its_import_undone(site, game, tmp_path):
    said = foundry_message("b", minute=1, style=2, content="Hold!")
    write_nedb(tmp_path / "messages.db", [foundry_message("a", foundry_roll(7)), said])
    game(f"import {(tmp_path / 'messages.db').as_posix()} --new Far --chat")
    site.campaign = game("campaigns")["campaigns"][0]["id"]
    gm = site.gm("/sessions/1")
    line = gm.locator(".said")
    line.get_by_role("button", name="Star").click()
    expect(gm.locator("#moments .starred")).to_contain_text("Hold!")
    line.get_by_role("button", name="Change").click()
    expect(line.get_by_role("button", name="Edit")).to_have_count(0)
    press(line, "Erase")
    answer(gm, "Erase")
    expect(gm.locator("main")).not_to_contain_text("Hold!")
    gm.on("dialog", lambda question: question.accept())
    press(gm, "Undo the import")
    expect(gm.locator("#outset")).to_be_visible()
