"""A whole evening of 5e from an empty database, by the pages alone: a GM on a laptop, and three phones."""

import shlex
import zipfile

from playwright.sync_api import expect

from tests.browser.checker.seats import opened, saved
from tests.browser.visiting import LAPTOP, PHONE, answer, card, compose, downloaded, pick, press, visiting

SHEETS = {
    "Mira": ("dex", "perception", "rapier", "1d8+3 piercing"),
    "Thorin": ("str", "athletics", "greatsword", "2d6+3 slashing"),
    "Lyra": ("int", "arcana", "fire bolt", "1d10 fire"),
}
SUMMARY = "The party paid the toll, and walked into an ambush."
NOTE = "The keeper waves them through."
SECRET = "the keeper lies"


def tap(phone, line):
    phone.locator(f"[data-line='{line}']").click()


def go_to_scene(gm, name):
    press(gm, "Scene")
    answer(gm, "Go", name=name)


def gather(site):
    gm = site.visit(site.gm_url, LAPTOP)
    gm.get_by_label("5e", exact=True).check()
    gm.locator("#new").get_by_label("Name").fill("The Sunken Road")
    gm.get_by_label("Player characters").fill("Mira, Thorin")
    press(gm, "Create campaign")
    press(gm, "Invite players")
    link = gm.get_by_label("Link", exact=True).input_value()
    phones = {name: site.visit(link, PHONE) for name in SHEETS}
    for name in ("Mira", "Thorin"):
        phones[name].get_by_label(name).check()
        press(phones[name], f"Join as {name}")
    phones["Lyra"].get_by_label("A new character").check()
    phones["Lyra"].get_by_label("The character's name").fill("Lyra")
    press(phones["Lyra"], "Ask to join")
    press(gm.get_by_role("dialog"), "Let in")
    expect(gm.locator("#arrivals .success")).to_have_count(3)
    press(gm, "Done")
    for name, phone in phones.items():
        fill_in_sheet(phone, *SHEETS[name])
    press(gm, "Start session")
    answer(gm, "Start session", title="The ford")
    return gm, *phones.values()


def fill_in_sheet(phone, ability, skill, attack, damage):
    press(phone, "Edit sheet")
    phone.get_by_role("spinbutton", name=ability, exact=True).fill("16")
    press(phone, f"{skill}: proficient")
    phone.get_by_label("New attack").fill(attack)
    phone.get_by_label(f"Ability for {attack}").select_option(ability)
    press(phone, f"{attack}: proficient")
    phone.get_by_label(f"Damage of {attack}").fill(damage)
    answer(phone, "Save", ac="14")
    expect(phone.locator(f"[data-line='attack {attack}']")).to_contain_text("+5")


def pass_the_toll_house(gm, mira, thorin):
    """Rolls 1 to 4: an own roll, a call, a second try once the situation has changed, and a secret."""
    go_to_scene(gm, "The toll house")
    expect(mira.locator("#where")).to_contain_text("The toll house")
    tap(mira, "check perception")
    press(gm.locator("#own"), "DC 30")
    expect(card(mira, 1)).to_contain_text("failure")
    tap(mira, "check perception")
    expect(mira.locator("#dock")).to_contain_text("That result stands")

    thorin.get_by_label("Goal").fill("force the gate")
    press(thorin, "Tell the GM")
    press(gm, "Set the check")
    pick(gm, "check athletics")
    press(compose(gm, dc=30), "Player rolls")
    expect(thorin.locator("#turn")).to_contain_text("d20 + 5 vs DC 30")
    press(thorin, "Roll")
    expect(card(gm, 2)).to_contain_text("failure")
    press(compose(gm, "Mira", "athletics", 10, task="force the gate", dice="15"), "Record")
    expect(gm.locator("#queue")).to_contain_text("That result stands")
    gm.get_by_label("What is different now?").fill("they found a crowbar")
    press(gm, "The situation changed: roll")
    expect(card(thorin, 3)).to_contain_text("success")

    press(compose(gm, "Lyra", "insight", 15, task=SECRET, secret=True, dice="6"), "Record in secret")
    expect(card(gm, 4)).to_contain_text("secret")
    compose(gm, secret=False)
    gm.get_by_role("button", name="Thorin has").click()
    answer(gm, "Grant")
    press(gm, "Note")
    answer(gm, "Add note", text=NOTE)
    press(gm, "Star this note")
    expect(mira.locator("#feed")).to_contain_text(NOTE)
    assert SECRET not in mira.content()


