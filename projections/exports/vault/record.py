"""The end of a recap or of the index: the record's fingerprint, and how a player checks it."""

from projections.exports.recap import ways_to_check
from projections.exports.vault.chapters import Block
from projections.exports.vault.dialects import Plain


def check_the_record(dialect: Plain, fingerprint: str) -> Block:
    ways = (f"- {words} `{command}`" if command else f"- {words}" for words, command in ways_to_check(fingerprint))
    keep = "Keep it. With it, any player can check that nothing up to here has changed."
    return dialect.fold("Check the record", [f"Fingerprint of the record: `{fingerprint}`", "", keep, "", *ways])
