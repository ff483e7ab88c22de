"""The fight that is going on, and how each of its events changes it."""

from msgspec import Struct
from msgspec.structs import replace

from domain.model import events as e


class Entry(Struct, frozen=True, array_like=True):
    roll: int
    joined: int
    """The position of the event by which it joined. Every moment in this module is such a position."""
    is_secret: bool


class Fight(Struct, frozen=True, omit_defaults=True):
    opened: int
    scene: str | None
    shown: int = 0
    """When it became the players' fight too. 0 while it has only secret combatants."""
    entries: tuple[Entry, ...] = ()
    turn: tuple[int, int] = (0, 1)
    """Whose turn it is, and the round. 0 is whoever is at the top of the order."""
    shown_turn: tuple[int, int] = (0, 1)
    """The same, as the players last saw it."""
    unseen_rounds: int = 0
    """How many rounds had passed when the players first saw the fight."""
    down: dict[int, int] = {}
    """Who has fallen, and when."""
    fell_in_secret: frozenset[int] = frozenset()
    acted: int = 0
    """The latest public attack or turn."""
    acted_in_secret: int = 0
    fresh: tuple[tuple[int, str], ...] = ()
    """The effects that were added since `acted`, each by its character and name."""
    ended: int = 0
    last_check: int = 0
    """The campaign's, at the fight's end."""


def started(fight: Fight | None, event: e.FightStarted, scene: str | None) -> Fight:
    shown = 0 if event.is_secret else event.position
    if not fight:
        return Fight(event.position, scene, shown)
    # For the players the fight starts only now, so no effect has been added in it yet.
    return replace(fight, shown=shown, unseen_rounds=fight.turn[1] - 1, fresh=())


def joined(fight: Fight, event: e.FightJoined) -> Fight:
    """A secret initiative joins again when it is revealed."""
    others = tuple(each for each in fight.entries if each.roll != event.roll)
    return replace(fight, entries=(*others, Entry(event.roll, event.position, event.is_secret)))


def acted(fight: Fight, event: e.Event) -> Fight:
    if event.is_secret:
        return replace(fight, acted_in_secret=event.position)
    return replace(fight, acted=event.position, fresh=())


def passed(fight: Fight, event: e.TurnPassed) -> Fight:
    fight = fight if event.returned else acted(fight, event)
    if event.is_secret:
        return replace(fight, turn=(event.character, event.round))
    return replace(
        fight, turn=(event.character, event.round + fight.unseen_rounds), shown_turn=(event.character, event.round)
    )


def fell(fight: Fight, event: e.CombatantFell) -> Fight:
    who = event.character
    down = {each: since for each, since in fight.down.items() if each != who}
    if event.down:
        down[who] = event.since or event.position
    in_secret = fight.fell_in_secret - {who} | ({who} if event.down and event.is_secret else set())
    return replace(fight, down=down, fell_in_secret=in_secret)


def unstarted(fight: Fight, event: e.FightEnded) -> Fight | None:
    """Taking back the public start leaves the fight of any secret combatants."""
    if event.is_secret or fight.opened == fight.shown:
        return None
    entries = tuple(each for each in fight.entries if each.is_secret)
    return replace(fight, shown=0, entries=entries, shown_turn=(0, 1), unseen_rounds=0, acted=0)
