"""The odds with a second chance, against a plain count of every throw and of every choice of dice."""

from functools import cache
from itertools import combinations

import pytest
from msgspec.structs import replace

from application.scope import reading
from domain.dice.conditions import allows, bought, first_stands, result_in, values_after
from domain.dice.faces import NewTerms, on_new_terms
from domain.dice.judge import judge, throw_of
from domain.dice.rethrows import open_places, thrown_again
from tests.domain.notation.counting import every_throw
from tests.rulebooks import FILES

OF_THE_TOTAL = """[{ name = "yes", is = "success", when = "total >= dc" }, { name = "no", is = "failure" }]"""
GLITCHING = """[
  { name = "yes", is = "success", when = "total and not count(1, red)" },
  { name = "no", is = "failure", when = "count(1) < 2" },
  { name = "ruin", is = "failure", final = true },
]"""
ORDERED = """[
  { name = "yes", is = "success", when = "total >= dc and face(1) > face(2)" },
  { name = "no", is = "failure" },
]"""
UNDER = """[{ name = "yes", is = "success", when = "total <= 20 + modifier" }, { name = "no", is = "failure" }]"""
POOL = "(2 + modifier)d4cs>=4 + (1 + rerolls)d3cs>=3[red]"


def book(dice, results, rule):
    return f'name = "odds"\n[points]\nname = "chip"\n[check]\ndice = "{dice}"\nresults = {results}\n{rule}'


def _won(making):
    throws = every_throw(lambda draw: making(lambda sides: (draw(sides), "rolled")), 1e-9)
    return sum(chance for roll, chance in throws if roll.outcome == "success")


def counted(game, tmp_path, text, terms, rule_of, second_chance, spent=0):
    (file := tmp_path / "odds.toml").write_text(text, encoding="utf-8")
    game(f"new Odds Ash --rules '{file}'", f"call Ash luck {terms}")
    with reading(game.scope()) as view:
        call = view.check(1).call

    @cache
    def from_the_first(first):
        if first.outcome == "success":
            return 1
        values = {**values_after(call, False, first, 0, 0), "spent": spent}
        is_allowed = not result_in(call, first).final and allows(rule_of(call.scheme).when, values)
        return second_chance(call, first, values) if is_allowed else 0

    firsts = every_throw(lambda draw: judge(call, False, *[lambda sides: (draw(sides), "rolled")] * 2), 1e-9)
    return float(sum(chance * from_the_first(first) for first, chance in firsts))


def _best_reroll(call, first, _):
    free, most = open_places(throw_of(call, False, first)), call.scheme.reroll_rule.choose
    choices = [only for count in range(1, min(most, len(free)) + 1) for only in combinations(free, count)] or [()]

    def standing(only, source):
        new = thrown_again(call, False, first, only, source).roll
        return first if first_stands(call, first, new) else new

    return max(_won(lambda source, only=only: standing(only, source)) for only in choices)


@pytest.mark.parametrize(
    ("dice", "results", "rule", "terms"),
    [
        (POOL, GLITCHING, "keep = [1, 4]", ""),
        (POOL, GLITCHING, 'keep = { red = "all" }\nchoose = 1', ""),
        (POOL, GLITCHING, 'choose = "any"\nwhen = "count(2) < 2"', ""),
        (POOL, GLITCHING, "better = true", "--mod -1"),
        ("3d4", OF_THE_TOTAL, "choose = 2", "--dc 12 --mod d2"),
        ("3d4kh2", OF_THE_TOTAL, "keep = [3]", "--dc 8"),
        ("d4 + d3", ORDERED, "choose = 1", "--dc 5"),
        ("2d4", ORDERED, "choose = 1", "--dc 5"),
        ("{d4!, d3}kh", OF_THE_TOTAL, 'better = true\nwhen = "total > 1"', "--dc 4"),
        ("d00", UNDER, "choose = 1", "--mod 15"),
        ("2d3ro1 - (1 + rerolls)d2[red] + 1", OF_THE_TOTAL, "keep = [1, 3]", "--dc 5 --mod d2"),
        ("d3!cs>=2[red]", GLITCHING, "keep = [2]", ""),
        ("(modifier)d6!cs>=5 + d3cs>=3[red]", GLITCHING, "keep = [1, 5]\nchoose = 1", ""),
    ],
)
def test_with_a_reroll(game, tmp_path, dice, results, rule, terms):
    text = book(dice, results, f"[check.reroll]\n{rule}")
    expected = counted(game, tmp_path, text, terms, lambda scheme: scheme.reroll_rule, _best_reroll)
    odds = game(f"odds Ash luck {terms}")
    assert odds["heroic"]["after"] == pytest.approx(expected, abs=1e-7) and expected > odds["success"]


@pytest.mark.parametrize(
    ("dice", "results", "rule", "terms"),
    [
        (POOL, GLITCHING, 'modifier = "spent"', ""),
        (POOL, GLITCHING, 'total = "spent / 2"', ""),
        ("d00", UNDER, 'total = "-spent"\nwhen = "natural > 21"', ""),
        ("d00", UNDER, 'modifier = "5 * spent"', "--mod 3"),
        ("2d4", OF_THE_TOTAL, 'total = "(spent)d3 - 1"', "--dc 9 --mod d2"),
        ("2d4", OF_THE_TOTAL, 'total = "count(1) * spent * 3"', "--dc 7"),
        ("2d4", OF_THE_TOTAL, 'total = "d2"\nrepeats = true', "--dc 8"),
    ],
)
def test_with_a_boost_for_two_points(game, tmp_path, dice, results, rule, terms):
    def boosting(call, first, values):
        boosted = NewTerms(replace(call, mods=call.mods + bought(call, call.scheme.boost, "chip", values)))
        return _won(lambda source: on_new_terms(call, boosted, False, first, source))

    text = book(dice, results, f"[check.boost]\n{rule}")
    expected = counted(game, tmp_path, text, terms, lambda scheme: scheme.boost, boosting, spent=2)
    odds = game(f"odds Ash luck --points 2 {terms}")
    assert odds["heroic"]["boost"] == pytest.approx(expected) and expected > odds["success"]


def test_a_large_pool_that_explodes_has_the_odds_of_throwing_its_misses_again(game, tmp_path):
    (file := tmp_path / "odds.toml").write_text(
        book("(modifier)d10!cs>=8", OF_THE_TOTAL, "[check.reroll]\nkeep = [8, 9, 10]"), encoding="utf-8"
    )
    game(f"new Odds Ash --rules '{file}'")
    assert game("odds Ash luck --mod 12 --dc 1")["heroic"]["after"] == pytest.approx(1 - 0.7**24, abs=1e-9)
    # Two successes from one die take a ten and then a hit, and either of these may come at the second try.
    assert game("odds Ash luck --mod 1 --dc 2")["heroic"]["after"] == pytest.approx(0.1 * 0.51 + 0.7 * 0.1 * 0.3)


@pytest.mark.parametrize(
    ("rules", "terms"),
    [("stress", "--mod 12 --with stress=8"), ("willpower", "--mod 12 --with hunger=4 --dc 7"), ("wild-die", "")],
)
def test_a_large_pool_still_has_the_odds_of_its_reroll(game, rules, terms):
    odds = game(f"new Odds Ash --rules {FILES[rules].as_posix()}", f"odds Ash none/luck {terms}")
    assert odds["success"] < odds["heroic"]["after"] < 1
