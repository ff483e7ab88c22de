"""The luck report is looked at every evening. It must rarely cry wolf, and must notice heavy fudging."""

from random import Random

import pytest

from domain.model.campaign import Campaign, Character
from domain.notation.tree import FATE
from projections.luck.report import luck_document
from projections.luck.tally import Count
from tests.answers import as_json
from tests.chance import seeds

PLAYERS = Campaign(characters={id: Character(id, f"Player {id}") for id in range(1, 6)})
ROLLS_AN_EVENING = 15


def fair(random):
    return random.randint(1, 20)


def fudged(random):
    """Half of the faces below 8 are quietly rolled again until they please."""
    face = fair(random)
    return random.randint(12, 20) if face < 8 and random.random() < 0.5 else face


def first_alarm(seed, evenings, first_players_die=fair):
    random = Random(seed)
    counts = {id: Count(faces={"typed": {20: [0] * 20}}) for id in PLAYERS.characters}
    for _ in range(evenings):
        for id, count in counts.items():
            for _ in range(ROLLS_AN_EVENING):
                count.faces["typed"][20][(first_players_die if id == 1 else fair)(random) - 1] += 1
        if (report := luck_document(PLAYERS, [counts], 20)).unusual:
            return as_json(report)
    return None


def test_an_honest_table_that_looks_every_evening_for_a_year_is_rarely_alarmed():
    tables = seeds(100, soak=2_000)
    assert sum(bool(first_alarm(seed, evenings=50)) for seed in tables) / len(tables) <= 0.05


@pytest.mark.parametrize(("die", "lean"), [(fudged, "high"), (lambda random: 21 - fudged(random), "low")])
def test_heavy_fudging_is_noticed_within_fifteen_evenings(die, lean):
    tables = seeds(40, soak=500)
    reports = filter(None, (first_alarm(seed, 15, die) for seed in tables))
    noticed = [each for each in reports if each["characters"]["Player 1"]["dice"]["typed"]["unusual"] == lean]
    assert len(noticed) / len(tables) >= 0.85
    assert all("Player 1" in each["sentence"] and "cheat" not in each["sentence"] for each in noticed)


def test_every_face_rolled_is_counted_and_no_value_that_was_taken_dealt_or_counted_as_20(game):
    game("new Luck Ash", "rules set partial-success=on", "check Ash climb --dc 9 --advantage --dice 2,3")
    game("reroll 1 --dice 4,5", "undo", "check Ash search --dc 9 --dice 6", "deal 2", "dice Ash d20+d6 --dice 7,1")
    game("check Ash listen --dc 9 --take 20", "check Ash str --dc 9 --binary --dice 17", "collect 5")
    game("check Ash wis --dc 9 --dice 19", "amend 6 --dice 9 --why misread", "void 6 --why slip")
    histogram = game("luck")["d20"]["histogram"]
    assert [face for face, count in enumerate(histogram, 1) for _ in range(count)] == [2, 3, 4, 5, 6, 7, 9, 17]


def report_on(histogram, unknown=0, sides=20):
    count = Count(faces={"imported": {sides: histogram}}, unknown={sides: unknown})
    return as_json(luck_document(PLAYERS, [{1: count}], sides))


@pytest.mark.parametrize(
    ("histogram", "found"),
    [
        ([15, *[2] * 12, *[3] * 7], "showed too many 1s (15 in 60),"),
        ([30, *[0] * 18, 30], "showed too many 1s (30 in 60) and 20s (30 in 60),"),
        ([*[2] * 10, 30, *[2] * 9], "were lopsided (11 came up 30 times in 68),"),
    ],
)
def test_the_sentence_says_what_is_unusual(histogram, found):
    assert report_on(histogram)["sentence"].startswith(f"Unusual: Player 1's imported dice {found}")


@pytest.mark.parametrize(
    ("histogram", "unknown", "unusual", "said"),
    [
        ([30, *[0] * 18, 30], 540, True, "540 imported faces went unrecorded, and could explain this."),
        ([30, *[0] * 18, 30], 5, True, "can't explain all of this."),
        ([3] * 20, 1, False, "Nothing unusual in 60 known faces. 1 imported face went unrecorded, and can't change"),
        ([3] * 20, 40, False, "could hide something unusual."),
        ([0] * 20, 4, False, "No d20's face is known."),
    ],
)
def test_known_faces_get_a_verdict_beside_unknown_ones(histogram, unknown, unusual, said):
    report = report_on(histogram, unknown)
    assert report["unusual"] == unusual
    assert said in report["sentence"]


@pytest.mark.parametrize(
    ("terms", "again", "amended", "successes", "expected"),
    [
        ("--advantage --dice 8,9", "2,3", "--disadvantage", 0, 0.3),
        ("--disadvantage --dice 16,2", "2,3", "--advantage", 1, 0.3),
        ("--dice 8", "2", "--advantage --dice 3", 0, 0.3),
        ("--dice 8", "2", "--dc 5", 1, 0.8),
    ],
)
def test_a_first_throw_is_judged_on_the_dice_that_it_had(game, terms, again, amended, successes, expected):
    game("new Luck Ash", f"check Ash climb --dc 15 {terms}", f"reroll 1 --dice {again}")
    luck = game(f"amend 1 {amended} --why forgot", "luck")
    assert luck["checks"] == {"count": 1, "successes": successes, "expected": expected}
    assert "on the first throw" in luck["remarks"][0]


@pytest.mark.parametrize(
    ("sides", "histogram", "found"),
    [
        (6, [9, 9, 9, 9, 9, 60], "6s (60 in 105)"),
        (FATE, [60, 10, 10], "minuses (60 in 80)"),
        (FATE, [5, 70, 5], "were lopsided (a blank came up 70 times in 80)"),
        (2, [60, 5], "ran low"),
    ],
)
def test_any_die_can_be_unusual(sides, histogram, found):
    assert found in report_on(histogram, sides=sides)["sentence"]


def test_the_rulebooks_die_is_shown_and_d20_keeps_its_meaning(game):
    game("new Luck Ash --rules fate", "check Ash fight --dc 1 --dice=-,0,+,+", "dice Ash d20+d6 --dice 20,3")
    luck = game("luck")
    assert (luck["die"], luck["thrown"]) == ("dF", {"dF": 4, "d6": 1, "d20": 1})
    assert luck["dF"] == {"count": 4, "histogram": [1, 1, 2], "average": 0.25, "ordinary": [-0.8, 0.8]}
    assert (luck["d20"]["count"], luck["d20"]["natural_20s"]) == (1, 1)
    assert luck["characters"]["Ash"]["dF"] == luck["dF"] == game("luck --die f")["dF"]
    assert luck["sentence"] == "Nothing unusual in 4 rolls of a dF."