def fight(gm, mira, thorin, lyra):
    """Rolls 5 to 9 are the initiative, 10 and 11 fell Lyra, 12 is her death save, and 13 is Thorin's damage."""
    press(gm, "Add monsters")
    gm.get_by_label("New attack").fill("scimitar")
    gm.get_by_label("Number for scimitar").fill("4")
    gm.get_by_label("Damage of scimitar").fill("1d6+2 slashing")
    answer(gm, "Save", name="Goblin", count="2", ac="13")
    go_to_scene(gm, "The ambush")
    expect(mira.locator("#where")).to_contain_text("The ambush")
    assert "Goblin" not in mira.content()
    press(gm, "Start a fight")
    for name in ("Goblin 1", "Goblin 2"):
        gm.get_by_label(name, exact=True).check()
    press(gm, "Players roll")
    for phone in (mira, thorin, lyra):
        press(phone.locator("#turn"), "Roll")
    expect(gm.locator("#order li")).to_have_count(5)
    expect(gm.locator("#waiting")).to_be_hidden()

    gm.locator("#who").get_by_label("Goblin 1", exact=True).check()
    press(pick(gm, "attack scimitar"), "Target Lyra")
    press(compose(gm, dice="20"), "Record")
    press(card(gm, 10), "Roll damage")
    expect(card(gm, 11)).to_contain_text("2d6")
    press(gm, "Star #10")
    press(gm, "Mira falls")
    expect(mira.locator("#fight")).to_contain_text("Mira is down")
    press(gm.locator(".tools"), "Undo")
    expect(gm.get_by_role("dialog")).to_contain_text("Mira is down")
    answer(gm, "Undo")
    expect(mira.locator("#fight .fallen")).to_have_count(0)
    press(gm, "Lyra falls")
    press(lyra.locator("#fight"), "Death save")
    expect(card(gm, 12)).to_contain_text("Lyra, death save")

    tap(thorin, "damage greatsword")
    press(thorin.locator("#dock"), "Reroll for inspiration…")
    thorin.locator("[data-die='1']").click()
    press(thorin, "Throw again")
    expect(card(gm, 13)).to_contain_text("rerolled")
    expect(thorin.locator("#mine .points")).to_contain_text("0")
    for move in ("Goblin 1 falls", "Goblin 2 falls", "End fight"):
        press(gm, move)
    expect(mira.locator("#fight")).to_have_count(0)


def appeal(gm, thorin):
    card(thorin, 13).get_by_role("button", name="More for #13").click()
    press(card(thorin, 13), "Question this roll")
    answer(thorin, "Send to the GM", why="I was raging.", mod="rage=2")
    expect(gm.locator("#asks")).to_contain_text("I was raging.")
    press(gm.locator("#asks"), "Uphold")
    expect(thorin.locator("[data-ruling=upheld]")).to_be_visible()


def end_and_verify(gm, thorin, game):
    """Thorin's own files confirm his dice, with no help from the GM."""
    press(gm, "End session")
    answer(gm, "End session", summary=SUMMARY)
    posted = gm.get_by_label("Fingerprint", exact=True).input_value().split()[-1]
    expect(opened(thorin).locator("#fingerprint")).to_have_text(posted)
    log = downloaded(thorin, thorin.get_by_role("link", name="Download the log"))
    kept = saved(thorin).read_text().split()
    flags = " ".join(f"--{'receipt' if ':' in each else 'fingerprint'} {each}" for each in kept)
    report = game(f"verify {shlex.quote(str(log))} {flags}")
    assert report["ok"]
    assert sorted(each["check"] for each in report["receipts"]) == [2, 6, 13, 13]
    expect(thorin.locator("#badge")).to_have_text("Record holds")


def read_the_story(gm):
    gm.get_by_role("link", name="Read the session").click()
    expect(gm.locator("#summary")).to_contain_text(SUMMARY)
    expect(gm.locator("#moments .moment:visible")).to_contain_text([NOTE, "scimitar attack on Lyra"])
    expect(gm.locator(".battle")).to_contain_text("Goblin ×2")
    gm.locator("#numbers").get_by_role("link", name="Lyra").click()
    expect(gm.locator("main")).to_contain_text(SECRET)
    gm.get_by_role("switch", name="Players' view").check()
    expect(gm.locator("main")).not_to_contain_text(SECRET)
    gm.get_by_role("link", name="Replay").click()
    press(gm, "To the start")
    expect(card(gm, 13)).to_have_count(0)
    press(gm, "To the end")
    expect(card(gm, 13)).to_be_visible()
    press(gm, "Previously on")
    expect(gm.locator("#player")).to_contain_text(SUMMARY)
    gm.get_by_role("switch", name="Players' view").uncheck()


def publish(gm, browser, folder):
    gm.get_by_role("link", name="Publish").click()
    expect(gm.frame_locator("#preview iframe").locator("main")).to_contain_text(SUMMARY)
    with zipfile.ZipFile(downloaded(gm, gm.get_by_role("button", name="Download the zip"))) as archive:
        assert not any(SECRET.encode() in archive.read(name) for name in archive.namelist())
        archive.extractall(folder)
    with visiting(browser, {"url": folder.as_uri(), "gm_url": None}) as disk:
        reader = disk.visit((folder / "index.html").as_uri(), PHONE)
        reader.get_by_role("link", name="The ford").first.click()
        expect(reader.locator("#roll-13")).to_contain_text("The GM added rage +2")


def test_an_evening(site, game, browser, tmp_path):
    gm, mira, thorin, lyra = gather(site)
    pass_the_toll_house(gm, mira, thorin)
    fight(gm, mira, thorin, lyra)
    appeal(gm, thorin)
    end_and_verify(gm, thorin, game)
    read_the_story(gm)
    publish(gm, browser, tmp_path / "site")
