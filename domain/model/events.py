"""Everything that can happen in a campaign. This is the storage format: docs/log-format.md."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any, Literal

from msgspec import Meta, field, json

from domain.imports.finds import FoundRoll, Gone
from domain.model.codec import Codec, FromLaterRelease, joined
from domain.refusals import Refusal
from domain.rulebooks import format_1_text, rulebook_of
from domain.rulebooks.rulebook import SWITCHES
from domain.terms import Call, Modifier, Outcome, Roll, Sheet, Stored, Time, Witness


class Event(Stored, frozen=True, kw_only=True):
    position: int = 0
    time: Time = 0
    actor: str = ""
    command: int = 0
    """The position of the first event of the same command."""
    request: str | None = None
    salt: str | None = None
    """Only the GM's events have one, so that their content can't be guessed from their hash."""
    words_hash: str | None = None
    """Of the fields in `WORDS`, which are then stored beside the event. Format 1 kept them inside it."""
    words_salt: str | None = None
    """It is stored with the words, and erased with them."""

    @property
    def is_erased(self) -> bool:
        return self.words_hash is not None and self.words_salt is None

    @property
    def is_secret(self) -> bool:
        return self.salt is not None


def ensure_known_rules(rules: str, switches: Mapping[str, str]) -> None:
    """What was checked when it was recorded, and can't be read now, comes from a later release."""
    try:
        if rules:
            rulebook_of(rules)
    except Refusal as refusal:
        raise FromLaterRelease(refusal.message.partition("\n")[0][:200]) from None
    for switch, value in switches.items():
        if switch not in SWITCHES:
            raise FromLaterRelease(f'unknown switch "{switch[:80]}"')
        if value not in SWITCHES[switch]:
            raise FromLaterRelease(f'unknown value of {switch} "{value[:80]}"')


class RulebookEvent(Event, frozen=True):
    rules: Annotated[str, Meta(min_length=1)]
    """The rulebook's file, whole."""

    def __post_init__(self) -> None:
        ensure_known_rules(self.rules, {})

    @property
    def rulebook(self) -> str:
        return rulebook_of(self.rules).name


class CampaignCreated(RulebookEvent, frozen=True, tag="campaign.created/2"):
    name: str

    @staticmethod
    def upcast_v1_v2(state: dict[str, Any]) -> None:
        """The first version only named its rulebook."""
        name = state.pop("rulebook")
        if not (text := format_1_text(name)):
            raise FromLaterRelease(f'unknown rulebook "{name[:80]}"')
        state["rules"] = text


class RulesLoaded(RulebookEvent, frozen=True, tag="rules.loaded"):
    pass


class CampaignRenamed(Event, frozen=True, tag="campaign.renamed"):
    name: str


class RulesSet(Event, frozen=True, tag="rules.set"):
    switches: dict[str, str]

    def __post_init__(self) -> None:
        ensure_known_rules("", self.switches)


class SkillPaired(Event, frozen=True, tag="skill.paired"):
    skill: str
    ability: str | None


class SessionStarted(Event, frozen=True, tag="session.started"):
    session: int
    title: str | None = None
    absent: tuple[int, ...] = ()
    imported: bool = False


class SessionTitled(Event, frozen=True, tag="session.titled"):
    session: int
    title: str


class SessionEnded(Event, frozen=True, tag="session.ended"):
    session: int


class SessionUndone(Event, frozen=True, tag="session.undone"):
    """Takes back a session that a stray roll started. The next session gets its number."""

    session: int
    started: int
    """The position of its start."""
    reopens: bool = False
    """Its start ended an imported session, which is open again."""


class SceneEntered(Event, frozen=True, tag="scene.entered"):
    name: str
    key: str


class SituationChanged(Event, frozen=True, tag="situation.changed"):
    why: str
    tasks: tuple[str, ...] = ()
    everything: bool = False
    checks: tuple[int, ...] = ()


SecondChanceName = Literal["reroll", "boost", "deal", "collect"]


class CommandUndone(Event, frozen=True, tag="command.undone"):
    undone: int
    what: Literal["roll", "change", "amendment", "merge", SecondChanceName]
    of: int = 0
    """The id of the roll that it was about."""
    why: str | None = None


