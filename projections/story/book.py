"""A campaign's story in one view, read from as few of its leaves as each question needs."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import cached_property

from msgspec.structs import asdict

from domain.log.chain import fingerprint
from domain.model import events as e
from domain.sessions import no_such_session
from domain.text import counted, listed
from projections.documents.session import SessionDocument
from projections.documents.times import moment
from projections.exports.excerpt import Excerpt
from projections.index.entries import Entry
from projections.story.documents import (
    ChapterEntry,
    ChapterHeading,
    ChapterStory,
    Fold,
    Moment,
    Scene,
    Story,
    Summary,
)
from projections.story.leaves import Leaf, Span, line_at, next_leaf, reach, read_leaf
from projections.story.ledger import Digest, Ledger, Outline, weigh
from projections.story.lines import words
from projections.story.marks import NOTABLE, STARRED, Mark, choose, foremost_first, star_on_words
from projections.story.moments import moments_of
from projections.story.numbers.report import story_document
from projections.story.prose import cut, plain_text, prose_of
from projections.story.scenes import fold_of, role_of, scenes_of

_LEADING = 3
_OPENING = 240
"""How many characters of a summary the contents show."""


def spelled_day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _day_in_its_title(session: SessionDocument) -> date | None:
    """An import names a session by its day, where its log has one."""
    with suppress(ValueError):
        if session.imported and (day := date.fromisoformat(session.title or "")).isoformat() == session.title:
            return day
    return None


def _day_of(session: SessionDocument, leaves: Sequence[Outline]) -> date | None:
    if session.started:
        return datetime.fromisoformat(session.started).astimezone().date()
    with suppress(ValueError, OverflowError, OSError):
        dated = (moment(each.time).astimezone().date() for each in leaves if each.time)
        return _day_in_its_title(session) or next(dated, None)
    return None


class Book:
    def __init__(self, excerpt: Excerpt, ledger: Ledger | None = None) -> None:
        self.excerpt, self.view, self.ledger = excerpt, excerpt.view, ledger or Ledger()
        self._sessions: dict[int, SessionDocument] = {}
        self._asked: set[int] = set()
        self._outlines: dict[int, list[Outline]] = {}
        self._digest: tuple[int | None, Digest] | None = None
        self._filed: dict[int, list[Entry]] = {}
        self._open: tuple[Leaf, list[Mark]] | None = None
        """The leaf that was read last, with its marks."""

    def load_sessions(self, first: int, last: int) -> None:
        """Look up in one go what would otherwise be looked up one by one."""
        if not self._asked.issuperset(range(first, last + 1)):
            self._asked.update(range(first, last + 1))
            self._sessions |= {each.session: each for each in self.excerpt.sessions(first, last)}

    def session(self, span: Span) -> SessionDocument | None:
        if span.is_session:
            self.load_sessions(span.number, span.number)
        return self._sessions[span.number] if span.is_session else None

    @cached_property
    def spans(self) -> dict[int, Span]:
        """By number. Unless a session is open, the last is what has happened since, and may be blank."""
        if not (spans := self.ledger.spans):
            campaign, after = self.view.campaign, 0
            self.load_sessions(1, campaign.sessions)
            for _, session in sorted(self._sessions.items()):
                spans.append(
                    Span(session.session, True, after, after := session.end or campaign.position, session.imported)
                )
            if not spans or self._sessions[spans[-1].number].end:
                spans.append(Span(campaign.sessions + 1, False, after, campaign.position))
        return {each.number: each for each in spans}

    @cached_property
    def _own_span(self) -> Span | None:
        """That of an excerpt of one session, whose recap then needn't look up all the others."""
        excerpt = self.excerpt
        if (number := excerpt.session) is None or self.view.campaign.erased_sessions:
            return None
        self.load_sessions(number, number)
        return Span(number, True, excerpt.after, excerpt.upto, self._sessions[number].imported)

    def span(self, number: int) -> Span:
        if self._own_span and self._own_span.number == number:
            return self._own_span
        if number not in self.spans:
            raise no_such_session(number)
        return self.spans[number]

    def span_at(self, position: int) -> Span:
        if (own := self._own_span) and own.after < position <= own.upto:
            return own
        spans = list(self.spans.values())
        return spans[min(bisect_left(spans, position, key=lambda each: each.upto), len(spans) - 1)]

    def _read(self, span: Span, after: int) -> Outline:
        outline, digest, marks = weigh(self.view, leaf := next_leaf(self.excerpt, span, after))
        self._open, self.ledger.outlines[after] = (leaf, marks), outline
        if (after, outline.upto) == (span.after, span.upto):
            self._digest = span.number, digest
        self.ledger.unsaved += outline.upto - after
        return outline

    def outlines(self, span: Span) -> list[Outline]:
        if span.number not in self._outlines:
            found, after = list[Outline](), span.after
            while after < span.upto:
                known = self.ledger.outlines.get(after)
                is_current = known and (known.chapter, known.reach) == (span.number, reach(span, after))
                found.append(known if known and is_current else self._read(span, after))
                after = found[-1].upto
            self._outlines[span.number] = found
        return self._outlines[span.number]

    @cached_property
    def chapters(self) -> list[Span]:
        """Those of the excerpt that have anything to tell. A session always has."""
        if self.excerpt.session is not None:
            return [self.span(self.excerpt.session)]
        spans = self.spans.values()
        return [each for each in spans if each.is_session or not all(leaf.is_blank for leaf in self.outlines(each))]

    @cached_property
    def _numbers(self) -> list[int]:
        return [each.number for each in self.chapters]

    def outlines_of(self, number: int | None) -> list[Outline]:
        """Of a chapter, or of the whole excerpt."""
        number = self.excerpt.session if number is None else number
        spans = self.spans.values() if number is None else [self.span(number)]
        return [each for span in spans for each in self.outlines(span)]

    def digest(self, number: int | None = None) -> Digest:
        """It is shared, so it must not be changed."""
        if not self._digest or self._digest[0] != number:
            self._digest = number, self.ledger.digest(self.outlines_of(number))
        return self._digest[1]

    def numbers(self, number: int | None = None) -> Story:
        number = self.excerpt.session if number is None else number
        session = number if number is not None and self.span(number).is_session else None
        return story_document(self.view, self.digest(number).numbers, session, number is None)

    def name(self, span: Span) -> str:
        if session := self.session(span):
            return f"Session {span.number}" if _day_in_its_title(session) else session.name
        return "Since the last session" if span.after else "Before the first session"

    def heading(self, span: Span) -> ChapterHeading:
        session, leaves = self.session(span), self.outlines(span)
        day = _day_of(session, leaves) if session else None
        counts = {
            "roll": sum(each.rolls for each in leaves),
            "fight": sum(len(each.fights) for each in leaves),
            "note": sum(each.notes for each in leaves) + len(self._added_later(span)),
            "chat line": sum(each.chat for each in leaves),
        }
        facts = [counted(count, noun) for noun, count in counts.items() if count]
        return ChapterHeading(
            number=span.number,
            session=session.session if session else None,
            title=session.title if session else None,
            name=self.name(span),
            date=spelled_day(day) if day else None,
            day=day.isoformat() if day else None,
            open=bool(session and not session.end),
            imported=bool(session and session.imported),
            after=span.after,
            upto=span.upto,
            facts=facts + ([f"without {listed(session.absent)}"] if session and session.absent else []),
        )

    def headings(self) -> list[ChapterHeading]:
        self.load_sessions(1, self.view.campaign.sessions)
        return list(map(self.heading, self.chapters))

    def summary(self, number: int) -> Summary | None:
        session = self.session(self.span(number))
        if not (session and session.summary and session.summary_event):
            return None
        event = self.view.archive.event(session.summary_event)
        is_secret = event is not None and event.is_secret
        return Summary(
            position=session.summary_event, source=session.summary, prose=prose_of(session.summary), secret=is_secret
        )

    def summarised(self) -> set[int]:
        self.load_sessions(1, self.view.campaign.sessions)
        return {number for number, each in self._sessions.items() if each.summary}

    def weights(self) -> dict[int, int]:
        """By chapter, the weight of its most telling moment."""
        weights = {each.number: max((leaf.weight for leaf in self.outlines(each)), default=0) for each in self.chapters}
        return weights | {star.chapter: STARRED for leaf in self.outlines_of(None) for star in leaf.stars}

    def _added_later(self, span: Span) -> list[Entry]:
        if span.number not in self._filed:
            self._filed = {span.number: self.excerpt.filed(span.number) if span.is_session else []}
        filed = self._filed[span.number]
        return [each for each in filed if type(each.event) is e.NoteAdded and each.event.position > span.upto]

    def _chosen(self, span: Span, later: Iterable[Entry]) -> list[Mark]:
        stars = [star for leaf in self.outlines(span) for star in leaf.stars if star.chapter == span.number]
        stars += (star_on_words(self.view, each.event, span.number) for each in later if each.starred)
        return stars or foremost_first(choose(self.digest(span.number).marks, _LEADING))

    def leading_moments(self, most: int) -> list[Moment]:
        """Of the whole campaign: the latest starred ones, or else the most telling."""
        stars = sorted((star for leaf in self.outlines_of(None) for star in leaf.stars), key=lambda each: each.chapter)
        notable = (each for each in self.digest().marks if each.weight >= NOTABLE)
        return moments_of(self.excerpt, stars[-most:] or foremost_first(choose(notable, most)))

    def moments(self, number: int, most: int | None = None) -> list[Moment]:
        """Its starred ones, or else the three most telling."""
        span = self.span(number)
        return moments_of(self.excerpt, self._chosen(span, self._added_later(span))[:most])

    def _suggested(self, number: int, moments: Sequence[Moment]) -> list[Moment]:
        if not (starred := {each.roll for each in moments if each.starred}):
            return []
        rest = (each for each in self.digest(number).marks if each.roll not in starred and each.weight >= NOTABLE)
        return moments_of(self.excerpt, foremost_first(choose(rest, _LEADING)))

    def first_words(self, number: int) -> int:
        """The position of a chapter's first public note or line of chat that is in character, or 0."""
        return next((each.first_words for each in self.outlines_of(number) if each.first_words), 0)

    def entry(self, span: Span, summary: Summary | None, moments: Sequence[Moment]) -> ChapterEntry:
        opening = plain_text(summary.prose) if summary else None
        if not summary and (first := self.first_words(span.number)):
            line = line_at(self.excerpt, first)
            opening = " ".join(words(self.view, line).text.split()) if line else None
        opening = cut(opening, _OPENING) if opening else None
        return ChapterEntry(**asdict(self.heading(span)), opening=opening, moments=list(moments[:_LEADING]))

    def _scenes(self, span: Span, outline: Outline, chosen: Sequence[Mark], in_full: bool) -> list[Scene]:
        if not self._open or (self._open[0].after, self._open[0].upto) != (outline.after, outline.upto):
            leaf = read_leaf(self.excerpt, span, outline.after, outline.upto)
            self._open = leaf, weigh(self.view, leaf)[-1]
        return scenes_of(self.excerpt, *self._open, {each.roll for each in chosen if each.weight >= NOTABLE}, in_full)

    def scenes(self, span: Span, after: int, in_full: bool) -> tuple[list[Scene], int | None]:
        """Those of the leaf that goes on from a position, and the position from which the next leaf goes on."""
        later = self._added_later(span)
        outline = next((each for each in self.outlines(span) if each.upto > after), None)
        scenes = self._scenes(span, outline, self._chosen(span, later), in_full) if outline else []
        if outline and outline.upto < span.upto:
            return scenes, outline.upto
        if later:
            added = Scene(name="Added later", position=span.upto, continued=False, items=[])
            added.items += (words(self.view, each) for each in later)
            scenes.append(added)
        return scenes, None

    def chapter(self, number: int, after: int = 0, in_full: bool = False) -> ChapterStory:
        span = self.span(number)
        heading, session = self.heading(span), self.session(span)
        scenes, rest = self.scenes(span, after, in_full)
        numbers = self._numbers
        place, is_sealed = bisect_left(numbers, number), session and session.end and not session.imported
        return ChapterStory(
            **asdict(heading),
            summary=self.summary(number),
            moments=(moments := self.moments(number)),
            suggested=self._suggested(number, moments),
            scenes=scenes,
            next=rest,
            numbers=self.numbers(number),
            fingerprint=fingerprint(span.upto, self.view.archive.link(span.upto)) if is_sealed else None,
            earlier=numbers[place - 1] if place else None,
            later=next((each for each in numbers[place : place + 2] if each > number), None),
        )

    def fold(self, after: int, upto: int) -> Fold:
        """The rolls and details in a stretch of one chapter, or in as much of it as a leaf could hold."""
        span = self.span_at(after + 1)
        end = min(upto, reach(span, after))
        entries = list(self.excerpt.entries(after, end))
        self.view.checks.update((each.check.id, each.check) for each in entries if each.check)
        lines = [each for each in entries if role_of(self.view, span, each) in ("roll", "detail")]
        fold = fold_of(self.view, lines, after, upto, in_full=True)
        fold.next = end if after < end < min(upto, self.view.campaign.position) else None
        return fold
