"""A seeded random evening at the table, for any test that needs an honest campaign with everything in it.

player = play_randomly(game, seed=7)        # then game("state"), game.text("export") and so on
for turn in RandomPlayer(game, seed=7).turns(100): ...
"""

from itertools import count
from random import Random
from typing import NamedTuple

from domain.refusals import Refusal
from infrastructure.chance import Dice
from tests.chance import seeded, seeds
from tests.properties.moves import Move, Moves
from tests.rulebooks import EVERY_RULEBOOK

RULEBOOKS = ("cresthaven", "expertise", "training", "skill-points")
"""The first four, which share their switches and their d20."""
EVENING = 1_800_000_000_000


EACH_RULEBOOK = seeds(len(EVERY_RULEBOOK))
"""Random play takes its rulebook from its seed."""


class Turn(NamedTuple):
    move: Move
    request_id: str
    answer: dict | None
    refusal: Refusal | None


class RandomPlayer:
    def __init__(self, game, seed, rulebook=None, clock=None, keeps_secrets=False):
        self.game, self.seed = game, seed
        self.moves = Moves(Random(seed), rulebook or EVERY_RULEBOOK[seed % len(EVERY_RULEBOOK)], keeps_secrets)
        self.clock = clock or (lambda number: EVENING + 60_000 * number)
        self.numbers = count(1)
        self.opening = [self.take(move) for move in self.moves.opening()]

    def scope(self, number, dice=0):
        chance = Dice(f"{self.seed}/{number}/{dice}")
        return self.game.scope(chance=chance, clock=lambda: self.clock(number), request_id=f"move-{number}")

    def take(self, move):
        scope = self.scope(next(self.numbers))
        try:
            with seeded(f"{self.seed}/{scope.request_id}"):
                answer = move.play(scope)
        except Refusal as refusal:
            return Turn(move, scope.request_id, None, refusal)
        self.moves.learn(move, answer)
        return Turn(move, scope.request_id, answer, None)

    def turns(self, moves):
        return (self.take(self.moves.next()) for _ in range(moves))


def play_randomly(game, seed, moves=120, **settings):
    player = RandomPlayer(game, seed, **settings)
    player.played = [*player.opening, *player.turns(moves)]
    return player
