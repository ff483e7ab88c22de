"""A campaign's story, with the ledger that earlier readings have left."""

from application.scope import StoredView
from application.transfer.excerpts import excerpt_of
from infrastructure.store.ledgers import kept_ledger
from projections.story.book import Book


def book_of(view: StoredView, only: int | None = None) -> Book:
    """It has read every chapter or, if the question is about one, only that."""
    with kept_ledger(view.stream, view.audience, view, is_whole=only is None) as ledger:
        book = Book(excerpt_of(view, None), ledger)
        book.digest(only)
        return book


def unread_book(view: StoredView) -> Book:
    """For a question that needs no more than where the chapters lie."""
    with kept_ledger(view.stream, view.audience, view) as ledger:
        book = Book(excerpt_of(view, None), ledger)
        book.span_at(view.position)
        return book
