"""axe-core finds no fault on any page, in light on a laptop and in dark on a phone."""

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.keep import keep, player  # noqa: F401
from tests.browser.visiting import compose, press, visiting

# Without `preload`, axe would fetch the style sheets, which a published page's content policy forbids.
RUN = """async (rules) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], iframes: false, preload: false, ...rules });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`));
}"""
ON_A_PHONE = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "button-name", "link-name"]
"""The rules whose verdict may change with the colours or the layout. Running all again would double the time."""


def check(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    for scheme, width, rules in (("dark", 390, {"runOnly": ON_A_PHONE}), ("light", 1280, {})):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        faults = page.evaluate(RUN, rules)
        assert not faults, "\n".join((f"{page.url}, {scheme}", *faults))


def check_dialog(page, opener):
    page.get_by_role("button", name=opener).first.click()
    expect(page.get_by_role("dialog")).to_be_visible()
    check(page)
    page.keyboard.press("Escape")


def play(game):
    game(
        "scene Gate",
        "check Mira stealth --task gate --dc 15 --dice 1",
        "check Bo insight --dc 10 --secret",
        "amend 1 --mod 2 --why cloak",
        "note 'The gate falls.'",
        "initiative 'Goblin 1' Mira Bo --dice 19/12/3",
        "attack 'Goblin 1' scimitar --target Bo --dice 20",
        "star 6",
        "fight down Bo",
        "save Bo death --dice 4",
        "character retire 'Goblin 3'",
        "session summary 'They **held** the gate.'",
    )


def test_the_table_and_a_seat_in_a_fight(keep, game):  # noqa: F811
    play(game)
    with player(keep, "Mira") as mira:
        mira.do("check", who="Mira", what="arcana", dice=[9])
        mira.do("appeal", id=1, why="I had a rope")
    game("call Mira perception --dc 12")
    gm = keep.gm()
    press(compose(gm, "Bo", "stealth", 10, task="gate"), "Roll")
    expect(gm.get_by_label("What is different now?")).to_be_visible()
    check(gm)
    for opener in ("Add monsters", "End session"):
        check_dialog(gm, opener)
    phone = keep.seat(gm, "Mira")
    expect(phone.locator("#turn")).to_contain_text("perception")
    check(phone)
    check_dialog(gm, "Invite players")
    press(gm, "Invite players")
    phone.goto(gm.get_by_label("Link", exact=True).input_value())
    phone.get_by_label("A new character").check()
    check(phone)


def test_the_other_pages(keep, game):  # noqa: F811
    play(game)
    gm = keep.gm("/sessions")
    for path, drawn in (
        ("/sessions", "#session-list"),
        ("/sessions/1", "#numbers"),
        ("/characters/1", ".histogram"),
        ("/replay", "#feed .roll"),
        ("/luck", ".histogram"),
        ("/audit/1", ".facts"),
        ("/publish", "#preview iframe"),
        ("/setup", "#import"),
    ):
        expect(keep.go(gm, path).locator(drawn).first).to_be_visible()
        check(gm)
    gm.goto(keep.url)
    expect(gm.locator("#campaigns")).to_be_visible()
    check(gm)
    check(keep.visit(f"{keep.url}/c/{keep.campaign}/table"))


def test_the_published_site_and_its_checker(keep, game, browser, tmp_path):  # noqa: F811
    play(game)
    folder = tmp_path / "site"
    game(f"publish '{folder}' --view gm")
    with visiting(browser, {"url": folder.as_uri(), "gm_url": None}) as disk:
        page = disk.visit((folder / "index.html").as_uri())
        for path in ("index.html", "sessions/1.html#roll-1", "characters/1.html", "search.html?q=gate", "checker.html"):
            page.goto(f"{folder.as_uri()}/{path}")
            page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
            check(page)
        page.locator("#files").set_input_files(folder / "players.jsonl")
        expect(page.locator(".verdict")).to_be_visible()
        check(page)
