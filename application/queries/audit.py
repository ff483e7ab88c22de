"""One roll's audit."""

from application.scope import Scope, StoredView, reading
from domain.log.chain import PLAYERS
from domain.model.check import Check
from domain.model.events import CheckRevealed
from projections.documents.audit import AnyAudit, audit_document
from projections.text.audit import facts
from projections.text.summary import summary


def _first_shown(view: StoredView, check: Check) -> int:
    if view.audience == PLAYERS and check.events[0].is_secret:
        revealed = next(each.position for each in check.events if isinstance(each, CheckRevealed))
        return max(int(revealed), check.rolled_at)
    return check.rolled_at or int(check.events[0].position)


def read_audit(scope: Scope, check: int) -> AnyAudit:
    with reading(scope) as view:
        audit = audit_document(view, view.check(check))
        audit.replay_at = _first_shown(view, view.check(check))
        audit.summary = summary(view, view.check(check))
    audit.facts = facts(audit)
    return audit
