"""Roll20 chat archives, in both their forms."""

import json

import pytest

from benchmarks.logs import EVENING, roll20_id, roll20_msgdata, roll20_page
from benchmarks.logs import roll20_div as div
from benchmarks.logs import roll20_inline as inline
from benchmarks.logs import roll20_result as result
from domain.found_rolls import FoundDie
from domain.notation.tree import FATE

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


def sheet(content, *rolls):
    inlinerolls = [{"expression": expression, "results": results} for expression, results in rolls]
    return roll20_msgdata({roll20_id(0): {"type": "general", "content": content, "inlinerolls": inlinerolls}})


TWO = [("1d20+1", result(6, plus=1)), ("1d20+1", result(15, plus=1))]


@pytest.mark.parametrize(("edge", "total"), [("advantage", 16), ("disadvantage", 7), ("normal", 7)])
def test_a_template_that_says_which_d20_counts_is_one_check(reading, edge, total):
    first, _ = reading(sheet("{{r1=$[[0]]}} {{r2=$[[1]]}} {{always=1}}", *TWO)).finds
    [find] = reading(sheet("{{r1=$[[0]]}} {{r2=$[[1]]}} {{" + edge + "=1}}", *TWO)).finds
    assert find.roll.dice == (FoundDie(20, 6, total == 7), FoundDie(20, 15, total == 16))
    assert (find.roll.total, find.roll.note, find.roll.modifiers, find.key) == (total, None, (("", 1),), first.key)


@pytest.mark.parametrize(("grey", "totals"), [(6, [15]), (15, [6]), (None, [6, 15])])
def test_a_drawn_template_greys_out_the_d20_that_does_not_count(reading, grey, totals):
    body = "".join(
        f'<div class="sheet-adv"><span class="{"sheet-grey" if face == grey else ""}">'
        f"{inline('1d20', f'(<{face}>)', face)}</span></div>"
        for face in (6, 15)
    )
    log = reading(roll20_page([div(0, body, "Bo")]))
    assert ([find.roll.total for find in log.finds], bool(log.assumed)) == (totals, grey is None)


def test_beyond20_writes_its_dice_as_text(reading):
    posted = "19 [2d20kh1 + 5 - 1d4] = (~3~ + 16) + 5 - (2)"
    [data] = reading(sheet("$[[0]]", (posted, {"total": 19}))).finds
    [page] = reading(roll20_page([div(0, inline(posted, "19", 19), "Bo")])).finds
    assert (data.key, data.roll) == (page.key, page.roll)
    assert data.roll.dice == (FoundDie(20, 3, False), FoundDie(20, 16), FoundDie(4, 2))
    assert (data.roll.counts, data.roll.modifiers) == ((16, -2), (("", 5),))


def test_the_die_that_colours_a_beyond20_critical_is_only_its_key(reading):
    [before] = reading(sheet("$[[0]]", ("1d0", result(0, sides=0)))).finds
    [find] = reading(sheet("$[[0]]", ("22 + 1d0cs>0cf>1 [1d20 + 2] = (20) + 2", result(0, sides=0, plus=22)))).finds
    assert (find.roll.dice, find.roll.total, find.key) == ((FoundDie(20, 20),), 22, before.key)


def test_reliable_talent_is_a_face_that_counts_as_ten(reading):
    [find] = reading(roll20_page([div(0, inline("{1d20,0d20+10}k1+4", "{(<!2>),()+10}+4", 14), "Bo")])).finds
    assert (find.roll.dice, find.roll.counts, find.roll.modifiers) == ((FoundDie(20, 2),), (10,), (("", 4),))


def beacon(body=""):
    return (
        '<rolltemplate class="dnd-2024 dnd-2024--roll"><div class="meta__character-name">Wren</div>'
        '<div class="header__title" data-rollsubcategory="Attack">Sling</div>'
        f'<span class="die__total--preferred" data-result="17">17</span>{body}</rolltemplate>'
    )


