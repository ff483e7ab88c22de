"""Every route, as each role."""

import re

import pytest

from domain.catalogue import COMMANDS
from tests.web.service import InThread
from web.limits import Pace
from web.routes import pages

C = "/api/campaigns/{campaign}"
SEAT_READS = (
    "me state log audit/{id} luck story rules sessions characters characters/{name} vocabulary fingerprint timeline "
    "frame glance offer/{id} second-chances asks replay replay/summary verify events export party/export rules/export"
    " reel previously suggestions recorded sheets fight fights contents chapters/{number} fold chapter-of "
    "party/{id} fortune"
)
SEAT_WRITES = (
    "roll reroll boost dice try ask-deal odds appeal check save attack damage initiative call adjust ask-again "
    "character/set character/preview effect/add effect/end party/import"
)
SEAT_PAGES = "table sessions sessions/{id} story characters/{id}"
OPEN = {("GET", "/healthz"), ("GET", "/join")}
FOR_GUESTS = "/api/invitation"
"""These take an invitation, and no other token: see test_invitations.py."""
ANY_TOKEN = {("GET", "/api/campaigns"), ("GET", "/")}
FOR_SEATS = (
    {("GET", f"{C}/{read}") for read in SEAT_READS.split()}
    | {("POST", f"{C}/{command}") for command in SEAT_WRITES.split()}
    | {("GET", f"/c/{{campaign}}{page}") for page in ("", "/seat", "/replay", "/luck", "/audit/{id}")}
    | {("GET", f"/c/{{campaign}}/{page}") for page in SEAT_PAGES.split()}
)


def is_let_in(role, route):
    """A route that nobody listed here is for the GM or, outside a campaign, for the host."""
    if route in OPEN or role == "host":
        return True
    if role in ("nobody", "revoked", "made up"):
        return False
    if route in (("POST", f"{C}/delete"), ("POST", f"{C}/discord/code")):
        return False
    if route in ANY_TOKEN:
        return True
    return (role == "gm" and "{campaign}" in route[1]) or (role == "seat" and route in FOR_SEATS)


def test_every_route_lets_in_just_the_roles_that_it_should(any_game):
    any_game("new Other Zed", "new Crypt Mira Bo", "check Mira climb --dc 10")
    with InThread(any_game.location, writes=Pace(1, 1_000)) as service:
        gone = service.host.do("gms")
        service.host.delete(f"gms/{gone['id']}")
        stranger = service.host.do("/api/campaigns/Other/seats", characters=["Zed"])
        clients = {
            "nobody": service.client(),
            "made up": service.client(service.host.token[:-4] + "0000"),
            "revoked": service.client(gone["token"]),
            "another campaign's gm": service.gm("Other"),
            "another campaign's seat": service.client(stranger["token"]),
            "seat": service.seat("Mira"),
            "gm": service.gm(),
            "host": service.host,
        }
        paths = service.host.see("/openapi.json")["paths"]
        routes = [(method.upper(), path) for path, methods in paths.items() for method in methods]
        routes = [route for route in routes if not route[1].startswith(FOR_GUESTS)]
        routes += [("GET", route.path) for route in pages.router.routes]
        assert set(routes) >= FOR_SEATS
        wrong = []
        for route in routes:
            path = route[1].format(campaign="Crypt", id=1, number=1, name="Mira")
            for role, client in clients.items():
                # The body is one that nothing takes, so a caller who is let in changes nothing.
                with client.stream(route[0], path, json={"?": 1} if route[0] == "POST" else None) as response:
                    status = response.status_code
                expected = 401 if role in ("nobody", "revoked", "made up") else 403
                if status >= 500 or (status in (401, 403) if is_let_in(role, route) else status != expected):
                    wrong.append((role, route, status))
        assert not wrong, str(wrong)


def test_every_command_has_a_route_and_a_schema(service):
    document = service.client().see("/openapi.json")
    for name, declared in COMMANDS.items():
        path = "/api/campaigns" if name == "new" else f"{C}/{name.replace(' ', '/')}"
        body = document["paths"][path]["post"]["requestBody"]["content"]["application/json"]["schema"]
        assert body["$ref"].endswith(f"/{declared.__name__}")
    for reference in re.findall(r"#/components/schemas/(\w+)", str(document)):
        assert reference in document["components"]["schemas"]


@pytest.mark.parametrize("path", ["state", "log", "events", "export", "replay", "verify", "glance", "frame"])
def test_a_seat_cannot_ask_for_the_gms_view(service, path):
    assert service.seat("Mira").get(path, params={"view": "gm"}).status_code == 403


def test_other_campaigns_cannot_be_told_from_ones_that_do_not_exist(service, game):
    game("new Secret Zed")
    for client in (service.seat("Mira"), service.gm()):
        there, missing = (client.get(f"/api/campaigns/{name}/state") for name in ("Secret", "Secrets"))
        assert (there.status_code, there.text) == (missing.status_code, missing.text)
        listed = client.see("/api/campaigns")
        assert [each["name"] for each in listed["campaigns"]] == ["Crypt"]
        assert "database" not in listed


def test_a_campaign_named_like_the_hosts_tokens_gives_its_gm_nothing_more(service, game):
    game("new host Zed")
    gm = service.gm("host")
    assert gm.get("state").status_code == 403
    assert [each["role"] for each in gm.see("/api/campaigns/host/gms")["gms"]] == ["gm"]
    assert gm.delete(f"/api/campaigns/host/gms/{service.host.see('/api/hosts')['hosts'][0]['id']}").status_code == 404
