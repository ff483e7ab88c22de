"""One link invites the table."""

import secrets
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from application.access import guests, invitations
from domain.refusals import Refusal
from infrastructure.chance import now
from tests.web.service import InThread, succeeded
from web.limits import Pace


class Guest:
    def __init__(self, service, invitation):
        self.service, self.client, self.key = service, service.client(invitation), secrets.token_hex(16)

    def send(self, action="", **body):
        return self.client.post(f"/api/invitation/{action}".rstrip("/"), json={"key": self.key, **body})

    def do(self, action="", **body):
        return succeeded(self.send(action, **body))

    def why(self, action="", **body):
        return self.send(action, **body).json()["error"]["reason"]

    def free(self):
        return [each["name"] for each in self.do()["free"]]

    def seat(self):
        return self.service.client(self.do()["token"])


def invited(service, count=1, **terms):
    token = service.host.do("invitations", **terms)["token"]
    return [Guest(service, token) for _ in range(count)]


def waiting(service):
    return service.host.see("invitations")["waiting"]


def test_a_guest_claims_a_free_player_character(any_service, any_game):
    any_game("character add Strahd --npc", "character add Ismark --npc --met", "character add Cy", "character add Di")
    any_game("character retire Cy")
    any_service.seat("Di")
    ann, ben = invited(any_service, 2, may_type_dice=True)
    assert ann.free() == ["Mira", "Bo"]
    seated = ann.do("claim", character="mira")
    me = ann.seat().see("me")
    assert (me["role"], me["characters"], me["may_type_dice"]) == ("seat", ["Mira"], True)
    assert ann.do("claim", character="Mira") == ann.do("claim", character="Bo") == seated
    assert ben.free() == ["Bo"]
    refusals = {ben.send("claim", character=name).text for name in ("Mira", "Strahd", "Ismark", "Cy", "Di", "Nobody")}
    assert len(refusals) == 1
    assert "not_free" in refusals.pop()
    arrivals = any_service.host.see("invitations")
    assert ([each["characters"] for each in arrivals["joined"]], arrivals["free"]) == ([["Mira"]], ["Bo"])


def test_of_many_who_claim_one_character_on_two_servers_one_gets_it(any_service, any_game):
    token = any_service.host.do("invitations")["token"]
    with InThread(any_game.location) as second, ThreadPoolExecutor(8) as pool:
        rivals = [Guest(server, token) for server in (any_service, second) * 4]
        statuses = list(pool.map(lambda guest: guest.send("claim", character="Mira").status_code, rivals))
    assert sorted(statuses) == [200] + [409] * 7
    assert len(any_service.host.see("seats")["seats"]) == 1


def test_an_invitation_opens_nothing_else(service):
    (ann,) = invited(service)
    assert [ann.client.get(path).status_code for path in ("state", "invitations", "/api/campaigns")] == [401] * 3
    assert service.client().get(f"/enter/{ann.client.token}").status_code == 401
    for token in (service.seat("Mira").token, service.host.token, "nonsense", None):
        assert Guest(service, token).why() == "invitation_over"


def test_a_newcomer_waits_for_the_gms_tap(any_service, any_game):
    before = any_game("state")["position"]
    (ann,) = invited(any_service)
    asked = ann.do("propose", character=" Cy  the Bold", player="Ann")
    assert (asked["state"], asked["character"], asked["token"]) == ("waiting", "Cy the Bold", None)
    (newcomer,) = waiting(any_service)
    assert ann.do("propose", character=" Cy  the Bold", player="Ann") == asked
    assert (waiting(any_service), any_game("state")["position"]) == ([newcomer], before)
    seat = any_service.host.do(f"newcomers/{newcomer['id']}")
    assert any_service.host.do(f"newcomers/{newcomer['id']}") == seat
    assert ann.seat().see("me")["characters"] == ["Cy the Bold"]
    assert any_game("character show Cy")["player"] == "Ann"
    assert any_service.host.delete(f"newcomers/{newcomer['id']}").json()["error"]["reason"] == "admitted_already"
    assert waiting(any_service) == []
    assert any_game("verify")["ok"]


def test_only_the_gm_is_told_of_a_clash(service, game):
    game("character add Strahd --npc")
    ann, ben, cat = invited(service, 3)
    secret, unused = ann.send("propose", character="Strahd"), ben.send("propose", character="Strohd")
    assert secret.text.replace("Strahd", "Strohd") == unused.text
    cat.do("propose", character="mira")
    by_name = {each["character"]: each for each in waiting(service)}
    assert [(bool(by_name[name]["clash"]), by_name[name]["existing"]) for name in ("Strahd", "Strohd", "mira")] == [
        (True, None),
        (False, None),
        (True, "Mira"),
    ]
    path = f"newcomers/{by_name['Strahd']['id']}"
    assert service.host.refused(path) == service.host.refused(path, existing=True) == "not_allowed"
    assert ann.do() == secret.json()
    assert service.host.do(path, name="Vasili")["characters"] == ["Vasili"]
    assert service.host.do(f"newcomers/{by_name['mira']['id']}", existing=True)["characters"] == ["Mira"]
    assert "Strahd" not in game.text("log --view players")


@pytest.mark.parametrize("name", ["", " ", "party", "A, B", "x" * 500, "nul\0"])
def test_a_name_that_nobody_could_have_is_refused_at_once(service, name):
    assert invited(service)[0].send("propose", character=name).status_code == 400
    assert waiting(service) == []


