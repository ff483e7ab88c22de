"""Remembering which character each speaker is, for a later log that shares no roll with the earlier ones.

A speaker is stored as hashes of their name and actor, so that an erased name is not in the database. A guess can be
tried against a hash, and equal hashes would give a disguise away, so these events are the GM's alone.
"""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import blake2b

from domain.imports.finds import Actor, Find, others_in
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.view import Draft
from domain.text import name_key

Speaker = tuple[str, Actor | None]


def speakers_in(finds: Sequence[Find]) -> list[Speaker]:
    speakers = dict.fromkeys([(find.speaker, find.actor) for find in finds])
    others = dict.fromkeys((name, None) for name in others_in(finds))
    return [(name, actor) for name, actor in speakers | others if name]


def _mark(*facts: str) -> str:
    return blake2b("\n".join(facts).encode(errors="replace"), digest_size=8).hexdigest()


def _marks_to_keep(name: str, actor: Actor | None) -> Iterator[str]:
    yield _mark("name", name_key(name))
    if actor:
        yield _mark("alias", actor.id, name_key(name))
        if actor.id and actor.is_usual_name:
            yield _mark("actor", actor.id)
            if actor.player is not None:
                yield _mark("player", actor.id, actor.player)


def _marks_to_seek(campaign: Campaign, name: str, actor: Actor | None) -> Iterator[str]:
    """The surest comes first."""
    if actor:
        yield _mark("alias", actor.id, name_key(name))
    if not (actor and actor.id):
        if not campaign.find(name):
            yield _mark("name", name_key(name))
    elif not actor.is_token:
        yield _mark("actor", actor.id)
    # A GM's token with a new name may be another guard or a disguise. A player's token is still the same person.
    elif actor.player is not None:
        yield _mark("player", actor.id, actor.player)


def remembered_cast(campaign: Campaign, known: Mapping[str, int], speakers: Sequence[Speaker]) -> dict[str | None, int]:
    """The character that an earlier import gave each of these speakers."""
    cast: dict[str | None, int] = {}
    for name, actor in speakers if known else ():
        for mark in _marks_to_seek(campaign, name, actor):
            # The character may have gone with an undone import.
            if mark in known and campaign.who(known[mark]) in campaign.characters:
                cast.setdefault(name, known[mark])
    return cast


def to_remember(
    campaign: Campaign,
    known: Mapping[str, int],
    earlier: Mapping[str | None, int],
    cast: Mapping[str | None, int],
    speakers: Sequence[Speaker],
) -> dict[str, int]:
    """The marks for an import to record. `cast` has the speakers of its new rolls, and `earlier` those of the rest."""
    if not cast:
        # An earlier release kept no marks. An import with no new roll adds them only where a name would mislead.
        namesakes = {name for name, who in earlier.items() if campaign.find(name or "") == campaign.character(who)}
        earlier = {name: who for name, who in earlier.items() if name not in namesakes}
    old = {mark: earlier[each[0]] for each in speakers if each[0] in earlier for mark in _marks_to_keep(*each)}
    # Known marks are repeated with new rolls, since the import that first recorded them may yet be undone.
    new = {mark: cast[each[0]] for each in speakers if each[0] in cast for mark in _marks_to_keep(*each)}
    return {mark: who for mark, who in old.items() if mark not in known} | new


def remember(draft: Draft, marks: Mapping[str, int], batch: int) -> None:
    pairs = list(marks.items())
    for at in range(0, len(pairs), batch):
        draft.emit(e.SpeakersKnown(dict(pairs[at : at + batch])))
