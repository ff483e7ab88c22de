import pytest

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


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, faces in (("one", (3, 4)), ("other", (5, 6))):
        (tmp_path / f"{name}.csv").write_text("session,roll\n" + "".join(f"1,{face}\n" for face in faces))
        (tmp_path / f"{name}.toml").write_text(f'[[character]]\nname = "Mira"\nlevel = {faces[0]}\n')
    with Game(tmp_path / "source.db") as source:
        source("new Far Ash", "export -o early.jsonl", "dice Ash 1d6", "export -o late.jsonl")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("check Mira climb --dc 5", "import one.csv"),
        ("import one.csv", "import other.csv"),
        ("import one.csv", "note hello"),
        ("import one.csv --new Old", "import other.csv --new Old"),
        ("import early.jsonl", "import late.jsonl"),
        ("character import one.toml", "character import other.toml"),
        ("check Mira climb --dc 5", "check Mira climb --dc 6"),
        ("points grant Mira", "points remove Mira"),
        ("new Tower Mira", "new Tower Bo"),
        ("use Keep", "use Moor"),
        ("demo --events 5", "demo --events 9"),
    ],
)
def test_an_id_repeats_its_own_command_and_refuses_any_other(any_game, files, first, second):
    answer = any_game("new Moor", "new Keep Mira", f"{first} --request-id a")
    before = any_game("campaigns")
    error = any_game.answer(f"{second} --request-id a")["error"]
    assert (error["code"], error["request_id"]) == ("bad_input", "a")
    assert any_game(f"{first} --request-id a") == answer
    assert any_game("campaigns") == before


def test_a_backup_to_another_file_is_not_reported_as_made(game, files):
    game("new Keep", "backup one.db --request-id a")
    assert game.refused("backup other.db --request-id a") == "bad_input"


def test_a_repeated_import_that_made_the_campaign_says_so_again(game, files):
    assert game("import one.csv --request-id a") == game("import one.csv --request-id a")


def test_an_id_that_came_in_an_export_repeats_its_command_and_swallows_no_import(game, files):
    with Game("source.db") as source:
        first = source("note hello --request-id a")
        source("export -o later.jsonl")
    assert game("import later.jsonl", "note hello --request-id a") == first
    assert game.refused("import one.csv --request-id a") == "bad_input"


@pytest.mark.parametrize(("first", "second"), [("note hello", "dice Ash 1d6"), ("dice Ash 1d6", "note hello")])
def test_an_id_that_came_in_an_export_is_refused_to_a_command_that_it_cannot_answer(game, files, first, second):
    with Game("source.db") as source:
        source(f"{first} --request-id a", "export -o later.jsonl")
    game("import later.jsonl")
    assert game.answer(f"{second} --request-id a")["error"]["request_id"] == "a"


ERASURES = [("note spoiler", "undo"), ("character add Cy", "erase --character Cy --why left --yes")]


@pytest.mark.parametrize("erasure", ERASURES)
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("check Mira str --dc 5", "save Bo dex"),
        ("check Mira str --dc 5", "check Bo str --dc 5"),
        ("check Mira str --dc 5", "check Mira str --dc 5 --secret"),
        ("check Mira str --dice 5", "check Mira str --dice 6"),
        ("check Mira str --dice 5", "check Mira str"),
        ("check Mira str --dc 5 --hide-dc", "check Mira str --dc 6 --hide-dc"),
        ("check Mira,Bo str", "check Mira str"),
        ("dice Mira 3d6!", "dice Mira 3d6"),
        ("note hello", "note goodbye"),
        ("points grant Mira", "points grant Bo"),
    ],
)
def test_after_an_erasure_an_id_still_tells_its_command_from_another(game, erasure, first, second):
    answer = game("new Keep Mira Bo", f"{first} --request-id a")
    before = game(*erasure, "fingerprint")
    assert game.why(f"{second} --request-id a") == "bad_input: request_id_reused"
    assert game(f"{first} --request-id a") == answer
    assert game("fingerprint") == before


def test_an_erased_note_takes_only_its_own_hash_and_its_id_confirms_no_guess(any_game):
    any_game("new Keep Mira", "dice Mira d6 --request-id a", "note spoiler --request-id b", "undo")
    assert any_game.sql("SELECT request FROM requests") == [("r:2:GM:a",)]
    right, wrong = (any_game.answer(f"note {guess} --request-id b") for guess in ("spoiler", "other"))
    assert right == wrong and right["error"]["reason"] == "request_id_reused"


def test_an_erased_name_leaves_no_hash_and_its_id_confirms_no_guess(any_game):
    any_game("new Keep Mira Bo", "dice Bo d6 --request-id a", "erase --character Bo --why left --yes --request-id b")
    assert any_game.sql("SELECT request FROM requests") == []
    right, wrong = (any_game.answer(f"dice {guess} d6 --request-id a") for guess in ("Bo", "Cy"))
    assert right == wrong and right["error"]["reason"] == "request_id_reused"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("erase --character Bo --why left --yes", "erase --character Mira --why left --yes"),
        ("erase --character Bo --why left --yes", "undo"),
        ("erase {note} --why oops --yes", "erase {other} --why oops --yes"),
        ("undo {note}", "undo {other}"),
        ("undo", "note again"),
    ],
)
def test_an_erasure_can_be_repeated_and_is_taken_for_no_other(game, first, second):
    notes = {"other": game("new Keep Mira Bo", "note first")["position"], "note": game("note second")["position"]}
    first, second = (f"{line.format_map(notes)} --request-id a" for line in (first, second))
    position = game(first)["position"]
    game(*ERASURES[1])
    assert game(first)["position"] == position
    assert game.why(second) == "bad_input: request_id_reused"
