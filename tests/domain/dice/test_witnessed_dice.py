"""Dice that neither side could choose or foresee."""

from collections import Counter

import pytest

from domain.log.chain import witnessed_dice
from domain.model.events import CheckRerolled, CheckRolled, KeysSealed
from tests.chance import seeds
from tests.properties.random_play import play_randomly
from tests.properties.records import events_of

KEY, LINK = "5a" * 32, bytes(range(32))


def witnessed_faces(key, link, word, sizes):
    return tuple(map(witnessed_dice(key, link, word), sizes))


@pytest.mark.parametrize(("sides", "one_in_a_thousand"), [(20, 43.8), (6, 20.5), (7, 22.5)])
def test_the_faces_are_uniform_over_words_and_within_a_roll(sides, one_in_a_thousand):
    over_words = [witnessed_faces(KEY, LINK, f"word {number}", [sides])[0] for number in range(6_000)]
    for faces in (over_words, witnessed_faces(KEY, LINK, "word", [sides] * 6_000)):
        counts, expected = Counter(faces), len(faces) / sides
        assert set(counts) == set(range(1, sides + 1))
        assert sum((count - expected) ** 2 / expected for count in counts.values()) < one_in_a_thousand


def test_the_faces_follow_from_the_key_the_link_and_the_word_alone():
    def faces(key=KEY, link=LINK, word="Zoë"):
        return witnessed_faces(key, link, word, [20] * 12)

    assert faces() == faces(word=" Zoe\N{COMBINING DIAERESIS} ")
    assert len({faces(), faces(key="5b" * 32), faces(link=LINK[::-1]), faces(word="zoë")}) == 4


def test_a_roll_and_its_reroll_use_a_key_each_and_their_receipts_confirm_them(game):
    game("new Post Ash", "call Ash climb --dc 12 --mod 1d4")
    rolled, rerolled = game("roll 1 --word plum"), game("reroll 1 --word pear")
    assert rolled["origin"] == rerolled["origin"] == "witnessed" and rolled["modifier"] == rerolled["modifier"]
    (keys,) = (event.keys for event in events_of(game) if isinstance(event, KeysSealed))
    assert tuple(event.witness.key for event in events_of(game) if hasattr(event, "witness")) == keys
    report = game(f"verify --view players --receipt {rolled['receipt']} --receipt {rerolled['receipt']}")
    assert report["rolls"]["confirmed"] == 2
    assert game.why("amend 1 --dice 20 --why wish") == "not_allowed: dice_not_typed"


def test_only_a_called_check_can_be_witnessed(game):
    game("new Post Ash", "check Ash climb --dc 12")
    assert game.why("reroll 1 --word plum") == "not_allowed: not_sealed"


@pytest.mark.parametrize("seed", seeds(4))
def test_no_key_serves_twice_and_players_never_see_one_before_it_is_used(game, seed):
    player = play_randomly(game, seed)
    dc = "--dc 9 --hide-dc" if player.moves.book.check.needs_dc else ""
    called = game(f"call Spy none/lurking --npc --task sneak --secret --mod 2 {dc}")
    game(f"reveal {called['id']}")
    events = events_of(game)
    keys = [key for event in events if isinstance(event, KeysSealed) for key in event.keys]
    used = [event.witness.key for event in events if isinstance(event, CheckRolled | CheckRerolled) and event.witness]
    assert len(set(keys)) == len(keys) and len(set(used)) == len(used)
    reads = ("export --format jsonl", "replay --json", "log --all --json", f"audit {called['id']} --json")
    seen = "".join(game.text(f"{read} --view players") for read in reads) + repr([player.played, called])
    assert not [key for key in keys if key not in used and key in seen]
