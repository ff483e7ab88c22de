"""What a hosted service needs of PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from application.writing import writing
from domain.refusals import Refusal
from infrastructure.db.schema import metadata
from tests.game import Game
from tests.web.service import InProcess, InThread, until


@pytest.fixture
def club(postgresql_url):
    with Game(postgresql_url) as game:
        yield game


def test_two_servers_cannot_spend_a_point_twice(club, tmp_path):
    with ThreadPoolExecutor(6) as pool:
        # Starting together, they also race to make the tables.
        starting = [pool.submit(InProcess, club.location, tmp_path / "log") for _ in range(2)]
        with starting[0].result() as one, starting[1].result() as other:
            one.host.do("/api/campaigns", name="Crypt", characters=["Mira"])
            token, together = one.seat("Mira").token, Barrier(6)
            phones = [server.client(token) for server in (one, other) * 3]

            def reroll(phone, check):
                together.wait()
                return phone.post("reroll", json={"id": check}).json().get("error", {}).get("code", "done")

            with other.host.following(last=0) as messages:
                for evening in range(4):
                    club("session start")
                    checks = [club(f"check Mira climb --dc 30 --task {evening}-{n}")["id"] for n in range(6)]
                    assert sorted(pool.map(reroll, phones, checks)) == ["done", *["no_points"] * 5]
                end = club("state")["position"]
                assert [each["position"] for each in until(messages, end)] == list(range(1, end + 1))
    assert club("state")["characters"]["Mira"]["points"] == 0
    assert club("verify")["ok"]


def test_campaigns_do_not_wait_for_each_other(club):
    club("new Crypt Mira", "new Held Zed")
    with InThread(club.location) as service, ThreadPoolExecutor(50) as pool:
        # More writes wait here than the server has threads or connections.
        with writing(club.scope(campaign="Held")):
            waiting = [pool.submit(service.host.do, "/api/campaigns/Held/note", text="late") for _ in range(50)]
            for _ in range(10):
                service.host.do("dice", who="Mira", formula="1d6")
            assert service.host.see("/api/campaigns/Held/state")["position"] == 2
            assert not any(each.done() for each in waiting)
        assert sorted(each.result()["position"] for each in waiting) == list(range(3, 53))


def test_a_stream_outlasts_a_restart_of_the_database(club, postgresql):
    club("new Crypt Mira")
    with InThread(club.location) as service, service.seat("Mira").following() as messages:
        heard = until(messages, club("note one")["position"])
        postgresql.stop()
        try:
            health, write = service.client().get("/healthz"), service.host.post("note", json={"text": "lost"})
            browsers = service.host.get("events", headers={"Accept": "text/event-stream"})
        finally:
            postgresql.start()
        club("note two")
        heard += until(messages, service.host.do("note", text="three")["position"])
        assert service.client().see("/healthz")["ok"]
    assert [each["text"] for each in heard] == ["Note: one", "Note: two", "Note: three"]
    assert (health.status_code, write.status_code, write.json()["error"]["code"]) == (503, 503, "unavailable")
    assert str(postgresql.port) not in health.text
    assert (browsers.status_code, browsers.text.split()[0]) == (200, "retry:")


def test_the_migrations_make_the_schema_with_every_table_keyed_by_campaign(any_game):
    any_game("new Crypt Mira")
    with any_game.database.migrating() as (connection, _):
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    assert {table.primary_key.columns[0].name for table in metadata.tables.values()} == {"campaign"}


@pytest.mark.parametrize("statement", ["UPDATE events SET audience = 0", "DELETE FROM events", "TRUNCATE events"])
def test_events_cannot_be_changed(club, statement):
    club("new Crypt Mira")
    with pytest.raises(Refusal, match="never changed"), club.database.connect() as sql:
        sql.execute(statement)


def test_a_campaign_moves_from_sqlite_and_reads_the_same(game, club, tmp_path):
    game("demo --events 600 --seed 3", f"export --view gm -o '{tmp_path / 'all.jsonl'}'")
    club(f"import '{tmp_path / 'all.jsonl'}'", "rebuild")
    reads = ("state", "state --at 200", "log --search door", "log --outcome failure", "luck", "audit 5", "verify")
    for line in reads:
        for view in ("gm", "players"):
            assert club(f"{line} --view {view}") == game(f"{line} --view {view}"), line


def test_a_wrong_password_is_explained_and_not_shown(postgresql):
    with Game(postgresql.url("postgres").replace(postgresql.password, "xyzzy")) as game:
        error = game.answer("state")["error"]
    assert error["code"] == "unavailable"
    assert "password" in error["message"] and "xyzzy" not in str(error)
