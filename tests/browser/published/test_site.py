"""The published site in Chromium, opened from a disk and from a folder of a plain file server."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.browser.visiting import PHONE, visiting
from tests.game import Game

ODD = "Zoë’s </script><img src=x> (lamp)"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    top = tmp_path_factory.mktemp("published")
    with Game(top / "table.db") as game:
        game("demo", f"note '{ODD}' --session 1", f"publish '{top}/our game'")
    return top / "our game"


@contextmanager
def phone_at(browser, url):
    """It fails on a script error, a breach of the content policy, a missing file, and a request for anything else."""
    with visiting(browser, {"url": url, "gm_url": None}) as site:
        page = site.visit(f"{url}/index.html", PHONE)
        page.on("requestfailed", lambda request: "ABORTED" in request.failure or site.faults.append(request.url))
        page.on("response", lambda response: response.status < 400 or site.faults.append(response.url))
        yield page


@pytest.fixture
def phone(browser, folder):
    with phone_at(browser, folder.as_uri()) as page:
        yield page


def search(page, words):
    page.get_by_label("Words to find").fill(words)
    return page.locator("#found a")


def test_every_page_loads_its_styles_and_fits_a_phone_with_its_folds_open(phone, folder):
    for path in folder.rglob("*.html"):
        phone.goto(path.as_uri())
        phone.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        assert phone.evaluate("getComputedStyle(document.body).marginTop") == "0px", path
        assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"], path


def test_a_link_to_a_roll_opens_its_fold(phone, folder):
    phone.goto(f"{folder.as_uri()}/sessions/2.html")
    roll = phone.locator(".battle .throw").last
    expect(roll).to_be_hidden()
    anchor = roll.get_attribute("id")
    # The first is on the same page, the second loads it anew, and the third names a session that doesn't hold the roll.
    for page in ("sessions/2.html", "sessions/2.html?anew", "sessions/1.html"):
        phone.goto(f"{folder.as_uri()}/{page}#{anchor}")
        expect(phone.locator(f"#{anchor}")).to_be_in_viewport()
    roll.locator(".audit > summary").click()
    expect(roll.get_by_text("Sheet then")).to_be_visible()
    phone.goto(f"{folder.as_uri()}/sessions/1.html#roll-9999")
    expect(phone.get_by_role("status")).to_have_text("There is no roll #9999 here.")


def test_search_finds_words_rolls_and_characters(phone):
    phone.get_by_role("link", name="Search").click()
    expect(search(phone, "zoe's (LAMP")).to_have_text([ODD])
    expect(phone.locator("mark")).to_have_text(["Zoë’s", "(lamp"])
    expect(search(phone, "rings the bell himself")).to_have_count(0)
    expect(search(phone, "very large eel")).to_contain_text(["tried to reason with a very large eel"])
    expect(search(phone, "tamsin").first).to_have_text("Tamsin")
    found = search(phone, "nat 20").all_inner_texts()
    assert found and all("natural 20" in each for each in found)
    search(phone, "#4 gate").click()
    expect(phone.locator("#roll-4")).to_be_in_viewport()
    phone.go_back()
    expect(phone.locator("#found a")).to_contain_text(["#4 Mira, lockpicking"])


def test_a_print_has_the_rolls_and_only_the_audits_that_were_opened(phone, folder):
    phone.goto(f"{folder.as_uri()}/sessions/1.html#roll-4")
    phone.locator("#roll-4 .audit > summary").click()
    phone.emulate_media(media="print", color_scheme="dark")
    expect(phone.locator(".throw:visible")).to_have_count(phone.locator(".throw").count())
    expect(phone.locator(".audit:visible")).to_have_count(1)
    assert phone.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"


def test_the_checker_accepts_the_sites_log_and_fingerprint(phone, folder):
    phone.get_by_text("Check the record").click()
    fingerprint = phone.locator("#record code").first.inner_text()
    log = phone.get_by_role("link", name="the players' log").get_attribute("href")
    phone.get_by_role("link", name="the checker").click()
    phone.locator("#kept").fill(fingerprint)
    phone.locator("#files").set_input_files(folder / log)
    expect(phone.locator(".verdict.good")).to_be_visible()


def test_it_works_in_a_folder_of_a_static_host(browser, folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder.parent)) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            with phone_at(browser, f"http://127.0.0.1:{server.server_port}/our%20game") as phone:
                phone.get_by_role("link", name="Search").click()
                search(phone, "#4 gate").click()
                expect(phone.locator("#roll-4")).to_be_in_viewport()
        finally:
            server.shutdown()
