"""Links and cookies, other sites, caps, and the log."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

from application.queries.odds import read_odds
from tests.web.service import InThread, succeeded
from web.limits import Pace
from web.routes import chances

OURS = {"X-Letitroll": "1"}


def browser(service, *tokens):
    client = service.client()
    for token in tokens:
        assert client.get(f"/enter/{token}").status_code == 303
    return client


def test_a_link_becomes_a_cookie_and_leaves_the_address_bar(service):
    campaign = service.host.see("me")["campaign"]
    seat = service.host.do("seats", characters=["Mira"])
    assert seat["qr"].startswith("data:image/svg+xml")
    links = {f"/enter/{service.host.token}": "/", service.host.do("gms")["url"]: f"/c/{campaign}"}
    for link, page in (links | {seat["url"]: f"/c/{campaign}/seat"}).items():
        client = service.client()
        headers = client.get(link).headers
        assert (headers["location"], headers["referrer-policy"]) == (page, "no-referrer")
        assert "httponly" in headers["set-cookie"].lower() and "samesite=lax" in headers["set-cookie"].lower()
        policy = succeeded_page(client.get(page)).headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy


def succeeded_page(response):
    assert (response.status_code, response.headers["cache-control"]) == (200, "no-store")
    return response


def test_a_dead_link_explains_itself_in_a_page(service):
    response = service.client().get("/enter/nothing", headers={"Accept": "text/html"})
    assert response.status_code == 401
    assert "ask the GM" in response.text and "set-cookie" not in response.headers
    page = service.host.get("/c/<script>", headers={"Accept": "text/html"})
    assert "&lt;script&gt;" in page.text and "<script>" not in page.text


def test_a_gm_who_tries_a_seat_stays_the_gm_and_keeps_other_campaigns(service, game):
    game("new Other Zed")
    client = browser(service, service.gm().token, service.gm("Other").token, service.seat("Mira").token)
    assert client.see("me")["role"] == client.see("/api/campaigns/Other/me")["role"] == "gm"
    at_the_seat = {"Referer": f"{service.url}/c/Crypt/seat"}
    assert client.get("me", headers=at_the_seat).json()["role"] == client.see("me", **{"as": "seat"})["role"] == "seat"


def test_a_browser_keeps_each_seat_and_a_revoked_one_does_not_become_another(service):
    mira, bo = (service.host.do("seats", characters=[name]) for name in ("Mira", "Bo"))
    client = browser(service, service.gm().token, mira["token"])
    page = client.get(bo["url"]).headers["location"]
    at_bos, at_miras = ({"Referer": service.url + page.replace(bo["id"], seat["id"])} for seat in (bo, mira))
    assert [client.get("me", headers=at).json()["characters"] for at in (at_bos, at_miras)] == [["Bo"], ["Mira"]]
    service.host.delete(f"seats/{bo['id']}")
    assert [client.get("me", headers=at).status_code for at in (at_bos, at_miras)] == [401, 200]
    assert client.get(page).status_code == 401


def test_a_write_by_cookie_must_come_from_our_own_pages(service):
    client, note = browser(service, service.host.token), {"text": "hello"}
    for headers in (
        {},
        OURS | {"Origin": "http://elsewhere.invalid"},
        OURS | {"Origin": "null"},
        OURS | {"Origin": "http://127.0.0.1:1"},
        OURS | {"Sec-Fetch-Site": "same-site"},
        OURS | {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"},
    ):
        assert client.post("note", json=note, headers=headers).status_code == 403, headers
    assert not client.see("log", search="hello")["entries"]
    succeeded(client.post("note", json=note, headers=OURS | {"Origin": service.url}))


def test_another_site_may_link_to_a_page_but_not_fetch_it(service):
    client, foreign = browser(service, service.host.token), {"Sec-Fetch-Site": "cross-site"}
    assert client.get("/", headers=foreign | {"Sec-Fetch-Mode": "navigate"}).status_code == 200
    assert client.get("state", headers=foreign | {"Sec-Fetch-Mode": "no-cors"}).status_code == 403


@pytest.mark.parametrize(
    ("shared_url", "welcome"),
    [(None, ["localhost:1", "[::1]"]), ("https://dice.invalid", ["localhost:1", "[::1]", "192.0.2.7", "dice.invalid"])],
)
def test_a_foreign_host_header_is_refused(game, shared_url, welcome):
    hosts = ["localhost:1", "[::1]", "192.0.2.7", "dice.invalid", "localhost.invalid", "127.0.0.1.invalid", "["]
    with InThread(game.location, shared_url=shared_url) as service:
        statuses = {host: service.host.get("/api/campaigns", headers={"Host": host}).status_code for host in hosts}
    assert statuses == {host: 200 if host in welcome else 403 for host in hosts}


def test_behind_https_links_name_the_public_address_and_cookies_are_secure(game):
    game("new Crypt Mira")
    with InThread(game.location, shared_url="https://dice.invalid") as service:
        seat = service.host.do("seats", characters=["Mira"])
        entered = service.client().get(f"/enter/{seat['token']}", headers={"Host": "dice.invalid"})
    assert seat["url"] == f"https://dice.invalid/enter/{seat['token']}"
    assert "Secure" in entered.headers["set-cookie"]


def test_bodies_and_uploads_are_capped(game):
    game("new Crypt Mira")
    with InThread(game.location, upload_mb=2) as service:
        host, large = service.host, b" " * 2**20
        for response in (
            host.post("note", content=large + b"{}"),
            host.post("note", content=iter([large, b"{}"])),
            host.post("import", files={"file": ("log.csv", large * 2)}),
        ):
            assert (response.status_code, response.json()["error"]["code"]) == (413, "too_large")
        assert host.post("import", files={"file": ("log.csv", large)}).status_code == 400


def test_a_seat_that_floods_is_slowed_and_nobody_else_is(game):
    game("new Crypt Mira Bo")
    with InThread(game.location, reads=Pace(0.001, 6), writes=Pace(0.001, 2)) as service:
        mira, bo, body = service.seat("Mira"), service.seat("Bo"), {"who": "Mira", "task": "door"}
        assert [mira.post("try", json=body).status_code for _ in range(3)] == [200, 200, 429]
        assert [mira.get("state").status_code for _ in range(4)] == [200, 200, 200, 429]
        assert int(mira.get("state").headers["retry-after"]) > 0
        assert {each.get("state").status_code for each in (bo, *[service.host] * 8)} == {200}


def test_a_flood_of_odds_takes_one_thread_and_holds_up_nobody_else(game, monkeypatch):
    game("new Crypt Mira Bo")
    arrived, released = [], Event()

    def slowly(scope, asked):
        if asked.who == "Mira":
            arrived.append(asked)
            released.wait(60)
        return read_odds(scope, asked)

    monkeypatch.setattr(chances, "read_odds", slowly)
    with InThread(game.location) as service, ThreadPoolExecutor(45) as pool:
        mira = service.seat("Mira")
        flood = [pool.submit(mira.do, "odds", who="Mira", what="climb", dc=10) for _ in range(45)]
        try:
            while not arrived:
                service.host.see("state")
            service.host.do("odds", who="Bo", what="climb", dc=10)
            service.host.do("check", who="Bo", what="climb", dc=10)
            assert len(arrived) == 1
        finally:
            released.set()
        assert [each.result() for each in flood] == [flood[0].result()] * 45


def test_each_request_has_one_log_line_and_no_token_is_kept_anywhere(game, capfd):
    game("new Crypt Mira")
    with InThread(game.location, quiet=False) as service:
        seat = service.seat("Mira")
        for path in (f"/enter/{seat.token}", f"/Enter/{seat.token}", f"/static/{seat.token}", "log?search=xyzzy"):
            seat.get(path)
        seat.do("try", who="Mira", task="xyzzy")
        kept = [service.host.get(path).text for path in ("export?view=gm", "seats", "/api/hosts")]
    log = capfd.readouterr().err
    lines = [json.loads(line) for line in log.splitlines()]
    assert sorted(line["status"] for line in lines) == [200] * 6 + [303, 404, 404]
    assert {"method": "POST", "route": "/api/campaigns/{campaign}/try", "role": "seat"}.items() <= lines[5].items()
    assert "xyzzy" not in log
    for text in (log, *kept, Path(game.location).read_text("latin-1")):
        assert seat.token[-40:] not in text and service.host.token[-40:] not in text
