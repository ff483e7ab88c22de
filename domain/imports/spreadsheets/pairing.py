"""Which row of a later save is which earlier roll, whether it stayed, moved or was mended."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from itertools import groupby, takewhile

from domain.imports.spreadsheets.alignment import Rows
from domain.imports.spreadsheets.rows import NOWHERE, Table, has_own_time
from domain.model import events as e

_A_FEW = 3
_NEARLY_ALL = 0.9
_FURTHEST = 50
"""A mended row is looked for among so many new ones."""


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
        places = rows.aligned(numbers)
        # In a sheet that was sorted anew, the few rows that kept their place did so by chance.
        if len(places) < len(rolls) and 2 * len(places) < rows.in_any_order(numbers).rows:
            places = {}
        for at, here in places.items():
            self._pair(rolls[at], here)
        if len(places) == len(rolls):
            return
        expected = [roll for roll in rolls if roll.check not in dropped and table.is_expected(roll)]
        self._equal(rolls, self._between())
        if places or len(rolls) <= _A_FEW:
            self._in_gaps(rolls, places, dropped)
        # In a short list of dice, a new row often equals one that is gone. So moved rows have to be most of those.
        missing = self._left(expected)
        wanted = Counter(table.number_of[roll.check] for roll in missing if table.number_of[roll.check] != NOWHERE)
        found = (wanted & Counter(table.numbers[at] for at in self._free())).total()
        have_moved = not places or len(missing) <= _A_FEW or found >= _NEARLY_ALL * len(missing)
        # An earlier release took like rows for the same, wherever they stood.
        self._equal([roll for roll in missing if have_moved or table.known.has_no_key(roll)], self._free())
        self._alike(self._left(expected))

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

    def _between(self) -> list[int]:
        """The free rows that lie between earlier ones. New rolls are mostly written at one end."""
        first, last = min(self.rolls, default=0), max(self.rolls, default=0)
        return [at for at in self._free() if first < at < last]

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
            lambda roll: (self._stem_of(roll), roll.is_secret or roll.is_erased),
            places,
            lambda at: (table.stems[at], table.finds[at].secret),
        )
        self._by_key(rolls, self._stem_of, places, table.stems.__getitem__)
        self._by_key(rolls, lambda roll: table.number_of[roll.check], places, table.numbers.__getitem__)

    def _in_gaps(self, rolls: Sequence[e.RollImported], places: dict[int, int], dropped: Collection[int]) -> None:
        """Pair the missing rolls with the new rows that stand where they stood."""
        table, anchors = self._table, set(places.values())
        size = len(table.finds)
        for is_placed, run in groupby(range(len(rolls)), places.__contains__):
            gap = list(run)
            if is_placed:
                continue
            before, after = places.get(gap[0] - 1), places.get(gap[-1] + 1)
            is_head = before is None and after is not None
            stretch = range((after or 0) - 1, -1, -1) if is_head else range(0 if before is None else before + 1, size)
            new = [at for at in takewhile(lambda at: at not in anchors, stretch) if at not in self.rolls]
            gone = [roll for roll in self._left(rolls[at] for at in gap) if roll.check not in dropped]
            if is_head:
                gone.reverse()
            if len(gone) > _A_FEW:
                gone = list(filter(table.is_expected, gone))
            self._in_a_gap(gone, new, is_enclosed=before is not None and after is not None)

    def _in_a_gap(self, gone: Sequence[e.RollImported], new: list[int], is_enclosed: bool) -> None:
        table = self._table
        if len(gone) == len(new) <= _A_FEW:
            self._equal(gone, new)
        gone, new = self._left(gone), [at for at in new if at not in self.rolls]
        spare, start = abs(len(new) - len(gone)), 0
        for roll in gone:
            near = new[start : start + min(spare, _FURTHEST) + 1]
            for step, at in enumerate(near):
                # A row between the same neighbours is the same row, however much of it was mended.
                is_in_its_place = not spare and (is_enclosed or table.finds[at].secret)
                limit = (2 if has_own_time(table.finds[at]) else 4) if is_in_its_place else 1
                is_another_evening = not table.is_expected(roll) and table.gists[at].number != table.gist(roll).number
                if table.differences(roll, at) <= limit and not is_another_evening:
                    self._pair(roll, at)
                    start += step + 1
                    break
            else:
                start += not spare

    def _alike(self, rolls: Sequence[e.RollImported]) -> None:
        """A mended row that has moved differs in one thing, and has its time or stands among the earlier rows."""
        table = self._table
        places = sorted({*self._between(), *(at for at in self._free() if has_own_time(table.finds[at]))})
        for field in ("number", "who", "what"):
            self._but_for(field, rolls, places)
        self._but_for("when", rolls, self._between())

    def _but_for(self, field: str, rolls: Sequence[e.RollImported], places: Sequence[int]) -> None:
        table, blank = self._table, {field: None}
        self._by_key(
            rolls,
            lambda roll: table.gist(roll)._replace(**blank),
            places,
            lambda at: table.gists[at]._replace(**blank),
        )
