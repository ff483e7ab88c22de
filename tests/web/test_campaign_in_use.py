"""Which campaign the command line works on is the host's choice, and no request changes it."""

from tests.game import Game
from tests.web.service import InThread, succeeded

SHEET = b"session,roll\n1,4\n"


def upload(client, path, name, content):
    return succeeded(client.post(path, files={"file": (name, content)}))


def test_no_request_changes_it(any_game, tmp_path):
    with Game(tmp_path / "far.db") as far:
        far("new Far Ash")
        foreign = far.text("export --view gm").encode()
    any_game("new Crypt Mira")
    own = any_game.text("export --view gm").encode()
    any_game("new Mine Zed")
    with InThread(any_game.location) as service:
        requests = [
            lambda: upload(service.gm(), "import", "own.jsonl", own),
            lambda: upload(service.gm(), "import", "rolls.csv", SHEET),
            lambda: service.gm().do("rename", name="Vault"),
            lambda: upload(service.host, "/api/import", "far.jsonl", foreign),
            lambda: upload(service.host, "/api/import", "Old.csv", SHEET),
            lambda: service.host.do("/api/campaigns", name="Fresh"),
            lambda: service.host.do("/api/demo"),
        ]
        for request in requests:
            request()
            assert any_game("state")["campaign"] == "Mine"
    assert any_game("use Fresh", "state")["campaign"] == "Fresh"


def test_the_first_campaign_of_a_database_is_in_use_and_stays_so(game):
    with InThread(game.location) as service:
        for number in range(8):
            service.host.do("/api/campaigns", name=f"Table {number}")
            assert game("state")["campaign"] == "Table 0"
