"""Looking back over the commands that the table gave, for an `undo` or a `reroll` that names none."""

from collections.abc import Iterator, Sequence

from domain.model import events as e
from domain.model.view import CampaignView


def standing_commands(view: CampaignView) -> Iterator[Sequence[e.Event]]:
    """The events of each command, latest first. Undos, what they took back, and what a watch recorded are left out."""
    position, undone = view.campaign.position, set[int]()
    while position > 0:
        last = view.archive.event(position)
        if last and last.command in undone:
            # An undone import may be long, so its events are not read.
            position = last.command - 1
            continue
        events = view.archive.command(position)
        undos = (each for each in events if isinstance(each, e.CommandUndone | e.WordsErased | e.Starred))
        taken_back = {each.undone for each in undos} - {0}
        undone |= taken_back
        if not (taken_back or came_from_a_watch(events)):
            yield events
        position = events[0].position - 1


def came_from_a_watch(command: Sequence[e.Event]) -> bool:
    """Whether a watch recorded these events, at a moment that nobody at the table chose, or they are no play at all."""
    if not (command := [each for each in command if not isinstance(each, e.SpeakersKnown)]):
        # That command only noted who the log's speakers are.
        return True
    is_retold = isinstance(command[0], e.DiceHidden | e.RollRetold | e.ChatRetold)
    if (is_retold and isinstance(command[-1], e.WordsErased)) or isinstance(command[-1], e.ImportChoices):
        # An import changed what the players see of earlier rolls, and nothing else came of it.
        return True
    return any(
        isinstance(each, e.Brought | e.ImportSuperseded | e.MessagesSkipped) and each.watched for each in command
    )
