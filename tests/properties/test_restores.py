"""Restoring the backups of any evening, in any order."""

import shlex
from random import Random

import pytest

from domain.model.events import NoteAdded, WordsErased
from tests.chance import seeds
from tests.properties.random_play import RandomPlayer
from tests.properties.records import events_of


def erased_hashes(events):
    erasures = [each for each in events if type(each) is WordsErased and each.what != "import"]
    return {events[position - 1].words_hash for each in erasures for position in each.events}


@pytest.mark.parametrize("seed", seeds(3))
def test_no_restore_brings_erased_words_back(game, tmp_path, seed):
    player, dice, backups = RandomPlayer(game, seed), Random(seed), []
    for number in range(4):
        list(player.turns(30))
        backups.append(game("note more", f"backup '{tmp_path}/{number}.db'")["file"])
    note = dice.choice([each for each in events_of(game) if type(each) is NoteAdded and not each.is_erased])
    game(f"erase {note.position} --why oops --yes")
    game.answer(f"erase --character {shlex.quote(dice.choice(list(game('state')['characters'])))} --why left --yes")
    erased = erased_hashes(list(events_of(game)))
    for file in dice.sample(backups, len(backups)):
        game(f"restore '{file}' --yes")
        assert [each for each in events_of(game) if each.words_hash in erased and not each.is_erased] == []
        for view in ("gm", "players"):
            assert game(f"verify --view {view}")["problems"] == []
