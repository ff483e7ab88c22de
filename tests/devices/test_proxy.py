"""The manual's Caddy configuration, with TLS on loopback, under a certificate authority that only this test trusts."""

import re
import ssl
import subprocess
import time
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from tests.devices.browsers import eventually
from tests.game import ROOT
from tests.programs import free_port, need
from tests.web.service import Client, InProcess, succeeded, until
from web.feeds import HEARTBEAT
from web.server import USUAL_PORT

CONFIGURATION = re.search(r"```text\n(\{\n.*?)```", (ROOT / "docs/how-to/hosting.md").read_text("utf-8"), re.DOTALL)[1]
SITE = re.search(r"^(\S+) \{$", CONFIGURATION, re.MULTILINE)[1]
ON_THIS_MACHINE_ALONE = (
    "admin off",
    "local_certs",
    "skip_install_trust",
    "auto_https disable_redirects",
    "default_bind 127.0.0.1",
)


class ToLoopback(httpx.HTTPTransport):
    """Stands in for DNS. The certificate is still checked against the site's name."""

    def handle_request(self, request):
        url, extensions = request.url.copy_with(host="127.0.0.1"), request.extensions | {"sni_hostname": SITE}
        sent = httpx.Request(request.method, url, headers=request.headers, stream=request.stream, extensions=extensions)
        return super().handle_request(sent)


@contextmanager
def caddy(home, port, upstream):
    """Gives the file that will hold its authority's certificate."""
    usual = f"127.0.0.1:{USUAL_PORT}"
    assert usual in CONFIGURATION
    opening, *rest = CONFIGURATION.replace(usual, upstream).splitlines()
    (home / "Caddyfile").write_text("\n".join([opening, *ON_THIS_MACHINE_ALONE, f"https_port {port}", *rest]))
    line, environment = [need("caddy", "caddy"), "run"], {"HOME": str(home), "XDG_DATA_HOME": str(home)}
    with (home / "caddy.log").open("w") as log, subprocess.Popen(line, cwd=home, env=environment, stderr=log) as proxy:
        try:
            yield home / "caddy/pki/authorities/local/root.crt"
        finally:
            proxy.kill()


class Site(ExitStack):
    def open(self, game, home):
        port = free_port()
        self.url = f"https://{SITE}:{port}"
        self.service = self.enter_context(InProcess(game.location, home / "server.log", "--url", self.url))
        authority = self.enter_context(caddy(home, port, self.service.url.removeprefix("http://")))
        self.trust = ssl.create_default_context(cadata=eventually(authority.read_text, "Caddy's authority"))
        eventually(lambda: self.browser().see("/healthz"), "Caddy")
        self.gm = self.sign_in(self.service.printed["gm_url"])

    def browser(self):
        client = self.enter_context(Client(self.url, transport=ToLoopback(verify=self.trust)))
        client.headers.update({"X-Letitroll": "1", "Origin": self.url})
        return client

    def sign_in(self, link):
        assert link.startswith(f"{self.url}/enter/")
        client = self.browser()
        page = client.get(link, follow_redirects=True)
        assert page.status_code == 200 and str(page.url).startswith(f"{self.url}/") and "/enter/" not in str(page.url)
        return client

    def seat(self, name):
        return self.sign_in(self.gm.do("seats", characters=[name])["url"])


@pytest.fixture
def site(game, tmp_path):
    game("new Crypt Mira Bo", "session start")
    with Site() as opened:
        opened.open(game, tmp_path)
        yield opened


def test_a_link_signs_in_with_a_cookie_that_is_only_for_https(site):
    assert site.browser().get("state").status_code == 401
    seat = site.seat("Mira")
    assert [cookie.secure for client in (site.gm, seat) for cookie in client.cookies.jar] == [True, True]
    assert (site.gm.see("me")["role"], seat.see("me")["role"]) == ("host", "seat")
    foreign = seat.post("dice", json={"who": "Mira", "formula": "d6"}, headers={"Origin": "https://other.invalid"})
    assert foreign.status_code == 403


def test_each_roll_reaches_every_stream_at_once(site):
    seat = site.seat("Mira")
    with seat.following() as seats, site.gm.following() as gms:
        for _ in range(5):
            began = time.monotonic()
            rolled = seat.do("dice", who="Mira", formula="d20")
            for messages in (seats, gms):
                assert f"d20 ({rolled['total']})" in until(messages, rolled["position"])[-1]["text"]
            # A proxy that buffers would hold it until the next heartbeat at least.
            assert time.monotonic() - began < HEARTBEAT / 3


def test_a_log_goes_up_and_an_export_comes_down_whole(site, game, tmp_path):
    sheet = "who,d20,notes\n" + "".join(f"Zoë,{n % 20 + 1},{n} {'long ' * 100}\n" for n in range(5_000))
    report = succeeded(site.gm.post("import", files={"file": ("rolls.csv", sheet.encode())}))
    assert report["imported"] == 5_000
    download = site.seat("Mira").get("export?format=jsonl")
    assert download.headers["content-disposition"].startswith("attachment;")
    (file := tmp_path / "log.jsonl").write_bytes(download.content)
    checked = game(f"verify '{file}'")
    assert (checked["ok"], checked["fingerprint"]) == (True, game("fingerprint")["fingerprint"])


def test_the_proxy_logs_no_token_though_a_link_is_opened_while_the_server_is_down(site, tmp_path):
    link = site.gm.do("seats", characters=["Mira"])["url"]
    assert site.service.interrupt() == 0
    assert site.browser().get(link).status_code == 502
    log = tmp_path / "caddy.log"
    eventually(lambda: '"status":502' in log.read_text(), "the failure in Caddy's log")
    assert link.rpartition("/")[2] not in log.read_text()
