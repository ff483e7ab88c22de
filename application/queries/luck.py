"""The luck report of a campaign, a character or a session."""

from application.queries.history.filters import Filters
from application.queries.history.log import entries
from application.scope import Scope, StoredView, reading
from domain.log.chain import GM
from domain.notation.tree import faces_of
from infrastructure.store.projector import tally_at
from projections.luck.dice import own_die, read_die
from projections.luck.documents import LuckDocument
from projections.luck.report import luck_document, thrown
from projections.luck.tally import TALLIED, Counts, count_check


def luck_of(
    view: StoredView, who: str | None = None, session: int | None = None, die: str | None = None
) -> LuckDocument:
    character = None if who is None else view.campaign.named(who).id
    tally = tally_at(view.stream, view.position)
    unread = [*tally.skipped.items(), *(tally.skipped_secrets.items() if view.audience == GM else ())]
    skipped = sum(count for each, count in unread if session in (None, each))
    sources = [tally.shared, tally.gm if view.audience == GM else tally.players]
    sizes = thrown(count for counts in sources for count in counts.values())
    then = view.campaign if session is None else view.archive.past(view.session_span(session)[1])
    sides = own_die(then.book, sizes) if die is None else read_die(die)
    if session is not None or (sides in sizes and sides not in TALLIED):
        counts: Counts = {}
        dice = TALLIED | {sides: faces_of(sides)}
        for entry in entries(view, Filters(session=session)):
            count_check(counts, entry.check if entry.is_roll else None, dice=dice)
        sources = [counts]
    return luck_document(view.campaign, sources, sides, character, skipped, session, tally.made_private)


def read_luck(scope: Scope, who: str | None = None, session: int | None = None, die: str | None = None) -> LuckDocument:
    with reading(scope) as view:
        return luck_of(view, who, session, die)
