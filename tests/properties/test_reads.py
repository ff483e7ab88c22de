"""Every read works in both views at any position, and an honest record always verifies."""

from functools import cache
from random import Random

import pytest

from application.queries.history.log import entries
from application.scope import reading
from domain.dice.judge import anonymous, judge_again
from domain.dice.odds import odds
from projections.luck.report import luck_document
from projections.luck.tally import count_check
from tests.answers import as_json, read_luck, read_replay
from tests.game import Game
from tests.properties.random_play import EACH_RULEBOOK, play_randomly

pytestmark = pytest.mark.parametrize("seed", EACH_RULEBOOK)
both_views = pytest.mark.parametrize("view", ["gm", "players"])


@pytest.fixture(scope="module")
def played(new_game):
    """Gives the database and the player of a seed's evening. Tests share them, and so may only read."""

    @cache
    def play(seed, **settings):
        game = new_game()
        return game, play_randomly(game, seed, **settings)

    return play


def positions(player, seed, count):
    end = player.moves.position
    return [end, *Random(seed).sample(range(1, end), count)]


@both_views
def test_every_read_works_at_any_position(played, seed, view):
    game, player = played(seed)
    for at in positions(player, seed, 2):
        where = f"--view {view} --at {at}"
        for read in ("state", "log --all", "replay", "replay --summary", "luck", "session list", "character list"):
            assert game.text(f"{read} {where}")
        assert game(f"replay --summary {where}") == game(f"state {where}")
        assert game.text(f"fight {where}") and game.text(f"fight list {where}")
        listed = {entry["check"]["id"] for entry in game(f"log --all {where}")["entries"] if entry["type"] == "roll"}
        for id in player.moves.rolls:
            status, out, err = game.run(f"audit {id} {where}")
            assert f"#{id}" in out if status == 0 else "there is no roll" in err and id not in listed, err


@both_views
def test_every_export_reaches_the_last_roll(played, seed, view):
    game, _ = played(seed)
    lines = game(f"log --all --view {view}")["entries"]
    last = [each["check"]["id"] for each in lines if each["type"] == "roll" and not each["check"]["group"]][-1]
    for format, id in (("md", f"#{last}"), ("html", f"#{last}"), ("csv", f"\n{last},")):
        assert id in game.text(f"export --format {format} --view {view}")


@both_views
def test_a_replay_can_start_at_any_event(played, seed, view):
    game, player = played(seed)
    scope = game.scope(view=view)
    whole = read_replay(scope, limit=10_000)["steps"]
    for start in positions(player, seed, 5):
        assert read_replay(scope, start=start, limit=10_000)["steps"] == [s for s in whole if s["position"] >= start]


@both_views
def test_luck_from_snapshots_equals_luck_counted_afresh(played, seed, view):
    game, player = played(seed, moves=200)
    for at in positions(player, seed, 3):
        scope, counts = game.scope(view=view, at=str(at)), {}
        with reading(scope) as table:
            for entry in entries(table):
                count_check(counts, entry.check if entry.is_roll else None)
            for sides in (20, 6):
                assert read_luck(scope, die=str(sides)) == as_json(luck_document(table.campaign, [counts], sides))


@both_views
def test_a_call_without_its_names_is_judged_alike(played, seed, view):
    game, _ = played(seed, moves=200)
    with reading(game.scope(view=view)) as table:
        checks = [each.check for each in entries(table) if each.is_roll and each.check.roll]
    assert checks
    for check in checks:
        whole, bare = (
            (judge_again(call, check.heroic, check.roll, None), odds(call, check.heroic))
            for call in (check.call, anonymous(check.call))
        )
        assert bare == whole


def test_the_list_of_sessions_can_keep_to_the_latest(played, seed):
    game, _ = played(seed)
    assert game("session list --limit 1")["sessions"] == game("session list")["sessions"][-1:]


@both_views
def test_an_honest_campaign_verifies_in_its_database(played, seed, view):
    game, player = played(seed, moves=200)
    assert game(f"verify --view {view}")["problems"] == []
    for at in positions(player, seed, 2):
        assert game(f"verify --view {view} --at {at}")["problems"] == []


@both_views
def test_an_honest_export_verifies_and_replays_as_its_database_does(played, tmp_path, seed, view):
    game, _ = played(seed)
    file = (tmp_path / "log.jsonl").as_posix()
    game(f"export --format jsonl --view {view} -o '{file}'")
    report = game(f"verify '{file}' --fingerprint {game('fingerprint')['fingerprint']}")
    assert (report["problems"], report["pinned"]) == ([], report["events"])
    assert game(f"replay '{file}' --summary") == game(f"state --view {view}")
    assert game(f"replay '{file}'") == game(f"replay --view {view}")


def test_an_export_imports_as_the_same_campaign(played, tmp_path, seed):
    game, _ = played(seed)
    file = (tmp_path / "log.jsonl").as_posix()
    game(f"export --format jsonl --view gm -o '{file}'")
    with Game(tmp_path / "other.db") as other:
        other(f"import '{file}'")
        for read in ("fingerprint", "state", "log --all", "log --all --view players", "luck", "verify"):
            assert other(read) == game(read)
