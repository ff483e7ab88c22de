"""Turning points and cards."""

import pytest

from application.queries.story.reads import read_story
from domain.rulebooks import BUNDLED


def points(game, view="players", session=None):
    story = read_story(game.scope(view=view), session)
    return {each.label: (each.figure, each.roll) for each in story.turning_points}


def cards(game, view="players"):
    return {
        card.name: {each.label: each.value for each in card.figures} | {each.label: each.text for each in card.lines}
        for card in read_story(game.scope(view=view)).cards
    }


@pytest.fixture
def evening(game):
    game(
        "new Crypt Mira Bo",
        "check Mira climb --task a --dc 19 --dice 20",
        "check Mira climb --task b --dc 12 --dice 15",
    )
    game(
        "check Mira search --task c --dc 15 --dice 4",
        "reroll 3 --dice 17",
        "check Mira listen --task d --dc 10 --dice 1",
    )
    game("check Bo climb --task e --dc 3 --dice 2")
    return game


def test_turning_points_are_the_extremes_of_the_odds(evening):
    assert points(evening) == {
        "Longest odds beaten": ("10% chance", 1),
        "Saved by a heroic point": ("4 → 17", 3),
        "A sure thing missed": ("90% sure", 5),
        "Longest winning streak": ("3 in a row", 1),
    }


def test_a_card_tells_rolls_skills_naturals_and_luck(evening):
    assert cards(evening)["Mira"] == {
        "rolls": "4",
        "of 4 succeeded": "3",
        "natural 20": "1",
        "natural 1": "1",
        "Spent": "1 heroic point, which saved 1 roll",
    }


def tries(who, skill, *faces):
    return [f"check {who} {skill} --task {who}{skill}{n} --dc 11 --dice {face}" for n, face in enumerate(faces)]


def test_skills_and_luck_are_judged_once_there_are_enough_tries_and_ties_are_named(game):
    game("new Crypt Mira", *tries("Mira", "climb", 15, 15, 2), *tries("Mira", "swim", 15, 2, 15))
    game(*tries("Mira", "search", 19))
    assert not cards(game)["Mira"].keys() & {"Best skill", "Worst skill", "Luck"}
    game(*tries("Mira", "listen", 2, 2, 2))
    assert (
        cards(game)["Mira"].items()
        >= {
            "Best skill": "climb: 2 of 3 succeeded; swim: 2 of 3 succeeded",
            "Worst skill": "listen: 0 of 3 succeeded",
            "Luck": "even dice: 5 of 10 first throws succeeded, where the odds gave 5.0",
        }.items()
    )


def test_all_who_share_a_record_or_a_lead_are_named(game):
    game("new Crypt Mira Bo Ash", *tries("Mira", "climb", 20, 12, 12), *tries("Bo", "climb", 20, 13, 13))
    game(*tries("Ash", "climb", 3))
    story = read_story(game.scope())
    assert [each.detail for each in story.turning_points] == ["3 successes, from #1 to #3; shared with Bo (#4)"]
    assert not any(each.honours for each in story.cards)
    game(*tries("Mira", "swim", 20, 20), *tries("Bo", "swim", 20, 20))
    shared = ["Most natural 20s (shared)"]
    honours = {each.name: each.honours for each in read_story(game.scope()).cards}
    assert honours == {"Mira": shared, "Bo": shared, "Ash": []}


def test_a_streak_goes_on_from_one_session_to_the_next(game):
    first, second, third, fourth = tries("Mira", "climb", 12, 13, 14, 15)
    game("new Crypt Mira", first, "session end", "session start", second, third, "session end", "session start", fourth)
    assert points(game) == {"Longest winning streak": ("4 in a row", 1)}


def test_a_voided_roll_counts_for_nothing(evening):
    evening("void 1 --why slip")
    assert points(evening)["Longest odds beaten"] == ("45% chance", 2)
    assert "Longest winning streak" not in points(evening)
    assert cards(evening)["Mira"]["natural 20s"] == "0"


def test_secrets_and_the_gms_characters_move_nothing_for_the_players(evening):
    before = points(evening), cards(evening)
    evening("character add Ogre --npc", "check Ogre climb --task f --dc 20 --dice 20")
    evening("check Bo climb --task g --dc 20 --dice 20 --secret")
    assert (points(evening), cards(evening)) == before
    assert points(evening, "gm")["Longest odds beaten"] == ("5% chance", 7)
    evening("check Bo climb --task h --dc 20 --dice 20 --hide-dc")
    assert points(evening)["Longest odds beaten"] == ("10% chance", 1)


