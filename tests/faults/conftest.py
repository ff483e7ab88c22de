import os

import pytest


@pytest.fixture
def rounds():
    """How often to try something: a few times by default, and many under make soak."""
    return lambda quick, soak: range(soak if os.environ.get("LETITROLL_SOAK") == "1" else quick)
