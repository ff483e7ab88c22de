"""Chance in tests is the same on every run. The soak starts from a fresh seed, unless LETITROLL_SEED gives one."""

import os
from contextlib import contextmanager
from random import Random, SystemRandom

import pytest

IS_SOAK = os.environ.get("LETITROLL_SOAK") == "1"
# It is kept in the environment, so that every worker takes the same one.
SEED = int(os.environ.setdefault("LETITROLL_SEED", str(SystemRandom().randrange(10**9) if IS_SOAK else 0)))


def rounds(quick, soak):
    """How often to try something: a few times by default, and many in the soak."""
    return range(soak if IS_SOAK else quick)


def seeds(quick, soak=48):
    return range(SEED, SEED + len(rounds(quick, soak)))


@contextmanager
def seeded(seed):
    """What this process would take from the system comes from the seed: dice, keys, salts and campaigns' ids.

    Salts and ids are in the hash chain, so witnessed dice depend on them. Those depend on the clock too.
    """
    source = Random(seed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("infrastructure.chance.SystemRandom", lambda: Random(source.random()))
        patch.setattr("application.writing.urandom", source.randbytes)
        yield
