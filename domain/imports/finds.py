"""What the readers of other tools' logs find, and where each roll belongs."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.found_rolls import FoundRoll, Style

SheetAnswer = Literal["new", "later", "afresh"]
"""The GM's word on a spreadsheet: a new sheet, a later save of an earlier one, or one whose rows are all read anew."""


class GmOnly(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """What only the GM could see of a roll that the players saw."""

    dc: int | None = None
    outcome: Literal["success", "partial", "failure"] | None = None
    note: str | None = None
    roll: FoundRoll | None = None
    """The whole roll, where `Find.roll` is only the players' part. That part must hold nothing that gives a hidden
    face away: no formula or modifier beside a total, and no note such as "natural 20"."""
    critical: bool = False
    targets: tuple[str, ...] = ()
    hides_names: bool = False
    """The game hid what the targets are called, so to have seen the outcome is not to have seen their names."""


class Said(Struct, frozen=True, gc=False):
    """A line of chat."""

    text: str
    style: Style


class Actor(Struct, frozen=True, gc=False):
    """Who is behind a speaker's name in Foundry."""

    id: str
    """Empty if the message has only a name."""
    is_usual_name: bool
    """The speaker is the actor itself, and not one of its tokens with a name of its own."""
    is_token: bool
    player: str | None
    """The account that rolled, which is empty if the log doesn't say. None if it is a GM's."""


class Find(Struct, frozen=True, gc=False):
    """What every reader yields: one roll or one line of chat, and where it belongs."""

    key: str
    """The same in every save of the log, whatever the file is called. An import puts the roll's mark in its place."""
    roll: FoundRoll
    speaker: str | None = None
    session: str | None = None
    """The session's name, if the log gives one."""
    secret: bool = False
    withheld: GmOnly | None = None
    """Kept apart from `roll`, so that no public event can hold it by mistake."""
    exported_as: int | None = None
    """Its id in the letitroll campaign that wrote the file."""
    may_be_a_copy: bool = False
    """It is drawn on another's card, and may have a message of its own too."""
    actor: Actor | None = None
    is_archived: bool = False
    """It comes from DF Chat Archive's copy of its message."""
    targets: tuple[str, ...] = ()
    """Their names, spelled as they are for speakers."""
    attack_at: str = ""
    """Of damage: the `where` of its attack's message. The latest attack there is meant."""
    fell: tuple[str, ...] = ()
    """Whom it brought down, where the log says so in public."""
    unseen_if_gms: bool = False
    """Unless its speaker is in the party, the log can't show that the players saw it, or saw that name."""
    said: Said | None = None
    """Set for a line of chat, whose `roll` then has only a place and a time. Its key holds nothing of its words."""

    @property
    def whole(self) -> FoundRoll:
        """The roll with all its dice, whether or not the players saw them."""
        if self.withheld and self.withheld.roll:
            return replace(self.withheld.roll, fate=self.roll.fate)
        return self.roll


def others_in(finds: Iterable[Find]) -> list[str]:
    """The names that these rolls hold beside their speakers': their targets, hidden or not, and those who fell."""
    aimed = (find for find in finds if find.targets or find.fell or find.withheld)
    return [
        name for find in aimed for name in find.targets + find.fell + (find.withheld.targets if find.withheld else ())
    ]


class Unread(Struct, frozen=True):
    """A message that shows dice and could not be read."""

    where: str
    secret: bool
    session: str | None = None
    """As in a `Find`."""


class SourceState(Struct, frozen=True):
    """What a chat log shows about rolls that it no longer holds."""

    present: frozenset[str]
    """Its live messages, with dice or without, named as in `FoundRoll.where`."""
    deleted: frozenset[str]
    first: int
    last: int
    """The times of its oldest live message and of its latest change."""
    whole: bool
    """True of a database. A list of messages may be a selection, so a gap in it shows nothing."""
    copying: frozenset[str] = frozenset()
    """The messages that only show a roll of another message again."""
