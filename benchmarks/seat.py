"""A player's seat in Chromium: its first load on a slow phone, and a tap's way to every screen at the table."""

import shutil
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from application.access import links
from application.commands import play
from application.queries.screen_model import LINES
from application.scope import Scope
from benchmarks.service import serving
from benchmarks.timing import Row, seconds
from domain.campaigns.house_rules import NewCampaign
from domain.characters.sheets import SetCharacter
from domain.checks.rolls import MakeCheck
from infrastructure.db.database import Database
from projections.documents.answers import RulesAnswer
from web.routes.links import link

PARTY = ("Mira", "Bo", "Cy", "Di")
LOADS, TAPS = 5, 15
SLOW_LINK = {"offline": False, "latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
SLOWER = 4
_LINE = "button[data-line='attack rapier']"
_ROLLED = "#feed [data-check]:not(.waiting)"

# Each time is taken in the page, on the clock that all of a machine's pages share.
_NOTE_TIMES = f"""
window.times = {{}};
const note = (what) => (times[what] ??= performance.timeOrigin + performance.now());
addEventListener("click", () => (times.tap = performance.timeOrigin + performance.now()), true);
new MutationObserver(() => {{
  if (document.querySelector("{_LINE}")) requestAnimationFrame(() => setTimeout(() => note("usable")));
  const newest = document.querySelector("{_ROLLED}");
  if (newest) note(newest.dataset.check);
}}).observe(document, {{ subtree: true, childList: true }});
"""


def _table(location: str) -> list[str]:
    """The GM's token and then each seat's, at a table whose feed is full."""
    with closing(Database(location)) as database:
        made = play(Scope(database), NewCampaign("Keep", PARTY, rules="5e"))
        assert isinstance(made, RulesAnswer)
        scope = Scope(database, made.campaign_id)
        for name in PARTY:
            sheet = {"ability": ("dex=18",), "skill": ("stealth=expertise",), "attack": ("rapier=7",)}
            play(scope, SetCharacter(name, level=5, damage=("rapier=1d8+4",), **sheet))  # type: ignore[arg-type]
        for roll in range(LINES):
            play(scope, MakeCheck(PARTY[roll % len(PARTY)], "perception", task=f"room {roll}", dc=12))
        return [links.issue_gm(scope)[1], *(links.issue_seat(scope, links.NewSeat((name,)))[1] for name in PARTY)]


def _blank_page(browser: Browser) -> Page:
    page = browser.new_context(viewport={"width": 390, "height": 844}).new_page()
    page.add_init_script(_NOTE_TIMES)
    return page


def _first_load(browser: Browser, address: str) -> tuple[float, int]:
    """From following a seat's link with an empty cache until the sheet is painted, and the requests until then."""
    page = _blank_page(browser)
    with closing(page.context):
        tools = page.context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", SLOW_LINK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        page.goto(address, wait_until="commit")
        page.wait_for_timeout(3000)
        page.wait_for_function("() => times.usable", polling=500)
        taken = page.evaluate("times.usable - performance.timeOrigin")
        ends = page.evaluate("performance.getEntriesByType('resource').map((each) => each.responseEnd)")
        # The link and the page itself are two more.
        return taken / 1000, sum(end < taken for end in ends) + 2


def _taps(browser: Browser, addresses: list[str]) -> list[tuple[float, float]]:
    """For each tap of the first seat: the seconds until its own screen has the roll, and until the last one does."""
    pages = [_blank_page(browser) for _ in addresses]
    for page, address in zip(pages, addresses, strict=True):
        page.goto(address)
        page.wait_for_selector(_ROLLED, state="attached")
    taken = []
    first = int(pages[1].locator(_ROLLED).first.get_attribute("data-check") or 0) + 1
    for roll in range(first, first + TAPS):
        # A seat may write only so often, and each tap is two writes.
        time.sleep(1)
        pages[1].click(_LINE)
        time.sleep(0.3)
        times = [page.wait_for_function(f"() => times[{roll}]", polling=100).json_value() for page in pages]
        tapped = pages[1].evaluate("times.tap")
        taken.append(((times[1] - tapped) / 1000, (max(times) - tapped) / 1000))
    for page in pages:
        page.context.close()
    return taken


def processor_rows(browser: Browser, address: str) -> Iterator[Row]:
    """The time of the page's main thread, unthrottled, which a busy machine changes little."""
    page = _blank_page(browser)
    tools = page.context.new_cdp_session(page)

    def spent() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))

    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    # With no animation, only the work that a player waits for is counted.
    page.emulate_media(reduced_motion="reduce")
    page.goto(address, wait_until="commit")
    page.wait_for_function("() => times.usable", polling=50)
    taken = spent()
    sizes = "performance.getEntries().filter((it) => it.responseEnd < times.usable - performance.timeOrigin)"
    fetched = sum(page.evaluate(f"{sizes}.map((it) => it.transferSize)"))
    yield "a seat's first load: the page's processor time", seconds(taken), f"{fetched / 1000:.0f} kB", "", ""
    taps = []
    for _ in range(5):
        time.sleep(1.5)
        taps.append(spent())
        page.evaluate(f'document.querySelector("{_LINE}").click()')
    yield "a tap: the roller's page's processor time", seconds(median(b - a for a, b in pairwise(taps))), "", "", ""
    # Closing the page in the middle of a tap would leave its call open.
    time.sleep(1)
    page.context.close()


def chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium-headless-shell", "chromium"))), None)


def rows() -> Iterator[Row]:
    if not (program := chromium()):
        return
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        tokens = _table(location := str(Path(folder, "table.db")))
        with serving(location) as port, closing(playwright.chromium.launch(executable_path=program)) as browser:
            addresses = [link(f"http://127.0.0.1:{port}", token) for token in tokens]
            loads = [_first_load(browser, addresses[1]) for _ in range(LOADS)]
            taken, requests = sorted(loads)[LOADS // 2]
            yield "a seat's first load, on a slow phone", seconds(taken), f"{requests} requests", "", "at most 1.5 s"
            yield from processor_rows(browser, addresses[2])
            for seats in (1, len(PARTY)):
                own, last = map(median, zip(*_taps(browser, addresses[: seats + 1]), strict=True))
                work = (
                    f"from a tap to the roll on every screen: the GM's and {seats} {'seats' if seats > 1 else 'seat'}"
                )
                yield work, seconds(last), f"the roller's {seconds(own)}", "", "at most 40 ms"
