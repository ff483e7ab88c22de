"""One pass over a log: following its chain, judging its events, and comparing their projections."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from domain.model import events as e
from domain.model.codec import FromLaterRelease
from domain.refusals import Refusal
from domain.verify.verifier import Verifier
from infrastructure.faults import SENSELESS
from infrastructure.jsonl.chain_reader import Chain, Lines
from infrastructure.store.comparison import Comparison
from infrastructure.store.stream import Line
from projections.documents.verification import Fault

MOST_PROBLEMS = 50
_SHOWS_A_CALL = frozenset({e.CheckCalled, e.CheckRevealed})

Page = list[Any]
"""Events, with the position in the place of each that is withheld."""


class Inspection:
    def __init__(self, campaign: str, lines: Lines, sees_secrets: bool, comparison: Comparison | None = None) -> None:
        self.lines = lines
        self.comparison = comparison
        self.problems: list[Fault] = []
        self.chain = Chain(campaign, self.reporter("chain"), self._meet_later)
        self.later: tuple[int, FromLaterRelease] | None = None
        """The first event of a later release. Nothing from there on is judged."""
        self.verifier = Verifier(lines, sees_secrets, self._report_rule)
        self.can_judge = True
        self.withheld = 0
        self.sealed_calls: set[int] = set()
        """The calls in sight whose keys are withheld. Each has one event of them, which hides nothing of the game."""

    def reporter(self, kind: str) -> Callable[[int, str], None]:
        def report(position: int, message: str) -> None:
            if len(self.problems) < MOST_PROBLEMS or kind not in ("chain", "rule"):
                self.problems.append(Fault(position, kind, message))

        return report

    def _report_rule(self, position: int, refusal: Refusal) -> None:
        if len(self.problems) < MOST_PROBLEMS:
            self.reporter("rule")(position, refusal.message)
            self.problems[-1].reason = refusal.reason

    def _meet_later(self, position: int, error: FromLaterRelease) -> None:
        self.later = position, error

    @property
    def is_whole(self) -> bool:
        return self.can_judge and not self.later and self.chain.sound_until is None

    @property
    def is_sound(self) -> bool:
        return self.is_whole and not any(problem.kind in ("chain", "rule") for problem in self.problems)

    def parted(self, pages: Iterable[list[Line]], split: int) -> Iterator[tuple[Page, Page]]:
        """Of each page, the events before the first command that begins after `split`, and those from there on."""
        is_past = not split
        for page in pages:
            events = list(self.chain.follow(page))
            later = (place for place, each in enumerate(events) if type(each) is not int and each.command > split)
            cut = 0 if is_past else len(events) if self.chain.position <= split else next(later, len(events))
            is_past = is_past or cut < len(events)
            yield events[:cut], events[cut:]

    def _take(self, events: Page, take: Callable[[Any], None]) -> None:
        lacks_secrets = not self.verifier.sees_secrets
        try:
            for event in events if self.can_judge else ():
                if type(event) is int:
                    self.withheld += 1
                    self.verifier.withhold(event)
                else:
                    take(event)
                    if lacks_secrets and type(event) in _SHOWS_A_CALL:
                        self._note_seals(event)
        except (LookupError, ValueError, AttributeError, TypeError):
            self.can_judge = False
            self.reporter("rule")(event if type(event) is int else event.position, SENSELESS)

    def _note_seals(self, event: e.Event) -> None:
        shown = e.opened(event) if isinstance(event, e.CheckRevealed) else (event,)
        self.sealed_calls.update(each.check for each in shown if isinstance(each, e.CheckCalled) and each.seals)

    def skim(self, events: Page) -> None:
        """Follow events that another inspection judges."""
        self._take(events, self.verifier.skim)

    def judge(self, events: Page) -> None:
        last_check = self.verifier.campaign.last_check
        self._take(events, self.verifier.take)
        if events and self.comparison and self.is_sound:
            self.comparison.take(self.verifier, events, last_check)
        self.verifier.forget()

    def finish(self) -> set[str]:
        """Gives the projection tables that don't match the events that were judged."""
        if self.is_whole:
            self.verifier.finish()
        return self.comparison.finish() if self.comparison and self.is_sound else set()
