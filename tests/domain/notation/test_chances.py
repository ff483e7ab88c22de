"""icepool's count of a tree, held against throwing every run of faces."""

from collections import Counter
from math import prod
from random import Random

import pytest

from domain.dice.judge import shown
from domain.dice.modifiers import read_line
from domain.notation.chances import falls
from domain.notation.formulas import THROWN, Question
from domain.notation.tray import Tray
from domain.notation.tree import dice_in
from tests.chance import seeds
from tests.domain.notation.counting import every_throw
from tests.domain.notation.expressions import expression

SECOND = Question("", place=2)


def assert_agrees(text, counted=(), negligible=0, within=1e-12):
    tree = read_line(text).tree
    counted = [Question("", range(each, each + 1)) if type(each) is int else each for each in counted]

    def throw(draw):
        value = (tray := Tray(draw)).throw(tree)
        return value, *(each.answer(shown(tray)[THROWN]) for each in counted)

    plain = Counter()
    for key, chance in every_throw(throw, negligible):
        plain[key] += chance
    found = falls(tree, counted)
    total = sum(ways for *_, ways in found)
    exact = Counter({(value, *counts.values()): ways / total for value, counts, ways in found})
    assert max(abs(exact[key] - plain[key]) for key in {*exact, *plain}) < within, text


@pytest.mark.parametrize("seed", seeds(2))
def test_dice_that_end_are_counted_exactly(seed):
    random = Random(seed)
    for _ in range(60):
        text = expression(random, 1, endless=False)[0]
        if prod(each.sides ** (each.count * (1 + ("ro" in text))) for each in dice_in(read_line(text).tree)) < 3_000:
            assert_agrees(text, random.choice(((), (), (1,), (1, 2), (1, SECOND))))


@pytest.mark.parametrize(
    "text",
    [
        *("3d4cs>=3[red] + 2d4cs>=3", "2d4 + 3d4kh2[Red]", "{d6[red], 2d3kl1}kh", "(d4 - 2dF)[red] * d3"),
        *("2z4[red] + z3", "d00", "2d00kl1[red]", "2d00kh1", "5d4dh1dl1[red]", "4d4kl3cs<=2"),
    ],
)
def test_labelled_terms_single_dice_and_dice_from_zero_are_counted_exactly(text):
    assert_agrees(text, (0, SECOND, Question("red", range(1, 3)), Question("red", place=1)))


@pytest.mark.parametrize(
    "text",
    [
        "2d4!",
        "d4!!mi6",
        "2d4!cs>=3",
        "2d4!!kh1",
        "2d4!!cs>=6",
        "2d4rr1",
        "{d4!,d3!}kh-1",
        "d4!ro1",
        "2dF!",
        "3d4kh2cs>=3",
    ],
)
def test_dice_that_explode_or_are_rerolled_again_are_counted_as_far_as_matters(text):
    assert_agrees(text, (1,), negligible=1e-7, within=2e-5)


@pytest.mark.parametrize(
    "text",
    [
        *("100d1000", "100d100!", "100d100kh50", "d1000*d1000", "40d6!kh30", "4d1000dl1"),
        # This takes few steps, on very long numbers.
        "100d5!>=2!>=2cs=1",
        # These make a large die for each face of another.
        *("d1000ro<=999", "10d1000rr<=500rr<=500dh2"),
    ],
)
def test_what_would_take_long_is_not_counted(text):
    assert falls(read_line(text).tree) is None


@pytest.mark.parametrize("text", ["100d6", "20d20", "30d10!cs>=8", "20d6ro<=2", "{d12!,d6!}kh", "6d6!kh3", "4d200"])
def test_large_rolls_of_real_games_are_counted(text):
    assert falls(read_line(text).tree)


@pytest.mark.parametrize("text", ["2d4!kh1", "3d4!kh2", "2d6!>=5kl2", "2d4!1kh2", "3d4!dh1kh1"])
def test_dice_that_explode_before_some_are_kept_are_counted(text):
    assert_agrees(text, negligible=1e-7, within=1e-3 if ">=" in text else 1e-4)


@pytest.mark.parametrize("text", ["2d4!kh1", "3d4!kh2cs>=3"])
def test_their_first_faces_can_be_asked_about(text):
    assert_agrees(text, (1, 4, SECOND), negligible=1e-6, within=1e-3)