@pytest.mark.parametrize(("marks", "secret"), [({}, False), ({"secret": True}, True), ({"secrecy": "gm"}, True)])
def test_a_2024_sheet_card_is_one_roll_in_both_forms(reading, marks, secret):
    rolls = {"Base": {"expression": "1d20", "results": result(9)}, "Bless": {"results": result(3, sides=4)}}
    message = {"type": "advancedroll", "who": "Sam", "content": beacon(), "rolls": rolls, **marks}
    [data] = reading(roll20_msgdata({roll20_id(0): message})).finds
    spans = inline("1d20", "(<9>)", 9) + inline("1d4", "(<3>)", 3)
    drawn = beacon(spans.replace("inlinerollresult", "rt-formula__evaluated-string"))
    [page] = reading(roll20_page([div(0, drawn, "Sam")])).finds
    assert (data.secret, data.key) == (secret, page.key)
    for find in (data, page):
        assert (find.speaker, find.roll.what, find.roll.kind, find.roll.total) == ("Wren", "Sling", "attack", 17)
        assert find.roll.dice == (FoundDie(20, 9), FoundDie(4, 3))


@pytest.mark.parametrize(
    "archive",
    [
        roll20_msgdata({roll20_id(0): {"type": "advancedroll", "content": beacon()}}),
        roll20_page([div(0, beacon(), "Bo")]),
        roll20_page([div(0, inline("15 [1d20 + 3] = ?", "15", 15), "Bo")]),
        roll20_page([div(0, inline("1d20 + 3", "?", 15), "Bo")]),
    ],
)
def test_dice_that_cannot_be_read_are_skipped_and_never_chat(reading, archive):
    log = reading(archive)
    assert (log.finds, log.chat, len(log.unread)) == ([], 0, 1)


@pytest.mark.parametrize("formula", ["0d6 + 2", "(1-1)d6 + 2", "2 [add 1d6]", "(2) cold damage"])
def test_a_sum_with_no_dice_is_chat(reading, formula):
    log = reading(roll20_page([div(0, inline(formula, "(2)", 2), "Bo")]))
    assert (log.finds, log.chat, log.unread) == ([], 1, [])


def test_fate_dice_are_read_from_data_from_a_command_and_from_an_inline_roll(reading):
    thrown = result(1, 0, -1, 1, sides=3)
    thrown["rolls"][0]["fate"] = True
    drawn = "".join(f'<div class="diceroll d6"><div class="didroll">{face}</div></div>' for face in "+0-+")
    said = f'<div class="formula">rolling 4dF</div>{drawn}<div class="rolled">1</div>'
    for text in (
        roll20_msgdata({roll20_id(1): command(roll=thrown) | {"origRoll": "4dF"}}),
        roll20_page([div(1, said, "Sam", "rollresult")]),
        roll20_page([div(1, inline("4dF", "(<+><0><-><+>)", 1), "Sam", "general")]),
    ):
        [find] = reading(text).finds
        assert (find.roll.dice, find.roll.total) == (tuple(FoundDie(FATE, face) for face in (1, 0, -1, 1)), 1)


def test_chat_is_the_same_in_both_forms_and_has_no_whisper_or_card(reading):
    typed = [
        ("desc", "", "Snow falls."),
        ("general", "Mira", "Who goes there?"),
        ("emote", "Mira", "Mira draws."),
        ("general", "Sam (GM)", "((back in five))"),
        ("whisper", "Sam (GM)", "it is a trap"),
    ]
    messages = {
        roll20_id(at): {"type": kind, "who": who, "content": text} for at, (kind, who, text) in enumerate(typed)
    }
    messages[roll20_id(9)] = {"type": "general", "who": "Mira", "content": "{{name=Light}}", "rolltemplate": "spell"}
    drawn = [
        div(at, text, who if kind in ("general", "whisper") else None, kind)
        for at, (kind, who, text) in enumerate(typed)
    ]
    drawn.append(div(9, '<div class="sheet-rolltemplate-spell">Light</div>', "Mira", "general"))
    from_data, from_page = (reading(text, chat=True).finds for text in (roll20_msgdata(messages), roll20_page(drawn)))
    assert from_data == from_page
    assert [(find.speaker, find.said.style, find.said.text) for find in from_data] == [
        (None, "narration", "Snow falls."),
        ("Mira", "speech", "Who goes there?"),
        ("Mira", "emote", "draws."),
        ("Sam", "out of character", "((back in five))"),
    ]


@pytest.mark.parametrize("mark", [{"secret": True}, {"whisper": "gm"}, {"secrecy": "super"}, {"target": "gm"}])
def test_a_message_that_is_marked_as_hidden_is_no_line_of_chat(reading, mark):
    said = {"type": "general", "who": "Sam (GM)", "content": "the mayor did it"}
    assert reading(roll20_msgdata({roll20_id(1): said | mark}), chat=True).finds == []
