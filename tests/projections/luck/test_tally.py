"""Every die that was thrown counts once, with its face, and each point gets the credit that it is due."""

from msgspec import json

from application.scope import reading
from infrastructure.store.projector import tally_at


def faces(game, sides):
    histogram = game(f"luck --die {sides}")[f"d{sides}"]["histogram"]
    return [face for face, count in enumerate(histogram, 1) for _ in range(count)]


def test_dropped_exploded_rerolled_and_raised_dice_count_with_their_faces(game):
    game("new Luck Ash", "dice Ash 3d6kh1 --dice 1,2,3", "dice Ash d6!! --dice 6,4", "dice Ash d6ro1mi3 --dice 1,2")
    assert faces(game, 6) == [1, 1, 2, 2, 3, 4, 6]


def test_a_reroll_of_one_die_counts_one_and_bonus_dice_count_once(game):
    game("new Luck Ash --rules 5e", "check Ash stealth --dc 25 --advantage --floor 10 --mod bless=1d4 --dice 1,9,2")
    game("boost 1 bardic=1d8 --dice 7", "undo", "boost 1 guidance=1d4 --dice 3", "reroll 1 --free lucky --dice 4")
    luck = game("points grant Ash", "reroll 1 --dice 20", "luck")
    assert (faces(game, 20), faces(game, 4), faces(game, 8)) == ([1, 4, 9, 20], [2, 3], [7])
    assert luck["checks"] == {"count": 1, "successes": 0, "expected": 0.0}
    assert luck["remarks"][1] == "Inspiration bought 1 reroll: 1 won a success, 0 lost one."


def test_each_point_is_judged_by_what_it_changed_on_the_amended_terms(game):
    game("new Luck Ash --rules fate", "check Ash fight --dc 9 --dice 0,0,0,0", "reroll 1 --dice 1,1,1,0")
    game("reroll 1 --dice 1,0,0,0", "boost 1 --heroic", "amend 1 --dc 2 --why misheard")
    luck = game("luck")
    assert luck["checks"]["successes"] == 0
    assert luck["remarks"][1:] == [
        "Fate points bought 2 rerolls: 1 won a success, 1 lost one.",
        "Fate points bought 1 boost: 1 won a success.",
    ]
    assert luck["dF"]["histogram"] == [0, 8, 4]


def test_a_pools_first_throw_is_the_one_before_a_boost_changed_its_size(game):
    game("new Luck Ash --rules blades", "character set Ash --skill prowl=2")
    game("check Ash prowl --task a --dice 1,2", "boost 1 push=1 --dice 6")
    game("check Ash prowl --task b --dice 3,6", "boost 2 harm=-1")
    assert game("luck")["checks"] == {"count": 2, "successes": 1, "expected": 0.6}
    assert faces(game, 6) == [1, 2, 3, 6, 6]


def test_a_large_die_is_counted_from_the_log_and_takes_no_room_in_a_snapshot(game):
    game("new Luck Ash", "dice Ash 2d1000 --dice 7,1000", "dice Ash d1000 --dice 5 --secret")
    assert faces(game, 1000) == [5, 7, 1000]
    assert game("luck --die 1000 --view players")["d1000"]["count"] == 2
    with reading(game.scope()) as view:
        assert len(json.encode(tally_at(view.stream, view.position))) < 200
