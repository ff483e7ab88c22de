"""What the replay plays: the reel around its cursor, and "Previously on"."""

from functools import partial
from itertools import islice

from msgspec.structs import replace

from application.queries.history.log import entries
from application.queries.story.books import book_of, unread_book
from application.scope import Scope, StoredView, reading
from domain.model import events as e
from domain.sessions import no_such_session
from domain.text import counted
from projections.documents.fight import Place
from projections.replay.documents import Reel, ReelPart
from projections.replay.previously import Material, chosen_chapters, previously
from projections.replay.reel import Footage, reel_parts
from projections.story.book import Book
from projections.story.documents import Fold, Scene, Words
from projections.story.leaves import is_initiative
from projections.story.marks import star_on_words
from projections.story.moments import moments_of
from projections.story.numbers.feats import counts

_OPENING_LINES = 24
"""An imported fight's initiative rolls are looked for among so many of its first lines."""
_TURNS_OF_THE_STORY = (e.SituationChanged, e.CharacterAdded, e.CharacterRetired, e.CheckRevealed, e.NoteAdded)
"""Of the lesser lines, only these are played."""


def _order_in(view: StoredView, blows: Fold) -> list[Place]:
    lines = islice(entries(view, after=blows.after, upto=blows.upto, page=_OPENING_LINES), _OPENING_LINES)
    places = [
        Place(
            character=view.campaign.name_of(check.call.who),
            check=check.id,
            total=check.found.total,
            secret=check.is_the_gms,
        )
        for check in (each.check for each in lines if each.is_roll)
        if check and check.found and is_initiative(check) and counts(check)
    ]
    return sorted(places, key=lambda each: -(each.total or 0))


def _without_bookkeeping(view: StoredView, scene: Scene) -> Scene:
    def is_bookkeeping(item: object) -> bool:
        if not (isinstance(item, Words) and item.kind == "aside"):
            return False
        return not isinstance(view.archive.event(item.position), _TURNS_OF_THE_STORY)

    return replace(scene, items=[each for each in scene.items if not is_bookkeeping(each)])


def read_reel(scope: Scope, cursor: int | None = None) -> Reel:
    """Bookkeeping after the last chapter has nothing to play, so that chapter's reel covers it."""
    with reading(scope) as view:
        book = unread_book(view)
        last = book.chapters[-1] if book.chapters else book.span_at(view.position)
        position = last.upto if cursor is None else min(max(cursor, 1), last.upto)
        span = book.span_at(position)
        book = book_of(view, span.number)
        leaf = next(each for each in book.outlines(span) if each.upto >= position)
        footage = Footage(
            heading=book.heading(span),
            after=leaf.after,
            upto=leaf.upto,
            scenes=[_without_bookkeeping(view, each) for each in book.scenes(span, leaf.after, in_full=False)[0]],
            moments=book.moments(span.number),
            summary=book.summary(span.number),
            order_in=partial(_order_in, view),
        )
        upto = view.position if leaf.upto == last.upto else leaf.upto
        return Reel(after=leaf.after, upto=upto, parts=reel_parts(footage))


def _about(parts: list[ReelPart], sessions: int, session: int | None) -> str:
    if not parts:
        return "There is no summary and no telling moment yet."
    if session is not None:
        return f"The best of session {session}"
    told = sum(each.chapter <= sessions for each in parts)
    if told < sessions:
        return f"The best of {told} of the {counted(sessions, 'session')}"
    return f"The best of {counted(sessions, 'session')}" if sessions else "The best so far"


def _material(book: Book, number: int) -> Material:
    """A game that is played in text may have no summary and no telling roll. A session's first words then stand in."""
    summary, moments = book.summary(number), book.moments(number)
    if not (summary or moments) and (first := book.first_words(number)):
        marks = [star_on_words(book.view, each.event, number) for each in book.excerpt.entries(first - 1, first)]
        found = moments_of(book.excerpt, marks)
        moments = [replace(each, label="How it began", weight=1, starred=False) for each in found]
    return Material(book.heading(book.span(number)), summary, moments)


def _chosen(book: Book) -> list[int]:
    weights = {number: weight or int(bool(book.first_words(number))) for number, weight in book.weights().items()}
    return chosen_chapters(weights, book.summarised())


def read_previously(scope: Scope, session: int | None = None) -> Reel:
    with reading(scope) as view:
        book = book_of(view, session)
        if session is not None and not book.span(session).is_session:
            raise no_such_session(session)
        chapters = [_material(book, each) for each in (_chosen(book) if session is None else [session])]
        after, upto = view.session_span(session)
        parts = previously(chapters)
        return Reel(after=after, upto=upto, parts=parts, about=_about(parts, view.campaign.sessions, session))
