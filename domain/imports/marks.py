"""What an imported roll is stored under, so that a later import knows it."""

from collections.abc import Container, Sequence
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

    def mark(self, text: str) -> str:
        keyed = self._keyed.copy()
        keyed.update(text.encode())
        return keyed.hexdigest()

    def marked(self, finds: Sequence[Find], stored: Container[str]) -> list[Find]:
        """A chat's rolls, each with its mark for a key. An earlier release stored a roll under the reader's own key."""
        return [find if find.key in stored else replace(find, key=self.mark(find.key)) for find in finds]
