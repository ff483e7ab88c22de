from application.writing import writing
from tests.chance import rounds
from tests.faults.racers import racers
from tests.game import Game


def test_exactly_one_wins_a_point_a_task_and_a_reroll(any_game):
    any_game("new Keep Mira", "session start", "points remove Mira")
    with racers(any_game) as race:
        for turn in rounds(3, 200):
            any_game("points grant Mira")
            assert race(f"check Mira climb --task 'wall {turn} {{}}' --dc 10 --heroic") == {"done": 1, "no_points": 7}
            assert race(f"check Mira climb --task 'door {turn}' --dc 10") == {"done": 1, "locked": 7}
            any_game("points grant Mira 8")
            assert race(f"reroll {3 * turn + 2}") == {"done": 1, "final": 7}
            assert race(f"dice Mira 1d6 --request-id tap-{turn}") == {"done": 8}
            any_game("points remove Mira 7")
    assert any_game("verify")["ok"]


def test_racing_first_opens_all_get_one_whole_database(any_game):
    with racers(any_game) as race:
        assert race("new 'Campaign {}' Mira") == {"done": 8}
        assert race("new Shared Mira") == {"done": 1, "not_allowed": 7}
    assert len(any_game("campaigns")["campaigns"]) == 9


def test_backups_exports_and_verify_are_sound_while_others_write(game, tmp_path):
    game("demo --events 3000", "character add Racer")
    script = "".join(
        f"check Racer climb --task 'wall {n}' --dc 10\namend 2 --dc {n % 30} --why x\n" for n in range(150)
    )
    (tmp_path / "script").write_text(script)
    with (tmp_path / "script").open() as lines, (tmp_path / "out").open("w") as out:
        writer = game.start("--json shell", stdin=lines, stdout=out, stderr=None)
        for turn in range(1000):
            copy, export = (tmp_path / f"copy-{turn}.db").as_posix(), (tmp_path / "log.jsonl").as_posix()
            assert game(f"backup {copy}", f"export --view gm -o {export}", f"verify {export}")["ok"]
            assert game("verify")["problems"] == []
            with Game(copy) as backup:
                assert backup("verify")["ok"]
            if writer.poll() is not None:
                break
    assert (tmp_path / "out").read_text().count('"status"') == 300


def test_a_waiting_command_says_why_and_then_goes_through(any_game):
    any_game("new Keep Mira")
    with writing(any_game.scope()):
        waiting = any_game.start("check Mira climb --dc 10")
        assert "Waiting for another command" in waiting.stderr.readline()
    assert "#1 Mira, climb" in waiting.communicate()[0]
