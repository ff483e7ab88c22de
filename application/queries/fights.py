"""The fight that is going on, and what each fight came to."""

from msgspec import Struct

from application.scope import Scope, reading
from projections.documents.fight import FightDocument, fight_document
from projections.story.fights import PastFight, past_fights


class Fights(Struct):
    """Every fight, oldest first."""

    fights: list[PastFight]


def read_fight(scope: Scope) -> FightDocument:
    with reading(scope) as view:
        return fight_document(view)


def read_fights(scope: Scope) -> Fights:
    with reading(scope) as view:
        return Fights(past_fights(view, view.archive.all_after(0)))
