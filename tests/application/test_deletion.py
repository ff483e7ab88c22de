"""Deleting a campaign, on real databases."""

from pathlib import Path

import pytest

from application.access.links import NewSeat, issue_seat
from application.commands import play
from application.scope import Scope
from application.transfer.watch import Watch
from benchmarks.logs import foundry_message, foundry_roll, write_nedb
from domain.refusals import Refusal
from domain.sessions import EnterScene
from infrastructure.db import schema
from infrastructure.store import removal
from infrastructure.store.stream import Stream
from tests.properties.records import rows_of
from tests.web.service import InThread
from web.feeds import REPLACED

TABLES = schema.metadata.sorted_tables


@pytest.fixture
def two(any_game, tmp_path, monkeypatch):
    monkeypatch.setattr("application.deletion.default_location", lambda: str(tmp_path / "data" / "letitroll.db"))
    any_game("new Keep Mira", "check Mira str --dc 10")
    any_game.before = rows_of(any_game, *TABLES)
    any_game.id = any_game("new Zqxtrial Zqxhero")["campaign_id"]
    any_game("--request-id one check Zqxhero str --task zqxdoor --dc 10", "note zqxplot --secret")
    any_game(*["dice Zqxhero d6"] * 60, "--request-id two use Zqxtrial", "--request-id three rebuild")
    return any_game


def test_no_table_is_forgotten():
    assert set(removal.TABLES) == set(schema.metadata.tables) - {"erasures"}


def test_it_asks_first_and_says_what_will_go(two):
    issue_seat(two.scope(), NewSeat(("Zqxhero",)))
    before = rows_of(two, *TABLES)
    error = two.answer("delete Zqxtrial")["error"]
    assert error["reason"] == "unconfirmed" and "Zqxtrial, with its 128 events and 1 link" in error["message"]
    assert two.refused("delete Zqx --yes") == "unknown_name"
    assert rows_of(two, *TABLES) == before


def test_no_row_token_or_byte_is_left_and_the_other_campaign_is_in_use(two):
    issue_seat(two.scope(), NewSeat(("Zqxhero",)))
    answer = two("delete zqxtrial --yes --no-backup")
    assert (answer["campaign"], answer["backup"], answer["in_use"]) == ("Zqxtrial", None, "Keep")
    assert rows_of(two, *TABLES) == two.before
    for file in two.database.path.parent.iterdir() if two.database.path else ():
        assert b"zqx" not in (held := file.read_bytes().lower()) and two.id.encode() not in held
    assert (two("state")["campaign"], two("verify")["problems"]) == ("Keep", [])


def test_the_backup_brings_it_back_with_its_secrets(two):
    pin, log = two("fingerprint")["fingerprint"], two("log --all")
    backup = Path(two("delete Zqxtrial --yes")["backup"])
    two(f"import {backup.as_posix()}")
    assert (two(f"verify --fingerprint {pin}")["problems"], two("log --all")) == ([], log)


def test_nothing_is_deleted_if_the_backup_fails(game):
    game("new Trial Mira")
    game.sql("DROP TRIGGER events_refuse_update", "UPDATE events SET state = x'7b00ff' WHERE position = 2")
    assert game.why("delete Trial --yes").endswith("backup_failed")
    assert len(game("campaigns")["campaigns"]) == 1
    assert game("delete Trial --yes --no-backup")["in_use"] is None
    assert game.refused("state") == "no_campaign"


def test_a_repeated_request_spares_a_new_campaign_of_that_name(two):
    first = two("--request-id go delete Zqxtrial --yes")
    assert "zqx" not in repr(rows_of(two, *TABLES)).lower()
    two("new Zqxtrial")
    assert two("--request-id go delete Zqxtrial --yes") == first
    assert len(two("campaigns")["campaigns"]) == 2


@pytest.mark.parametrize("rows", ["", "WHERE position = 2"])
def test_the_trigger_refuses_any_other_delete(two, rows):
    two("delete Zqxtrial --yes --no-backup")
    with pytest.raises(Exception, match="never changed or deleted"):
        two.sql(f"DELETE FROM events {rows}")
    assert rows_of(two, *TABLES) == two.before


def test_a_command_that_waited_for_it_records_nothing(two):
    class Waiting(Scope):
        def stream(self, sql):
            return Stream(sql, two.id)

    two("delete Zqxtrial --yes --no-backup")
    with pytest.raises(Refusal) as refused:
        play(Waiting(two.database), EnterScene("yard"))
    assert (refused.value.reason, rows_of(two, *TABLES)) == ("campaign_deleted", two.before)


def test_a_watch_stops_and_feeds_no_other_campaign(two, tmp_path):
    messages = [foundry_message(mark, foundry_roll(12)) for mark in "ab"]
    write_nedb(log := tmp_path / "messages.db", messages[:1])
    (watch := Watch(two.scope(), log)).start()
    two("delete Zqxtrial --yes --no-backup")
    write_nedb(log, messages)
    with pytest.raises(Refusal) as refused:
        watch.look()
    assert (refused.value.reason, rows_of(two, *TABLES)) == ("campaign_deleted", two.before)


def test_only_the_host_deletes_and_a_server_shuts_its_links_out(two):
    path = "/api/campaigns/Zqxtrial"
    with InThread(two.location) as service:
        gm = service.gm("Zqxtrial")
        assert gm.post(f"{path}/delete", json={"yes": True}).status_code == 403
        assert service.host.post(f"{path}/delete", json={}).json()["error"]["reason"] == "unconfirmed"
        with gm.stream("GET", f"{path}/events") as stream:
            assert service.host.do(f"{path}/delete", yes=True, no_backup=True)["in_use"] == "Keep"
            assert stream.read().endswith(b"\n\n" + REPLACED) and b"data: " not in stream.read()
        assert [each.get(f"{path}/state").status_code for each in (gm, service.host)] == [401, 404]
        assert service.host.see("/api/campaigns/Keep/state")["campaign"] == "Keep"
