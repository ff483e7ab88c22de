"""What an imported roll is stored under, so that a later import knows it."""

from collections.abc import Container, Iterable, Sequence
from hashlib import blake2b

from msgspec.structs import replace

from domain.imports.finds import Find


def plain_hash(text: str) -> str:
    """Earlier releases stored this as the mark, so anyone could test a guess at what went into it."""
    return blake2b(text.encode(), digest_size=8).hexdigest()


class Marker:
    """Hashes with a campaign's secret key."""

    def __init__(self, key: str) -> None:
        self._keyed = blake2b(key=key.encode()[: blake2b.MAX_KEY_SIZE], digest_size=8)

    def marks(self, texts: Iterable[str]) -> list[str]:
        marks, start = [], self._keyed.copy
        for text in texts:
            keyed = start()
            keyed.update(text.encode())
            marks.append(keyed.hexdigest())
        return marks

    def marked(self, finds: Sequence[Find], stored: Container[str]) -> list[Find]:
        """A chat's rolls, each with its mark for a key. An earlier release stored a roll under the reader's own key."""
        pairs = zip(finds, self.marks([find.key for find in finds]), strict=True)
        return [find if find.key in stored else replace(find, key=mark) for find, mark in pairs]
