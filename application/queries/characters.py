"""The characters' sheets."""

from msgspec.structs import asdict

from application.scope import Scope, reading
from projections.documents.character import CharacterDocument, character_document, character_documents
from projections.documents.rules import RulesDocument, rules_document


class Characters(RulesDocument, kw_only=True):
    """Every character by name, with the rules by which their sheets are read."""

    characters: dict[str, CharacterDocument]


def read_characters(scope: Scope) -> Characters:
    with reading(scope) as view:
        return Characters(**asdict(rules_document(view.campaign)), characters=character_documents(view.campaign))


def read_character(scope: Scope, name: str) -> CharacterDocument:
    with reading(scope) as view:
        return character_document(view.campaign, view.campaign.named(name))
