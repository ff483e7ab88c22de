"""A link that a release handed out still opens its seat, and one that it revoked stays revoked."""

import json
import shutil
from pathlib import Path

import pytest

from application.access.links import admit
from domain.refusals import Refusal

FOLDER = Path(__file__).parent / "format-2" / "import"


def test_a_seats_link_opens_and_a_revoked_one_does_not(game):
    shutil.copy(FOLDER / "campaign.db", game.location)
    tokens = json.loads((FOLDER / "links.json").read_text())
    [grant], _ = admit(game.database, [tokens["seat"]], "Archive")
    assert grant.role == "seat"
    with pytest.raises(Refusal) as refused:
        admit(game.database, [tokens["revoked"]], "Archive")
    assert refused.value.code == "unauthorized"
