"""From every stored version of each message to live, deleted and overwritten rolls."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal

import msgspec
from msgspec.structs import replace

from domain.imports.finds import Find, SourceState
from domain.refusals import bad_input
from infrastructure.readers.found_log import FoundLog
from infrastructure.readers.foundry.combat import Combat
from infrastructure.readers.foundry.copies import without_copies
from infrastructure.readers.foundry.message import Message
from infrastructure.readers.foundry.rolls import rolls_in
from infrastructure.readers.foundry.speakers import Speakers
from infrastructure.readers.foundry.speech import lines_in
from infrastructure.readers.values import MISSHAPEN, UNREADABLE_ROLL, tidy_once

_UNREADABLE = "not a readable chat message"
_decode = msgspec.json.Decoder(Message).decode


def decoded(document: str | bytes | msgspec.Raw, where: str, reading: FoundLog) -> Message | None:
    try:
        return _decode(document)
    except ValueError:
        reading.skip(_UNREADABLE, tidy_once(where) or "")
        return None


def read_versions(
    messages: Iterable[Message],
    reading: FoundLog,
    speakers: Speakers,
    *,
    whole: bool,
    chat: bool,
    earlier: Sequence[Find] | None = None,
    combat: Combat | None = None,
) -> FoundLog:
    """Take the versions in the order in which they were written.

    Where they follow others that were read, `earlier` has the latest of those rolls, and `combat` has seen them.
    """
    continued = earlier is not None
    versions: dict[str, list[Message]] = {}
    deleted: set[str] = set()
    for message in messages:
        # A list that a macro wrote may have no ids.
        message.id = tidy_once(message.original_id or message.id) or f"at {message.timestamp}"
        if message.deleted:
            deleted.add(message.id)
        elif message.timestamp is None and not (message.roll or message.rolls):
            reading.skip(_UNREADABLE, message.id)
        else:
            deleted.discard(message.id)
            versions.setdefault(message.id, []).append(message)
    if reading.skipped and not versions and not continued:
        raise bad_input(
            "no_chat_log",
            "the file holds JSON, but no Foundry chat messages: expected objects with a timestamp or rolls.",
            "name the world's folder, or its messages.db or chat.db",
        )
    misshapen, copying, combat = set(), set(), combat or Combat()
    latest = [history[-1] for history in versions.values()]
    # One new blind roll says less about who the GMs are than the whole chat did, so it doesn't add to them.
    if not (continued and speakers.gms):
        speakers.gms |= _gms(latest)
    reading.gms = speakers.gms
    speakers.learn(latest, deleted)
    for name, history in sorted(versions.items(), key=lambda each: each[1][-1].time or 0):
        try:
            if _read_message(history, name in deleted, speakers, combat, reading, chat):
                copying.add(name)
        except MISSHAPEN:
            _skip(history[-1], name in deleted, reading)
            misshapen.add(name)
    reading.party = speakers.party
    reading.sort_by_time()
    reading.finds = without_copies(reading.finds, earlier or ())

    present = versions.keys() - deleted
    first = min(filter(None, [versions[name][-1].time for name in present]), default=0)
    last = max([message.changed() for message in latest], default=0)
    # A roll that seems to be missing may be in a message that can't be read, so a gap then proves no deletion.
    whole = whole and _UNREADABLE not in reading.skipped and not misshapen
    reading.save = SourceState(_places(present - misshapen), _places(deleted), first, last, whole, _places(copying))
    return reading


def _gms(messages: Iterable[Message]) -> set[str]:
    """Foundry sends a blind roll to the GMs, and to no one else."""
    readers = [set(map(str, each.whisper)) for each in messages if each.blind and isinstance(each.whisper, list)]
    return set.intersection(*list(filter(None, readers)) or [set()])


def _read_message(
    history: list[Message], deleted: bool, speakers: Speakers, combat: Combat, reading: FoundLog, chat: bool
) -> bool:
    """Returns whether the message may show again what another holds."""
    earlier = [rolls_in(version, speakers, combat).finds for version in history[:-1]] if len(history) > 1 else ()
    latest = rolls_in(message := history[-1], speakers, combat)
    finds = [_as(find, "deleted") for find in latest.finds] if deleted else latest.finds
    if earlier:
        finds = _overwritten([*earlier, latest.finds]) + finds
    for find in finds:
        reading.take(find, message.account())
    for assumed in latest.assumed:
        reading.assume(assumed)
    if latest.unread:
        _skip(message, deleted, reading)
    elif not finds and (message.roll or message.rolls):
        reading.skip("a roll with no dice", f"message {message.id}", dice=False)
    elif not finds and chat and not deleted and (lines := lines_in(message, speakers)):
        reading.finds += lines
    elif not finds:
        reading.chat += 1
        if message.stored_flags and not deleted:
            combat.note_card(message, speakers, reading.finds)
    return latest.has_copies


def _skip(message: Message, deleted: bool, reading: FoundLog) -> None:
    secret = deleted or message.is_secret()
    reading.skip(UNREADABLE_ROLL, f"message {message.id}", secret=secret, when=message.time)


def _overwritten(rolled: list[list[Find]]) -> list[Find]:
    """The rolls that lost a die from one version to the next. Most updates only add to a message."""
    last = {find.key for find in rolled[-1]}
    gone: dict[str, Find] = {}
    for before, after in pairwise(rolled):
        if before and before != after:
            lost = _faces(before) - _faces(after)
            staying = last.union(find.key for find in after)
            for find in before:
                if find.key not in staying and _faces([find]) & lost:
                    gone[find.key] = _as(find, "overwritten")
    return list(gone.values())


def _faces(finds: list[Find]) -> Counter[tuple[int | None, int | None]]:
    return Counter((each.sides, each.face) for find in finds for each in find.whole.dice)


def _as(find: Find, fate: Literal["deleted", "overwritten"]) -> Find:
    return replace(find, roll=replace(find.roll, fate=fate))


def _places(names: set[str]) -> frozenset[str]:
    return frozenset([f"message {name}" for name in names])
