"""The product's own dice, and its clock."""

import time
from random import Random, SystemRandom


class Dice:
    """Dice from the operating system's secure source. A seed is for samples and tests only."""

    def __init__(self, seed: int | None = None) -> None:
        self.source = SystemRandom() if seed is None else Random(seed)

    def face(self, sides: int) -> int:
        return self.source.randrange(sides) + 1

    def token(self, size: int) -> str:
        return self.source.randbytes(size).hex()


def now() -> int:
    return time.time_ns() // 1_000_000
