"""What a world says beside its chat: who is who, and the few settings that decide what the players saw."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from infrastructure.readers.foundry.message import part

_ATTACKS, _CHALLENGES = "dnd5e.attackRollVisibility", "dnd5e.challengeVisibility"
_NAMES = ("pf2e.metagame_tokenSetsNameVisibility", "sf2e.metagame_tokenSetsNameVisibility")
_MIDI = "midi-qol.ConfigSettings"
KEYS = (_ATTACKS, _CHALLENGES, *_NAMES, _MIDI)
"""No other setting is read. Modules keep passwords and keys among them."""

IS_A_CHARACTER = {"character": True, "npc": False, "adversary": False, "hazard": False}
"""By an actor's type. Other types, such as a familiar or a vehicle, may be anyone's."""


class Settings(Struct, frozen=True):
    """The defaults are those of the systems and modules."""

    shows_hits: bool = False
    shows_ac: bool = False
    shows_challenges: bool = False
    """dnd5e shows everyone the DC and the outcome of each check and save."""
    hides_names: bool = False
    """pf2e hides the name of a creature whose token doesn't show it."""
    midi_hides: str = "none"
    """What midi-qol hides of a GM's rolls: "details", "all", or one of several steps between."""
    midi_shows_hits: bool = False


def settings_of(values: Mapping[str, Any]) -> Settings:
    """From the decoded values of those `KEYS` that a world has."""
    midi = part(values.get(_MIDI))
    return Settings(
        shows_hits=values.get(_ATTACKS) in ("all", "hideAC"),
        shows_ac=values.get(_ATTACKS) == "all",
        shows_challenges=values.get(_CHALLENGES) == "all",
        hides_names=any(values.get(key) for key in _NAMES),
        midi_hides=str(midi.get("hideRollDetails") or "none"),
        midi_shows_hits=midi.get("autoCheckHit") == "all",
    )


class World(Struct, frozen=True):
    gms: frozenset[str] = frozenset()
    users: Mapping[str, str] = {}
    """Each account's name."""
    characters: Mapping[str, bool] = {}
    """By actor, whether it is a player character."""
    settings: Settings = Settings()
