"""A player questions a roll, and the GM rules on it."""

import pytest

from application.access.seats import read_asks


@pytest.fixture
def appeals(game):
    game("new Keep Mira Bo --rules 5e", "check Mira stealth --task gate --dc 15 --dice 9")

    def statuses():
        found = [each["status"] for each in game("audit 1 --view players")["appeals"]]
        assert len(read_asks(game.scope()).asks) == found.count("open")
        return found

    return statuses


@pytest.mark.parametrize(
    ("mend", "status"),
    [
        ("--advantage --mod cloak=2", "upheld"),
        ("--advantage --mod 2 --dc 14", "upheld"),
        ("--advantage", "open"),
        ("--advantage --mod cloak=1", "open"),
        ("--dc 5", "open"),
    ],
)
def test_an_amendment_upholds_an_appeal_only_if_it_gives_what_was_proposed(appeals, game, mend, status):
    game("appeal 1 cloak --advantage --mod cloak=2", f"amend 1 {mend} --why right")
    assert appeals() == [status]


def test_no_amendment_closes_an_appeal_that_proposes_nothing(appeals, game):
    game("appeal 1 unfair", "amend 1 --mod 2 --why right")
    assert appeals() == ["open"]
    assert (game("uphold 1")["total"], appeals()) == (11, ["upheld"])


@pytest.mark.parametrize("ruling", ["uphold 1", "reject 1 --why no", "amend 1 --mod 6 --why right"])
def test_undoing_a_ruling_opens_the_appeal_again(appeals, game, ruling):
    game("appeal 1 cloak --mod 6", ruling, "undo")
    assert (appeals(), game("audit 1")["total"]) == (["open"], 9)
    assert (game("uphold 1")["outcome"], appeals()) == ("success", ["upheld"])


def test_one_of_several_appeals_is_named_by_its_event(appeals, game):
    second = game("appeal 1 cloak --mod 1", "appeal 1 smoke --mod 6 --who Bo")["position"]
    assert (game(f"uphold 1 --event {second}")["total"], appeals()) == (15, ["open", "upheld"])
    assert game.why(f"dismiss {second - 1}") == "not_allowed: appeal_needs_a_ruling"


def test_an_appeal_comes_between_nobody_and_their_undo(appeals, game):
    game("check Bo str", "appeal 1 cloak")
    assert (game("undo")["id"], appeals()) == (2, ["open"])


def test_a_proposal_that_could_not_be_given_is_refused_at_once(appeals, game):
    game("check Bo str --advantage", "check Bo dex --secret")
    assert game.why("appeal 2 more --advantage") == "not_allowed: already_leans"
    assert game.why("appeal 3 what") == "not_allowed: appeal_on_a_secret"


def test_appeals_share_the_limit_on_asks(appeals, game):
    game(*(f"try Mira door{number}" for number in range(9)), "appeal 1 cloak")
    assert game.why("appeal 1 again") == "not_allowed: too_many_asks"


def test_the_words_of_an_appeal_and_of_its_ruling_can_be_erased(appeals, game, tmp_path):
    game("appeal 1 zqxcheat --mod 6", "reject 1 --why zqxliar", f"backup {tmp_path / 'before.db'}")
    [appeal] = game("audit 1")["appeals"]
    game(*(f"erase {appeal[each]} --why rude --yes" for each in ("event", "ruling_event")))
    for _ in range(2):
        [erased] = game("audit 1")["appeals"]
        assert (erased["why"], erased["ruling"], erased["status"]) == ("[erased]", "[erased]", "rejected")
        assert game("log --search zqx")["entries"] == []
        assert b"zqx" not in game.database.path.read_bytes()
        game(f"restore {tmp_path / 'before.db'} --yes")


def test_an_appeal_goes_with_the_import_of_its_roll(game, tmp_path):
    (sheet := tmp_path / "rolls.csv").write_text("Character,Skill,d20\nAsh,climb,7\n")
    before = game("new Keep Mira")["position"]
    game(f"import {sheet}", "appeal 1 wrong", f"undo {before + 1} --yes")
    assert read_asks(game.scope()).asks == []
