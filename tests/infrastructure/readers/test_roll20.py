"""Roll20 chat archives, in both their forms."""

import json

from benchmarks.logs import EVENING, roll20_id, roll20_msgdata, roll20_page
from benchmarks.logs import roll20_div as div
from benchmarks.logs import roll20_inline as inline
from benchmarks.logs import roll20_result as result
from domain.imports.finds import FoundDie

COMMAND = (
    '<div class="formula">rolling 1d20+2</div>'
    '<div class="diceroll d20"><div class="didroll">14</div></div><div class="rolled">16</div>'
)


def command(kind="rollresult", roll=None):
    content = json.dumps(roll or result(14, plus=2))
    return {"type": kind, "who": "Sam (GM)", "content": content, "origRoll": "1d20+2", "signature": "ab12"}


def test_a_roll_is_the_same_in_both_forms_and_read_once(reading):
    data = roll20_msgdata({roll20_id(1): command()})
    page = roll20_page([div(1, COMMAND, "Sam (GM)", "rollresult")])
    [from_data], [from_page], [from_both] = (reading(text).finds for text in (data, page, page + data))
    assert from_data.key == from_page.key == from_both.key
    assert from_both.roll.signature == "ab12"
    for find in (from_data, from_page):
        assert (find.speaker, find.roll.time, find.roll.total) == ("Sam", EVENING + 60_000, 16)
        assert (find.roll.dice, find.roll.modifiers) == ((FoundDie(20, 14),), (("", 2),))


def test_only_public_types_are_public(reading):
    kinds = ["rollresult", "gmrollresult", "secretrollresult"]
    found = reading(roll20_msgdata({roll20_id(at): command(kind) for at, kind in enumerate(kinds)}))
    assert [find.secret for find in found.finds] == [False, True, True]


def test_a_sheet_template_gives_the_character_and_purpose(reading):
    message = {
        "type": "general",
        "who": "Sam",
        "content": "{{name=^{sleight_of_hand}}} {{charname=Mira}} {{roll=$[[1]]}} {{critconfirm=$[[2]]}}",
        "inlinerolls": [
            {"expression": "1", "results": {"rolls": [{"type": "M", "expr": 1}], "total": 1}},
            {"expression": "1d20cs>18+-1[STR]+(0)[TEMP]", "results": result(9, plus=-1)},
            {"expression": "1d20", "results": result(9)},
        ],
    }
    found = reading(roll20_msgdata({roll20_id(0): message, roll20_id(1): {"type": "general", "content": "hi"}}))
    check, spare = found.finds
    assert (check.speaker, check.roll.what) == ("Mira", "Sleight of hand")
    assert (check.roll.modifiers, check.roll.note) == ((("STR", -1),), None)
    assert "critconfirm" in spare.roll.note
    assert (check.key != spare.key, found.chat) == (True, 1)


def test_dice_in_a_dropped_group_are_dropped(reading):
    group = {"type": "G", "rolls": [result(4)["rolls"], result(15)["rolls"]], "results": [{"d": True}, {}]}
    [find] = reading(roll20_msgdata({"id": command(roll={"rolls": [group], "total": 15})})).finds
    assert (find.roll.dice, find.roll.time) == ((FoundDie(20, 4, False), FoundDie(20, 15)), None)


def test_inline_dice_take_their_size_from_the_formula(reading):
    roll = inline("2d20kh1 + 0d6 + 1d4[bless d8] + 2", "(<!3>+<17>)+()+(<4>)+2", 23)
    [find] = reading(roll20_page([div(0, roll, "Bo")])).finds
    assert find.roll.dice == (FoundDie(20, 3, False), FoundDie(20, 17), FoundDie(4, 4))
    assert find.roll.modifiers == (("", 2),)


def test_who_rolled_when_the_header_is_missing_or_names_the_recipient(reading):
    roll = inline("d20", "(<7>)", 7)
    divs = [
        div(0, "hello", "Bo"),
        div(1, roll),
        div(2, roll, classes="emote"),
        div(3, roll, "(To Kit)", "private whisper"),
        div(4, roll, "(From Kit)", "private whisper"),
    ]
    found = [(find.speaker, find.secret) for find in reading(roll20_page(divs)).finds]
    assert found == [("Bo", False), (None, False), (None, True), ("Kit", True)]


def test_a_drawn_template_names_its_rolls(reading):
    table = f"<table><caption>Bow</caption><tr><td>Damage</td><td>{inline('1d8', '(<5>)', 5)}</td></tr></table>"
    [find] = reading(roll20_page([div(0, table, "Bo")])).finds
    assert (find.roll.what, find.roll.kind) == ("Bow damage", "dice")


def test_cut_off_archives_and_other_pages_are_refused(refusal):
    assert "cut off" in refusal(roll20_msgdata({"id": command()})[:-60])
    assert "cut off" in refusal(roll20_page([div(1, COMMAND, "Sam")])[:-40])
    assert "not a Roll20 chat archive" in refusal("<html><body>Log in</body></html>")
