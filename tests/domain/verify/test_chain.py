import json
import re
from hashlib import sha256
from pathlib import Path

import pytest

from domain.log import chain
from domain.model.codec import joined
from domain.model.erasable_fields import apart, words_hash
from domain.model.events import decode
from tests.forgery import Forgery, faces, links
from tests.game import ROOT, Game


def first(problems):
    return problems[0]["position"], problems[0]["kind"]


def test_a_stranger_derives_the_same_chain(evening, forgery):
    before = list(forgery.lines)
    assert forgery.rechain().lines == before
    assert forgery.rechain("players").lines == evening.text("export --format jsonl --view players").splitlines()[1:]
    assert forgery.problems(f"--fingerprint {evening('fingerprint')['fingerprint']}") == []


def test_the_vectors_for_words_hold():
    page = (ROOT / "docs/reference/log-format.md").read_text(encoding="utf-8")
    first, vector = map(json.loads, re.findall(r"```json\n(.*?)```", page.partition("## Test vectors")[2], re.DOTALL))
    stored, words = vector["stored 2"].encode(), vector["words"].encode()
    note = decode(joined(stored, words))
    assert (
        apart(note, note.words_salt) == (stored, words) and note.words_hash == words_hash(words) == vector["words_hash"]
    )
    assert (note.text, decode(stored).text, decode(vector["stored 3"]).events) == ("Zoë did it", "[erased]", (2,))
    inner = [(0, sha256(each.encode()).digest()) for each in (first["stored"], vector["stored 2"], vector["stored 3"])]
    assert [link.hex() for link in links(first["campaign"], inner)][1:] == [vector["link 2"], vector["link 3"]]


def test_the_vectors_in_the_docs_hold():
    page = (ROOT / "docs/reference/log-format.md").read_text(encoding="utf-8")
    vector = json.loads(re.search(r"## Test vectors.*?```json\n(.*?)```", page, re.DOTALL)[1])
    inner = chain.digest(vector["stored"].encode())
    assert chain.first_link(vector["campaign"]).hex() == vector["link 0"]
    assert next(links(vector["campaign"], [(0, inner)])).hex() == vector["link 1"]
    assert chain.fingerprint(1, chain.next_link(bytes.fromhex(vector["link 0"]), 0, inner)) == vector["fingerprint"]
    assert chain.seal(vector["key"]) == vector["seal"]
    key, link, word, sizes = (vector[name] for name in ("key", "link 1", "word", "sides"))
    assert faces(key, link, word, sizes) == vector["faces"]
    assert list(map(chain.witnessed_dice(key, bytes.fromhex(link), word), sizes)) == vector["faces"]


def test_an_edited_event_is_named(forgery):
    position = forgery.last("check.rerolled")["position"]
    forgery.lines[position - 1] = forgery.lines[position - 1].replace('"dice":[6]', '"dice":[16]')
    assert [problem["position"] for problem in forgery.problems()] == [position]


def test_a_dropped_event_is_named(forgery):
    del forgery.lines[7]
    assert first(forgery.problems()) == (8, "chain")


def test_reordered_events_are_named(forgery):
    forgery.lines[4:6] = forgery.lines[5], forgery.lines[4]
    assert first(forgery.problems()) == (5, "chain")


def test_an_inserted_event_is_named(forgery):
    forgery.lines.insert(6, forgery.lines[5])
    assert first(forgery.problems()) == (7, "chain")


def test_a_file_cut_off_between_lines_or_within_one_is_named(forgery):
    last = forgery.lines.pop()
    assert first(forgery.problems()) == (len(forgery.events), "chain")
    forgery.lines.append(last[:40])
    assert first(forgery.problems()) == (len(forgery.events), "chain")


def test_a_cut_with_a_new_header_fails_a_later_fingerprint(evening, forgery):
    forgery.drop(forgery.last("note.added"))
    assert forgery.rechain().problems() == []
    problems = forgery.problems(f"--fingerprint {evening('fingerprint')['fingerprint']}")
    assert first(problems) == (len(forgery.events) + 1, "fingerprint")


def test_a_recomputed_chain_gives_the_range_up_to_the_first_fingerprint_that_fails(evening, forgery):
    pins = " ".join(f"--fingerprint {evening(f'fingerprint --at {at}')['fingerprint']}" for at in (12, 3, 15))
    forgery.last("check.called", check=1)["call"]["how"] = "carelessly"
    assert [problem["range"] for problem in forgery.rechain().problems(pins)] == [[4, 12]]


