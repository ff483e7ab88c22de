import pytest

BOOK = """name = "under"
[check]
dice = "d100"
results = [{{ name = "made", is = "success", when = "{when}" }}, {{ name = "missed", is = "failure" }}]
"""


@pytest.mark.parametrize(
    ("when", "working"),
    [
        ("total <= modifier", "d100 (20) = 20 vs 53"),
        ("total <= skill + modifier", "d100 (20) = 20 vs 53"),
        ("skill + modifier >= total", "d100 (20) = 20 vs 53"),
        ("total < skill + modifier", "d100 (20) = 20 vs 52"),
        ("total * 2 <= skill + modifier", "d100 (20) = 20 at +10"),
    ],
)
def test_a_roll_shows_the_number_that_it_has_to_stay_under(game, tmp_path, when, working):
    (book := tmp_path / "under.toml").write_text(BOOK.format(when=when))
    game(f"new Manor Ash --rules {book.as_posix()}", "character set Ash --skill spot=43")
    assert game("check Ash spot --mod 10 --dice 20")["working"] == working
