import pytest

from domain.notation.tree import FATE
from domain.refusals import Refusal
from projections.luck.dice import read_die


@pytest.mark.parametrize(("typed", "sides"), [("6", 6), ("D6", 6), ("1d8", 8), ("%", 100), ("d%", 100), ("dF", FATE)])
def test_a_die_is_read_as_people_name_it(typed, sides):
    assert read_die(typed) == sides


@pytest.mark.parametrize("typed", ["", "0", "1", "-3", "1001", "2d6", "six", "9" * 5_000])
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal, match="is not a die"):
        read_die(typed)
