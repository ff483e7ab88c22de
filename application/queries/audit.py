"""One roll's audit."""

from application.scope import Scope, reading
from projections.documents.audit import AnyAudit, audit_document
from projections.text.audit import facts


def read_audit(scope: Scope, check: int) -> AnyAudit:
    with reading(scope) as view:
        audit = audit_document(view, view.check(check))
    audit.facts = facts(audit)
    return audit
