"""A seat acts for its own characters, and no secret shapes what it is told."""

import pytest

from tests.game import Game
from tests.web.service import InThread


def test_a_player_tries_rolls_and_rerolls_with_witnessed_dice(any_service):
    gm, mira = any_service.gm(), any_service.seat("Mira")
    asked = mira.do("try", who="mira", task="vault door", how="a hairpin")["position"]
    ask = {"position": asked, "kind": "try", "character": "Mira", "task": "vault door", "how": "a hairpin"}
    assert gm.see("asks")["asks"] == [ask | {"check": None}]
    gm.do("call", who="Mira", what="dex", task="vault door", dc=15)
    assert gm.see("asks")["asks"] == []
    rolled, rerolled = mira.do("roll", id=1, word="plum"), mira.do("reroll", word="pear")
    assert (rolled["origin"], rerolled["id"], rerolled["points"]) == ("witnessed", 1, 0)
    verified = mira.see("verify", receipt=[rolled["receipt"], rerolled["receipt"]])
    assert (verified["ok"], verified["rolls"]["confirmed"]) == (True, 2)
    actors = {step["type"]: step["actor"] for step in gm.see("audit/1")["history"]}
    assert (actors["check.called"], actors["check.rolled"]) == (gm.see("me")["actor"], mira.see("me")["actor"])
    assert actors["check.rolled"].startswith("seat ")


def test_a_seat_finds_its_second_chances_however_far_back(service, game):
    game("check Mira climb --dc 10", "session start", "check Mira climb --task wall --dc 10", "attack Mira --dc 10")
    game("check Mira listen --dc 10 --secret", "check Bo str --dc 10", "save Mira dex --dc 10", *["dice Mira 1d6"] * 30)
    rolls = service.seat("Mira").see("second-chances")["rolls"]
    assert [(each["check"]["id"], each["offer"]["moves"]) for each in rolls] == [(2, ["reroll", "deal"])]


def test_a_seat_acts_for_nobody_else(service, game):
    mira = service.seat("Mira")
    game("call Bo climb --dc 10", "check Bo listen --dc 10")
    before = game("fingerprint")
    assert mira.refused("roll", id=1) == mira.refused("reroll", id=2) == mira.refused("ask-deal", id=2) == "forbidden"
    assert mira.refused("try", who="Bo", task="a door") == "forbidden"
    assert mira.refused("reroll") == "not_allowed"
    assert game("fingerprint") == before


def test_real_dice_need_the_gms_leave(service, game):
    plain, trusted = service.seat("Mira"), service.seat("Mira", may_type_dice=True)
    game("call Mira climb --dc 10")
    assert plain.refused("roll", id=1, dice=[20]) == "forbidden"
    assert trusted.do("roll", id=1, dice=[2])["origin"] == "typed"
    assert plain.refused("reroll", dice=[20]) == "forbidden"


def test_a_seat_follows_a_rename_and_not_the_name(service, game):
    seat = service.seat("Mira")
    game("character rename Mira Myra", "character rename Bo Mira")
    assert seat.see("me")["characters"] == ["Myra"]
    assert seat.refused("try", who="Mira", task="a door") == "forbidden"
    game("character set Myra --npc")
    assert seat.refused("try", who="Myra", task="a door") == "forbidden"
    assert service.host.refused("seats", characters=["Myra"]) == "not_allowed"


def test_a_reroll_with_no_id_passes_over_a_secret_roll_and_other_players(service, game):
    game("check Mira climb --dc 10", "check Mira listen --dc 10 --secret", "check Bo search --dc 10")
    assert service.seat("Mira").do("reroll")["id"] == 1


def test_a_secret_answers_exactly_like_something_that_never_was(tmp_path):
    def answers(name, *secrets):
        with Game(tmp_path / name) as game:
            game("new Crypt Mira Bo", "session start", *secrets)
        with InThread(game.location) as service:
            mira = service.seat("Mira")
            replies = [mira.post(each, json={"id": n}) for each in ("roll", "reroll", "ask-deal") for n in (1, 2)]
            replies += [mira.post("reroll"), mira.post("try", json={"who": "Lurker", "task": "x"})]
            replies += [mira.post("odds", json={"who": who, "what": "snek", "dc": 5}) for who in ("Lurker", "Mira")]
            replies += [
                mira.get(path) for path in ("audit/1", "state?at=check:1", "luck?who=Lurker", "story", "vocabulary")
            ]
            replies += [mira.get(path) for path in ("log?character=Lurkr", "characters/Lurker", "characters", "luck")]
            return [(reply.status_code, reply.json()) for reply in replies]

    secrets = (
        "check Mira listen --dc 10 --task ambush --secret",
        "call Mira search --dc 10 --secret",
        "check Lurker dex --dc 10 --npc --secret",
        "character set Lurker --skill dex/sneak=4",
    )
    assert answers("secrets.db", *secrets) == answers("none.db")


def test_nothing_that_a_seat_can_read_holds_a_secret(service, game):
    mira = service.seat("Mira")
    game(
        "check Mira listen --dc 10 --task xyzzy --secret",
        "note xyzzy --secret",
        "check Xyzzy dex --dc 10 --npc --secret",
        "call Mira climb --dc 977 --hide-dc",
    )
    rolled = mira.do("roll", id=3)
    assert (rolled["dc"], rolled["degree"]) == (None, None)
    texts = [str(rolled)] + [mira.get(f"export?format={each}").text for each in ("jsonl", "csv", "md", "html")]
    for path in (
        "state",
        "log",
        "audit/3",
        "replay",
        "replay/summary",
        "timeline",
        "frame",
        "reel",
        "previously",
        "glance",
        "verify",
    ):
        texts.append(str(mira.see(path)))
    with mira.following(last=0) as messages:
        game("note done")
        texts += iter(lambda: next(messages)["text"], "Note: done")
    for text in texts:
        assert "xyzzy" not in text.lower()
        assert not any(mark in text for mark in ("DC 977", ": 977,", ":977,", ",977,"))


@pytest.mark.parametrize("overruling", ["Assassin str --npc --secret", "Bo str --hide-dc"])
def test_a_call_that_was_overruled_is_not_offered_and_its_refusal_holds_no_secret(service, game, overruling):
    mira = service.seat("Mira")
    game("call Mira listen --task door --dc 12", f"check {overruling} --task door --dc 977 --override x")
    assert mira.see("glance")["offers"]["1"]["moves"] == []
    refusal = mira.post("roll", json={"id": 1, "word": "plum"})
    assert refusal.status_code == 409
    assert not [secret for secret in ("977", "Assassin", "None") if secret in refusal.text]


def test_a_secret_in_the_way_gets_one_fixed_sentence(service, game):
    game("call Mira listen --task door --dc 12", "check Bo str --task door --dc 9 --override x")
    game("check Assassin str --npc --secret --task door --dc 977 --changed y")
    refusal = service.seat("Mira").post("roll", json={"id": 1}).json()["error"]
    assert (refusal["code"], refusal["message"]) == ("not_allowed", "that is up to the GM now.")


def test_after_a_sessions_end_only_the_gm_or_a_called_roll_starts_the_next(service, game):
    mira = service.seat("Mira")
    mira.do("dice", who="Mira", formula="d6")
    before = game("session end")["position"]
    error = mira.post("dice", json={"who": "Mira", "formula": "d6"}).json()["error"]
    assert (error["reason"], error["message"]) == ("session_not_started", "the GM hasn't started the session.")
    assert game("state")["position"] == before
    called = game("call Mira str")["id"]
    assert mira.do("roll", id=called)["session"] == mira.do("dice", who="Mira", formula="d6")["session"] == 2
