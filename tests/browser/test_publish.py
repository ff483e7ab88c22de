"""The Publish page: looking the players' site over, earlier versions, the zip and the exports."""

import zipfile

from playwright.sync_api import expect

from tests.browser.visiting import PHONE, cut_off, downloaded, intercept, press, settled


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_the_preview_is_the_players_site_and_follows_the_record(crypt, game):
    game("note 'The abbot is the wight.'", "note 'Zqx is behind it.' --secret", "session summary 'They arrived.'")
    gm = crypt.gm("/publish")
    site = gm.frame_locator("#preview iframe")
    site.locator("a[href$='sessions/1.html']").first.click()
    expect(site.locator("main")).to_contain_text("The abbot is the wight.")
    expect(site.locator("main")).not_to_contain_text("Zqx")
    gm.locator("#export [name=format]").select_option("csv")
    spoiler = game("log --search abbot")["entries"][0]["position"]
    game(f"erase {spoiler} --why spoiler --yes", "note 'A bell rang.'")
    expect(site.locator("main")).to_contain_text("A bell rang.")
    expect(site.locator("main")).not_to_contain_text("wight")
    expect(gm.locator("#export [name=format]")).to_have_value("csv")

    cut_off(gm, "**/preview/sessions/1.html", arrives=False)
    game("note 'It rang again.'")
    press(gm.locator("#preview"), "Try again")
    expect(site.locator("main")).to_contain_text("It rang again.")


def test_a_zip_or_an_export_holds_secrets_only_when_asked_to(crypt, game):
    game("check Mira listen --dc 10 --secret --task wight")
    gm = crypt.gm("/publish", PHONE)
    form = gm.locator("#zip")
    button = form.get_by_role("button", name="Download the zip")
    site = unzipped(downloaded(gm, button))
    assert {"index.html", "players.jsonl", "checker.html"} <= set(site) and b"wight" not in b"".join(site.values())
    settled(form).locator("[name=format]").select_option("md")
    form.locator("[name=view]").select_option("gm")
    expect(form).to_contain_text("holds every secret")
    cut_off(gm, "**/publish?*", arrives=True)
    button.click()
    expect(settled(form).get_by_role("alert")).to_contain_text("can't be reached")
    assert b"wight" in unzipped(downloaded(gm, button))["sessions/Session 1.md"]

    form = gm.locator("#export")
    button = form.get_by_role("button", name="Download", exact=True)
    assert b"wight" not in downloaded(gm, button).read_bytes()
    assert b"wight" in downloaded(gm, settled(form).get_by_role("button", name="Download a backup")).read_bytes()
    form.locator("[name='view']").select_option("gm")
    with gm.expect_download() as saved:
        button.click()
    assert b"wight" in saved.value.path().read_bytes()
    assert saved.value.suggested_filename == "Sunless Crypt - gm.html"


def test_a_link_to_a_sessions_export_arrives_there_and_a_refusal_shows(crypt, game):
    gm = crypt.gm("/publish?session=7#export", PHONE)
    form = gm.locator("#export")
    expect(form).to_be_in_viewport()
    press(form, "Download")
    expect(form.get_by_role("alert")).to_contain_text("no session 7")
    form.locator("[name=session]").fill("")
    form.get_by_label("Brief").check()
    form.locator("[name=format]").select_option("md")
    saved = downloaded(gm, settled(form).get_by_role("button", name="Download", exact=True))
    assert saved.read_text("utf-8") == game.text("export --brief")


def test_earlier_versions_are_listed_and_erased_once_though_the_answer_is_lost(crypt, game):
    game("session summary '<b>The abbot</b> is the wight.'", "session summary 'They arrived.'")
    gm = crypt.gm("/publish")
    card = gm.locator("#earlier")
    expect(card.locator("dd")).to_have_text(["<b>The abbot</b> is the wight.", "They arrived."])
    note = game("note Zqx", "log")["entries"][-1]["position"]
    game(f"note 'A bell.' --replace {note}")
    expect(card.locator("h3")).to_have_text(["The summary of session 1", f"The note at event {note}"])

    gm.once("dialog", lambda question: question.dismiss())
    press(card, "Erase all but the latest")
    expect(gm.locator("#toasts")).to_contain_text("Nothing was changed")
    gm.on("dialog", lambda question: question.accept())
    # The first request only brings the question.
    cut_off(gm, "**/erase", arrives=True)
    intercept(gm, "**/erase", lambda route: route.continue_(), times=1)
    press(settled(card).locator("li").last, "Erase earlier")
    expect(card.locator("h3")).to_have_text(["The summary of session 1"])
    press(settled(card), "Erase all but the latest")
    expect(card).to_have_count(0)
    log = game.text("export --view players")
    assert ("wight" in log, "Zqx" in log, log.count("words.erased")) == (False, False, 2)
    assert game("session list")["sessions"][0]["summary"] == "They arrived."
