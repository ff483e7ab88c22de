"""Passing the turn, marking who fell and who rose, and ending a fight."""

from typing import Annotated

from domain.characters.names import several
from domain.commands import Command, means
from domain.declarations import declare
from domain.fights.order import Combatant, combatants, fallen, order_of, place_of
from domain.fights.rounds import end_any_fight, record
from domain.hints import consult, run
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.fight import Fight
from domain.model.view import Draft
from domain.refusals import not_allowed

Whom = Annotated[str, means("The character, or several with commas between them.")]


class PassTurn(Command, frozen=True):
    """Pass the turn. The GM's characters who are down are skipped."""

    round: Annotated[bool, means("Start the next round, whoever has not had their turn.")] = False


class MarkDown(Command, frozen=True):
    """Mark who fell."""

    who: Whom


class MarkUp(Command, frozen=True):
    """Mark who rose again."""

    who: Whom


class EndFight(Command, frozen=True):
    """End the fight. Its results that have no task are released, and temporary effects end."""


def ensure_in_a_fight(campaign: Campaign) -> Fight:
    if not campaign.fight:
        raise not_allowed("no_fight", "no fight is going on.", consult("start one", "initiative"))
    return campaign.fight


def _who_can_act(campaign: Campaign, fight: Fight, order: list[Combatant]) -> list[Combatant]:
    down = fallen(campaign, fight)
    return [each for each in order if not (each.who in down and campaign.character(each.who).npc)]


def _show_turn(draft: Draft, fight: Fight, turn: tuple[int, int]) -> None:
    """`turn` is as the GM counts the rounds. Nothing public is recorded if the players see that turn already."""
    order, shown = order_of(draft, fight, public=True), (turn[0], turn[1] - fight.unseen_rounds)
    sees = order[place_of(draft.campaign, order, fight.shown_turn[0])].who, fight.shown_turn[1]
    is_in_step = fight.turn == (fight.shown_turn[0], fight.shown_turn[1] + fight.unseen_rounds)
    if sees == shown or not is_in_step:
        # A secret event records the secret turn that ends here, so that an undo can go back to it.
        record(draft, e.TurnPassed(*turn, fight.turn), secret=True)
    if sees != shown:
        record(draft, e.TurnPassed(*shown, fight.shown_turn), secret=False)


def pass_turn(draft: Draft, command: PassTurn) -> None:
    campaign, fight = draft.campaign, ensure_in_a_fight(draft.campaign)
    order = order_of(draft, fight)
    if not (able := _who_can_act(campaign, fight, order)):
        raise not_allowed("nobody_can_act", "nobody in the order can take a turn.", run("end the fight", "fight end"))
    later = (
        []
        if command.round
        else [each for each in order[place_of(campaign, order, fight.turn[0]) + 1 :] if each in able]
    )
    following, round = (later[0], fight.turn[1]) if later else (able[0], fight.turn[1] + 1)
    first_public = next((each for each in able if not each.is_secret), None)
    if not following.is_secret:
        _show_turn(draft, fight, (following.who, round))
        return
    if command.round and first_public:
        # The players get the new round just as they would with no secret combatant.
        _show_turn(draft, fight, (first_public.who, round))
    record(draft, e.TurnPassed(following.who, round, ensure_in_a_fight(campaign).turn), secret=True)


def mark(draft: Draft, command: MarkDown | MarkUp) -> None:
    campaign, down = draft.campaign, isinstance(command, MarkDown)
    characters, fight = several(campaign, command.who), ensure_in_a_fight(campaign)
    in_secret = {each.who for each in combatants(draft, fight) if each.is_secret}
    for character in characters:
        had = next((who for who in fight.down if campaign.who(who) == character.id), 0)
        if bool(had) == down:
            state = "down already" if down else "not down"
            raise not_allowed("already_in_that_state", f"{character.name} is {state}.", run("see the order", "fight"))
        if down:
            secret = character.unseen or character.id in in_secret or not fight.shown
            draft.emit(e.CombatantFell(character.id, True), secret)
        else:
            draft.emit(e.CombatantFell(had, False, fight.down[had]), had in fight.fell_in_secret)


def end_fight(draft: Draft, command: EndFight) -> None:
    ensure_in_a_fight(draft.campaign)
    end_any_fight(draft)


DECLARED = (
    declare("fight next", PassTurn, pass_turn, "", example="", answer="fight"),
    declare("fight down", MarkDown, mark, "who", example="Bo", answer="fight"),
    declare("fight up", MarkUp, mark, "who", example="Bo", answer="fight"),
    declare("fight end", EndFight, end_fight, "", example="", answer="fight"),
)
