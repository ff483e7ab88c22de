"""What a world says beside its chat: who is who, and the few settings that decide what the players saw."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from msgspec import DecodeError, Raw, Struct, field, json

from infrastructure.readers.foundry.message import part
from infrastructure.readers.values import tidy

_ATTACKS, _CHALLENGES = "dnd5e.attackRollVisibility", "dnd5e.challengeVisibility"
_NAMES = ("pf2e.metagame_tokenSetsNameVisibility", "sf2e.metagame_tokenSetsNameVisibility")
_MIDI = "midi-qol.ConfigSettings"
_KEYS = (_ATTACKS, _CHALLENGES, *_NAMES, _MIDI)
"""No other setting is read. Modules keep passwords and keys among them."""

_ASSISTANT_GM = 3
_OF_THE_GM = ("npc", "adversary", "hazard", "party", "group", "loot", "deployable")
_IS_A_CHARACTER = {"character": True} | dict.fromkeys(_OF_THE_GM, False)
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


def _settings_of(values: Mapping[str, Any]) -> Settings:
    """From the decoded values of those `_KEYS` that a world has."""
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


class _Document(Struct):
    id: str = field(default="", name="_id")
    deleted: bool = field(default=False, name="$$deleted")


class _User(_Document):
    """All that is read of an account."""

    role: int = 0
    name: str = ""


class _Actor(_Document):
    type: str = ""


class _Setting(_Document):
    key: str = ""
    value: Raw = Raw(b"null")
    """Decoded only if its key is one of those that are wanted."""


D = TypeVar("D", bound=_Document)


def world_of(users: Iterable[bytes | Raw], actors: Iterable[bytes | Raw], settings: Iterable[bytes | Raw]) -> World:
    """From Foundry's documents, each in JSON."""
    accounts = _latest(users, _User)
    return World(
        frozenset(user.id for user in accounts if user.role >= _ASSISTANT_GM),
        {user.id: name for user in accounts if (name := tidy(user.name))},
        {each.id: _IS_A_CHARACTER[each.type] for each in _latest(actors, _Actor) if each.type in _IS_A_CHARACTER},
        _settings_of({each.key: _value(each) for each in _latest(settings, _Setting) if each.key in _KEYS}),
    )


def _latest(stored: Iterable[bytes | Raw], kind: type[D]) -> list[D]:
    latest: dict[str, D] = {}
    decode = json.Decoder(kind).decode
    for each in stored:
        with suppress(ValueError):
            document = decode(each)
            latest[document.id or str(len(latest))] = document
    return [document for document in latest.values() if not document.deleted]


def _value(setting: _Setting) -> object:
    """Foundry stores it as JSON inside a JSON string."""
    value = json.decode(setting.value)
    with suppress(DecodeError):
        return json.decode(value) if isinstance(value, str) else value
    return value
