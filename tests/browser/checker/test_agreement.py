"""The checker and `verify` are written apart, and must give one answer."""

import json
import re
from pathlib import Path

import pytest

from tests.domain.verify.forgeries import FORGERIES
from tests.forgery import Forgery
from tests.game import ROOT
from tests.properties.random_play import EACH_RULEBOOK, play_randomly
from tests.rulebooks import EVERY_RULEBOOK, FILES, INVENTED

RELEASED = sorted((ROOT / "tests/released").glob("format-*/*"))
NOT_RULES = {
    *("no_beginning", "opens_another_event", "wrong_keys", "not_waiting", "not_rolled"),
    *("no_witness", "wrong_key", "witness_off_call", "bad_word", "wrong_witnessed_dice", "keys_used_up"),
    *re.findall(r'"([a-z]+(?:_[a-z]+)+)"', (ROOT / "domain/verify/erasures.py").read_text(encoding="utf-8")),
}
"""The reasons for which the checker too must fail a log whose chain is valid."""


def now(game):
    return game("fingerprint")["fingerprint"]


@pytest.mark.parametrize("folder", RELEASED, ids=lambda folder: folder.name)
def test_a_released_log_holds_with_a_receipt_for_each_witnessed_throw(checker, game, folder, tmp_path):
    lines = [json.loads(line) for line in (folder / "gm.jsonl").read_text(encoding="utf-8").splitlines()]
    kept = [lines[0]["fingerprint"]]
    for event in (line["event"] for line in lines[1:] if "witness" in line["event"]):
        mark = "+reroll" if event["type"] == "check.rerolled" else "+heroic" if "heroic" in event else ""
        before = event["command"] - 1
        kept.append(f"{event['check']}{mark}:{before}-{lines[before]['link'][:32]}:{event['witness']['word']}")
    for view in ("gm", "players"):
        (log := tmp_path / "log.jsonl").write_bytes((folder / f"{view}.jsonl").read_bytes())
        assert checker.agrees(game, log, kept[0])[0].holds
        checker.agrees(game, log, *kept)


@pytest.mark.parametrize("seed", EACH_RULEBOOK)
def test_random_play_holds(checker, game, tmp_path, seed):
    answers = [turn.answer for turn in play_randomly(game, seed).played if turn.answer]
    assert checker.agrees_in_both_views(game, tmp_path, now(game)).holds
    checker.agrees_in_both_views(game, tmp_path, *filter(None, (answer.get("receipt") for answer in answers)))


@pytest.mark.parametrize("rules", [INVENTED[name].as_posix() if name in INVENTED else name for name in EVERY_RULEBOOK])
def test_witnessed_dice_of_every_rulebook_are_confirmed_and_other_faces_fail(checker, game, forge, tmp_path, rules):
    game(f"new Keep Mira --rules {rules}")
    receipts = []
    for number, terms in enumerate(
        ("", "--mod 3", "--mod 5", "--mod -2", "--advantage", "--disadvantage", "--mod 3d4!ro1+dF")
    ):
        calls = (f"call Mira none/swim --task t{number} {terms} {dc}" for dc in ("--dc 3", ""))
        if called := next((each for each in map(game.answer, calls) if "error" not in each), None):
            receipts.append(game(f"roll {called['id']} --word pêche")["receipt"])
            game.answer(f"boost {called['id']} 1")
            receipts.append(game.answer(f"reroll {called['id']} --free luck --word plum").get("receipt"))
    receipts = list(filter(None, receipts))
    answer = checker.agrees_in_both_views(game, tmp_path, *receipts)
    assert [verdict for _, verdict in answer.verdicts] == ["confirmed"] * len(receipts) and len(receipts) >= 3
    forgery = forge()
    faces = forgery.last("check.rolled")["roll"]["dice"]
    faces[0] = 0 if faces[0] == 1 and rules == "fate" else 2 if faces[0] == 1 else 1
    assert "other dice than its key" in checker.agrees(game, Path(forgery.rechain("players").write()))[0].text


@pytest.mark.parametrize(
    ("rules", "call", "only"),
    [
        ("willpower", "occult --mod 5 --dc 40", "2,5"),
        ("chains", "hack --mod 9 --dc 40", "1,3,4"),
        ("chains", "4d4!+2d4ro1 --kind damage --mod 2d4!", "2,6"),
        ("stress", "wits --mod 4 --with stress=2", ""),
        ("wild-die", "notice --dc 40", ""),
    ],
)
def test_a_reroll_of_some_dice_is_confirmed_for_just_its_places(checker, game, tmp_path, rules, call, only):
    game(f"new Keep Mira --rules {FILES[rules].as_posix()}", "rules set let-it-roll=off")
    receipts = []
    for number in range(1, 13):
        game(f"call Mira {call}", f"roll {number} --word fig")
        # A chosen die may show a face that is kept.
        again = game.answer(f"reroll {number} --free luck --word plum" + f" --only {only}" * bool(only))
        receipts += filter(None, [again.get("receipt")])
        if number % 3 == 0 and "error" not in again:
            game("undo", f"amend {number} --mod 1 --why slip")
            receipts.pop()
    others = [re.sub(r"\+reroll[=0-9,]*", "+reroll=1,2", each) for each in receipts]
    for kept, verdict in ((receipts, "confirmed"), (others, "failed")):
        assert {each for _, each in checker.agrees_in_both_views(game, tmp_path, *kept).verdicts} == {verdict}


