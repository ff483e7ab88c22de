"""Summaries, and notes that are added to a past session."""

import pytest

from benchmarks.logs import foundry_message, foundry_roll, write_nedb


@pytest.fixture
def keep(game):
    game("new Keep Mira", "check Mira climb --task wall --dc 15 --dice 19", "session end", "session start")
    return game


def summaries(game, more=""):
    return [each["summary"] for each in game(f"session list {more}")["sessions"]]


def words(game, more):
    return [each["note"] for each in game(f"log {more}")["entries"] if "note" in each]


def test_a_summary_goes_to_the_latest_session_unless_one_is_named(keep):
    keep("session summary Two", "session summary One --session 1")
    assert summaries(keep) == summaries(keep, "--view players") == ["One", "Two"]
    assert summaries(keep, "--at session:1") == [None]


def test_a_session_ends_with_its_summary_inside_its_fingerprint(keep):
    ended = keep("session end --summary 'They lived.'")
    assert summaries(keep, f"--at {ended['position']}") == [None, "They lived."]
    assert keep(f"verify --fingerprint {ended['fingerprint']}")["ok"]


def test_undo_brings_the_earlier_version_back_and_erase_takes_them_all(keep):
    first = keep("session summary Zqxfirst")["position"]
    keep("session summary Zqxsecond", "session summary Zqxthird", "undo")
    assert summaries(keep)[1] == "Zqxsecond"
    assert "the summary" in keep.answer(f"erase {first} --why spoiler")["error"]["message"]
    keep(f"erase {first} --why spoiler --yes")
    assert summaries(keep) == [None, None]
    assert "Zqx" not in keep.text("export --view gm")
    keep("session summary Anew")
    assert (summaries(keep)[1], words(keep, "--search anew")) == ("Anew", ["Anew"])
    assert keep("verify")["ok"]


@pytest.mark.parametrize("named", [True, False])
def test_earlier_versions_can_be_erased_alone(keep, named):
    first = keep("session summary Zqxfirst")["position"]
    secret = keep("session summary Latest", "note Plot --secret")["position"]
    keep(f"note Twist --replace {secret}", f"erase {first if named else ''} --earlier --why edited --yes")
    assert "Zqx" not in keep.text("export --view gm")
    assert "Plot" in keep.text("export --view gm")
    assert (summaries(keep)[1], words(keep, "--search latest")) == ("Latest", ["Latest"])
    assert keep.why("erase --earlier --why edited --yes") == "final: no_earlier_version"
    assert keep("verify")["ok"] and keep("verify --view players")["ok"]


def test_a_late_note_is_listed_with_its_session_and_no_other(keep):
    late = keep("note Now", "note Rust --session 1")["position"]
    keep(f"note Rusty --replace {late}", "note Plot --session 1 --secret", "note Also --session 2")
    assert words(keep, "--session 1") == ["Rusty", "Plot"]
    assert words(keep, "--session 1 --limit 1") == ["Plot"]
    assert words(keep, "--session 1 --view players") == ["Rusty"]
    assert words(keep, "--session 2") == ["Now", "Also"]
    assert [each["heading"] for each in keep("log --search rusty")["entries"]] == ["Session 1"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("note x --session 3", "unknown_name: unknown_session"),
        ("note x --session 1 --check 1", "bad_input: note_has_a_place"),
        ("session summary x --session 0", "unknown_name: unknown_session"),
        ("session summary ' '", "bad_input: empty_text"),
    ],
)
def test_what_has_no_place_is_refused(keep, line, why):
    assert keep.why(line) == why


def test_a_summary_keeps_a_stray_session(keep):
    roll = keep("session end", "check Mira climb --dice 3")["position"]
    keep("session summary Short", f"undo {roll}")
    assert summaries(keep) == [None, None, "Short"]
    assert keep("verify")["ok"]


def test_the_summary_of_an_undone_import_stays_in_the_log_and_goes_to_no_later_session(game, tmp_path):
    write_nedb(tmp_path / "messages.db", [foundry_message("a", foundry_roll(12))])
    game("new Keep Mira")
    imported = game("state")["position"] + 1
    game(f"import {tmp_path / 'messages.db'}", "session summary Kept", f"undo {imported} --yes", "session start")
    assert summaries(game) == [None]
    assert words(game, "--all") == ["Kept"]
    game("session summary Another")
    assert summaries(game) == ["Another"]
    assert game("verify")["ok"]


def test_the_log_does_not_say_that_a_note_is_erased_if_only_its_earlier_versions_are(game):
    game("new Crypt Mira", "note one", "note two --replace 3", "erase --earlier --why tidy --yes")
    game("note three", "note four --replace 3", "note five --replace 6", "erase --earlier --why again --yes")
    assert [each["text"] for each in game("log")["entries"] if each["type"] == "words.erased"] == [
        "The GM erases the earlier versions of the note at event 3: tidy",
        "The GM erases the earlier versions of 2 notes: again",
    ]
    assert game("verify")["ok"]


def test_undo_says_how_to_mend_what_it_cannot_take_back(keep):
    error = keep.answer(f"undo {keep('session title Fog')['position']}")["error"]
    assert ("a title" in error["message"], error["steps"][0]["command"]) == (True, "session title")


def test_an_erasures_line_stays_the_same_after_later_sessions_and_erasures(keep):
    first = keep("session summary First")["position"]
    keep("session summary Second", "session start", "erase --earlier --why edited --yes")
    assert keep("verify")["ok"]
    keep(f"erase {first} --why spoiler --yes")
    assert keep("verify")["ok"]
    assert "erases the earlier versions of the summary" in keep.text("log --search earlier")


def test_a_note_on_a_roll_is_told_to_leave_out_its_session(keep):
    assert keep.answer("note x --session 1 --check 1")["error"]["hint"] == "leave out --session"
