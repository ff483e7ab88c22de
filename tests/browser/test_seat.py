"""A player's seat on a phone, through an evening's interruptions."""

from playwright.sync_api import expect

from tests.browser.checker.seats import saved
from tests.browser.visiting import card, cut_off, downloaded, intercept, press


def result(phone, check):
    return phone.locator(f".result:has([data-check='{check}'])")


def receipts_of(phone, game):
    """What `verify` says of each receipt that the phone has kept."""
    kept = saved(phone).read_text().split()
    flags = " ".join(f"--{'receipt' if ':' in each else 'fingerprint'} {each}" for each in kept)
    return [each["verdict"] for each in game(f"verify --view players {flags}")["receipts"]]


def test_a_roll_keeps_its_second_chances_while_the_rules_allow_them(crypt, game):
    phone = crypt.seat(crypt.gm(), "Mira")
    game("check Mira climb --task wall --dc 15 --dice 2", "dice Mira 1d8", "call Mira listen --dc 10")
    expect(phone.locator(".turn")).to_be_visible()
    phone.get_by_text("1 earlier roll that can still change").click()
    expect(result(phone, 1).locator(".row button")).to_have_text(["Reroll for a heroic point", "Ask for a deal"])
    game(*["dice Bo 1d6"] * 30, *(f"check Mira str --task 'gate {number}' --dc 15 --dice 2" for number in range(3)))
    crypt.go(phone, "/seat")
    expect(card(phone, 1)).to_have_count(0)
    phone.get_by_text("3 earlier rolls").click()
    press(result(phone, 1), "Reroll for a heroic point")
    expect(result(phone, 1)).to_contain_text("rerolled")
    assert "rerolled" in game("audit 1")["marks"]


def test_a_seat_notices_a_stream_that_has_gone_silent(crypt, game):
    phone = crypt.seat(crypt.gm(), "Mira")
    phone.clock.install()
    # Closing a stream raises no error, which is all that a page sees of a connection that dies in silence.
    phone.add_init_script("EventSource = class extends EventSource { constructor(url) { window.stream = super(url) } }")
    crypt.go(phone, "/seat")
    phone.clock.fast_forward(5_000)
    phone.evaluate("stream.addEventListener('heartbeat', () => (document.body.dataset.beat = 1))")
    expect(phone.locator("[data-beat]")).to_be_attached()
    phone.evaluate("stream.close()")
    phone.clock.pause_at(phone.evaluate("Date.now() / 1000 + 30"))
    assert phone.locator("#live").text_content() == "Live"
    game("call Mira climb --dc 10")
    phone.clock.fast_forward(6_000)
    expect(phone.locator("#live")).to_have_text("Reconnecting")
    phone.clock.resume()
    expect(phone.locator(".turn")).to_be_visible()
    expect(phone.locator("#live")).to_have_text("Live")


def test_two_seats_share_a_browser(crypt, game):
    gm = crypt.gm()
    mira = crypt.seat(gm, "Mira")
    api = f"{crypt.url}/api/campaigns/{crypt.campaign}"
    link = gm.request.post(f"{api}/seats", data={"characters": ["Bo"]}, headers={"X-Letitroll": "1"}).json()["url"]
    bo = mira.context.new_page()
    bo.goto(link)
    game("call Mira climb --dc 10", "call Bo listen --dc 10")
    for check, (page, name) in enumerate(((mira, "Mira"), (bo, "Bo")), 1):
        page.get_by_role("link", name="Luck", exact=True).click()
        page.get_by_role("link", name="Seat", exact=True).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        press(page, "Roll")
        expect(result(page, check)).to_be_visible()
    bo.locator("#seats").get_by_role("link", name="Mira").click()
    expect(bo.get_by_role("heading", level=1)).to_have_text("Mira")


def test_an_amended_call_and_a_lost_reroll_fail_no_receipt(crypt, game):
    phone = crypt.seat(crypt.gm(), "Mira", may_type_dice=True)
    # A natural 20 would succeed, and fold the reroll away.
    game("rules set natural-20=off", "call Mira climb --dc 10", "amend 1 --dc 30 --why slip")
    expect(phone.locator(".turn")).to_contain_text("DC 30")
    press(phone, "Roll")
    cut_off(phone, "**/reroll", arrives=False)
    press(phone, "Reroll for a heroic point")
    expect(result(phone, 1)).to_contain_text("Your earlier tap")
    expect(phone.get_by_text("Reroll with real dice")).to_have_count(0)
    assert receipts_of(phone, game) == ["confirmed", "unused"]
    press(phone, "Reroll for a heroic point")
    expect(card(phone, 1)).to_contain_text("rerolled")
    assert receipts_of(phone, game) == ["confirmed", "confirmed"]


def test_a_refused_tap_keeps_its_receipt(crypt, game):
    phone = crypt.seat(crypt.gm(), "Mira")
    game("call Mira climb --dc 10")
    intercept(phone, "**/roll", lambda route: (game("roll 1 --dice 1"), route.continue_()))
    press(phone, "Roll")
    expect(result(phone, 1)).to_be_visible()
    expect(phone.locator("#toasts")).to_contain_text("has been rolled")
    assert receipts_of(phone, game) == ["failed"]


def test_asks_wait_on_both_screens_until_they_are_answered(crypt, game):
    gm = crypt.gm()
    phone = crypt.seat(gm, "Mira")
    game("check Mira climb --dc 15 --dice 2", "ask-deal 1", "try Mira chest", "try Mira door", "session start")
    game("check Mira search --task chest --dc 10 --secret")
    expect(phone.locator("#tries b")).to_have_text(["a deal on #1", "door"])
    expect(gm.locator("#asks button")).to_have_text(["Dismiss", "Set the check", "Dismiss"])
    press(gm.locator("#asks > li").first, "Dismiss")
    expect(phone.locator("#tries b")).to_have_text(["door"])


def test_a_recap_comes_whole_or_brief(crypt, game):
    game("check Mira climb --dice 18", "check Mira listen --dice 9", "check Bo listen --task wight --secret")
    phone = crypt.seat(crypt.gm(), "Mira")
    links = (phone.get_by_role("link", name=name) for name in ("Download the recap", "Download a brief recap"))
    whole, brief = (downloaded(phone, link).read_text(encoding="utf-8") for link in links)
    assert "d20 (9)" in whole
    assert "Mira" in brief and "d20 (9)" not in brief
    assert "wight" not in whole + brief


def test_a_seat_comes_in_a_few_scripts_which_its_page_names(crypt):
    phone = crypt.seat(crypt.gm(), "Mira")
    named = phone.locator("[rel=modulepreload], script[src]").evaluate_all("all => all.map((it) => it.href ?? it.src)")
    loaded = phone.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert len(named) == 4
    assert [each for each in loaded if each.endswith("js") and "/joined/" not in each and each not in named] == []
