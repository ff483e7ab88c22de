"""Speech, emotes and narration, as lines of the log."""

import re

import pytest

from tests.application.transfer.fantasy_grounds import rolled, said, started, written

EVENING = [
    started(14),
    said("5E ruleset v3.3.11 for Fantasy Grounds", "880000"),
    said("The door is barred.", "000000"),
    said("Orla: Stand back, Bryn.", "261A12"),
    rolled("Orla: [SKILL] Athletics", "d20+4", 19),
    said("Orla dusts off her hands.", "880000"),
    said("Sam (Orla): the password is swordfish", "005500"),
    said("GM -> Orla: the guard is a spy"),
    said("Orla [Elvish]: [Translation] trust nobody", "261A12"),
    said("trust nobody", "261A12"),
    said("GM: ", "005500"),
]


def lines(game, options="--view players"):
    return [each for each in game(f"log --all {options}")["entries"] if each["type"] in ("chat", "roll")]


@pytest.fixture
def log(tmp_path):
    return written(tmp_path, EVENING)


def test_chat_stays_out_unless_it_is_asked_for(game, log):
    assert game(f"import {log} --new Road")["lines_of_chat"] == 0
    assert [each["type"] for each in lines(game, "")] == ["roll"]


def test_lines_come_in_order_among_the_rolls_without_whispers_or_banners(game, log):
    assert "Orla: Stand back, Bryn." in game(f"import {log} --new Road --chat --dry-run")["sample"]
    assert game(f"import {log} --new Road --chat")["party"] == ["Orla"]
    assert [each.get("style") and each["text"] for each in lines(game)] == [
        "The door is barred.",
        "Orla: Stand back, Bryn.",
        None,
        "Orla dusts off her hands.",
        "Sam (out of character): the password is swordfish",
    ]
    assert [(each["text"], each["secret"]) for each in lines(game, "")[5:]] == [("Orla: trust nobody", True)]
    assert [each["speaker"] for each in lines(game, "--search dusts")] == ["Orla"]
    assert len(lines(game, "--character Orla --view players")) == 3
    assert game(f"import {log} --chat")["lines_of_chat"] == 0
    game("verify")


def test_an_erased_line_is_gone_and_no_import_brings_it_back(game, log, tmp_path):
    game(f"import {log} --new Road --chat")
    (line,) = lines(game, "--search swordfish")
    game(f"erase {line['position']} --why private --yes", f"import {log} --chat", "verify")
    assert lines(game, "--search swordfish") == []
    game(f"export --format jsonl --view gm -o {tmp_path / 'gm.jsonl'}", f"verify {tmp_path / 'gm.jsonl'}")
    assert "swordfish" not in (tmp_path / "gm.jsonl").read_text()


def test_chat_that_is_added_later_is_undone_alone_and_can_come_again(game, log):
    game(f"import {log} --new Road")
    report = game(f"import {log} --chat")
    assert (report["imported"], report["lines_of_chat"]) == (0, 5)
    game(f"undo {report['event']} --yes", "verify")
    assert [each["type"] for each in lines(game, "")] == ["roll"]
    assert game(f"import {log} --chat")["lines_of_chat"] == 5


def test_a_line_follows_a_rename_and_cannot_be_reworded(game, log):
    game(f"import {log} --new Road --chat", "character rename Orla Wren")
    (line,) = lines(game, "--search dusts")
    assert line["text"] == "Wren dusts off her hands."
    assert game.refused(f"note other --replace {line['position']}") == "not_allowed"


def test_erasing_a_name_can_take_along_the_lines_and_notes_that_hold_it(game, log):
    game(f"import {log} --new Road --chat", "character add Bryn", "note 'Bryn owes a favour'", "note 'Rain.'")
    question = game.answer("erase --character Bryn --why asked")["error"]
    assert "the line of chat at event" in question["message"]
    assert {"yes": True, "mentions": True} in [step["arguments"] for step in question["steps"]]
    game("erase --character Bryn --why asked --mentions --yes", "verify")
    assert game("log --search Bryn")["entries"] == []
    assert len(game("log --search Rain")["entries"]) == 1


def test_the_recap_of_a_game_in_text_leaves_its_story_unfolded(game, log, tmp_path):
    game(f"import {log} --new Road --chat")
    written(tmp_path, [*EVENING, *(said(f"Orla: I take step {step}.", "261A12") for step in range(30))])
    game(f"import {log} --chat")
    story = re.sub("(?s)<details>.*?</details>", "", game.text("export --format md"))
    assert (story.count("The door is barred."), story.count("I take step")) == (1, 30)


def test_an_erased_line_stays_out_after_restoring_a_backup_that_never_had_it(game, log, tmp_path):
    backup = tmp_path / "backup.db"
    game(f"import {written(tmp_path, EVENING[:5])} --new Road --chat --show gm-rolls", f"backup {backup}")
    game(f"import {written(tmp_path, EVENING)} --chat")
    [password] = lines(game, "--search swordfish")
    game(f"erase {password['position']} --why private --yes", f"restore {backup} --yes")
    assert game(f"import {log} --chat")["lines_of_chat"] == 2
    assert lines(game, "--search swordfish") == []
    game("verify", "rebuild")
