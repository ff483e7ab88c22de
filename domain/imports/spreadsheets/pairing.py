"""Which row of a later save is which earlier roll, whether it stayed, moved or was mended."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from domain.imports.spreadsheets.alignment import Rows
from domain.imports.spreadsheets.rows import Table, has_own_time
from domain.model import events as e

_A_FEW = 3
_MENDED = 0.1
"""The share of the rows that may have been mended, in a save that moves the rest."""
_FURTHEST = 50
"""A mended row is looked for among so many new ones."""


class _Gap(NamedTuple):
    """A stretch of earlier rolls that are not in their place, and the rows that stand there now."""

    gone: list[e.RollImported]
    new: list[int]
    is_enclosed: bool
    """Both lie between the same two rows."""


def _is_secret(roll: e.RollImported) -> bool:
    return roll.is_secret or roll.is_erased


class Pairing:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.rolls: dict[int, e.RollImported] = {}
        """By a row's place in the file, its earlier roll."""
        self.checks: set[int] = set()

    def with_its_sheet(self, rows: Rows, rolls: Sequence[e.RollImported], dropped: Collection[int]) -> None:
        """The surest way of pairing goes first, and each takes only what the others have left."""
        table = self._table
        numbers = [table.number_of[roll.check] for roll in rolls]
        places = self._without_the_wrong_twins(rolls, rows.aligned(numbers))
        # In a sheet that was sorted anew, the few rows that kept their place did so by chance.
        if is_sorted_anew := len(places) < len(rolls) and 2 * len(places) < rows.in_any_order(numbers).rows:
            places = {}
        self.rolls = {here: rolls[at] for at, here in places.items()}
        self.checks = {roll.check for roll in self.rolls.values()}
        if len(places) == len(rolls):
            return
        expected = [roll for roll in rolls if roll.check not in dropped and table.is_expected(roll)]
        self._equal(rolls, self._between())
        gaps = list(self._gaps(rolls, places, dropped)) if len(rolls) <= _A_FEW or not is_sorted_anew else []
        for gap in gaps:
            # Where some of its rows have only moved, the rest may have moved too.
            has_moves = self._left(gap.gone) != gap.gone or not self.rolls.keys().isdisjoint(gap.new)
            if gap.is_enclosed and len(gap.gone) == len(gap.new) and not has_moves:
                self._in_a_gap(gap)
        self._moved(expected, is_sorted_anew)
        for gap in gaps:
            self._in_a_gap(gap)
        self._moved(expected, is_sorted_anew)
        self._alike(self._left(expected))

    def _without_the_wrong_twins(self, rolls: Sequence[e.RollImported], places: dict[int, int]) -> dict[int, int]:
        """Of two rows that differ only in their secrecy, one may have come to stand in the place of the other."""
        finds, numbers = self._table.finds, self._table.numbers
        unlike = {
            at
            for at, here in places.items()
            if _is_secret(rolls[at]) != finds[here].secret
            # A secret row that still has a neighbour of its public roll was marked secret where it stands.
            and not (finds[here].secret and (places.get(at - 1) == here - 1 or places.get(at + 1) == here + 1))
        }
        if not unlike:
            return places
        kinds = {(number, find.secret) for number, find in zip(numbers, finds, strict=True)}
        wrong = {at for at in unlike if (numbers[places[at]], _is_secret(rolls[at])) in kinds}
        return {at: here for at, here in places.items() if at not in wrong}

    def by_their_times(self, rolls: Iterable[e.RollImported]) -> None:
        """A row with a time of its own is the same roll in any sheet."""
        table = self._table
        if timed := [at for at in self._free() if has_own_time(table.finds[at])]:
            self._by_key(rolls, self._stem_of, timed, table.stems.__getitem__)

    def _pair(self, roll: e.RollImported, at: int) -> None:
        self.rolls[at] = roll
        self.checks.add(roll.check)

    def _left(self, rolls: Iterable[e.RollImported]) -> list[e.RollImported]:
        return [roll for roll in rolls if roll.check not in self.checks]

    def _free(self) -> list[int]:
        return [at for at in range(len(self._table.finds)) if at not in self.rolls]

    def _between(self, margin: int = 0) -> list[int]:
        """The free rows that lie between earlier ones. New rolls are mostly written at one end."""
        first, last = min(self.rolls, default=0), max(self.rolls, default=0)
        return [at for at in self._free() if first - margin <= at <= last + margin]

    def _stem_of(self, roll: e.RollImported) -> str | None:
        at = self._table.place_of(roll)
        return None if at is None else self._table.stems[at]

    def _by_key(
        self,
        rolls: Iterable[e.RollImported],
        of_a_roll: Callable[[e.RollImported], Hashable],
        places: Iterable[int],
        of_a_row: Callable[[int], Hashable],
    ) -> None:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for at in places:
            if at not in self.rolls:
                waiting[of_a_row(at)].append(at)
        for roll in self._left(rolls) if waiting else ():
            if like := waiting.get(of_a_roll(roll)):
                self._pair(roll, like.popleft())

    def _equal(self, rolls: Sequence[e.RollImported], places: Sequence[int]) -> None:
        table = self._table
        # Of two like rows that have moved, the secret one must find the secret roll.
        self._by_key(
            rolls,
            lambda roll: (self._stem_of(roll), _is_secret(roll)),
            places,
            lambda at: (table.stems[at], table.finds[at].secret),
        )
        self._by_key(rolls, self._stem_of, places, table.stems.__getitem__)
        self._by_key(rolls, lambda roll: table.number_of[roll.check], places, table.numbers.__getitem__)

    def _moved(self, rolls: Sequence[e.RollImported], is_sorted_anew: bool) -> None:
        """Among dice, a new row often equals one that is gone. So it takes most of the missing rolls to have moved."""
        table, missing, free = self._table, self._left(rolls), self._free()
        wanted = Counter(table.number_of[roll.check] for roll in missing)
        found = (wanted & Counter(table.numbers[at] for at in free)).total()
        have_moved = is_sorted_anew or len(missing) - found <= max(found * _MENDED, _A_FEW if found else 0)
        # An earlier release took like rows for the same, wherever they stood.
        self._equal([roll for roll in missing if have_moved or table.known.has_no_key(roll)], free)

    def _gaps(
        self, rolls: Sequence[e.RollImported], places: dict[int, int], dropped: Collection[int]
    ) -> Iterator[_Gap]:
        table, anchors = self._table, set(places.values())
        size = len(table.finds)
        for is_placed, run in groupby(range(len(rolls)), places.__contains__):
            gap = list(run)
            if is_placed:
                continue
            before, after = places.get(gap[0] - 1), places.get(gap[-1] + 1)
            is_head = before is None and after is not None
            stretch = range((after or 0) - 1, -1, -1) if is_head else range(0 if before is None else before + 1, size)
            new = list(takewhile(lambda at: at not in anchors, stretch))
            gone = [rolls[at] for at in (reversed(gap) if is_head else gap) if rolls[at].check not in dropped]
            if len(gone) > _A_FEW:
                gone = list(filter(table.is_expected, gone))
            yield _Gap(gone, new, before is not None and after == before + len(new) + 1)

    def _in_a_gap(self, gap: _Gap) -> None:
        table = self._table
        gone, new = self._left(gap.gone), [at for at in gap.new if at not in self.rolls]
        spare, start = abs(len(new) - len(gone)), 0
        is_row_for_row = not spare and (gap.is_enclosed or len(gone) <= _A_FEW)
        for roll in gone:
            for step, at in enumerate(new[start : start + min(spare, _FURTHEST) + 1]):
                # In doubt, a secret row is the mended one, so that the players don't keep its earlier version.
                is_in_its_place = is_row_for_row or (not step and len(gone) <= _A_FEW and table.finds[at].secret)
                if self._is_mended_to(roll, at, is_in_its_place):
                    self._pair(roll, at)
                    start += step + 1
                    break
            else:
                start += not spare

    def _is_mended_to(self, roll: e.RollImported, at: int, is_in_its_place: bool) -> bool:
        """A row in the very place of a roll may differ in all but its time. Elsewhere it may differ in one thing."""
        table = self._table
        was, now = table.gist(roll), table.gists[at]
        if not table.is_expected(roll):
            # The file leaves out its whole session or evening, unless just that cell was mended.
            return is_in_its_place and (was.who, was.what, was.number) == (now.who, now.what, now.number)
        has_its_time = was.when == now.when or not has_own_time(table.finds[at])
        return (is_in_its_place and has_its_time) or table.differences(roll, at) <= 1

    def _alike(self, rolls: Sequence[e.RollImported]) -> None:
        """A mended row that has moved differs in one thing, and has its time or stands with the earlier rows."""
        table, among = self._table, self._between(margin=len(rolls) if len(rolls) <= _A_FEW else 0)
        places = sorted({*among, *(at for at in self._free() if has_own_time(table.finds[at]))})
        for field in ("number", "who", "what"):
            self._but_for(field, rolls, places)
        self._but_for("when", rolls, among)

    def _but_for(self, field: str, rolls: Sequence[e.RollImported], places: Sequence[int]) -> None:
        table, blank = self._table, {field: None}
        self._by_key(
            rolls,
            lambda roll: replace(table.gist(roll), **blank),
            places,
            lambda at: replace(table.gists[at], **blank),
        )
