"""Constants that both the statements and their callers need. They are here so that callers import no SQLAlchemy."""

from typing import Final

FOREVER = 2**62
"""Later than any position. A lock that was never released holds until then."""

PROJECTIONS: Final = ("snapshots", "mentions", "locks", "entries")
"""The tables that can be thrown away, and made again from the events. Every upgrade does so."""

# The SQL is written ahead of time, so each list of parameters has a fixed length. Callers pad or cut theirs.
ALL_OF, ANY_OF = 5, 6
"""How many patterns a search gives of which a line must match all, and how many of which it must match one."""
HEADS_AT_ONCE = 128
