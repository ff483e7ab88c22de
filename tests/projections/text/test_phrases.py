"""A roll's arithmetic, and its chances, in words."""


def test_a_reroll_of_one_die_follows_that_die(game):
    game(
        "new Keep Ash --rules 5e", "check Ash stealth --dc 15 --advantage --dice 1,9", "reroll 1 --free lucky --dice 4"
    )
    game("points grant Ash")
    assert game("reroll 1 --dice 18")["working"] == "d20 (1 → 4 → 18, 9, higher) = 18 vs DC 15"


def test_a_passive_score_with_nothing_to_add_is_no_equation(game):
    game("new Keep Ash --rules 5e")
    assert game("check Ash perception --passive --dc 12")["working"] == "10 vs DC 12"
    assert game("check Ash insight --passive --dc 12 --mod 3")["working"] == "10 + 3 = 13 vs DC 12"


def test_odds_give_the_chance_with_a_boost_that_a_point_buys(game):
    game("new Keep Ash --rules fate")
    assert game("odds Ash fight --dc 2")["heroic"]["boost"] == game("odds Ash fight --dc 2 --mod 2")["success"]
    told = game.text("odds Ash fight --dc 2")
    assert "with a fate point after, for +2 if it misses: success 38.3%, against 6.2% without" in told
    assert "points" not in told
