"""Erasing the name of a player or a character, and finding where it is still mentioned."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import to_builtins

from domain.erasure.notes import versions
from domain.erasure.record import NAMINGS, ensure_confirmed, ensure_unsaid, in_format_1, record_erasure, ways_to_say
from domain.hints import Blank, retry, run
from domain.model import events as e
from domain.model.campaign import Character
from domain.model.view import Draft
from domain.refusals import final
from domain.text import listed, listed_up_to, name_key, says, unknown

_MOST_LISTED = 50
_A_STAND_IN = re.compile("|".join((e.STAND_IN.format(character=r"\d+"), e.PLAYERS_STAND_IN.format(position=r"\d+"))))
_TYPED = {
    *("text", "task", "tasks", "how", "name", "title", "why", "note", "what", "source", "actor", "free", "threat"),
    *("mods", "modifiers", "advantage", "where", "clock"),
}
"""The fields, at any depth of an event, that hold what someone typed."""


class Asked(NamedTuple):
    why: str
    yes: bool
    mentions: bool
    """Erase the notes and lines of chat that hold the name too."""


def own_names(event: e.Event) -> list[str]:
    if isinstance(event, e.CharacterRenamed):
        return [event.name, event.old]
    return [event.name] if isinstance(event, e.CharacterAdded) else []


def players_in(event: e.Event) -> list[str]:
    return [event.player] if isinstance(event, e.CharacterAdded | e.CharacterRecast) and event.player else []


def namings_of(draft: Draft) -> list[e.CharacterEvent]:
    return [event for event in draft.archive.all_after(0) if isinstance(event, NAMINGS) and not event.is_erased]


def naming_any(
    namings: Sequence[e.CharacterEvent], cast: Collection[int], players: Collection[str]
) -> list[e.CharacterEvent]:
    """Those that hold the name of one of these characters or players. `players` are as `name_key` folds them."""
    return [
        each
        for each in namings
        if (each.character in cast and own_names(each)) or any(name_key(name) in players for name in players_in(each))
    ]


def _typed(fields: dict[str, Any]) -> Iterator[str]:
    for field, value in fields.items():
        if type(value) is dict:
            yield from _typed(value)
        elif field in _TYPED:
            yield from _texts(value)


def _texts(value: object) -> list[str]:
    if isinstance(value, list | tuple):
        return [text for inner in value for text in _texts(inner)]
    return [value] if isinstance(value, str) else []


def _place(event: e.Event) -> str:
    if isinstance(event, e.Remark):
        return f"the {e.name_of_remark(event)} at event {event.position}"
    if isinstance(event, e.SceneEntered):
        return f"the scene at event {event.position}"
    if isinstance(event, e.CallEvent):
        return f"the task or terms of #{event.check}"
    return f"#{event.check}" if isinstance(event, e.RollImported) else f"event {event.position}"


def _mentions(draft: Draft, names: Collection[str]) -> dict[str, e.Event]:
    phrases = ways_to_say(names)
    found: dict[str, e.Event] = {}
    judged: dict[str, bool] = {}
    for event in draft.archive.all_after(0):
        # A lock only repeats its roll's task.
        for text in () if isinstance(event, (*NAMINGS, e.LockSet)) or event.is_erased else _typed(to_builtins(event)):
            if text not in judged:
                judged[text] = any(says(text, phrase) for phrase in phrases)
            if judged[text]:
                found.setdefault(_place(event), event)
    return found


def _erase(
    draft: Draft,
    what: e.Erased,
    namings: Sequence[e.CharacterEvent],
    cast: Collection[int],
    players: Collection[str],
    asked: Asked,
) -> None:
    """Erase the names of the characters in `cast`, and those of `players`, which are given as `name_key` folds them."""
    # A rename holds the old name and the new, and can only be erased whole. A character who was once called after
    # their player is spared the loss of today's name.
    spared = [
        each
        for each in draft.campaign.characters.values()
        if what == "player" and each.id in cast and name_key(each.name) not in players
    ]
    names = [name for each in namings if each.character in cast for name in own_names(each)]
    names = [name for name in names if what != "player" or name_key(name) in players]
    names += [name for each in namings for name in players_in(each) if name_key(name) in players]
    # A later event repeats the stand-in of a name that was erased before.
    names = [name for name in dict.fromkeys(names) if not _A_STAND_IN.fullmatch(name)]
    events = naming_any(namings, cast, players)
    if not names:
        raise final("already_erased", "that name is erased already.", run("see who there is", "character list"))
    if not (erasable := [each for each in events if each.words_salt]):
        raise in_format_1("that name")
    ensure_unsaid(asked.why, ways_to_say(names))
    mentions, remarks = _mentions(draft, names), []
    notes = {place: each for place, each in mentions.items() if isinstance(each, e.Remark) and each.words_salt}
    if asked.mentions and notes:
        mentions = {place: each for place, each in mentions.items() if place not in notes}
        remarks.append(f"Erased with it: {listed_up_to(_MOST_LISTED, list(notes))}.")
    if kept := [f"event {each.position}" for each in events if not each.words_salt]:
        remarks.append(f"Stored in format 1, where a name can't be erased: {listed_up_to(_MOST_LISTED, kept)}.")
    if mentions:
        remarks.append(f"Still mentioned in {listed_up_to(_MOST_LISTED, list(mentions))}.")
    goes = f"the name{'s' if names[1:] else ''} {listed(names)}"
    nameless = sorted({each.character for each in erasable if own_names(each)} & draft.campaign.characters.keys())
    stand_ins = [e.STAND_IN.format(character=who) for who in nameless if all(who != each.id for each in spared)]
    if stand_ins:
        remarks.insert(0, f"The rolls stay, under {listed(stand_ins)}.")
    is_left = notes and not asked.mentions
    offer = [retry("to erase those notes and lines too", yes=True, mentions=True)] if is_left else []
    ensure_confirmed(asked.yes, goes, remarks if stand_ins else ["The rolls stay.", *remarks], offer)
    draft.notices += remarks
    if is_left:
        draft.steps.append(run("erase such a note", "erase", event=Blank("EVENT"), why=Blank("WHY")))
    elif notes:
        every = {each.position: each for note in notes.values() for each in versions(draft.archive, note)}
        record_erasure(draft, "note", (each for _, each in sorted(every.items()) if each.words_salt), asked.why)
    erase_namings(draft, what, erasable, spared, asked.why)


def erase_namings(
    draft: Draft, what: e.Erased, namings: Sequence[e.CharacterEvent], spared: Sequence[Character], why: str
) -> None:
    """Erase the words of these events. A spared character who loses today's name with them is given it again."""
    erasable = [each for each in namings if each.words_salt]
    record_erasure(draft, what, erasable, why)
    for each in spared:
        if any(event.character == each.id and own_names(event) for event in erasable):
            draft.emit(e.CharacterRenamed(each.id, each.name, e.STAND_IN.format(character=each.id)))


def erase_character(draft: Draft, name: str, asked: Asked) -> None:
    namings = namings_of(draft)
    now = draft.campaign.find(name)
    once = {each.character for each in namings if name_key(name) in map(name_key, own_names(each))}
    cast = {now.id} if now else once or {draft.campaign.exactly(name).id}
    cast = {who for each in cast for who in draft.campaign.ids_of(each)}
    players = {name_key(player) for each in namings if each.character in cast for player in players_in(each)}
    _erase(draft, "character", namings, cast, players, asked)


def erase_player(draft: Draft, name: str, asked: Asked) -> None:
    namings, key = namings_of(draft), name_key(name)
    # An import often names a character after their player.
    cast = {each.character for each in namings if key in map(name_key, own_names(each))}
    players = {player for each in namings for player in players_in(each)}
    if not cast and key not in map(name_key, players):
        raise unknown("unknown_player", "player", name, sorted(players), run("see who there is", "character list"))
    _erase(draft, "player", namings, cast, {key}, asked)
