"""Modifiers and faces are read whole, or refused."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.dice.faces import read_faces
from domain.dice.modifiers import read_modifiers, with_modifiers
from domain.notation.parser import SIGNS
from domain.notation.tree import LARGEST_NUMBER, MOST_DICE, MOST_SIDES
from domain.refusals import Refusal
from domain.terms import Modifier
from domain.text import task_key
from tests.chance import rounds

fuzzed = settings(max_examples=len(rounds(150, 10_000)))
noise = st.text() | st.text("0123456789dD%+-−=[] ,x٣²\n", max_size=14)
labels = st.sampled_from(["", "rope", "bless 2", "d4", "Zoë's-luck"])
counts = st.integers(-MOST_DICE // 5, MOST_DICE // 5).filter(bool)
modifiers = st.builds(Modifier, labels, st.integers(-LARGEST_NUMBER, LARGEST_NUMBER)) | st.builds(
    Modifier, labels, counts, st.integers(1, MOST_SIDES).filter(lambda sides: sides != 66)
)


def written(modifier, minus="-", d="d", gap=""):
    amount = f"{abs(modifier.value)}{d}{modifier.sides}" if modifier.sides else abs(modifier.value)
    return f"{minus if modifier.value < 0 else '+'}{gap}{amount}{gap}" + f"[{modifier.label}]" * bool(modifier.label)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("1D4", [("", 1, 4)]),
        ("d4", [("", 1, 4)]),
        ("+-2", [("", -2, 0)]),
        ("−2", [("", -2, 0)]),
        ("1d4[guidance]", [("guidance", 1, 4)]),
        ("bane = -d4", [("bane", -1, 4)]),
        ("d%+3", [("", 1, 100), ("", 3, 0)]),
        ("1d4 bless", [("bless", 1, 4)]),
        ("status bless=1", [("status bless", 1, 0)]),
        ("half level=7/2", [("half level", 3, 0)]),
        ("surge=-2d6kh1", [("surge", -1, 0, "2d6kh1")]),
        ("1d6ro=1", [("", 1, 0, "d6ro1")]),
    ],
)
def test_modifiers_are_typed_as_players_type_them(text, read):
    assert read_modifiers(text) == [Modifier(*each) for each in read]


@pytest.mark.parametrize(
    ("text", "spot"),
    [("2x", 1), ("1d4+", 4), ("2d20zz1", 4), ("1.5", 1), ("2 3", 2), ("a=1[b]", 4), ("0d6", 0), ("1d1001", 0), ("", 0)],
)
def test_anything_else_is_refused_with_the_spot_marked(text, spot):
    with pytest.raises(Refusal) as refused:
        read_modifiers(text)
    assert refused.value.reason == "bad_notation"
    assert refused.value.message.endswith(f"\n  {text}\n  {' ' * spot}^")


@pytest.mark.parametrize(
    ("within", "past"),
    [
        (["9999"], ["10000"]),
        (["100d1000"], ["101d2"]),
        (["60d4", "-40d4"], ["60d4", "-41d4"]),
        (["1"] * 50, ["1"] * 51),
    ],
)
def test_the_stated_limits_hold(within, past):
    assert with_modifiers((), within)
    with pytest.raises(Refusal) as refused:
        with_modifiers((), past)
    assert refused.value.reason in ("bad_notation", "too_many_modifiers")


@fuzzed
@given(
    st.lists(modifiers, min_size=1, max_size=5), st.sampled_from(["-", "−", "+-"]), st.sampled_from("dD"), st.booleans()
)
def test_whatever_can_be_written_is_read_back(terms, minus, d, spaced):
    assert read_modifiers("".join(written(term, minus, d, " " * spaced) for term in terms)) == terms


@fuzzed
@given(noise)
def test_any_text_is_a_modifier_within_the_limits_or_bad_input(text):
    try:
        terms = read_modifiers(text)
    except Refusal as refusal:
        assert refusal.code == "bad_input"
        return
    assert terms and all(abs(term.value) <= LARGEST_NUMBER and 0 <= term.sides <= MOST_SIDES for term in terms)
    with pytest.raises(Refusal):
        read_modifiers(f"{text.partition('#')[0]} 7")


@fuzzed
@given(noise)
def test_any_text_is_faces_with_nothing_left_over_or_bad_input(text):
    try:
        faces = read_faces([text])
    except Refusal as refusal:
        assert refusal.code == "bad_input"
        return
    assert "".join(map(str, faces)).replace("0", "") == "".join(
        text.translate(SIGNS).replace(",", " ").split()
    ).replace("0", "")


@fuzzed
@given(st.text("abeénothAÉT '’-1", max_size=12))
def test_a_task_is_the_same_in_any_case_and_without_its_accents(name):
    assert task_key(name) == task_key(name.upper()) == task_key(name.replace("é", "e").replace("É", "E"))


@pytest.mark.parametrize(
    ("typed", "faces", "told"),
    [
        ("5d6 >= 4", "1,4,6,3,5", "5d6cs>=4 (1, 4, 6, 3, 5) = 3"),
        ("2dFro=-1", "0,-,+", "2dFro=-1 (0, - rerolled, +) = 1"),
        ("1d20ro1+2 adv", "1,7,9", "2d20ro1kh1 (1 rerolled, 7 dropped, 9) + 2 = 11"),
        ("2d6[fire]+1d4[cold]", "1,2,3", "2d6 (1, 2) [fire] + 1d4 (3) [cold] = 6"),
    ],
)
def test_plain_dice_are_read_whole_and_say_what_was_understood(game, typed, faces, told):
    game("new Table Ash")
    assert told in game.text(f"dice Ash '{typed}' --dice={faces}")
    assert game("verify")["ok"]