Erased = Literal["note", "character", "player", "import", "private"]


class WordsErased(Event, frozen=True, tag="words.erased"):
    what: Erased
    events: tuple[int, ...]
    """The positions of the events whose words are gone."""
    why: str | None = None
    undone: int = 0
    """The first position of the import that this takes back."""
    characters: tuple[int, ...] = ()
    sessions: tuple[int, ...] = ()
    """These and the `characters` go out of sight, since that import made them and nothing else has used them."""


class CharacterEvent(Event, frozen=True):
    character: int


class CharacterAdded(CharacterEvent, frozen=True, tag="character.added"):
    name: str
    npc: bool = False
    player: str | None = None


class CharacterRenamed(CharacterEvent, frozen=True, tag="character.renamed"):
    name: str
    old: str


class CharacterRecast(CharacterEvent, frozen=True, tag="character.recast"):
    npc: bool
    player: str | None
    same_player_as: int = 0
    """A character whom that player has already. They share deals and debts, even once the name is erased."""


class CharacterRetired(CharacterEvent, frozen=True, tag="character.retired"):
    retired: bool


class CharacterMerged(CharacterEvent, frozen=True, tag="character.merged"):
    into: int
    shown: bool = False
    """The merge was made in secret. The players are about to see a roll under the old id, and never get its name."""


class CharacterSplit(CharacterEvent, frozen=True, tag="character.split"):
    into: int


class SheetSet(CharacterEvent, frozen=True, tag="sheet.set"):
    sheet: Sheet


class PointEvent(CharacterEvent, frozen=True):
    balance: int


class PointEarned(PointEvent, frozen=True, tag="point.earned"):
    amount: int = 1


class PointTakenBack(PointEvent, frozen=True, tag="point.taken_back"):
    amount: int


class PointsGranted(PointEvent, frozen=True, tag="points.granted"):
    amount: int
    why: str | None = None


class PointSpent(PointEvent, frozen=True, tag="point.spent"):
    pass


class PointReturned(PointEvent, frozen=True, tag="point.returned"):
    pass


class DebtEvent(CharacterEvent, frozen=True):
    debt: int


class DealStruck(DebtEvent, frozen=True, tag="deal.struck"):
    pass


class DealUndone(DebtEvent, frozen=True, tag="deal.undone"):
    pass


class DebtCollected(DebtEvent, frozen=True, tag="debt.collected"):
    pass


class DebtReturned(DebtEvent, frozen=True, tag="debt.returned"):
    pass


class CheckEvent(Event, frozen=True):
    check: int


class NoteAdded(CheckEvent, frozen=True, tag="note.added"):
    """A note on a check or, with check 0, on the story."""

    text: str
    private: bool = False
    replaces: tuple[int, ...] = ()
    """The positions of its earlier versions, oldest first. It is shown in the place of the first."""

    @property
    def first(self) -> int:
        return self.replaces[0] if self.replaces else self.position


class CallEvent(CheckEvent, frozen=True):
    call: Call

    @staticmethod
    def upcast_fields(state: dict[str, Any]) -> None:
        """Dice other than a d20 were once a count and a size."""
        call = state["call"]
        if "count" in call or "sides" in call:
            count, sides = call.pop("count", 1), call.pop("sides", 20)
            rerolls = {} if call.get("kind") == "dice" else {"reroll": "none"}
            call["scheme"] = {"dice": f"{'' if count == 1 else count}d{sides}"} | rerolls


class CheckCalled(CallEvent, frozen=True, tag="check.called"):
    seals: tuple[str, ...] = ()
    """The hashes of the two keys of a call that waits for its roll."""


class DcHidden(CheckEvent, frozen=True, tag="check.dc_hidden"):
    dc: int | None
    dc_name: str | None = None
    why: str | None = None
    outcome: Outcome | None = None
    """Only of an imported roll whose log kept its outcome from the players as well."""
    critical: bool = False


class SheetVeiled(CheckEvent, frozen=True, tag="check.sheet_veiled"):
    sheet: tuple[Modifier, ...]


