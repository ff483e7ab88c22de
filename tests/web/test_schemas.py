"""Each operation's answers fit its schema in /openapi.json. Fuzzing is mostly refused, so this plays in earnest."""

from random import Random

import pytest
import schemathesis
from msgspec import json

from domain.catalogue import COMMANDS
from tests.properties.moves import Moves
from tests.web.service import InThread, succeeded
from web.limits import Pace

C = "/api/campaigns/{campaign}"
NOT_JSON = {("GET", f"{C}/{path}") for path in ("events", "export", "party/export", "rules/export", "publish")}
PATHS = {command: name.replace(" ", "/") for name, command in COMMANDS.items()} | {COMMANDS["new"]: "/api/campaigns"}


class Checked:
    """A host whose every success is held to its schema."""

    def __init__(self, host):
        self.host, self.seen = host, set()
        self.document = host.see("/openapi.json")
        self.schema = schemathesis.openapi.from_dict(self.document)

    def send(self, method, path, values=None, **request):
        response = self.host.request(method, path.format_map(values or {}), **request)
        if response.status_code == 200:
            response.request.read()
            whole = path if path.startswith("/") else f"{C}/{path}"
            self.schema[whole][method].validate_response(response)
            self.seen.add((method, whole))
        return response

    def do(self, path, /, **body):
        return succeeded(self.send("POST", path, json=body))

    def operations(self):
        paths = self.document["paths"].items()
        return {(method.upper(), path): each for path, methods in paths for method, each in methods.items()}

    def read_everything(self, name, checks):
        for method, path in self.operations().keys() - NOT_JSON:
            short = path.removeprefix(f"{C}/")
            ids = checks if "{id}" in path and not short.startswith("party/") else [1]
            asked = {"fold": {"after": 0, "upto": 1_000}, "chapter-of": {"event": 1}}.get(short)
            for id in ids if method == "GET" else ():
                succeeded(self.send(method, short, {"id": id, "number": 1, "name": name}, params=asked))


@pytest.fixture
def api(game):
    game("new Crypt Mira Bo")
    with InThread(game.location, writes=Pace(10_000, 10_000)) as service:
        yield Checked(service.host)


def invite_the_table(api):
    guest = {"Authorization": f"Bearer {api.do('invitations')['token']}"}
    for action, key, body in (
        ("", "a", {}),
        ("/claim", "a", {"character": "Bo"}),
        *(("/propose", key, {"character": f"Ida {key}"}) for key in "bcd"),
        ("/withdraw", "d", {}),
    ):
        succeeded(api.send("POST", f"/api/invitation{action}", json={"key": key * 32, **body}, headers=guest))
    for method, newcomer in zip(("POST", "DELETE"), succeeded(api.send("GET", "invitations"))["waiting"], strict=True):
        succeeded(api.send(method, "newcomers/{id}", newcomer))
    succeeded(api.send("DELETE", "invitations"))


def play_from_sheets(api):
    for path in ("character/preview", "character/set"):
        api.do(path, name="Mira", attack=["rapier=7"], damage=["rapier=1d8"])
    api.do("effect/add", who="Mira", name="bless")
    api.do("effect/end", who="Mira", name="bless")
    api.do("adjust", id=api.do("call", who="Bo", what="arcana")["id"], advantage=True)
    api.do("initiative", members=["Mira", "Bo"])
    api.do("fight/next")
    for path in ("fight/down", "fight/up"):
        api.do(path, who="Bo")
    hit = api.do("attack", who="Mira", what="rapier", dc=10, dice=[15])["id"]
    api.do("damage", who="Mira")
    api.do("fight/end")
    for ruling in ("reject", "uphold"):
        api.do("appeal", id=hit, why="a slip")
        api.do(ruling, id=hit, why="so it was")
    api.do("check", who="Mira", what="stealth", task="hall", dc=20, dice=[2])
    api.do("allow", event=api.do("ask-again", who="Mira", what="stealth", task="hall")["position"])


