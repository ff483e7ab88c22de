"""Earlier throws, judged on amended terms."""

from tests.rulebooks import FILES


def test_a_pool_that_an_amendment_leaves_only_its_pushed_die_stops_nothing(game):
    game(f"new Hull Ida --rules {FILES['stress']}", "check Ida none/repair --mod 1 --dice 3", "reroll 1 --dice 4,5")
    game("amend 1 --replace-mods --mod 0 --why slip", "luck", "audit 1", "export --format md")
    game(*(f"note {number}" for number in range(100)))
    assert game("verify")["ok"]
