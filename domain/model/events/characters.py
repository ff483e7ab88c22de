"""Events about a character: their name, role, sheet, points and debts."""

from domain.model.events.base import (
    PLAYERS_STAND_IN,
    STAND_IN,
    CharacterEvent,
)
from domain.terms import Effect, Sheet


class CharacterAdded(CharacterEvent, frozen=True, tag="character.added"):
    audience = "chosen"
    changes_terms_of_play = True
    erasable = {"name": STAND_IN}

    name: str
    npc: bool = False
    player: str | None = None


class CharacterRenamed(CharacterEvent, frozen=True, tag="character.renamed"):
    erasable = {"name": STAND_IN, "old": STAND_IN}

    name: str
    old: str


class CharacterRecast(CharacterEvent, frozen=True, tag="character.recast"):
    changes_terms_of_play = True
    erasable = {"player": PLAYERS_STAND_IN}

    npc: bool
    player: str | None
    same_player_as: int = 0
    """A character whom that player has already. They share deals and debts, even once the name is erased."""


class CharacterRetired(CharacterEvent, frozen=True, tag="character.retired"):
    changes_terms_of_play = True

    retired: bool


class CharacterMerged(CharacterEvent, frozen=True, tag="character.merged"):
    changes_terms_of_play = True

    into: int
    shown: bool = False
    """The merge was made in secret. The players are about to see a roll under the old id, and never get its name."""


class CharacterSplit(CharacterEvent, frozen=True, tag="character.split"):
    changes_terms_of_play = True

    into: int


class SheetSet(CharacterEvent, frozen=True, tag="sheet.set"):
    audience = "as the sheet"
    changes_terms_of_play = True

    sheet: Sheet


class EffectEvent(CharacterEvent, frozen=True):
    audience = "as the sheet"
    changes_terms_of_play = True

    effect: Effect


class EffectAdded(EffectEvent, frozen=True, tag="effect.added"):
    returned: bool = False
    """The character had it before, and gets it back by an undo or a void."""


class EffectEnded(EffectEvent, frozen=True, tag="effect.ended"):
    used_by: int = 0
    """The roll that used it up."""


class PointEvent(CharacterEvent, frozen=True):
    audience = "public"

    balance: int


class PointEarned(PointEvent, frozen=True, tag="point.earned"):
    is_bookkeeping = True

    amount: int = 1


class PointTakenBack(PointEvent, frozen=True, tag="point.taken_back"):
    is_bookkeeping = True

    amount: int


class PointsGranted(PointEvent, frozen=True, tag="points.granted"):
    amount: int
    why: str | None = None


class PointSpent(PointEvent, frozen=True, tag="point.spent"):
    is_bookkeeping = True

    points: int = 1


class PointReturned(PointEvent, frozen=True, tag="point.returned"):
    is_bookkeeping = True

    points: int = 1


class DebtEvent(CharacterEvent, frozen=True):
    audience = "public"
    is_bookkeeping = True

    debt: int


class DealStruck(DebtEvent, frozen=True, tag="deal.struck"):
    pass


class DealUndone(DebtEvent, frozen=True, tag="deal.undone"):
    pass


class DebtCollected(DebtEvent, frozen=True, tag="debt.collected"):
    pass


class DebtReturned(DebtEvent, frozen=True, tag="debt.returned"):
    pass
