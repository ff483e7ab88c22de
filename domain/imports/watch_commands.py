"""The commands that nobody at the table gave, which a bare undo or reroll passes over."""

from collections.abc import Sequence

from domain.model import events as e


def came_from_a_watch(command: Sequence[e.Event]) -> bool:
    """Whether a watch recorded these events, at a moment that nobody at the table chose, or they are no play at all."""
    if not (command := [each for each in command if not isinstance(each, e.SpeakersKnown)]):
        # It only noted who the log's speakers are.
        return True
    if isinstance(command[0], e.DiceHidden | e.RollRetold) and isinstance(command[-1], e.WordsErased):
        # The source made a roll private, and nothing else came of it.
        return True
    return any(
        isinstance(each, e.RollImported | e.ImportSuperseded | e.MessagesSkipped) and each.watched for each in command
    )
