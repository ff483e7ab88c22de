"""The fights in another tool's log, going by its initiative rolls and its marks of rounds."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from domain.found_rolls import FoundRoll
from domain.model import events as e

_BURST = 5 * 60_000
"""Initiative rolls that are further apart than this, in milliseconds, are not for one fight."""
_LULL = 90 * 60_000
"""After so long without a blow, a fight that marks no rounds is over."""


class Beat(NamedTuple):
    """All that fights need of an imported roll."""

    position: int
    check: int
    character: int
    session: int
    kind: str
    """A "bystander" is any other roll with the number of its round. It starts no fight, and only counts the rounds."""
    round: int
    time: int
    fell: tuple[int, ...]


def beat_of(event: e.RollImported, found: FoundRoll) -> Beat | None:
    """None for a roll that has no part in a fight."""
    kind: str = "initiative" if found.is_initiative else "damage" if found.is_damage else found.kind
    if not (event.fell or kind in ("initiative", "attack", "damage")):
        kind = "bystander" if found.round else ""
    if found.fate != "live" or not kind:
        return None
    where = (event.position, event.check, event.character, event.session)
    return Beat(*where, kind, found.round or 0, found.time or 0, event.fell)


class ImportedFight(Struct):
    initiatives: list[Beat]
    blows: list[Beat] = []
    first_round: int = 0
    round: int = 0
    furthest: int = 0
    """The highest round of a bystander."""
    left_at: int = 0
    """The round in which the fight before it ended."""

    @property
    def rounds(self) -> int | None:
        """Some GMs never reset the round's number, so it counts from the first that the fight has."""
        return max(self.round, self.furthest) - self.first_round + 1 if self.round else None

    def goes_on_to(self, beat: Beat) -> bool:
        if beat.round and self.round:
            # The number may be left over from the last fight until the GM starts the first turn.
            return beat.round >= self.round or bool(self.initiatives and self.round == self.first_round > 2)
        last = self.blows[-1]
        return beat.session == last.session and beat.time - last.time < _LULL

    def take(self, beat: Beat, bystanders: Sequence[Beat]) -> None:
        """`bystanders` are those since the last blow. The players may have no blow of the first rounds, or the last."""
        self.blows.append(beat)
        if beat.round and (beat.round < self.round or not self.round):
            first = beat.round
            for each in reversed(bystanders):
                if each.round > first or each.session != beat.session:
                    break
                first = each.round
            was_reset = first <= 2 or first < (self.round or self.left_at)
            self.first_round, self.furthest = 1 if was_reset else first, 0
        self.round = beat.round or self.round

    def see(self, bystander: Beat) -> None:
        if self.round and bystander.session == self.blows[-1].session:
            self.furthest = max(self.furthest, bystander.round)


def _starts_a_fight(burst: list[Beat], fight: ImportedFight | None, beat: Beat) -> bool:
    """One or two who roll while the rounds run on are only joining."""
    rollers = len({each.character for each in burst})
    return rollers > 2 or (rollers == 2 and not (fight and beat.round >= fight.round > 1))


def _is_apart(earlier: Beat, later: Beat, gap: int) -> bool:
    return earlier.session != later.session or later.time - earlier.time > gap


def _stretches(beats: Iterable[Beat]) -> Iterator[ImportedFight]:
    fight: ImportedFight | None = None
    waiting: list[Beat] = []
    burst: list[Beat] = []
    bystanders: list[Beat] = []
    for beat in beats:
        if beat.kind == "bystander":
            bystanders.append(beat)
            if fight and not waiting and all(each.round >= fight.round for each in bystanders[-2:]):
                fight.see(beat)
            continue
        if beat.kind == "initiative":
            if waiting and _is_apart(waiting[-1], beat, _BURST):
                burst, waiting = max(waiting, burst, key=len), []
            waiting.append(beat)
            continue
        if beat.kind == "attack" or beat.round:
            burst = max(waiting, burst, key=len)
            if not (fight and fight.goes_on_to(beat)) or _starts_a_fight(burst, fight, beat):
                is_marked = beat.round or _starts_a_fight(burst, None, beat)
                if fight := ImportedFight(burst, left_at=fight.round if fight else 0) if is_marked else None:
                    yield fight
            elif fight:
                fight.initiatives += burst
            waiting, burst = [], []
        if fight and (not fight.blows or fight.goes_on_to(beat)):
            fight.take(beat, bystanders)
            bystanders = []


def imported_fights(beats: Iterable[Beat]) -> list[ImportedFight]:
    """A fight starts at a burst of initiative, or where the round's number starts again. It has an attack."""
    fights = list(_stretches(sorted(beats)))
    return [fight for fight in fights if any(each.kind == "attack" for each in fight.blows)]
