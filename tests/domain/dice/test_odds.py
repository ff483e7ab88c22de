"""The odds, held against a model that knows nothing of letitroll's judging, and against a plain count through it."""

import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from icepool import Die, d

from application.scope import reading
from domain.dice.judge import judge
from domain.dice.rethrows import thrown_again
from domain.rulebooks import BUNDLED, bundled_text
from tests.chance import seeds
from tests.domain.notation.counting import every_throw
from tests.game import ROOT

D20_BOOKS = ("cresthaven", "expertise", "training", "skill-points")

BONUSES = {"1d4": d(4), "-1d4": -d(4), "2d6": 2 @ d(6), "-2d3": -(2 @ d(3)), "d8-1": d(8) - 1, "3": 3, "-2": -2}


def lean(up, down):
    return d(20) if up == down else d(20).highest(2) if up else d(20).lowest(2)


def judged(main, bonus, dc, natural, partial, binary, is_d20):
    def outcome(face, extra):
        total = extra + (20 if binary and partial and is_d20 and face >= 16 else face)
        if total >= dc or (natural and is_d20 and face == 20):
            return "success"
        return "partial" if partial and not binary and dc - total <= 4 else "failure"

    def with_a_reroll(extra):
        once = main.map(lambda face: outcome(face, extra))
        return once.map(lambda first: first if first == "success" else once)

    return bonus.map(lambda extra: main.map(lambda face: outcome(face, extra))), bonus.map(with_a_reroll)


def chance(die, outcome="success"):
    return pytest.approx(float(die.probability(outcome)), abs=1e-12)


@pytest.mark.parametrize("seed", seeds(8))
def test_the_odds_and_what_a_heroic_point_adds_match_icepool(game, seed):
    random, book = Random(seed), D20_BOOKS[seed % len(D20_BOOKS)]
    game(f"new Odds Ash --rules {book}", "character set Ash --skill rowing=3", "rules set heroic-points=on")
    for _ in range(10):
        natural, partial, binary, up, down = (random.random() < 0.45 for _ in range(5))
        game(f"rules set natural-20={'on' if natural else 'off'} partial-success={'on' if partial else 'off'}")
        mods, dc = random.choices(list(BONUSES), k=random.randint(0, 3)), random.randint(0, 30)
        terms = [f"--dc {dc}", *(f"--mod={mod}" for mod in mods), "--binary" * binary]
        sheet, is_d20 = 1 if book == "skill-points" else 3, False
        if book == "expertise" and random.random() < 0.4:
            main, sheet = 3 @ d(6), 6
            terms.append("--approach expertise")
        elif random.random() < 0.1:
            main = Die([20])
            terms.append("--take 20")
        else:
            main, is_d20 = lean(up, down), True
            terms += ["--advantage" * up, "--disadvantage" * down]
        rules = (sum((BONUSES[mod] for mod in mods), Die([sheet])), dc, natural, partial, binary, is_d20)
        once, twice = judged(main, *rules)
        found = game(f"odds Ash rowing {' '.join(terms)}")
        assert [found[each] for each in ("success", "partial", "failure")] == [
            chance(once, each) for each in ("success", "partial", "failure")
        ]
        assert found["heroic"] == {
            "before": chance(judged(lean(True, down), *rules)[0]) if is_d20 and not up else None,
            "after": chance(twice) if is_d20 else None,
        }


def test_ten_bonus_dice_are_exact_and_the_audit_shows_the_same_chance(game):
    terms = "Ash climb --dc 38 --advantage --mod 7d8 --mod=-3d6"
    once, _ = judged(lean(True, False), 7 @ d(8) - 3 @ d(6), 38, True, False, False, True)
    assert game("new Odds Ash", f"odds {terms}")["success"] == chance(once)
    assert game(f"check {terms}", "audit 1")["odds"]["success"] == chance(once)


@pytest.mark.parametrize(
    ("book", "terms"),
    [
        ("5e", "--kind attack --dc 15 --advantage"),
        ("5e", "--dc 14 --disadvantage --floor 5"),
        ("5e", "--dc 12 --mod d4"),
        ("pf2e", "--dc 16 --mod status=2 --mod status=1 --mod=-d4"),
        ("2d6", "--disadvantage"),
        ("blades", ""),
        ("blades", "--mod=-2"),
        ("fate", "--dc 3"),
    ],
)
def test_the_odds_in_every_game_match_a_plain_count_through_the_judge(game, tmp_path, book, terms):
    if book in ("2d6", "blades"):
        # With points, the odds of a reroll are given too.
        (file := tmp_path / "points.toml").write_text(bundled_text(book) + '[points]\nname = "chip"', encoding="utf-8")
        book = f"'{file}'"
    game(f"new Odds Ash --rules {book}", "character set Ash --skill rowing=2", "rules set heroic-points=on")
    found = game(f"odds Ash rowing {terms}")
    game(f"call Ash rowing {terms}")
    with reading(game.scope()) as view:
        call = view.check(1).call

    def throw(draw):
        def source(sides):
            return draw(sides), "rolled"

        first = judge(call, False, source, source)
        last = first if first.outcome == "success" else thrown_again(call, False, first, (), source).roll
        return first.result or first.outcome, last.outcome == "success"

    results, with_reroll = Counter(), 0
    for (result, won), chance in every_throw(throw):
        results[result] += chance
        with_reroll += won * chance
    assert found["results"] == pytest.approx({name: float(results[name]) for name in found["results"]})
    assert sum(found["results"].values()) == pytest.approx(1)
    assert found["heroic"]["after"] == pytest.approx(float(with_reroll))


@pytest.mark.parametrize("rules", BUNDLED)
def test_ordinary_odds_need_no_icepool(game, rules):
    game(f"new Keep Mira --rules {rules}")
    terms = {"2d6": "--advantage", "blades": "--mod 4", "fate": "--dc 2"}.get(rules, "--dc 12 --advantage --mod 1d4")
    program = (
        "import sys; from cli.main import *;sys.exit(execute(sys.argv[1:], Settings()) or 'icepool' in sys.modules)"
    )
    words = [sys.executable, "-c", program, "--db", str(game.location), "odds", "Mira", "climb", *terms.split()]
    assert subprocess.run(words, cwd=ROOT, check=False).returncode == 0
