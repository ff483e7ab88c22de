"""Events about one roll, from its call to its last correction."""

from typing import Any, Literal

from msgspec import field

from domain.model.codec import joined
from domain.model.events.base import (
    CODEC,
    CheckEvent,
    Event,
    SecondChanceName,
)
from domain.terms import Call, Effect, Modifier, Outcome, Roll, Settings, Witness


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
    audience = "chosen"

    seals: tuple[str, ...] = ()
    """The hashes of the two keys of a call that waits for its roll."""


class DcHidden(CheckEvent, frozen=True, tag="check.dc_hidden"):
    audience = "gm"
    is_bookkeeping = True
    is_a_secret_part = True

    dc: int | None
    dc_name: str | None = None
    why: str | None = None
    outcome: Outcome | None = None
    """Only of an imported roll whose log kept its outcome from the players. Such a roll may have no DC."""
    critical: bool = False
    targets: tuple[int, ...] = ()
    """Likewise."""


class SheetVeiled(CheckEvent, frozen=True, tag="check.sheet_veiled"):
    audience = "gm"
    is_bookkeeping = True
    is_a_secret_part = True

    sheet: tuple[Modifier, ...]
    effects: tuple[Effect, ...] = ()
    without: tuple[str, ...] = ()
    numbers: Settings = ()


class KeysSealed(CheckEvent, frozen=True, tag="check.keys_sealed"):
    audience = "gm"
    is_bookkeeping = True

    keys: tuple[str, ...]


class RollEvent(CheckEvent, frozen=True):
    roll: Roll


class CheckRolled(RollEvent, frozen=True, tag="check.rolled"):
    character: int
    session: int
    heroic: bool = False
    witness: Witness | None = None


class CheckRerolled(RollEvent, frozen=True, tag="check.rerolled"):
    changes_a_roll = True

    witness: Witness | None = None
    free: str | None = None
    """Why it cost no point."""
    effect: str | None = None
    """The effect of a player character that allowed it."""
    only: tuple[int, ...] = ()
    """The places, from 1, of the dice that the player chose."""
    lost: Roll | None = None
    """The new throw, where the better one stands and that was the earlier. `roll` is then as it was."""

    @property
    def thrown(self) -> Roll:
        return self.lost or self.roll


class CheckBoosted(RollEvent, frozen=True, tag="check.boosted"):
    changes_a_roll = True

    mods: tuple[Modifier, ...]
    heroic: bool = False
    effect: str | None = None
    """The effect of a player character that allowed it."""
    points: int = 1
    """How many points paid for it, if it is `heroic`."""

    @property
    def cost(self) -> int:
        return self.points * self.heroic


class CheckRewarded(CheckEvent, frozen=True, tag="check.rewarded"):
    """A roll's result gives points, or takes back those that an earlier result gave."""

    is_bookkeeping = True

    character: int
    balance: int
    amount: int
    """By how much the balance changes. The cap, or points that are spent already, can make it fall short."""
    due: int
    """What the result now gives this character."""


class CheckDealt(RollEvent, frozen=True, tag="check.dealt"):
    changes_a_roll = True

    debt: int


class CheckCollected(RollEvent, frozen=True, tag="check.collected"):
    changes_a_roll = True

    debt: int
    debtor: int


class CheckRestored(RollEvent, frozen=True, tag="check.restored"):
    changes_a_roll = True

    undone: SecondChanceName


class CheckAmended(CallEvent, frozen=True, tag="check.amended"):
    changes_a_roll = True

    roll: Roll | None = None
    why: str | None = None
    undoes: int = 0
    """The position of the amendment that this one takes back."""
    removes: tuple[int, ...] = ()
    """The places, among the modifiers until now, of those that it takes away."""
    purpose: Literal["mend", "addition", "completion"] = "mend"
    """An addition comes before the dice. A completion gives a player's own roll its first DC or task."""
    by_player: bool = False


class CheckVoided(CheckEvent, frozen=True, tag="check.voided"):
    why: str


class CheckRevealed(CheckEvent, frozen=True, tag="check.revealed"):
    audience = "public"

    opened: tuple[tuple[int, str], ...]
    """The position and the exact stored text of each GM event that the players may now read."""
    copies: dict[int, str] = field(default_factory=dict)
    """The words of those events, by position. They are stored beside the reveal, and erased with their originals."""
    erased: tuple[int, ...] = ()
    """The positions of the opened events whose words are erased. The players' view can't tell that otherwise."""
    by_import: bool = False
    """An import opened it, as one of many rolls that the players had seen elsewhere."""

    def __post_init__(self) -> None:
        # A reveal is readable only if all that it opens is, so no later reader has to expect a failure.
        opened(self)


class ContestSettled(CheckEvent, frozen=True, tag="contest.settled"):
    again: tuple[int, ...] = ()
    winner: int = 0


class GroupJudged(CheckEvent, frozen=True, tag="group.judged"):
    is_bookkeeping = True

    session: int
    outcome: Outcome | None = None
    winner: int = 0
    tied: tuple[int, ...] = ()
    tie: Call | None = None
    """The contest's call, while it waits for the GM."""
    result: str | None = None


def opened(event: CheckRevealed) -> list[Event]:
    return [CODEC.decode(joined(text.encode(), event.copies.get(at, "").encode())) for at, text in event.opened]