def test_a_newcomer_can_withdraw_claim_instead_or_be_turned_away(service):
    ann, ben, cat = party = invited(service, 3)
    for guest in party:
        guest.do("propose", character="Cy")
    assert ann.do("withdraw")["state"] == "choosing"
    ben.do("claim", character="Bo")
    (last,) = waiting(service)
    assert succeeded(service.host.delete(f"newcomers/{last['id']}"))["waiting"] == []
    assert cat.do()["state"] == "choosing"
    assert service.host.refused(f"newcomers/{last['id']}") == "unknown_name"


def test_the_gm_revokes_a_seat_or_the_invitation(any_service):
    ann, ben, cat = invited(any_service, 3)
    ann.do("claim", character="Mira")
    revoked = ann.seat()
    any_service.host.delete(f"seats/{any_service.host.see('invitations')['joined'][0]['id']}")
    assert revoked.get("me").status_code == 401
    ben.do("claim", character="Mira")
    cat.do("propose", character="Cy")
    ended = succeeded(any_service.host.delete("invitations"))
    assert (ended["open_until"], ended["waiting"], len(ended["joined"])) == (None, [], 1)
    assert ann.why("claim", character="Bo") == cat.why() == "invitation_over"
    assert ben.seat().see("me")["characters"] == ["Mira"]


def test_it_lasts_an_hour_and_whoever_waits_by_then_can_still_be_let_in(game):
    game("new Crypt Mira Bo")
    start, key = now(), "0" * 32

    def after(minutes):
        return game.scope(clock=lambda: start + int(minutes * 60_000))

    token, _ = invitations.invite(after(0), invitations.NewInvitation())
    guests.join(guests.guest_with(after(59.9), token), guests.Proposal(key, "Cy"))
    late = guests.guest_with(after(60), token)
    with pytest.raises(Refusal, match="invitation is over"):
        guests.join(late, guests.Claim("1" * 32, "Mira"))
    arrivals = invitations.read_arrivals(after(60))
    assert arrivals.open_until is None
    invitations.admit_newcomer(after(90), arrivals.waiting[0].id, invitations.Admission())
    assert guests.welcome(late, guests.Look(key)).state == "seated"


def test_a_flood_is_slowed_and_the_queue_is_bounded(game):
    game("new Crypt Mira")
    with InThread(game.location, writes=Pace(0.001, guests.MOST_WAITING + 1)) as service:
        (guest,), answers = invited(service), []
        for number in range(guests.MOST_WAITING + 2):
            guest.key = secrets.token_hex(16)
            answers.append(guest.send("propose", character=f"Cy {number}"))
        assert [each.json()["error"]["reason"] for each in answers[-2:]] == ["too_many_waiting", "rate_limited"]
        assert len(waiting(service)) == guests.MOST_WAITING


def test_a_claim_follows_a_merge_and_its_undoing(any_service, any_game):
    ann, ben = invited(any_service, 2)
    ann.do("claim", character="Mira")
    any_game("character merge Mira Bo")
    assert (ann.do()["character"], ben.free()) == ("Bo", [])
    any_game("undo")
    assert (ann.do()["character"], ben.free()) == ("Mira", ["Bo"])


def test_an_erased_name_leaves_the_queue_too(any_service, any_game):
    any_game("character set Bo --player 'Annabel Lee'")
    ann, ben = invited(any_service, 2)
    ann.do("propose", character="Cy", player="Annabel")
    ben.do("propose", character="Di", player="Ben")
    any_game("erase --player 'Annabel Lee' --why asked --yes")
    assert [each["character"] for each in waiting(any_service)] == ["Di"]
    if any_game.database.path:
        assert b"Annabel" not in Path(any_game.location).read_bytes()


def test_deleting_the_campaign_takes_its_invitations_along(any_service, any_game):
    (ann,) = invited(any_service)
    ann.do("propose", character="Cy")
    any_service.host.do("delete", yes=True, no_backup=True)
    assert ann.why() == ann.why("claim", character="Mira") == "invitation_over"
    assert any_game.sql("SELECT * FROM invitations UNION ALL SELECT * FROM newcomers") == []


def test_a_restore_brings_back_no_invitation_and_no_newcomer(service, game, tmp_path):
    ann, ben = invited(service, 2)
    ann.do("claim", character="Mira")
    ben.do("propose", character="Cy")
    backup = shutil.copy(game.location, tmp_path / "backup.db")
    service.host.delete("invitations")
    game(f"restore {backup} --yes")
    assert ben.why() == "invitation_over"
    assert ann.seat().see("me")["characters"] == ["Mira"]


def test_a_bookmark_of_a_replaced_seat_says_so_and_leads_to_the_new_one(service):
    browser, page = service.client(), {"Accept": "text/html"}
    old = service.host.do("seats", characters=["Mira"])
    seat = browser.get(old["url"]).headers["location"]
    service.host.delete(f"seats/{old['id']}")
    for bookmark in (seat, old["url"]):
        text = browser.get(bookmark, headers=page).text
        assert "This link was replaced or revoked." in text
        assert "Ask the GM for a new link" in text
    browser.get(service.host.do("seats", characters=["Mira"])["url"])
    assert browser.get(seat, headers=page).status_code == 200
    for bookmark in (f"{seat}?seat={old['id']}", old["url"]):
        assert f'href="{seat}"' in browser.get(bookmark, headers=page).text
