"""What the statements and their callers must agree on. It is apart from both, so that callers need no SQLAlchemy."""

FOREVER = 2**62
"""The position until which a lock holds that was never released."""

PROJECTIONS = ("snapshots", "mentions", "locks", "entries")
"""The tables that can be thrown away, and made again from the events. Every upgrade does so."""

# Statements are compiled ahead of time, so a list in one has a longest length.
FILTERS = 4
CHOICES = 6
HEAD_SLOTS = tuple(f"c{number}" for number in range(128))
