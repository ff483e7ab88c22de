"""What a command answers with."""

from msgspec import UNSET, Struct, UnsetType

from domain.hints import Step
from projections.documents.character import CharacterDocument
from projections.documents.fight import FightDocument
from projections.documents.locks import LockDocument
from projections.documents.roll import RollDocument
from projections.documents.rules import RulesDocument


class Told(Struct):
    """Something else that a command recorded, in words."""

    type: str
    text: str
    secret: bool
    together: str | UnsetType = UNSET
    """One line for all of this type, where a command has several."""


class RollAnswer(RollDocument, kw_only=True):
    """The roll that a command was about, as it now stands."""

    points: int | UnsetType = UNSET
    spent: str | UnsetType = UNSET
    """What the command cost, in the rulebook's words, like "a hero point"."""
    rolls: list[RollDocument] | UnsetType = UNSET
    """Where several roll for themselves: each one's roll. The rest of the answer is about the first."""
    order: list[str] | UnsetType = UNSET
    """Of initiative: the names, from the first to act."""
    whole: str | UnsetType = UNSET
    later: list[int] | UnsetType = UNSET
    fingerprint: str | UnsetType = UNSET
    post: str | UnsetType = UNSET
    receipt: str | UnsetType = UNSET
    notices: list[str]
    steps: list[Step]
    position: int
    told: list[Told]


class CampaignAnswer(Struct, kw_only=True):
    """Where the campaign now stands, with the characters that a command touched."""

    campaign: str
    session: int | None
    scene: str | None
    characters: dict[str, CharacterDocument]
    notices: list[str]
    steps: list[Step]
    position: int
    told: list[Told]


class SessionAnswer(CampaignAnswer, kw_only=True):
    """If a session has ended, its fingerprint and a line to post."""

    fingerprint: str | UnsetType = UNSET
    post: str | UnsetType = UNSET


class ChangeAnswer(CampaignAnswer, kw_only=True):
    """The results that no longer stand."""

    released: list[LockDocument]


# The JSON is flat and a Struct has one parent, so the next three repeat the fields of a CampaignAnswer.
class CharacterAnswer(CharacterDocument, kw_only=True):
    """The one character that a command touched."""

    campaign: str
    session: int | None
    scene: str | None
    characters: dict[str, CharacterDocument]
    notices: list[str]
    steps: list[Step]
    position: int
    told: list[Told]


class RulesAnswer(RulesDocument, kw_only=True):
    """The rules that are now in force."""

    campaign_id: str
    campaign: str
    session: int | None
    scene: str | None
    characters: dict[str, CharacterDocument]
    notices: list[str]
    steps: list[Step]
    position: int
    told: list[Told]


class FightAnswer(FightDocument, kw_only=True):
    """The fight as it now stands."""

    campaign: str
    session: int | None
    scene: str | None
    characters: dict[str, CharacterDocument]
    notices: list[str]
    steps: list[Step]
    position: int
    told: list[Told]


Answer = RollAnswer | CampaignAnswer | FightAnswer | CharacterAnswer | RulesAnswer
