import pytest

NAME = 'Jinx "Chef" III'
NOTE = "=cmd()|x <script>alert(1)</script> \x1b[31mred\x9b0m\n# not a heading\r\n- [link](http://x) *a* `b` ~~c~~ &amp;"


@pytest.fixture
def sample(game):
    game("demo")
    return game


@pytest.fixture
def awkward(game):
    """A campaign in which every text tries to be something else."""
    game(
        f"new '<b>Crypt</b> | #' '{NAME}' '@SUM(A1)'",
        "session start '</title><img src=x>'",
        "scene '+1 <r>hall</r>'",
        f"check '{NAME}' climb --dc 10 --task '<r>-2+3 **door**</r>' --how '\x1b]0;title\x07' --mod -3 --dice 2",
        f"note '{NOTE}' --check 1",
        f"note '{NOTE}'",
        "check '@SUM(A1)' listen --dc 10 --dice 20",
        "void 2 --why '</s><script>x</script> @everyone'",
    )
    game.name, game.note = NAME, NOTE
    return game