@pytest.mark.parametrize("case", [case for case in FORGERIES if case.reason in NOT_RULES], ids=lambda case: case.reason)
def test_a_forgery_under_a_valid_chain_fails(checker, game, tmp_path, case):
    game(f"new Keep Mira Bo Cy --rules {case.rules}", *filter(None, case.lines.split("; ")))
    log = Forgery(game, tmp_path / "forged.jsonl")
    for change in case.edits:
        change(log)
    for view in case.views:
        assert "does not hold" in checker.agrees(game, Path(log.rechain(view).write()))[0].text


def _in_last_line(old, new):
    return lambda log: log.lines.append(re.sub(old, new, log.lines.pop(), count=1))


def _passed_off_as_secret(log):
    log.rechain("players").lines[-1] = re.sub('"event":.*', f'"withheld":"{"0" * 64}"}}', log.lines[-1])


def _words_dropped(log):
    log.strip(log.last("note.added"))
    log.rechain()


BREAKS = {
    "edited": lambda log: log.lines.__setitem__(7, log.lines[7].replace('"time":', '"time":1')),
    "dropped": lambda log: log.lines.pop(7),
    "moved": lambda log: log.lines.insert(4, log.lines.pop(5)),
    "inserted": lambda log: log.lines.insert(6, log.lines[5]),
    "cut between lines": lambda log: log.lines.pop(),
    "cut within a line": _in_last_line('"event".*', ""),
    "too few in the header": lambda log: log.header.update(events=7),
    "another fingerprint in the header": lambda log: log.header.update(fingerprint="1-" + "0" * 32),
    "another campaign": lambda log: log.header.update(campaign="0" * 16),
    "passed off as secret": _passed_off_as_secret,
    "a second event in the line": _in_last_line(r"\}$", ',"event":{"type":"session.ended","session":1}}'),
    "words edited": _in_last_line("wall wins", "wall loses"),
    "words added to": _in_last_line('"text"', '"check":1,"text"'),
    "words dropped": _words_dropped,
}


@pytest.mark.parametrize("tamper", BREAKS.values(), ids=BREAKS)
def test_a_broken_chain_names_the_same_event(checker, evening, forgery, tamper):
    tamper(forgery)
    answer, report = checker.agrees(evening, Path(forgery.write()), f"1:{now(evening)}:plum")
    assert re.search(r"Event (\d+):", answer.text)[1] == str(report["problems"][0]["position"])
    assert answer.verdicts == [(1, "unchecked")]


def test_the_players_log_cannot_be_passed_off_as_the_gms(checker, evening, forgery):
    forgery.rechain("players").header["view"] = "gm"
    assert "claims to be the GM's" in checker.agrees(evening, Path(forgery.write()))[0].text


def test_a_recomputed_chain_gives_the_range_up_to_the_first_fingerprint_that_fails(checker, evening, forgery):
    pins = [evening(f"fingerprint --at {at}")["fingerprint"] for at in (12, 3, 15)]
    forgery.last("check.called", check=1)["call"]["how"] = "carelessly"
    assert "events 4 to 12" in checker.agrees(evening, Path(forgery.rechain().write()), *pins)[0].text


def test_a_cut_with_a_new_header_fails_a_later_fingerprint(checker, evening, forgery):
    forgery.drop(forgery.last("note.added"))
    assert "older copy" in checker.agrees(evening, Path(forgery.rechain().write()), now(evening))[0].text


