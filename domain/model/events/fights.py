"""Events about a fight.

A fight has a public side and the GM's. The players' events never depend on a secret combatant, so each is recorded for
one side, and the GM's view follows both.
"""

from domain.model.events.base import Event


class FightEvent(Event, frozen=True):
    audience = "chosen"


class FightStarted(FightEvent, frozen=True, tag="fight.started"):
    """A public one also opens a fight to the players that so far had only secret combatants."""


class FightJoined(FightEvent, frozen=True, tag="fight.joined"):
    is_bookkeeping = True

    roll: int
    """The id of the initiative, which gives its roller a place once it is rolled."""


class TurnPassed(FightEvent, frozen=True, tag="fight.turn"):
    character: int
    """0 for whoever is at the top of the order."""
    round: int
    """As its own side counts, since the GM's may have begun earlier."""
    before: tuple[int, int]
    """The character and the round until now, on that side."""
    returned: bool = False
    """It takes back an earlier one."""


class CombatantFell(FightEvent, frozen=True, tag="fight.down"):
    character: int
    down: bool
    """False for one who rises."""
    since: int = 0
    """The position of their fall, if this takes back their rise or is that rise."""


class FightEnded(FightEvent, frozen=True, tag="fight.ended"):
    restarts: bool = False
    """A new initiative ended it, so the temporary effects that were added since its last attack or turn stay."""
    returned: bool = False
    """It takes back the fight's start."""


class FightResumed(FightEvent, frozen=True, tag="fight.resumed"):
    """It takes back the end of the latest fight."""
