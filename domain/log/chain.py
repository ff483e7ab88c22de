"""The hash chain that ties each event to all before it, and the dice that are derived from it."""

import hmac
import unicodedata
from collections.abc import Callable, Iterator
from hashlib import sha256
from itertools import count

from domain.patterns import regex
from domain.refusals import Refusal, bad_input

PLAYERS, GM = 0, 1
_AUDIENCE = (b"\0", b"\1")
_FINGERPRINT = regex(r"(:?)([0-9]{1,15})-([0-9a-f]{16,})(:?)")


def first_link(campaign: str) -> bytes:
    return sha256(b"letitroll/1" + campaign.encode()).digest()


def digest(stored: bytes) -> bytes:
    return sha256(stored).digest()


def next_link(link: bytes, audience: int, inner: bytes) -> bytes:
    return sha256(link + _AUDIENCE[audience] + inner).digest()


def fingerprint(position: int, link: bytes) -> str:
    return f"{position}-{link[:16].hex()}"


def fingerprints_in(text: str) -> list[tuple[int, str]]:
    """Each with the position that it pins, and as letitroll writes it. Other words around them are passed over."""
    found = _FINGERPRINT.findall(text.lower())
    # Between two colons it is a part of a receipt, and taking it alone would leave that receipt unchecked.
    if any(len(digits) != 32 or (before and after) for before, _, digits, after in found):
        raise _no_fingerprint(text)
    return [(int(position), f"{int(position)}-{digits}") for _, position, digits, _ in found]


def read_fingerprint(text: str) -> tuple[int, str]:
    if len(found := set(fingerprints_in(text))) != 1:
        raise _no_fingerprint(text)
    return found.pop()


def _no_fingerprint(text: str) -> Refusal:
    return bad_input(
        "bad_fingerprint",
        f'"{text[:80]}" is not a fingerprint.',
        "copy it whole: a number, a dash, then 32 letters and digits",
    )


def tidy_word(word: str) -> str:
    return unicodedata.normalize("NFC", word.strip())


def seal(key: str) -> str:
    return sha256(bytes.fromhex(key)).hexdigest()


def witnessed_dice(key: str, link: bytes, word: str) -> Callable[[int], int]:
    """Gives the next face, from 1 up, of a die with that many."""
    draws = _draws(bytes.fromhex(key), link, tidy_word(word).encode())
    # Draws past the last whole multiple of the sides would favour the low faces.
    return lambda sides: next(n for n in draws if n < 2**32 - 2**32 % sides) % sides + 1


def _draws(key: bytes, link: bytes, word: bytes) -> Iterator[int]:
    for counter in count():
        message = link + len(word).to_bytes(4) + word + counter.to_bytes(4)
        yield int.from_bytes(hmac.digest(key, message, "sha256")[:4])
