import pytest
from eventsourcing.tests import persistence

from infrastructure.store.recorder import EventRecorder
from tests.game import Game


class TestOnSqlite(persistence.AggregateRecorderTestCase):
    @pytest.fixture(autouse=True)
    def connection(self, game):
        with game.database.connect(create=True) as self.sql:
            yield

    def create_recorder(self):
        return EventRecorder(self.sql)


class TestOnPostgresql(TestOnSqlite):
    @pytest.fixture
    def game(self, postgresql_url):
        with Game(postgresql_url) as opened:
            yield opened
