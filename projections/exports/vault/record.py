"""The end of a recap or of the index: the record's fingerprints, and how a player checks them."""

from collections.abc import Mapping

from projections.exports.recap import ways_to_check
from projections.exports.vault.chapters import Block, lines_of
from projections.exports.vault.dialects import Plain


def check_the_record(dialect: Plain, fingerprint: str, seals: Mapping[int, str | None]) -> Block:
    """`seals` has the fingerprint that each session ended on, if it has one."""
    blocks = [
        [f"Fingerprint of the record: `{fingerprint}`"],
        ["Keep it. With it, any player can check that nothing up to here has changed."],
        [f"- {words} `{command}`" if command else f"- {words}" for words, command in ways_to_check(fingerprint)],
        *([f"At the end of session {number}: `{seal}`"] for number, seal in seals.items() if seal),
    ]
    return dialect.fold("Check the record", lines_of(blocks))