class KeysSealed(CheckEvent, frozen=True, tag="check.keys_sealed"):
    keys: tuple[str, ...]


class RollEvent(CheckEvent, frozen=True):
    roll: Roll


class CheckRolled(RollEvent, frozen=True, tag="check.rolled"):
    character: int
    session: int
    heroic: bool = False
    witness: Witness | None = None


class CheckRerolled(RollEvent, frozen=True, tag="check.rerolled"):
    witness: Witness | None = None
    free: str | None = None
    """Why it cost no point."""


class CheckBoosted(RollEvent, frozen=True, tag="check.boosted"):
    mods: tuple[Modifier, ...]
    heroic: bool = False


class CheckDealt(RollEvent, frozen=True, tag="check.dealt"):
    debt: int


class CheckCollected(RollEvent, frozen=True, tag="check.collected"):
    debt: int
    debtor: int


class CheckRestored(RollEvent, frozen=True, tag="check.restored"):
    undone: SecondChanceName


class CheckAmended(CallEvent, frozen=True, tag="check.amended"):
    roll: Roll | None = None
    why: str | None = None
    undoes: int = 0
    """The position of the amendment that this one takes back."""
    removes: tuple[int, ...] = ()
    """The places, among the modifiers until now, of those that it takes away."""


class CheckVoided(CheckEvent, frozen=True, tag="check.voided"):
    why: str


class CheckRevealed(CheckEvent, frozen=True, tag="check.revealed"):
    opened: tuple[tuple[int, str], ...]
    """The position and the exact stored text of each GM event that the players may now read."""
    copies: dict[int, str] = field(default_factory=dict)
    """The words of those events, by position. They are stored beside the reveal, and erased with their originals."""
    erased: tuple[int, ...] = ()
    """Those whose words were erased before it, which the players' view has no other way to know."""

    def __post_init__(self) -> None:
        # A reveal is readable only if all that it opens is, so no later reader has to expect a failure.
        opened(self)


class ContestSettled(CheckEvent, frozen=True, tag="contest.settled"):
    again: tuple[int, ...] = ()
    winner: int = 0


class GroupJudged(CheckEvent, frozen=True, tag="group.judged"):
    session: int
    outcome: Outcome | None = None
    winner: int = 0
    tied: tuple[int, ...] = ()
    tie: Call | None = None
    """The contest's call, while it waits for the GM."""
    result: str | None = None


class LockSet(CheckEvent, frozen=True, tag="lock.set"):
    """A result stands, so its task can't be tried again. A later lock for the same check takes its place."""

    keys: tuple[str, ...]
    rollers: tuple[int, ...]
    personal: bool = False
    task: str | None = None
    what: str | None = None
    scene: str | None = None
    outcome: Outcome | None = None
    winner: int = 0
    waiting: bool = False
    """An open call or a tied contest holds its task, but has no result yet."""
    result: str | None = None


class LockOverridden(CheckEvent, frozen=True, tag="lock.overridden"):
    lock: int
    why: str


class LockReleased(CheckEvent, frozen=True, tag="lock.released"):
    lapsed: bool = False
    """Nobody released it: its check needs no lock any more, since it is void or now counts as progress."""


class RollImported(CheckEvent, frozen=True, tag="roll.imported"):
    character: int
    session: int
    source: str
    mark: str
    """What a later import of the same log knows this roll by. Empty where a `DiceHidden` holds it."""
    found: FoundRoll
    watched: bool = False


class DiceHidden(CheckEvent, frozen=True, tag="roll.dice_hidden"):
    """The whole of an imported roll of which the players saw only a part."""

    mark: str
    """It is kept from the players, since earlier releases made it a plain hash of the faces, which can be guessed."""
    found: FoundRoll


class RollRetold(CheckEvent, frozen=True, tag="roll.retold"):
    """What the players keep of an imported roll, in place of an erased event that told what its source now hides."""

    mark: str
    """Empty where a `DiceHidden` holds it."""
    found: FoundRoll


