"""The rules in force."""

from application.scope import Scope, reading
from projections.documents.rules import RulesDocument, rules_document


def read_rules(scope: Scope) -> RulesDocument:
    with reading(scope) as view:
        return rules_document(view.campaign)
