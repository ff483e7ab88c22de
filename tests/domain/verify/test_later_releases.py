"""A log from a later release says "upgrade letitroll" by every way in. It is never called damaged or forged."""

import json

import pytest

from tests.game import Game
from tests.web.service import InThread


def _opens_something_new(log):
    hidden = log.last("check.dc_hidden") | {"fudge": 1}
    log.add({"type": "check.revealed", "check": 3, "opened": [[hidden["position"], json.dumps(hidden)]]})


def _has_a_new_key(log):
    created = log.last("campaign.created/2")
    created["rules"] = f'weather = "fog"\n{created["rules"]}'


NOVELTIES = {
    "rulebook": _has_a_new_key,
    "loaded rulebook": lambda log: log.add({"type": "rules.loaded", "rules": 'name = "grit"\nweather = "fog"'}),
    "field of a scheme": lambda log: log.last("check.called")["call"].update(scheme={"wild": "d6"}),
    "tag": lambda log: log.add({"type": "weather.changed"}),
    "version": lambda log: log.last("note.added").update(type="note.added/2"),
    "field": lambda log: log.last("note.added").update(mood="grim"),
    "inner field": lambda log: log.last("check.called")["call"].update(blessed=True),
    "field of a modifier": lambda log: log.last("check.called")["call"].update(mods=[["", 1, 6, "", "cursed"]]),
    "word": lambda log: log.last("check.rolled")["roll"].update(outcome="critical"),
    "number": lambda log: log.last("check.called")["call"].update(take=15),
    "switch": lambda log: log.add({"type": "rules.set", "switches": {"fumbles": "on"}}),
    "switch's value": lambda log: log.add({"type": "rules.set", "switches": {"deal": "scene"}}),
    "revision": lambda log: log.last("check.called")["call"].update(revision=99),
    "opened event": _opens_something_new,
}


def assert_asks_for_an_upgrade(answer, code):
    error = answer["error"]
    assert error["code"] == code and "upgrade letitroll" in error["hint"], error
    assert not any(word in error["message"] for word in ("damaged", "sound", "edited", "sense"))


def store(game, log):
    """Put the events and their links in the database, in the place of its own."""
    rows = []
    for line in log.lines:
        read, (state, _, words) = json.loads(line), line.partition('"event":')[2][:-1].partition(',"words":')
        beside = f"x'{words.encode().hex()}'" if words else "NULL"
        place = f"'{log.header['campaign']}', {read['position']}, '{read['event']['type']}'"
        rows.append(f"({place}, x'{state.encode().hex()}', {read['audience']}, x'{read['link']}', {beside})")
    insert = f"INSERT INTO events (campaign, position, topic, state, audience, link, words) VALUES {', '.join(rows)}"
    game.sql("DROP TRIGGER events_refuse_delete", "DELETE FROM events", insert)


@pytest.mark.parametrize("novelty", NOVELTIES)
def test_a_file(forgery, novelty, tmp_path):
    NOVELTIES[novelty](forgery)
    file = forgery.rechain().write()
    with Game(tmp_path / "other.db") as other:
        for line in (f"verify {file}", f"replay {file} --summary", f"import {file}", f"import {file} --dry-run"):
            assert_asks_for_an_upgrade(other.answer(line), "bad_input")
        assert "upgrade letitroll" in other.run(f"replay {file}")[2]
        assert other("campaigns")["campaigns"] == []


@pytest.mark.parametrize("novelty", NOVELTIES)
def test_a_database(evening, forgery, novelty):
    NOVELTIES[novelty](forgery)
    store(evening, forgery.rechain())
    with Game(evening.location) as game:
        for line in ("verify", "verify --view players", "state", "log", "replay --summary", "rebuild", "note x"):
            assert_asks_for_an_upgrade(game.answer(line), "newer_database")


@pytest.mark.parametrize("novelty", NOVELTIES)
def test_a_broken_link_is_damage_whatever_the_event_says(evening, forgery, novelty):
    NOVELTIES[novelty](forgery)
    forgery.rechain()
    forgery.lines = [line.replace('"time":', '"time":-') for line in forgery.lines]
    assert {problem["kind"] for problem in forgery.problems()} == {"chain"}
    store(evening, forgery)
    with Game(evening.location) as game:
        assert game.why("state") == game.why("replay --summary") == "damaged: damaged_event"


def test_the_chain_and_the_fingerprints_are_still_checked_past_a_later_event(evening, forgery):
    NOVELTIES["rulebook"](forgery)
    problems = forgery.rechain().problems(f"--fingerprint {evening('fingerprint')['fingerprint']}")
    assert [problem["kind"] for problem in problems] == ["release", "fingerprint"]
    forgery.lines[-1] = forgery.lines[-1].replace('"GM"', '"MG"')
    assert [problem["kind"] for problem in forgery.problems()] == ["release", "chain"]


@pytest.mark.parametrize("header", [{"letitroll": 99, "campaign": {}}, {"view": "spectators"}])
def test_a_header(game, forgery, header):
    forgery.header |= header
    for line in ("verify", "replay --summary", "import"):
        assert_asks_for_an_upgrade(game.answer(f"{line} {forgery.write()}"), "bad_input")


@pytest.mark.parametrize(("old", "new"), [("[check]", "[weather]"), ('"deal":"session"', '"deal":"scene"')])
def test_a_snapshot_that_stands_in_for_the_later_event(game, old, new):
    game("demo --events 250")
    game.sql(f"UPDATE snapshots SET state = CAST(replace(CAST(state AS TEXT), '{old}', '{new}') AS BLOB)")
    with Game(game.location) as later:
        assert_asks_for_an_upgrade(later.answer("state"), "newer_database")


def test_over_http(evening, forgery):
    NOVELTIES["rulebook"](forgery)
    forgery.rechain().write()
    with InThread(evening.location) as service:
        sent = service.host.post("/api/import", files={"file": ("log.jsonl", forgery.path.read_bytes())})
        assert_asks_for_an_upgrade(sent.json(), "bad_input")
        store(evening, forgery)
        for path in ("state", "verify", "replay"):
            assert_asks_for_an_upgrade(service.host.get(f"/api/campaigns/Keep/{path}").json(), "newer_database")
