"""The people who visit a server, each in a browser of their own, and what they often do."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1360, "height": 900}}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
_FROM_A_PAGE = {"X-Letitroll": "1"}
# Chromium logs every refusal, and every request that a test cuts off.
_NO_FAULT = re.compile(r"Failed to load resource: (the server responded with a status of 4|net::ERR_)")

_PROBE = """() => new Promise((resolve) => {
  const request = new XMLHttpRequest();
  request.onloadend = () => resolve(request.status);
  request.open("GET", "/static/probe");
  request.send();
})"""
_SLOW = """delay => {
  const send = fetch;
  window.fetch = async (url, settings) => {
    const response = await send(url, settings);
    if (settings?.method === "POST") await new Promise((resolve) => setTimeout(resolve, delay));
    await window.held;
    return response;
  };
}"""


class Site:
    def __init__(self, browser, served):
        self.browser = browser
        self.url, self.gm_url = served["url"], served["gm_url"]
        self.campaign = None
        self.faults = []

    def _blank_page(self, device):
        page = self.browser.new_context(**device, reduced_motion="reduce").new_page()
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._logged)
        page.on("request", self._requested)
        return page

    def visit(self, link, device=DESKTOP):
        page = self._blank_page(device)
        page.goto(link)
        return page

    def _logged(self, message):
        if message.type == "error" and not _NO_FAULT.match(message.text):
            self.faults.append(message.text)

    def _requested(self, request):
        if not request.url.startswith((self.url, "data:", "blob:")):
            self.faults.append(request.url)

    def go(self, page, path=""):
        page.goto(f"{self.url}/c/{self.campaign}{path or '/table'}")
        expect(page.locator("#live")).to_have_text("Live")
        return page

    def gm(self, path="", device=DESKTOP):
        page = self._blank_page(device)
        # This gives the browser its cookie, and spares it the first page. Loading pages is most of a test's cost.
        assert page.request.get(self.gm_url, max_redirects=0).status == 303
        return self.go(page, path)

    def seat(self, gm, name, may_type_dice=False):
        """A phone that has followed a seat's link."""
        terms = {"characters": [name], "may_type_dice": may_type_dice}
        made = gm.request.post(f"{self.url}/api/campaigns/{self.campaign}/seats", data=terms, headers=_FROM_A_PAGE)
        return self._seated(made.json()["url"], name)

    def seat_from_setup(self, gm, name, may_type_dice=False):
        """The same, with the link made on the set-up page."""
        back = gm.url
        self.go(gm, "/setup")
        gm.locator("#new-seat").get_by_label(name, exact=True).check()
        gm.get_by_label("May type in real dice").set_checked(may_type_dice)
        press(gm, "Make the link")
        expect(gm.get_by_alt_text("The link as a QR code")).to_be_visible()
        link = gm.get_by_label("Link", exact=True).input_value()
        gm.goto(back)
        return self._seated(link, name)

    def _seated(self, link, name):
        phone = self.visit(link, PHONE)
        expect(phone.get_by_role("heading", level=1)).to_have_text(name)
        return phone


@contextmanager
def visiting(browser, served):
    """Every test also fails on a script error, a broken content policy or a request to another host."""
    site = Site(browser, served)
    try:
        yield site
    finally:
        for context in browser.contexts:
            context.close()
    assert site.faults == []


@contextmanager
def serving(browser, game, *options):
    """A visit to `letitroll serve` with these options."""
    command = [sys.executable, "-m", "cli", "--db", game.location, "--json", "serve", "--port", "0", "--quiet"]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as server:
        try:
            with visiting(browser, json.loads(server.stdout.readline())) as site:
                yield site
        finally:
            server.terminate()


def slow_down(page, delay):
    """Each write's answer comes late. It is done in the page, since a route would hold up the typing too."""
    page.evaluate(_SLOW, delay)


def intercept(page, address, handle, times=None):
    """Chromium starts to intercept a moment after it is told to, so this waits until a probe is caught."""
    page.route(address, handle, times=times)
    page.route("**/static/probe", lambda route: route.fulfill(status=204))
    # A blank page can ask for nothing. The next one starts with the interception on.
    while page.url != "about:blank" and page.evaluate(_PROBE) != 204:
        pass


def cut_off(page, address, arrives, times=1):
    """The next such request gets no answer, whether or not it arrives. With `times=None`, none of them does."""
    intercept(page, address, lambda route: (arrives and route.fetch(), route.abort()), times)


def settled(within):
    """Wait until no work is under way there, since a press until then counts as a double tap."""
    expect(within.locator(":scope[aria-busy], [aria-busy]")).to_have_count(0)
    return within


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def rolls(game):
    return [entry["check"] for entry in game("log")["entries"] if entry["type"] == "roll"]


def card(page, check):
    return page.locator(f"#feed [data-check='{check}']")


def pick(gm, line):
    """Tap a line of the chosen character's sheet, like "save dex"."""
    gm.locator(f"#uses [data-line='{line}']").click()
    return gm.locator("#composer")


def compose(gm, who=None, what=None, dc=None, kind=None, **fields):
    """Fill in the GM's form, and give it back."""
    form = gm.locator("#composer")
    for place, name in enumerate(who.split(", ") if who else ()):
        gm.get_by_label("Several").set_checked(place > 0)
        gm.locator("#who").get_by_label(name, exact=True).click()
    if "other" in fields:
        gm.get_by_label("Someone else").fill(fields.pop("other"))
    if kind:
        form.get_by_label("Kind of roll").select_option(kind)
    if what:
        form.get_by_label("Skill", exact=True).fill(what)
    if dc:
        form.locator("[name='dc']").fill(str(dc))
    for name, value in fields.items():
        field = form.locator(f"[name='{name}']")
        field.set_checked(value) if isinstance(value, bool) else field.fill(value)
    return form


def answer(page, submit, **fields):
    """Fill in the open dialog, and see it accepted."""
    dialog = page.get_by_role("dialog")
    for name, value in fields.items():
        dialog.locator(f"[name='{name}']").fill(value)
    press(dialog, submit)
    expect(page.get_by_role("dialog").get_by_role("button", name=submit, exact=True)).to_have_count(0)


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path()
