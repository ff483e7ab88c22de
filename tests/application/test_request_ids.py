"""--request-id on the writes that record no event of their own."""

from tests.game import Game


def test_a_repeated_use_chooses_nothing(any_game):
    first = any_game("new Keep", "new Moor", "use Keep --request-id a")
    assert any_game("use Moor", "use Keep --request-id a") == first
    assert any_game("state")["campaign"] == "Moor"


def test_a_repeated_demo_makes_one_sample(any_game):
    assert any_game("demo --events 10 --request-id a") == any_game("--request-id a demo --events 10")
    assert len(any_game("campaigns")["campaigns"]) == 1


def test_a_repeated_backup_or_rebuild_gets_its_first_answer(game, tmp_path):
    game("new Keep")
    for line in (f"backup '{tmp_path}/copy.db' --request-id a", "rebuild --request-id a"):
        assert game(line) == game("note later", line)


def test_a_repeated_restore_gets_its_first_report(any_game, tmp_path):
    with Game(tmp_path / "source.db") as source:
        source("new Keep Mira", "check Mira climb --dc 5", f"export -o '{tmp_path}/log.jsonl'")
    line = f"import '{tmp_path}/log.jsonl' --request-id a"
    any_game(f"{line} --dry-run")
    assert any_game(line)["imported"] == any_game(line)["imported"] == 1
