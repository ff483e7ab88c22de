"""Who gave a command, in the table's words."""

from domain.model import events as e
from domain.model.view import CampaignView


def _character_of(view: CampaignView, event: e.Event) -> int:
    """A seat acts only for its own characters, so its event says whose seat it was."""
    if character := getattr(event, "character", 0):
        return int(character)
    roll = event.roll if isinstance(event, e.FightJoined) else event.check if isinstance(event, e.CheckEvent) else 0
    return check.call.who if roll and (check := view.find(roll)) else 0


def is_by_the_host(event: e.Event) -> bool:
    """By the GM who runs letitroll, at the command line or in the browser. A co-GM's link is told apart by its id."""
    return event.actor == "GM" or event.actor.startswith("GM (host ")


def named_actor(view: CampaignView, event: e.Event) -> str:
    """The log knows a seat only by its id. Its player is looked up as it is read, so an erased name stays gone."""
    if is_by_the_host(event):
        return "GM"
    if not event.actor.startswith("seat "):
        return event.actor
    campaign = view.campaign
    if not (character := campaign.characters.get(campaign.who(_character_of(view, event)))):
        return "a player"
    return character.player or f"{character.name}'s player"
