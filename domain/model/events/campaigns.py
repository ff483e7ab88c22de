"""Events about the whole campaign: its rules, sessions and scenes."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta

from domain.model.codec import FromLaterRelease
from domain.model.events.base import (
    Event,
)
from domain.refusals import Refusal
from domain.rulebooks import format_1_text, rulebook_of
from domain.rulebooks.rulebook import SWITCHES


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
    audience = "public"
    changes_terms_of_play = True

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
    audience = "public"

    name: str


class RulesSet(Event, frozen=True, tag="rules.set"):
    audience = "public"
    changes_terms_of_play = True

    switches: dict[str, str]

    def __post_init__(self) -> None:
        ensure_known_rules("", self.switches)


class SkillPaired(Event, frozen=True, tag="skill.paired"):
    audience = "chosen"

    skill: str
    ability: str | None


class SessionStarted(Event, frozen=True, tag="session.started"):
    audience = "public"
    erasable = {"title": None}

    session: int
    title: str | None = None
    absent: tuple[int, ...] = ()
    imported: bool = False


class SessionTitled(Event, frozen=True, tag="session.titled"):
    audience = "public"

    session: int
    title: str


class SessionEnded(Event, frozen=True, tag="session.ended"):
    audience = "public"

    session: int
    imported: bool = False
    """Its session was imported, so the time of this event is not when play ended."""


class SessionUndone(Event, frozen=True, tag="session.undone"):
    """Takes back a session that a stray roll started. The next session gets its number."""

    audience = "public"

    session: int
    started: int
    """The position of its start."""
    reopens: bool = False
    """Its start ended an imported session, which is open again."""


class SceneEntered(Event, frozen=True, tag="scene.entered"):
    audience = "public"

    name: str
    """Empty if an undo goes back to before the first scene."""
    key: str
    returned: bool = False
