"""Reading a log's lines against their hash chain, from a database or from a file."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any

from domain.log.chain import GM, digest, fingerprint, first_link, next_link
from domain.model.codec import FromLaterRelease, Unreadable, joined
from domain.model.erasable_fields import belong_together, missing_from
from domain.model.events import CheckRevealed, Event, WordsErased, decode
from infrastructure.faults import BROKEN_LINK, later_event, unreadable
from infrastructure.jsonl.export_file import Garbled, Withheld
from infrastructure.store.stream import Line, NamedLine

_ABOUT_WORDS = frozenset({CheckRevealed, WordsErased})


class Lines:
    """Random access to the lines of a log, by position."""

    def __init__(self, line: Callable[[int], Line]) -> None:
        # An event's bytes, words and link are asked for one after another.
        self.line = lru_cache(maxsize=1)(lambda position: NamedLine(*line(position)))

    def stored(self, position: int) -> bytes:
        stored = self.line(position).stored
        return b"" if isinstance(stored, Withheld) else stored

    def words(self, position: int) -> bytes | None:
        return self.line(position).words

    def link(self, position: int) -> bytes:
        return self.line(position).link

    def sealed_digest(self, position: int) -> bytes | None:
        _, audience, _, stored, _ = self.line(position)
        return None if audience != GM else stored if isinstance(stored, Withheld) else digest(stored)


def _refuse_later(position: int, error: FromLaterRelease) -> None:
    raise later_event(position, error, in_a_file=True)


class Chain:
    def __init__(
        self,
        campaign: str,
        report: Callable[[int, str], None],
        report_later: Callable[[int, FromLaterRelease], None] = _refuse_later,
    ) -> None:
        self.position = 0
        self.link = first_link(campaign)
        self.report = report
        self.report_later = report_later
        self.is_readable = True
        """False once an event of a newer release is met. From there on, only the links can be checked."""
        self.sound_until: int | None = None
        """The last position before the first break. What follows a break can't be judged."""
        self.missing: set[int] = set()
        """The events whose erasable fields are gone, and for which no erasure has been read yet."""

    def _break(self, position: int, fault: str) -> None:
        if self.sound_until is None:
            self.sound_until = position - 1
        self.report(position, fault)

    def follow(self, lines: Iterable[Line]) -> Iterator[Any]:
        """Yield each event up to the first break, or its position if it is withheld."""
        event: Any = None
        for position, audience, link, stored, words in lines:
            expected, previous = self.position + 1, self.link
            self.position, self.link = position, link
            if type(stored) is Garbled:
                self._break(expected, "its line is cut off or can't be read")
                self.position = expected
            elif position != expected:
                self._break(expected, f"event {position} stands in its place: one was dropped, inserted or moved")
            elif previous and (
                audience not in (0, 1)
                or link != next_link(previous, audience, stored if type(stored) is Withheld else digest(stored))
            ):
                self._break(position, f"{BROKEN_LINK}: it was edited or damaged")
            elif type(stored) is Withheld:
                if audience != GM:
                    self._break(position, "it is public, but is withheld")
                event = position
            elif self.is_readable:
                try:
                    event = decode(joined(stored, words) if words else stored)
                    if event.position != position or event.is_secret != audience or event.salt == "":
                        self._break(position, "it names another position or audience than it has")
                    elif words or event.words_hash or event.words_salt or type(event) in _ABOUT_WORDS:
                        self._follow_words(event, stored, words)
                except FromLaterRelease as error:
                    self.is_readable = False
                    self.report_later(position, error)
                except Unreadable as error:
                    self._break(position, unreadable(position, error).message)
            if self.sound_until is None and self.is_readable:
                yield event

    def _follow_words(self, event: Event, stored: bytes, words: bytes | None) -> None:
        if not belong_together(event, stored, words):
            self._break(event.position, "its words don't match their hash: they were edited or damaged")
        elif type(event) is WordsErased:
            self.missing.difference_update(event.events)
        elif not event.words_salt:
            self.missing.update(missing_from(event))

    def account_for_words(self, later: Iterable[WordsErased] = ()) -> None:
        """At the end, report erasable fields that are gone with no erasure. `later` are the erasures past the end."""
        missing = self.missing.difference(*(each.events for each in later))
        if missing and self.sound_until is None and self.is_readable:
            self._break(min(missing), "its words are missing, and no erasure is on the record")

    def end_at(self, events: int, pinned: str) -> None:
        """Check that a file ends at the position and with the fingerprint that its header gives."""
        if self.position < events:
            self._break(self.position + 1, f"the file is cut off: it should go on to event {events}")
        elif self.sound_until is None and (self.position > events or fingerprint(self.position, self.link) != pinned):
            self._break(min(self.position, events + 1), "the file doesn't end in the fingerprint of its header")
        self.account_for_words()