@pytest.mark.parametrize(
    ("mark", "afterwards", "verdict"),
    [
        ("", "roll 1 --word pêche; reroll 1 --word plum; undo", "confirmed"),
        ("", "roll 1 --word pêche; boost 1 d8; undo; deal 1; undo", "confirmed"),
        ("", "roll 1 --word pêche; amend 1 --each --why all", "confirmed"),
        ("", "roll 1 --word pêche; reveal 1; amend 1 --each --why all", "confirmed"),
        ("", "roll 1 --word pêche; boost 1 2; amend 1 --each --why all", "confirmed"),
        ("", "roll 1 --word pêche; amend 1 --dc 9 --disadvantage --why slip; undo", "confirmed"),
        ("", "amend 1 --dc 9 --why slip; undo; roll 1 --word pêche; reveal 1", "confirmed"),
        ("+heroic", "roll 1 --word pêche --heroic", "confirmed"),
        ("+reroll", "roll 1; reroll 1 --word pêche; reroll 1 --free luck; undo", "confirmed"),
        ("+reroll", "roll 1", "unused"),
        ("", "roll 1 --word pêche; appeal 1 cloak --advantage; uphold 1", "changed"),
        ("", "roll 1 --word pêche; appeal 1 cloak --advantage; uphold 1; undo", "confirmed"),
        ("", "roll 1 --word pêche; amend 1 --dc 9 --why slip; reveal 1", "changed"),
        ("+reroll", "roll 1; amend 1 --dc 9 --why slip; reroll 1 --word pêche", "failed"),
        ("", "void 1 --why no", "failed"),
        ("", "note later", "failed"),
        ("", "roll 1 --word peach", "failed"),
        ("", "roll 1 --dice 20,4; reroll 1 --word pêche", "failed"),
        ("", "roll 1 --word pêche --heroic", "failed"),
        ("", "roll 1 --word pêche; void 1 --why no", "changed"),
        ("", "amend 1 --dc 30 --why harder; roll 1 --word pêche", "failed"),
        ("", "roll 1 --word pêche; amend 1 --each --dc 16 --why all", "changed"),
        ("", "roll 1 --word pêche; amend 1 --each --mod 1 --why all", "changed"),
        ("+heroic", "roll 1 --word pêche", "failed"),
        ("+reroll", "roll 1; reroll 1 --dice 3", "failed"),
        ("+reroll", "roll 1; reroll 1 --word pêche; undo", "changed"),
    ],
)
def test_a_receipt_gets_the_same_verdict(checker, game, tmp_path, mark, afterwards, verdict):
    called = game("new Keep Mira", "call Mira climb --task wall --dc 15 --hide-dc --mod luck=1d4")
    game(*afterwards.split("; "))
    answer = checker.agrees_in_both_views(game, tmp_path, f"1{mark}:{called['fingerprint']}:pêche")
    assert answer.verdicts == [(1, verdict)]
    assert "does not hold" not in answer.text


def test_an_undo_that_changes_the_terms_confirms_no_receipt(checker, game, forge):
    receipt = game("new Keep Mira", "call Mira climb --dc 15", "roll 1 --word plum")["receipt"]
    game("amend 1 --dc 9 --why slip", "undo")
    forgery = forge()
    forgery.last("check.amended")["call"]["dc"] = 30
    assert checker.give(Path(forgery.rechain().write()), kept=receipt).verdicts == [(1, "changed")]


@pytest.mark.parametrize("call", ["Mira climb", "Mira poison --kind save --hide-dc", "Ogre str --npc --secret"])
def test_every_fingerprint_of_a_calls_life_gets_the_same_verdict(checker, game, tmp_path, call):
    game("new Keep Mira", f"call {call} --dc 15", "amend 1 --dc 12 --why slip", "note later", "roll 1 --word plum")
    game.answer("reveal 1")
    ends = range(1, game("fingerprint")["position"] + 1)
    receipts = [f"1:{game(f'fingerprint --at {at}')['fingerprint']}:plum" for at in ends]
    assert {(1, "confirmed"), (1, "failed")} == set(checker.agrees_in_both_views(game, tmp_path, *receipts).verdicts)


def test_every_kind_of_erasure_holds_against_an_earlier_fingerprint(checker, game, tmp_path):
    (file := tmp_path / "rolls.csv").write_text("Character,Die,Total\nOrla,4,6\nMira,5,7\n", encoding="utf-8")
    game("new Keep Mira Bo", "character set Bo --player Sam", "check Bo listen --dc 9 --secret --dice 3")
    notes = [game(f"note {text} --check 1")["position"] for text in ("first", "second")]
    game(f"erase {notes[0]} --why slip --yes", "reveal 1")
    imported, pinned = game(f"import '{file}'")["event"], now(game)
    game(f"erase {notes[1]} --why slip --yes", f"undo {imported} --yes")
    game("erase --player Sam --why asked --yes", "erase --character Bo --why asked --yes")
    answer = checker.agrees_in_both_views(game, tmp_path, pinned)
    assert answer.holds and "4 erasures" in answer.text
    assert "Erased character 2" in checker.roll(1) and "Erased" in checker.roll(2)


def test_a_roll_of_which_the_source_hides_more_and_more_holds(checker, game, tmp_path):
    game("new Keep Mira")
    pinned = now(game)
    for secret in ("", "dc", "yes"):
        (file := tmp_path / "rolls.csv").write_text(f"Character,Die,DC,Secret\nMira,5,7,{secret}\n", encoding="utf-8")
        game(f"import '{file}'")
        assert checker.agrees_in_both_views(game, tmp_path, pinned).holds
        pinned = now(game)
