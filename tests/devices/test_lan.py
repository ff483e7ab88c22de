"""serve --lan between a laptop and a phone: two network namespaces, joined to each other and to nothing else."""

import ctypes
import os
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest

from tests.devices.browsers import Firefox, as_a_phone
from tests.programs import missing, need
from tests.web.service import Client, InProcess, until

LAPTOP, PHONE, CONTAINERS = "192.168.77.2", "192.168.77.3", "172.17.0.1"


def enter(namespace):
    # Python has os.setns only from 3.12.
    libc = ctypes.CDLL(None, use_errno=True)
    assert libc.setns(namespace.fileno(), 0) == 0, os.strerror(ctypes.get_errno())


class Machine:
    def __init__(self, name):
        self.name, self.program = f"letitroll-{name}-{os.getpid()}", need("ip", "iproute2")

    def __enter__(self):
        made = subprocess.run([self.program, "netns", "add", self.name], capture_output=True, text=True)
        if made.returncode:
            missing(f"making a network namespace needs root: {made.stderr.strip()}")
        return self

    def __exit__(self, *_):
        subprocess.run([self.program, "netns", "delete", self.name], check=True)

    def ip(self, *lines):
        for line in lines:
            subprocess.run([self.program, "-netns", self.name, *line.split()], check=True)

    @contextmanager
    def in_use(self):
        """Meanwhile, the sockets that this thread opens and the programs that it starts are on this machine."""
        with Path("/proc/thread-self/ns/net").open() as before, Path("/run/netns", self.name).open() as own:
            enter(own)
            try:
                yield
            finally:
                enter(before)


@pytest.fixture
def machines():
    with Machine("laptop") as laptop, Machine("phone") as phone:
        # The first address that the laptop lists is one that no phone can reach.
        laptop.ip("link add docker0 type veth peer name box", f"address add {CONTAINERS}/16 dev docker0")
        laptop.ip("link set docker0 up", f"link add wifi type veth peer name wifi netns {phone.name}")
        for machine, address in ((laptop, LAPTOP), (phone, PHONE)):
            machine.ip(f"address add {address}/24 dev wifi", "link set wifi up", "link set lo up")
        yield laptop, phone


@pytest.fixture
def serve(machines, game, tmp_path):
    """Starts the server on the laptop, and makes Mira's link there. The rest of the test is on the phone."""
    laptop, phone = machines
    game("new Crypt Mira Bo", "session start")

    def start(*options):
        with laptop.in_use():
            service = stack.enter_context(InProcess(game.location, tmp_path / "log", *options))
            return service, service.host.do("seats", characters=["Mira"])["url"]

    with phone.in_use(), ExitStack() as stack:
        yield start


def test_without_lan_a_phone_cannot_connect(serve):
    service, _ = serve()
    with Client(service.url.replace("127.0.0.1", LAPTOP)) as phone, pytest.raises(httpx.ConnectError, match="refused"):
        phone.get("/healthz")


def test_a_phone_takes_its_seat_rolls_and_hears_the_table(serve, machines, game):
    service, link = serve("--lan")
    shared = service.printed["shared_url"]
    assert shared == service.url.replace("127.0.0.1", LAPTOP) and link.startswith(f"{shared}/enter/")
    with Client(shared) as phone, ExitStack() as streams:
        assert phone.get("state").status_code == 401
        assert phone.get(link, follow_redirects=True).status_code == 200
        phone.headers.update({"X-Letitroll": "1", "Origin": shared})
        seats = streams.enter_context(phone.following())
        with machines[0].in_use():
            gms = streams.enter_context(service.host.following())
        game("note xyzzy --secret", "call Mira climb --dc 10")
        rolled = phone.do("roll", id=1, word="plum")
        seen, known = (str(until(messages, rolled["position"])) for messages in (seats, gms))
    assert f"d20 ({rolled['die']})" in seen and f"d20 ({rolled['die']})" in known
    assert "xyzzy" in known and "xyzzy" not in seen
    assert game(f"verify --receipt {rolled['receipt']}")["ok"]


def test_a_seat_works_in_a_browser_that_takes_the_page_for_insecure(serve, game, tmp_path):
    """Loopback counts as secure, so only here does a browser withhold what it keeps for HTTPS."""
    _, link = serve("--lan")
    with as_a_phone(Firefox, tmp_path / "home") as phone:
        phone.open(link)
        phone.sees("#live", "Live")
        assert phone.evaluate("[isSecureContext, 'subtle' in crypto]") == [False, False]
        game("call Mira climb --task 'the crypt wall' --dc 10")
        phone.sees(".turn", "the crypt wall")
        phone.press("Roll")
        phone.sees(".result", "d20 (")
        phone.sees(".result .die", str(game("audit 1")["die"]))
        phone.press("Check the record")
        phone.sees("[data-holds='true']", "The record holds")
        phone.sees("[data-verdict='confirmed']", "#1")
        phone.fits_a_phone(tmp_path / "verdict.png")