class ImportSuperseded(CheckEvent, frozen=True, tag="roll.superseded"):
    """A roll has left its source. It still counts, unless its row was mended: then the new version counts instead."""

    fate: Gone | Literal["mended"]
    where: str
    """Its message in the source, under which the roll that took its place finds it."""
    watched: bool = False


class MessagesSkipped(Event, frozen=True, tag="import.skipped"):
    """The places in a source of messages whose dice could not be read, and of earlier such ones that now were."""

    skipped: tuple[str, ...] = ()
    read: tuple[str, ...] = ()
    watched: bool = False
    session: int = 0
    """The one that lacks their dice, or 0 if they belong to none."""


class MarksKeyed(Event, frozen=True, tag="import.keyed"):
    """The campaign's secret for the marks of imported rolls. Without it, a mark confirms no guess at a name."""

    key: str


class SpreadsheetRead(Event, frozen=True, tag="import.spreadsheet"):
    """The rolls of this command came from one save of a spreadsheet."""

    continues: tuple[int, ...] = ()
    """The sheets that this is a later save of, each by the first position of its first import."""
    columns: dict[str, str] = field(default_factory=dict)
    """From a header to the field that it holds, where that was not left to a guess."""
    mended: tuple[tuple[int, int], ...] = ()
    """The id of each roll whose row was mended, with that of the roll that takes its place."""
    dropped: tuple[int, ...] = ()
    """The ids of the rolls whose rows the sheet no longer has."""


class SpeakersKnown(Event, frozen=True, tag="import.speakers"):
    """The character that an import gave each speaker, by hashes of the speaker's name and actor."""

    speakers: dict[str, int]


class TaskTried(CharacterEvent, frozen=True, tag="ask.tried"):
    task: str
    how: str | None = None
    stays: bool = False
    """It waits until it is answered. An ask without this lapsed at the next ask, call or session's end."""


class DealAsked(CheckEvent, frozen=True, tag="ask.deal"):
    character: int
    stays: bool = False


class AskDismissed(CharacterEvent, frozen=True, tag="ask.dismissed"):
    asked: int


Ask = TaskTried | DealAsked


_NO_ROLL = {"where": ""}
STAND_IN = "Erased character {character}"
PLAYERS_STAND_IN = "Erased player {position}"
WORDS: dict[type[Event], dict[str, object]] = {
    CharacterAdded: {"name": STAND_IN},
    CharacterRenamed: {"name": STAND_IN, "old": STAND_IN},
    CharacterRecast: {"player": PLAYERS_STAND_IN},
    NoteAdded: {"text": "[erased]"},
    SessionStarted: {"title": None},
    RollImported: {"source": "", "mark": "", "found": _NO_ROLL},
    DiceHidden: {"mark": "", "found": _NO_ROLL},
    RollRetold: {"mark": "", "found": _NO_ROLL},
    ImportSuperseded: {"where": ""},
    MessagesSkipped: {"skipped": (), "read": ()},
    SpeakersKnown: {"speakers": {}},
    SpreadsheetRead: {"continues": (), "columns": {}, "mended": (), "dropped": ()},
}
"""The fields that can be erased, each with what then stands in for it."""


def _stand_in(fields: Mapping[str, object], state: dict[str, Any]) -> None:
    if "words_hash" in state and "words_salt" not in state:
        state |= {name: each.format_map(state) if isinstance(each, str) else each for name, each in fields.items()}


_CODEC = Codec(Event, {kind: partial(_stand_in, fields) for kind, fields in WORDS.items()})
TAGS, decode, decode_all = _CODEC.tags, _CODEC.decode, _CODEC.decode_all
encode = json.Encoder().encode


def kinds_of(base: type[Event]) -> frozenset[type[Event]]:
    """For a loop over a whole log, where `isinstance` would take three times as long as a look into a set."""
    return frozenset(kind for kind in TAGS if issubclass(kind, base))


ABOUT_A_CHECK, WITH_A_ROLL = kinds_of(CheckEvent), kinds_of(RollEvent)


def opened(event: CheckRevealed) -> list[Event]:
    return [decode(joined(text.encode(), event.copies.get(at, "").encode())) for at, text in event.opened]
