"""One forgery for each way in which verify can say no: its reason, what was played, and what is then edited.

A reason that several events can have may follow the event's tag.
Every campaign starts with Mira, Bo and Cy, whose ids are 1 to 3.
"""

from tests.domain.verify.forgeries import campaigns, corrections, numbers, play, rolls, rulebooks  # noqa: F401 - each adds to FORGERIES
from tests.domain.verify.forgeries.edits import FORGERIES

__all__ = ["FORGERIES"]
