"""The reads of a campaign's story."""

from msgspec.structs import asdict

from application.queries.story.books import book_of, unread_book
from application.scope import Scope, reading
from domain.erasure.notes import event_at
from domain.erasure.record import is_seen
from domain.log.chain import GM
from domain.model import events as e
from domain.refusals import bad_input
from domain.sessions import no_such_session
from domain.story.filing import home_of
from projections.story import overview
from projections.story.documents import ChapterPlace, ChapterStory, CharacterStory, Contents, Fold, Fortune, Story
from projections.story.leaves import line_at
from projections.story.lines import place_of

LATEST_CHAPTERS = 30


def read_contents(scope: Scope, before: int | None = None, limit: int = LATEST_CHAPTERS) -> Contents:
    """The latest chapters, or those before a number."""
    with reading(scope) as view:
        book = book_of(view)
        spans = [each for each in book.chapters if before is None or each.number < before][-limit:]
        return overview.contents_of(book, overview.entries_of(book, spans))


def read_chapter(scope: Scope, number: int, after: int = 0) -> ChapterStory:
    with reading(scope) as view:
        return book_of(view, number).chapter(number, after)


def read_fold(scope: Scope, after: int, upto: int) -> Fold:
    with reading(scope) as view:
        return unread_book(view).fold(after, upto)


def read_place(scope: Scope, roll: int | None, event: int | None) -> ChapterPlace:
    if (roll is None) == (event is None):
        raise bad_input("place_of_what", "name either a roll or an event.", "give one of the two")
    with reading(scope) as view:
        book, home, is_withheld = unread_book(view), 0, False
        if roll is not None:
            found = view.check(roll).events[0]
        else:
            # A line that was opened to the players later is among their lines, and not among their events.
            line = line_at(book.excerpt, event or 0)
            found = line.event if line else event_at(view, event or 0)
            is_withheld = not line and view.audience != GM and not is_seen(view, found)
        if is_withheld:
            # The players know where a secret lies in the log, and not what it is about.
            position = found.position
        elif isinstance(found, e.CheckEvent) and found.check:
            position = place_of(check := view.check(found.check))
            group = view.find(check.call.group)
            if group and place_of(group) > book.span_at(position).after:
                position = place_of(group)
        else:
            position, home = found.first if isinstance(found, e.NoteAdded) else found.position, home_of(view, found)
        span = book.span(home) if home else book.span_at(position)
        return ChapterPlace(**asdict(book_of(view, span.number).heading(span)), position=position)


def read_character_story(scope: Scope, id: int) -> CharacterStory:
    with reading(scope) as view:
        return overview.character_of(book_of(view), id)


def read_fortune(scope: Scope, session: int | None = None) -> Fortune:
    with reading(scope) as view:
        return overview.fortune_of(book_of(view), session)


def read_story(scope: Scope, session: int | None = None) -> Story:
    with reading(scope) as view:
        book = book_of(view, session)
        if session is not None and not book.span(session).is_session:
            raise no_such_session(session)
        return book.numbers(session)
