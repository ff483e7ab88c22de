"""What the dice of a session's rolls came to, in order, thinned out to as many as a chart can show."""

from domain.model.check import Check
from domain.model.view import CampaignView
from projections.text import phrases

_MOST_MARKS = 300

Mark = tuple[int, int, str | None, str]
"""A roll on the timeline: its id, what its dice came to, its outcome, and its line of the log."""


class Timeline:
    def __init__(self, dice: str, *bounds: int) -> None:
        """Its scale reaches at least to the `bounds`."""
        self.dice, self.bounds = dice, bounds
        self.plotted: list[tuple[Check, int]] = []
        self.count, self.stride = 0, 1

    def add(self, check: Check, die: int) -> None:
        if self.count % self.stride == 0:
            self.plotted.append((check, die))
        self.count += 1
        if len(self.plotted) > _MOST_MARKS:
            self.plotted, self.stride = self.plotted[::2], self.stride * 2

    def scale(self) -> tuple[int, int]:
        heights = [*self.bounds, *(die for _, die in self.plotted)]
        return min(heights), max(heights)

    def marks(self, view: CampaignView, worded: bool) -> list[Mark]:
        return [
            (check.id, die, check.outcome, phrases.line(view, check) if worded else "") for check, die in self.plotted
        ]
