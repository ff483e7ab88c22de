"""Two campaigns, played in step, with the same kinds of events and different secrets."""

from msgspec.structs import replace

from application.access.seats import vet
from application.scope import StoredView
from application.writing import writing
from domain.decisions import decide
from domain.dice.judge import flat_modifier
from domain.log.chain import PLAYERS
from domain.model.events import CheckRevealed, FightEvent, opened
from domain.refusals import Refusal
from domain.terms import Roll
from infrastructure.chance import Dice
from tests.answers import play_from
from tests.properties.moves.seats import SEAT
from tests.properties.random_play import RandomPlayer, Turn


def _shape(event, revealed=False):
    """An event's kind and what the rules tell the table of it, though it rests on a secret."""
    told, is_open = [], revealed or not event.salt
    if isinstance(event, CheckRevealed):
        told += [_shape(inner, revealed=True) for inner in opened(event)]
    if is_open and isinstance(getattr(event, "roll", None), Roll):
        told += [event.roll.total, event.roll.outcome, event.roll.result]
    if is_open and hasattr(event, "call"):
        told += [event.call.who, flat_modifier(event.call), event.call.scheme]
    if is_open and isinstance(event, FightEvent):
        # A secret combatant's initiative decides who is next.
        told += [getattr(event, name, None) for name in ("character", "round")]
    if is_open and hasattr(event, "check"):
        told.append(event.check)
    return type(event), bool(event.salt), told


class Twins(RandomPlayer):
    """Makes a move in both campaigns, with the one and the other of each Hidden value, if it has one shape in both."""

    def __init__(self, game, other, seed):
        self.games = (game, other)
        super().__init__(game, seed, keeps_secrets=True)

    def _scope(self, move, number, variant):
        is_secret = move.private and (
            move.fields.get("secret") or self.moves.rolls.get(move.fields.get("id"), {}).get("secret")
        )
        dice = Dice(f"{self.seed}/{number}/{variant if is_secret else 0}")
        return self.games[variant].scope(chance=dice, clock=lambda: self.clock(number))

    def _rehearse(self, move, number, variant, seat=None):
        with writing(replace(self._scope(move, number, variant), by_player=bool(seat))) as held:
            draft = held.draft()
            try:
                command = move.command(variant)
                if seat:
                    # A seat's command with no id means its own latest roll, and the GM's means anyone's.
                    seen = StoredView(held.stream, held.campaign.position, PLAYERS)
                    command = vet(seat, move.command(), seen)
                    # As in play, the players' view refuses first, such as the id of a secret attack.
                    decide(replace(held.scope, chance=Dice()).draft(seen.campaign, seen.archive), command)
                decide(draft, command)
            except Refusal:
                return None
            return list(map(_shape, draft.events))

    def send(self, seat, move):
        """The answers to a seat's command. Where a secret lets it through in only one campaign, just the other's."""
        number = next(self.numbers)
        shapes = [self._rehearse(move, number, variant, seat) for variant in (0, 1)]
        answers = []
        for variant in (each for each in (0, 1) if shapes[0] == shapes[1] or not shapes[each]):
            try:
                answers.append(play_from(seat, self._scope(move, number, variant), move.command()))
            except Refusal as refusal:
                answers.append(vars(refusal))
        return answers

    def take(self, move):
        number = next(self.numbers)
        if move.name != "new":
            one, other = (self._rehearse(move, number, variant, move.from_a_seat and SEAT) for variant in (0, 1))
            if not one or one != other:
                return Turn(move, "", None, None)
        answer, _ = (move.play(self._scope(move, number, variant), variant) for variant in (0, 1))
        self.moves.learn(move, answer)
        return Turn(move, "", answer, None)
