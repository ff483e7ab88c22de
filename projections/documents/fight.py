"""The fight that is going on."""

from msgspec import Struct

from domain.fights.dying import DeathSaves, death_saves
from domain.fights.order import combatants, fallen, order_of, place_of
from domain.model.view import CampaignView


class Place(Struct, kw_only=True):
    """Someone's place in a fight's order. `check` is their initiative."""

    character: str
    check: int
    total: int | None
    secret: bool


class FightDocument(Struct, kw_only=True):
    """The order, the round and the turn. With no fight, the order is empty and the round is null."""

    order: list[str]
    round: int | None
    turn: str | None
    down: list[str]
    waiting: list[str]
    """Those whose initiative was called, and is not rolled yet."""
    places: list[Place]
    death_saves: dict[str, DeathSaves]
    """Of those who are down, and have rolled any."""


def fight_document(view: CampaignView) -> FightDocument:
    campaign, name_of = view.campaign, view.campaign.name_of
    if not (fight := campaign.fight):
        return FightDocument(order=[], round=None, turn=None, down=[], waiting=[], places=[], death_saves={})
    order, down = order_of(view, fight), fallen(campaign, fight)
    return FightDocument(
        order=[name_of(each.who) for each in order],
        round=fight.turn[1],
        turn=name_of(order[place_of(campaign, order, fight.turn[0])].who) if order else None,
        down=list(map(name_of, down)),
        waiting=[name_of(each.who) for each in combatants(view, fight) if not each.check.roll],
        places=[
            Place(
                character=name_of(who),
                check=check.id,
                total=check.roll.standing if check.roll else None,
                secret=is_secret,
            )
            for who, check, _, is_secret in order
        ],
        death_saves={name_of(who): tally for who, since in down.items() if (tally := death_saves(view, who, since))},
    )


def tally_text(tally: DeathSaves) -> str:
    successes = f"{tally.successes} success{'' if tally.successes == 1 else 'es'}"
    return f"{successes} and {tally.failures} failure{'' if tally.failures == 1 else 's'}: {tally.state}"
