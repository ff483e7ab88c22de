"""Whether a witnessed roll is the one that a player's receipt was given for."""

from domain.model import events as e
from domain.model.check import Check
from domain.verify.arithmetic import require

_BY_THE_RULES: dict[type, str] = {e.CheckRerolled: "rerolled", e.CheckDealt: "dealt", e.CheckCollected: "collected"}


def confirm(check: Check | None, pinned: int, word: str) -> tuple[int, list[str]]:
    """The position of the roll that a receipt confirms, and what the rules have done to it since."""
    require(check and check.events[0].position < pinned, "that check was not called by then")
    assert check
    later = [event for event in check.events if event.position > pinned]
    require(not check.void, "its roll was voided")
    require(not any(isinstance(each, e.CheckAmended | e.CheckRestored) for each in later), "its roll was changed")
    rolls = [event for event in later if isinstance(event, e.CheckRolled | e.CheckRerolled)]
    require(rolls, "its check was not rolled after that")
    own = [roll for roll in rolls if roll.witness and (roll.witness.word, roll.witness.position) == (word, pinned)]
    require(own, "its check was rolled otherwise: on other dice, or with another word")
    since = [_BY_THE_RULES.get(type(event)) for event in later if event.position > own[0].position]
    return own[0].position, list(filter(None, since))
