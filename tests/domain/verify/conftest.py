import pytest


@pytest.fixture
def whatever_was_played_verifies():
    """These tests tamper with their campaigns, so the check that follows each rule test is off here."""
