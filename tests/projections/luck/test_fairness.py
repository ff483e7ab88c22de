"""The test of a die, held against its definition."""

from itertools import product
from math import prod
from random import Random
from statistics import fmean

import pytest

from projections.luck.fairness import is_unusual, parts
from tests.chance import seeds

BETS = (0.05, 0.1, 0.2, 0.4, 0.8)


def histogram(faces, sides):
    return [faces.count(face) for face in range(1, sides + 1)]


def test_each_part_is_the_product_that_the_manual_gives():
    faces = [1, 1, 20, 7, 7, 7, 13, 1, 19]

    def urn(prior):
        return prod(20 * (prior + faces[:n].count(face)) / (20 * prior + n) for n, face in enumerate(faces))

    assert parts(histogram(faces, 20)) == pytest.approx(
        {
            "high": fmean(prod(1 + bet * (face - 10.5) / 9.5 for face in faces) for bet in BETS),
            "low": fmean(prod(1 - bet * (face - 10.5) / 9.5 for face in faces) for bet in BETS),
            "lowest_face": fmean(prod(1 + bet / 2 * (20 * (face == 1) - 1) for face in faces) for bet in BETS),
            "highest_face": fmean(prod(1 + bet / 2 * (20 * (face == 20) - 1) for face in faces) for bet in BETS),
            "lopsided": fmean(map(urn, (1, 10, 100))),
        }
    )


@pytest.mark.parametrize("sides", [2, 6, 10])
def test_every_bet_is_fair_on_a_fair_die_of_any_size(sides):
    stakes = [parts(histogram(faces, sides)) for faces in product(range(1, sides + 1), repeat=3)]
    assert [fmean(each[name] for each in stakes) for name in stakes[0]] == pytest.approx([1] * 5)


def is_ever_flagged(random, rolls_between_looks):
    counts = [0] * 20
    for _ in range(1_000 // rolls_between_looks):
        for place in random.choices(range(20), k=rolls_between_looks):
            counts[place] += 1
        if is_unusual(counts, rollers=5):
            return True
    return False


def test_few_honest_tables_are_flagged_in_a_thousand_rolls_each():
    tables = [Random(seed) for seed in seeds(150, soak=4_000)]
    assert fmean(any(is_ever_flagged(table, 25) for _ in range(5)) for table in tables) <= 0.04
