"""Reading, throwing and wording dice that neither side has seen before, beside Avrae's d20 package."""

from collections.abc import Iterator
from random import Random

import d20

from benchmarks.timing import Row, faster, in_turns
from domain.dice.modifiers import read_line
from domain.notation.spelling import spelled
from domain.notation.tray import Tray

EXPRESSIONS = 2_000
_SHAPES = {
    "a check": "1d20+{a}-{b}",
    "advantage": "2d20kh1+{a}+1d4[bless {b}]",
    "damage": "({n}d6ro<3+{a})*2+{n}d8mi2[fire]+{b}",
    "a large pool": "{n}0d6e6kh{n}+{a}+{b}",
}


def _ours(text: str, random: Random) -> str:
    tree, tray = read_line(text).tree, Tray(lambda sides: random.randrange(sides) + 1)
    total = tray.throw(tree)
    return f"{spelled(tree, iter(tray.terms))} = {total}"


def rows() -> Iterator[Row]:
    random = Random(1)

    def unseen(shape: str) -> Iterator[str]:
        for _ in range(EXPRESSIONS):
            yield shape.format(n=random.randint(1, 8), a=random.randint(1, 999), b=random.randint(1, 999))

    for name, shape in _SHAPES.items():
        ours, theirs = in_turns(
            lambda shape=shape: [_ours(text, random) for text in unseen(shape)],  # type: ignore[misc]
            lambda shape=shape: [str(d20.roll(text)) for text in unseen(shape)],  # type: ignore[misc]
            rounds=5,
        )
        yield faster(f"read, throw and word {name}", ours / EXPRESSIONS, theirs / EXPRESSIONS, 2, "d20")
