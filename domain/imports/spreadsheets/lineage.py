"""Whether a file is a later save of an earlier sheet."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from domain.imports.speakers import UNNAMED
from domain.imports.spreadsheets.alignment import Overlap, Rows
from domain.imports.spreadsheets.earlier import EarlierSheet
from domain.imports.spreadsheets.rows import NOWHERE, Table, has_own_time
from domain.model import events as e
from domain.text import name_key

# How often chance alone may give two sheets what they share, from what proves a later save down to what hints at one.
_NO_CHANCE, _RARE, _UNLIKELY, _DOUBTFUL = 1e-6, 1e-4, 0.005, 0.1
_MOST = 2 / 3
"""A later save still has this share of its sheet's rows."""
_A_FEW = 3
_TAKEN = -2
"""The number for a row of the file that another sheet has claimed."""

Verdict = Literal["unrelated", "unclear", "later"]


class Kinship(NamedTuple):
    """How a file stands to one earlier sheet."""

    sheet: EarlierSheet
    verdict: Verdict
    shared: int
    expected: int
    """How many of the sheet's rows a later save should have."""
    is_certain: bool
    """Chance can't explain what they share."""


class Lineage:
    def __init__(
        self, table: Table, sheets: Sequence[EarlierSheet], source: str, owner: str | None, following: bool
    ) -> None:
        """`owner` is whom the GM named for nameless rows. `following` is for a watch that has read this file before."""
        self._table, self._source, self._owner, self._following = table, source, owner, following
        self.sheets = [sheet for sheet in sheets if not self._is_another_players(sheet)]
        self._has_words = any(gist.who or gist.what or gist.when for gist in table.gists)
        self._size = sum(len(sheet.rolls) for sheet in self.sheets)
        self.rows = Rows(table.numbers, table.coincidence, self._size)
        self._unkeyed = [sheet for sheet in self.sheets if sheet.is_unkeyed and self._is_half_here(sheet)]
        candidates = self.sheets
        if self._unkeyed[1:]:
            # An earlier release took each save's new rows, which may be too few to prove anything alone.
            rolls = [roll for sheet in self._unkeyed for roll in sheet.rolls]
            candidates = [*candidates, EarlierSheet(self._unkeyed[0].id, rolls, True)]
        kinships = [self._kinship(sheet, self.rows) for sheet in candidates]
        self.closest = max(kinships, key=self._closeness, default=None)

    def _closeness(self, kinship: Kinship) -> tuple[int, ...]:
        """The file's name only settles what its rows leave open."""
        is_named_so = kinship.sheet.source == self._source
        rank = ("unrelated", "unclear", "later").index(kinship.verdict)
        certain = kinship.shared if kinship.is_certain else 0
        return rank, certain, is_named_so, kinship.shared, kinship.sheet.id

    def _is_another_players(self, sheet: EarlierSheet) -> bool:
        """Two players' tallies name nobody, and may start alike."""
        table, campaign = self._table, self._table.campaign
        if self._owner is None:
            return False
        places = [(roll, at) for roll in sheet.rolls if (at := table.place_of(roll)) is not None]
        if sheet.source == self._source and len(places) == len(sheet.rolls) == len(table.finds):
            return False
        cast = {roll.character for roll, at in places if table.finds[at].speaker is None}
        names = {name_key(name) for who in cast for name in (campaign.own_name(who), campaign.name_of(who))}
        return bool(names) and names.isdisjoint(map(name_key, (self._owner, UNNAMED)))

    def _is_half_here(self, sheet: EarlierSheet) -> bool:
        return 2 * sum(self._table.place_of(roll) is not None for roll in sheet.rolls) >= len(sheet.rolls)

    def _kinship(self, sheet: EarlierSheet, rows: Rows) -> Kinship:
        table = self._table
        expected = [roll for roll in sheet.rolls if table.is_expected(roll) and roll.check not in sheet.dropped]
        # Dropped rows that are back show an older save.
        rolls = [roll for roll in sheet.rolls if table.is_expected(roll)] if sheet.dropped else expected
        numbers = [table.number_of[roll.check] for roll in rolls]
        if self._has_only_grown(numbers, rows):
            is_certain = rows.in_place(len(numbers), len(numbers)).chance <= _NO_CHANCE
            return Kinship(sheet, "later", len(numbers), len(numbers), is_certain)
        overlaps = [Overlap(0, 1)]
        if any(number != NOWHERE for number in numbers):
            overlaps = [rows.in_order(numbers), rows.in_any_order(numbers)]
            if sheet.is_unkeyed:
                overlaps.append(rows.in_place(self._on_their_lines(rolls), len(rolls)))
        size, is_certain = len(expected), any(each.chance <= _NO_CHANCE for each in overlaps)
        enough = min(_MOST * size, len(rows.rows))
        # Among many short lists of bare faces, two will look alike sooner or later.
        limit = _UNLIKELY if self._has_words or sheet.source == self._source else _RARE
        if shown := [each.rows for each in overlaps if each.chance <= limit and each.rows >= enough]:
            return Kinship(sheet, "later", max(shown), size, is_certain)
        # One row is a hint only in a short sheet. What an earlier release took may be a few rows of a long one.
        is_short = size <= _A_FEW and (not sheet.is_unkeyed or self._on_their_lines(rolls))
        least = max(min(size, len(rows.rows)) / 2, 1 if is_short else 2)
        hinted = [each.rows for each in overlaps if each.chance <= (_DOUBTFUL if each.rows >= least else _NO_CHANCE)]
        shared = max(hinted, default=min(overlaps, key=lambda each: each.chance).rows)
        verdict = self._settled(sheet, shared, is_certain) if hinted or self._is_all_mended(sheet) else "unrelated"
        return Kinship(sheet, verdict, shared, size, is_certain)

    def _has_only_grown(self, numbers: Sequence[int], rows: Rows) -> bool:
        """Whether each session in the file starts with all its earlier rows, which is enough even for a short sheet."""
        if not numbers or NOWHERE in numbers or (len(numbers) == 1 and len(rows.rows) > _A_FEW):
            return False
        sessions = {number: gist.session for number, gist in zip(rows.rows, self._table.gists, strict=True)}
        was, now = defaultdict[str | None, list[int]](list), defaultdict[str | None, list[int]](list)
        for number in numbers:
            was[sessions.get(number)].append(number)
        for number, gist in zip(rows.rows, self._table.gists, strict=True):
            now[gist.session].append(number)
        return all(now[session][: len(each)] == each for session, each in was.items())

    def _on_their_lines(self, rolls: Sequence[e.RollImported]) -> int:
        table = self._table
        places = ((roll, table.place_of(roll)) for roll in rolls)
        return sum(at is not None and table.finds[at].roll.where == roll.found.where for roll, at in places)

    def _is_all_mended(self, sheet: EarlierSheet) -> bool:
        """No row is left as it was in a sheet of a row or two, or after a name was replaced throughout."""
        table, size = self._table, len(sheet.rolls)
        if sheet.source != self._source or size > len(table.finds):
            return False
        if size == len(table.finds) <= _A_FEW:
            is_like = self._following or self._has_words
        else:
            pairs = zip(map(table.gist, sheet.rolls), table.gists, strict=False)
            is_like = size > _A_FEW and all(
                (was.when, was.number) == (now.when, now.number) and now.session in (None, was.session)
                for was, now in pairs
            )
        return is_like and all(table.differences(roll, at) <= 1 for at, roll in enumerate(sheet.rolls))

    def _settled(self, sheet: EarlierSheet, shared: int, is_certain: bool) -> Verdict:
        """What the rows alone leave unclear."""
        if shared and all(map(has_own_time, self._table.finds)):
            return "later"  # either answer brings the same rows
        if self._following and sheet.source == self._source:
            # The file is being edited, unless it was emptied for another evening.
            is_edited = is_certain or len(sheet.rolls) <= 2 * shared or self._is_all_mended(sheet)
            return "later" if is_edited else "unrelated"
        return "unclear"

    def continued(self) -> list[EarlierSheet]:
        """The closest sheet, and any others that were pasted into the same file."""
        assert self.closest
        table, first = self._table, self.closest.sheet
        joined = {sheet.id: sheet for sheet in self.sheets if sheet.id == first.id}
        if first.is_unkeyed:
            joined |= {sheet.id: sheet for sheet in self._unkeyed}
        others = [sheet for sheet in self.sheets if sheet.id not in joined]
        if others:
            numbers = [table.number_of[roll.check] for sheet in joined.values() for roll in sheet.rolls]
            taken = set(self.rows.aligned(numbers).values())
            free = [_TAKEN if at in taken else number for at, number in enumerate(table.numbers)]
            rest = Rows(free, table.coincidence, self._size)
            for sheet in others:
                kinship = self._kinship(sheet, rest)
                if kinship.verdict == "later" and kinship.is_certain:
                    joined[sheet.id] = sheet
                    joined |= {each.id: each for each in self._unkeyed} if sheet.is_unkeyed else {}
        return [joined[id] for id in sorted(joined)]