def test_a_public_event_cannot_be_passed_off_as_a_secret_one(forgery):
    forgery.rechain("players")
    line = json.loads(forgery.lines[-1])
    inner = sha256(forgery.lines[-1].partition('"event":')[2][:-1].encode()).hexdigest()
    for audience in (0, 1):
        hidden = {"position": line["position"], "audience": audience, "link": line["link"], "withheld": inner}
        forgery.lines[-1] = json.dumps(hidden)
        assert first(forgery.problems()) == (line["position"], "chain")


def test_an_export_survives_windows_line_ends_and_a_bom(game, forgery):
    forgery.write()
    forgery.path.write_bytes(
        b"\xef\xbb\xbf" + forgery.path.read_bytes().replace(b"\r", b"").replace(b"\n", b"\r\n") + b"\r\n"
    )
    assert game(f"verify {forgery.path.as_posix()}")["ok"]


def test_a_damaged_event_is_named_and_all_before_it_stay_readable(evening):
    evening.sql("DROP TRIGGER events_refuse_update", "UPDATE events SET state = x'7b00ff' WHERE position = 14")
    with Game(evening.location) as game:
        assert first(game("verify")["problems"]) == (14, "chain")
        error = game.answer("state")["error"]
        assert (error["code"], error["position"]) == ("damaged", 14)
        assert game("state --at 13")["locks"][0]["task"] == "wall"
        assert game("audit 1 --at 13")["total"] == 11
        assert len(game.text("export --format jsonl --view gm --at 13").splitlines()) == 14


def test_events_cut_off_a_database_are_missed_by_its_projections(evening):
    end = evening("fingerprint")["position"]
    evening.sql("DROP TRIGGER events_refuse_delete", f"DELETE FROM events WHERE position = {end}")
    assert first(evening("verify")["problems"]) == (end, "chain")


@pytest.mark.parametrize(
    "tampering",
    [
        "DELETE FROM locks WHERE check_id = 1",
        "UPDATE locks SET audience = 1 - audience WHERE check_id = 1",
        "DELETE FROM mentions WHERE key = '#000000001'",
        "UPDATE entries SET words = ''",
        "DELETE FROM entries WHERE position = 2",
        "UPDATE snapshots SET state = (SELECT state FROM snapshots WHERE topic = 'gm/1' AND position = 100)",
        "DELETE FROM snapshots WHERE topic = 'luck/1'",
    ],
)
def test_projections_that_differ_from_the_events_point_to_rebuild(any_game, tampering):
    before = any_game("demo --events 250", "state")
    any_game.sql(tampering)
    (problem,) = any_game("verify")["problems"]
    assert [step["command"] for step in problem["steps"]] == ["rebuild"]
    assert "letitroll rebuild" in any_game.run("verify")[1]
    assert any_game("rebuild", "verify")["ok"]
    assert any_game("state") == before


def test_a_header_that_counts_too_few_events_fails(evening, tmp_path):
    file = tmp_path / "log.jsonl"
    events = evening(f"export --view gm -o '{file}'", "fingerprint")["position"]
    file.write_bytes(file.read_bytes().replace(b'"events":%d' % events, b'"events":7', 1))
    assert [each["position"] for each in evening(f"verify '{file}'")["problems"]] == [8]


def test_a_damaged_page_fails_with_how_much_can_be_reached(game):
    events = game("demo", "fingerprint")["position"]
    [(size,)] = game.sql("PRAGMA page_size")
    game.database.close()
    data = bytearray(Path(game.location).read_bytes())
    page = data.rindex(b'"position":%d,' % (events // 2)) // size * size
    data[page : page + size] = bytes(size)
    Path(game.location).write_bytes(data)
    status, out, _ = game.run("verify --json")
    (problem,) = json.loads(out)["problems"]
    assert (status, problem["kind"]) == (3, "database")
    assert 1 < problem["position"] <= events // 2


@pytest.mark.parametrize("line", ["state", "log", "replay", "replay --summary", "rebuild", "note x"])
def test_an_edit_that_names_what_is_not_there_is_called_damage(evening, line):
    [(position, state)] = evening.sql("SELECT position, state FROM events WHERE topic = 'point.spent'")
    edited = json.dumps(json.loads(state) | {"character": 99})
    evening.sql(
        "DROP TRIGGER events_refuse_update", f"UPDATE events SET state = '{edited}' WHERE position = {position}"
    )
    with Game(evening.location) as game:
        error = game.answer(line)["error"]
    assert (error["code"], error["position"]) == ("damaged", position)


@pytest.mark.parametrize("lost", [1, 2])
def test_a_file_cut_off_within_a_command_is_not_accused_of_breaking_a_rule(game, tmp_path, lost):
    game("new Keep Mira", "check Mira climb --task wall --dc 10")
    cut = Forgery(game, tmp_path / "cut.jsonl")
    del cut.lines[-lost:]
    assert [(each["position"], each["kind"]) for each in cut.problems()] == [(len(cut.lines) + 1, "chain")]
