"""Finding erased words in a published file that someone has edited.

Once words are erased, nothing knows them. So a folder's manifest has a hash of each phrase while it is in the record,
and the first publishing after its erasure looks for it in the files that it must leave, and then drops the hash.
"""

import re
import unicodedata
from collections.abc import Iterator
from hashlib import sha256
from html import unescape

from domain.erasure.names import own_names, players_in
from domain.erasure.record import ways_to_say
from domain.model import events as e
from infrastructure.db import queries
from infrastructure.publishing.folder import Finder
from infrastructure.publishing.manifest import Manifest
from infrastructure.store.erasures import erasures_after
from infrastructure.store.stream import Stream

_WORD = re.compile(r"[^\W_]+")
_SENTENCE_END = re.compile(r"[.!?\n。！？]")
_LINK_TARGET = re.compile(r"\]\([^()\s]*\)")
_TAG = re.compile(r"<[^<>]*>")
_JSON_BREAK = re.compile(r"(?<!\\)\\[nrt]")
_ROLL = re.compile(r'(?:\broll-|"check":)(\d{1,15})')
_MOST_WORDS = 12


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", _LINK_TARGET.sub(" ", text)).casefold())


def _hashed(words: list[str]) -> str:
    return f"{len(words)}:{sha256(' '.join(words).encode()).hexdigest()[:12]}"


def _phrases(event: e.Event) -> list[list[str]]:
    """A page may show only part of a text, and an edit may leave only part, so a text is taken in short pieces."""
    if not isinstance(event, e.Remark):
        names = ways_to_say([*own_names(event), *players_in(event)])
        return [words[:_MOST_WORDS] for words in map(_words, names) if words]
    sentences = list(filter(None, map(_words, _SENTENCE_END.split(_LINK_TARGET.sub(" ", event.text)))))
    # One word alone would be found in any file.
    telling = [words for words in sentences if words[1:]] or sentences
    starts = range(0, max(map(len, telling), default=0), _MOST_WORDS)
    return [words[: start + _MOST_WORDS][-_MOST_WORDS:] for words in telling for start in starts if words[start:]]


def _erasable(stream: Stream, audience: int) -> Iterator[e.Event]:
    rows = queries.events_with_words(
        stream.sql, campaign=stream.campaign, audience=audience, but=e.TAGS[e.RollImported]
    )
    for event in stream.mapper.read_all(dict(rows)):
        opened = e.opened(event) if isinstance(event, e.CheckRevealed) else [event]
        yield from (each for each in opened if each.words_salt)


def phrases_of(stream: Stream, audience: int) -> list[str]:
    """The hashes of all notes, summaries, chat and names that this audience has, and that can still be erased."""
    return sorted({_hashed(words) for event in _erasable(stream, audience) for words in _phrases(event)})


def latest_erasure(stream: Stream, audience: int) -> int:
    return max((each.position for each in erasures_after(stream, 0, audience)), default=0)


def _erased_rolls(stream: Stream, after: int, audience: int) -> set[int]:
    """Imported rolls are too many for a hash each, and a file names those that it holds by their ids."""
    erased = {
        at
        for each in erasures_after(stream, after, audience)
        if each.what in ("import", "private")
        for at in each.events
    }
    events = stream.pages(min(erased) - 1, max(erased)) if erased else ()
    return {
        event.check
        for page in events
        for event in page
        if event.position in erased and isinstance(event, e.RollImported | e.RollRetold)
    }


def finder(stream: Stream, audience: int, old: Manifest | None, new: Manifest) -> Finder | None:
    """What finds the words that were erased between two publishings. None if there are none."""
    if not old:
        return None
    erased = set(old.phrases) - set(new.phrases)
    rolls = _erased_rolls(stream, old.erasure, audience)
    sizes = [size for size in range(1, _MOST_WORDS + 1) if any(each.startswith(f"{size}:") for each in erased)]

    def holds_erased(text: str) -> bool:
        as_typed, as_shown = _JSON_BREAK.sub(" ", text), unescape(_TAG.sub(" ", text))
        return not rolls.isdisjoint(map(int, _ROLL.findall(text))) or any(
            _hashed(words[start : start + size]) in erased
            for words in map(_words, (as_typed, as_shown))
            for size in sizes
            for start in range(len(words))
        )

    return holds_erased if erased or rolls else None
