"""Each export, and the log, speak the language of the campaign's rulebook."""

import csv
import io

import pytest

from domain.rulebooks import BUNDLED
from tests.properties.records import hashless

EXPLODING = """
name = "wild"
[skills]
are = "die sizes"
unset = 8
[check]
dice = "{d(skill)!, d6!}kh"
modifiers = []
results = [
  { name = "=raise <b>", is = "success", when = "total >= dc + 4" },
  { name = "made it", is = "success", when = "total >= dc" },
  { name = "missed", is = "failure" },
]
[points]
name = "*benny*"
session = "3"
buys = ["reroll"]
"""


def rows(game):
    return list(csv.DictReader(io.StringIO(game.text("export --format csv"))))


@pytest.fixture
def blades(game):
    game("new Heist Ash --rules blades", "character set Ash --skill prowl=2", "check Ash prowl --task roof --dice 6,6")
    game("check Ash prowl --task vault --dice 1,2", "boost 2 bargain=1 --dice 6")
    game("check Ash prowl --task door --dice 1,1", "reroll 3 --free flashback --dice 4,2")
    return game


@pytest.mark.parametrize("rules", BUNDLED)
def test_every_game_has_every_export_and_its_csv_imports_back(game, tmp_path, rules):
    dc = "" if rules in ("2d6", "blades") else "--dc 2"
    game(f"new Keep Ash --rules {rules}", "character set Ash --skill none/juggle=2")
    results = [game(f"check Ash juggle --task t{number} {dc}")["result"] for number in range(3)]
    before = game("luck")
    assert [row["Result"] for row in rows(game)] == results
    for line in ("export --format md", "export --format html", "audit 1 --format md"):
        assert results[0] in game.text(line)
    for ending in ("csv", "xlsx"):
        game("use Keep", f"export -o {tmp_path}/rolls.{ending}", f"new {ending} --rules {rules}")
        assert game(f"import {tmp_path}/rolls.{ending}")["imported"] == 3
        assert game("luck")[before["die"]] == before[before["die"]]


def test_a_blades_recap_has_criticals_and_no_d20(blades):
    recap, page = blades.text("export --format md"), blades.text("export --format html")
    moments = recap.partition("### Moments")[2].partition("###")[0]
    assert "- **Critical**" in moments and "- **Saved by a boost**" in moments
    assert "(boosted by bargain +1)" in recap
    assert "(rerolled for free: flashback)" in recap
    assert "Faces 1 to 6 came up 3, 2, 0, 1, 0, 3 times" in page
    for text in (recap, page, *map(blades.text, ("state", "audit 1", "luck", "replay", "log"))):
        assert not any(word in hashless(text).lower() for word in ("d20", "heroic", "0 points"))


def test_an_audit_counts_both_sixes_and_gives_the_chances_before_a_boost(blades):
    assert [face["kept"] for face in blades("audit 1")["faces"]] == [True, True]
    assert blades("audit 2")["odds"]["success"] == pytest.approx(11 / 36)


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ("--result Critical", [("roll", 1)]),
        ("--result success", []),
        ("--result 'partial success'", [("roll", 3)]),
        ("--result 'bad outcome' --at check:2", [("roll", 2)]),
        ("--search critical", [("roll", 1)]),
        ("--search bargain", [("roll", 2), ("check.boosted", 2)]),
        ("--search flashback", [("check.rerolled", 3)]),
    ],
)
def test_the_log_finds_results_boosts_and_free_rerolls(blades, filters, found):
    assert [(each["type"], each["check"]["id"]) for each in blades(f"log {filters}")["entries"]] == found


def test_the_log_finds_initiative_whatever_skill_it_uses(game):
    game("new Keep Ash Bo --rules pf2e", "check Ash perception", "initiative Ash Bo")
    assert [each["check"]["id"] for each in game("log --skill initiative")["entries"]] == [2, 3]


def test_fate_faces_are_no_formula_and_its_points_have_their_name(game):
    game("new Keep Ash --rules fate", "check Ash fight --dc 0 --dice=-,0,0,0", "boost 1 --heroic")
    [row] = rows(game)
    assert (row["Dice"], row["Sides"], row["Die"], row["Result"]) == ("'-1 0 0 0", "F F F F", "-1", "success")
    assert "Saved by a fate point" in game.text("export --format md")
    assert "Ash  2 fate points" in game.text("state")


def test_a_rulebooks_own_words_stay_text(game, tmp_path):
    (tmp_path / "wild.toml").write_text(EXPLODING)
    game(f"new Keep Ash --rules {tmp_path}/wild.toml", "check Ash shoot --dc 4 --dice 1,2", "reroll 1 --dice 8,3,2")
    [row] = rows(game)
    assert (row["Dice"], row["Sides"], row["Result"]) == ("8 3 2", "8 8 6", "'=raise <b>")
    assert "raise <b>" not in game.text("export --format html")
    assert "Saved by a \\*benny\\*" in game.text("export --format md")


def test_a_session_is_told_under_the_rulebook_that_it_had(blades):
    blades("session end", "session start", "rules load 5e --clear-sheets")
    page = blades.text("export --format html --session 1")
    assert "under the blades rules" in page
    assert "Every d6 that was rolled" in page