def test_a_point_spent_on_advantage_can_save_the_day(game):
    game("new Crypt Mira", "check Mira climb --dc 15 --heroic --dice 3,18")
    assert points(game)["Saved by a heroic point"] == ("3 → 18", 1)


def test_a_session_has_its_own_story(evening):
    evening("session end", "session start", "check Bo swim --dc 16 --dice 16")
    assert points(evening, session=2) == {"Longest odds beaten": ("25% chance", 6)}


def test_blades_is_told_in_its_own_results(game):
    game("new Heist Ash --rules blades", "character set Ash --skill prowl=2")
    game(*(f"check Ash prowl --task t{n} --dice {dice}" for n, dice in enumerate(("6,6", "4,1", "5,2", "1,2"))))
    game("boost 4 bargain=1 --dice 4")
    assert points(game) == {
        "Longest odds beaten": ("30.6% chance", 1),
        "Saved by a boost": ("2 → 4", 4),
        "Longest unbeaten streak": ("4 in a row", 1),
    }
    assert cards(game)["Ash"].items() >= {"critical": "1×", "partial success": "3×"}.items()


@pytest.mark.parametrize("rules", BUNDLED)
def test_every_game_has_a_card_with_luck(game, rules):
    dc = "" if rules in ("2d6", "blades") else "--dc 2"
    game(f"new Keep Ash --rules {rules}", "character set Ash --skill none/juggle=2")
    game(*(f"check Ash juggle --task ball{n} {dc}" for n in range(10)))
    card = cards(game)["Ash"]
    assert (card["rolls"], "Luck" in card) == ("10", True)
    assert ("natural" in repr(card)) == ("d20" in game("log")["entries"][-1]["check"]["working"])


def test_an_import_tells_what_its_log_knows_and_an_erased_one_nothing(game, tmp_path):
    rows = ["Beau,Stealth,20,27,,", "Beau,Stealth,20,,,", "Beau,Arcana,17,18,17,success", "Beau,Arcana,Unknown,9,,"]
    (tmp_path / "log.csv").write_text(
        "\n".join(["Character,Skill,Natural,Total,DC,Outcome", *rows, "Beau,Arcana,18,19,,"])
    )
    game("new Nein Beau")
    imported = game("state")["position"] + 1
    game(f"import '{tmp_path}/log.csv'")
    assert points(game) == {
        "Longest odds beaten": ("25% chance", 3),
        "Longest high streak": ("3 in a row", 1),
        "Back-to-back 20s": ("2 in a row", 1),
    }
    assert cards(game)["Beau"] == {"rolls": "5", "of 1 succeeded": "1", "natural 20s": "2", "natural 1s": "0"}
    game(f"undo {imported} --why mistake --yes")
    assert (points(game), cards(game)) == ({}, {"Beau": {"rolls": "0"}})


@pytest.mark.parametrize(
    ("edge", "kept", "dropped", "dc", "turning_point"),
    [
        ("ADV", 19, 3, 21, {"Longest odds beaten": ("19% chance", 1)}),
        ("DIS", 15, 18, 17, {"Longest odds beaten": ("9% chance", 1)}),
        ("ADV", 4, 2, 7, {"A sure thing missed": ("96% sure", 1)}),
        ("DIS", 2, 9, 5, {"A sure thing missed": ("81% sure", 1)}),
        # Two equal faces don't show which of them the roll would have kept.
        ("ADV", 15, 15, 17, {}),
    ],
)
def test_an_imported_roll_of_two_d20s_has_the_odds_of_the_one_it_kept(
    game, tmp_path, edge, kept, dropped, dc, turning_point
):
    outcome = "SUCCESS" if kept + 2 >= dc else "FAILURE"
    (tmp_path / "chatlog.html").write_text(
        '<a name="2024-03-02" /><b>Session started at 2024-03-02 / 19:00</b><br />\n'
        f'<font color="#660066">Beau: [SKILL] Stealth [{edge}] [DROPPED {dropped}] (vs. DC {dc}) [{outcome}]</font>'
        f" [d20+2 = {kept + 2}]<br />\n"
    )
    game("new Nein Beau", f"import '{tmp_path}/chatlog.html'")
    assert points(game) == turning_point


def test_merged_characters_have_one_card_and_one_streak(game):
    game("new Nein Nott Veth", "check Nott climb --dc 5 --dice 10", "check Veth swim --dc 5 --dice 10")
    game("check Nott hide --dc 5 --dice 10", "character merge Nott Veth")
    assert {name: card["rolls"] for name, card in cards(game).items()} == {"Veth": "3"}
    assert points(game) == {"Longest winning streak": ("3 in a row", 1)}
