"""Sheets, points, debts and standing results."""

from application.scope import Scope, reading
from projections.documents.state import StateDocument, state_document


def read_state(scope: Scope, most_locks: int | None = None) -> StateDocument:
    with reading(scope) as view:
        locks = () if most_locks == 0 else view.archive.standing(view.campaign.last_check, most_locks)
        return state_document(view.campaign, locks)