def test_every_json_operation_has_a_schema_and_answers_by_it(api):
    for path, body in (
        ("/api/campaigns", {"name": "Other"}),
        ("/api/demo", {}),
        ("rules/set", {"switches": ["partial-success=on"]}),
        ("rules/pair", {"skill": "stealth", "ability": "dex"}),
        ("character/add", {"name": "Cy"}),
        ("character/set", {"name": "Cy", "skill": ["dex/juggling=2"]}),
        ("character/rename", {"old": "Cy", "new": "Cyrus"}),
        ("character/retire", {"name": "Cyrus"}),
        ("character/recall", {"name": "Cyrus"}),
        ("character/party", {"names": ["Mira", "Bo"]}),
        ("character/import", {"characters": [{"name": "Dag"}, {"name": "Eir"}]}),
        ("character/merge", {"name": "Dag", "into": "Eir"}),
        ("session/start", {}),
        ("session/title", {"title": "Arrival"}),
        ("points/grant", {"name": "Mira", "amount": 2}),
        ("points/remove", {"name": "Mira", "amount": 1}),
        ("scene", {"name": "The gate"}),
        ("note", {"text": "Rain."}),
        ("session/summary", {"text": "They *came* in:\n\n1. [wet](https://example.org)"}),
        ("check", {"who": "Mira", "what": "climb", "task": "wall", "dc": 18, "dice": [2]}),
        ("ask-deal", {"id": 1}),
        ("reroll", {"id": 1, "dice": [3]}),
        ("amend", {"id": 1, "dc": 17, "why": "misheard"}),
        ("change", {"why": "a rope", "task": ["wall"]}),
        ("undo", {}),
        ("save", {"who": "Bo", "what": "poison", "dc": 15, "dice": [2]}),
        ("deal", {"id": 2}),
        ("attack", {"who": "Bo", "what": "str", "dc": 5, "dice": [15]}),
        ("collect", {"id": 3}),
        ("call", {"who": "Bo", "what": "listen", "dc": 10}),
        ("roll", {"id": 4, "word": "plum"}),
        ("dice", {"who": "Bo", "formula": "2d6", "secret": True}),
        ("reveal", {"id": 5}),
        ("void", {"id": 5, "why": "a slip"}),
        ("contest", {"members": ["Mira:str", "Bo:str"], "task": "tug", "dice": [9, 9]}),
        ("settle", {"id": 6, "winner": "Bo"}),
        ("team", {"who": "Mira,Bo", "what": "search", "task": "study", "dc": 10}),
        ("group", {"members": ["Mira", "Bo", "climb"], "task": "cliff", "dc": 10}),
        ("odds", {"who": "Mira", "what": "climb", "dc": 10}),
        ("session/end", {}),
        ("rebuild", {}),
    ):
        api.do(path, **body)
    api.do("star", event=api.do("note", text="Hail.")["position"])
    api.do("erase", event=api.do("note", text="Sleet.")["position"], why="a spoiler", yes=True)
    api.do("dismiss", event=api.do("try", who="Bo", task="door")["position"])
    api.do("try", who="Mira", task="window")
    each = {"id": 1, "each": True, "why": "all climb"}
    api.do("amend-and-roll", amend=each, command="check", roll={"who": "Bo", "what": "climb", "task": "wall"})
    rolls = {"file": ("rolls.csv", b"character,roll\nMira,12\n")}
    for path in ("import", "/api/import"):
        succeeded(api.send("POST", path, files=rolls))
    for party in (b'[[character]]\nname = "Fen"\n', b'[[character]]\nname = "Gil"\n[[character]]\nname = "Hal"\n'):
        succeeded(api.send("POST", "party/import", files={"file": ("party.toml", party)}))
    links = {"seats": api.do("seats", characters=["Mira"]), "gms": api.do("gms")}
    api.do("discord/code")
    rolled = api.do("initiative", members=["party"])
    api.do("boost", id=rolled["rolls"][0]["id"], mod="1d4")
    api.read_everything("Mira", range(1, 14))
    api.do("rules/load", rules="5e", clear_sheets=True)
    play_from_sheets(api)
    invite_the_table(api)
    api.do("rename", name="crypt")
    succeeded(api.send("POST", f"{C}/delete", {"campaign": "Other"}, json={"yes": True}))
    links["/api/hosts"] = api.host.see("/api/hosts")["hosts"][0]
    for path, link in links.items():
        succeeded(api.send("DELETE", f"{path}/{{id}}", link))

    operations = api.operations()
    assert sorted(operations.keys() - NOT_JSON - api.seen) == []
    for each in api.seen:
        schema = operations[each]["responses"]["200"]["content"]["application/json"]["schema"]
        assert all(part.keys() == {"$ref"} for part in schema.get("anyOf", [schema])), each


@pytest.mark.parametrize("rulebook", ["cresthaven", "expertise"])
def test_the_answers_to_random_play_fit_their_schemas(api, rulebook):
    moves = Moves(Random(1), rulebook, False)

    def take(move):
        command = move.command()
        response = api.send("POST", PATHS[type(command)], content=json.encode(command))
        if response.status_code == 200:
            api.host.campaign = response.json().get("campaign_id", api.host.campaign)
            moves.learn(move, response.json())

    for move in moves.opening():
        take(move)
    for _ in range(150):
        take(moves.next())
    assert len(api.seen) > 15


def test_an_answer_that_breaks_its_schema_is_noticed(api):
    with pytest.raises(AssertionError, match="violates schema"):
        api.schema[f"{C}/state"]["GET"].validate_response(api.host.get("rules"))
