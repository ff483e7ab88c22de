"""How an imported roll's arithmetic and outcome are told."""

import csv

import pytest

from benchmarks.logs import foundry_message, write_nedb


def dice(sides, *results):
    return {"faces": sides, "results": [each if isinstance(each, dict) else {"result": each} for each in results]}


@pytest.fixture
def imported(game, tmp_path):
    def imported(formula, terms, total, **more):
        message = foundry_message("m1", {"formula": formula, "terms": terms, "total": total}, **more)
        return game(f"import {write_nedb(tmp_path / 'messages.db', [message])} --new Crypt", "audit 1")

    return imported


RAISED = {"result": 2, "active": True, "rerolled": True, "count": 10}


@pytest.mark.parametrize(
    ("formula", "terms", "total", "working", "die", "modifier"),
    [
        ("1d6 - 1d6", [dice(6, 1), "-", dice(6, 5)], -4, "d6 (1) - d6 (5) = -4", "1", "-5"),
        ("1d20 - 1d4 + 2", [dice(20, 9), "-", dice(4, 3), "+", 2], 8, "d20 (9) - d4 (3) + 2 = 8", "9", "-1"),
        ("1d20 - (1d4 + 1)", [dice(20, 9), "-", {"terms": [dice(4, 3)]}], 5, "d20 (9) - d4 (3) - 1 = 5", "9", "-4"),
        ("1d20min10 + 7", [dice(20, RAISED), "+", 7], 17, "d20 (2 counts as 10) + 7 = 17", "10", "7"),
    ],
)
def test_dice_that_do_not_add_their_faces(imported, game, formula, terms, total, working, die, modifier):
    assert imported(formula, terms, total)["working"] == working
    [row] = csv.DictReader(game.text("export --format csv").splitlines())
    assert (row["Die"], row["Modifier"]) == (die, modifier)


@pytest.mark.parametrize("visibility", ["all", "gm"])
def test_a_critical_outcome_is_named_to_those_who_saw_it(imported, game, visibility):
    flavor = f'<p class="degree-of-success" data-visibility="{visibility}"><span class="criticalFailure">!</span></p>'
    context = {"dc": {"value": 25, "visibility": visibility}, "outcome": "criticalFailure"}
    audit = imported("1d20", [dice(20, 3)], 3, flavor=flavor, flags={"pf2e": {"context": context}})
    assert (audit["outcome"], audit["verdict"]) == ("failure", "critical failure")
    assert ("critical" in game.text("export --format jsonl --view players")) == (visibility == "all")


def test_an_exported_result_keeps_its_name_when_it_is_imported(game, tmp_path):
    game("new First Ash --rules 5e", "attack Ash dex --dc 12 --dice 20", "check Ash stealth --dc 12 --dice 2")
    (file := tmp_path / "rolls.csv").write_text(game.text("export --format csv"), encoding="utf-8")
    game("new Second", f"import '{file}' --campaign Second")
    assert [game(f"audit {roll}")["result"] for roll in (1, 2)] == ["critical hit", "failure"]
    rows = csv.DictReader(game.text("export --format csv").splitlines())
    assert [(row["Outcome"], row["Result"]) for row in rows] == [("success", "critical hit"), ("failure", "failure")]


def test_doubled_damage_shows_what_was_doubled(imported):
    audit = imported("2 * (1d8 + 4) + 1d10", [dice(8, 5), dice(10, 7)], 25)
    assert audit["working"] == "2 × (d8 (5) + 4) + d10 (7) = 25"


def test_a_pf2e_reroll_is_told_as_one_made_here(game, tmp_path):
    def rerolled(name, first, second, outcome):
        return foundry_message(
            name,
            {"formula": "1d20 + 8", "terms": [dice(20, second), "+", 8], "total": second + 8},
            flavor='<i class="reroll-indicator" title="Rerolled using a Hero Point"></i><h4>Medicine</h4>'
            f'<p class="degree-of-success"><b class="{outcome}">Result</b></p>',
            content=f'<div class="reroll-discard"><ol><li class="roll die d20">{first}</li></ol></div>',
            flags={"pf2e": {"context": {"dc": {"value": 13, "visible": True}, "outcome": outcome}}},
        )

    log = write_nedb(tmp_path / "messages.db", [rerolled("m1", 3, 14, "success"), rerolled("m2", 2, 3, "failure")])
    assert game(f"import {log} --new Crypt", "audit 1")["working"].startswith("d20 (3 → 14) + 8 = 22")
    recap = game.text("export --format md")
    assert "Saved by a Hero Point" in recap
    assert "80% sure" in recap
