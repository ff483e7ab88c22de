"""The checker's modules, held to the manual's vectors and to what letitroll can write."""

import json
import re
from random import Random
from typing import get_args

import pytest
from msgspec.structs import fields

from domain import terms
from domain.dice.schemes import dice_of
from domain.erasure.record import REACH
from domain.model import events as e
from domain.notation.limits import Fault
from domain.notation.parser import parsed
from domain.notation.spelling import spelled
from domain.notation.tray import Tray
from domain.notation.tree import faces_of
from domain.refusals import Refusal
from tests.game import ROOT

MODULES = ("hashes", "dice", "notation", "events", "erasures")
PAGE = (ROOT / "docs/reference/log-format.md").read_text(encoding="utf-8").partition("## Test vectors")[2]
VECTORS = [json.loads(each) for each in re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)]


@pytest.fixture
def run(site):
    """Run a function of all that the modules export, and of one argument."""
    page = site.visit(site.gm_url)
    imports = ", ".join(f"import('/static/js/checker/{name}.js')" for name in MODULES)
    exports = f"Object.assign({{}}, ...await Promise.all([{imports}]))"
    return lambda function, given=None: page.evaluate(f"async (given) => ({function})({exports}, given)", given)


def test_the_vectors_of_the_chain_and_the_dice(run):
    vector, erasure = VECTORS
    derived = run(
        """(m, v) => {
          const dice = () => m.witnessedDice(v.key, v["link 1"], v.word);
          const thrown = (formula, next = dice()) =>
            m.throwTerms(m.termsOf(formula), (sides) => m.faceAt(sides, next(m.faceCount(sides)))).map((d) => d.face);
          return {
            "link 0": m.firstLink(v.campaign),
            "link 1": m.nextLink(v["link 0"], 0, m.digest(v.stored)),
            "link 2": m.nextLink(v["link 1"], 0, m.digest(v["stored 2"])),
            "link 3": m.nextLink(v["link 2"], 0, m.digest(v["stored 3"])),
            fingerprint: m.fingerprintOf(1, v["link 1"]),
            seal: m.sealOf(v.key),
            words_hash: m.wordsHash(v.words),
            faces: v.sides.map(dice()),
            thrown: Object.fromEntries(Object.keys(v.thrown).map((formula) => [formula, thrown(formula)])),
          };
        }""",
        vector | erasure,
    )
    assert derived == {name: (vector | erasure)[name] for name in derived}


def test_it_knows_every_tag_and_every_field_that_bears_on_dice(run):
    known = run(
        """(m) => ({ tags: [...m.TAGS], words: m.WORDS, reach: m.REACH,
          fields: Object.fromEntries(Object.entries(m.FIELDS).map(([part, names]) => [part, [...names].sort()])) })"""
    )
    assert set(known["tags"]) == {*e.TAGS.values(), *(kind.__struct_config__.tag for kind in e.TAGS)}
    parts = (terms.Call, terms.Effect, terms.Scheme, terms.Roll, terms.Witness)
    parts = {part.__name__.lower(): part for part in parts} | {"reroll": terms.RerollRule}
    assert known["fields"] == {name: sorted(each.name for each in fields(part)) for name, part in parts.items()}
    assert known["words"] == {e.TAGS[kind]: list(kind.erasable) for kind in e.ERASABLE}
    reach = {what: set(tags) for what, tags in known["reach"].items()}
    assert reach == {
        what: {e.TAGS[kind] for kind in e.ERASABLE if issubclass(kind, REACH[what])} for what in get_args(e.Erased)
    }


NUMBERS = ("2", "3", "(modifier)", "(modifier / 2 + 3)", "(-modifier / 2)", "(max(modifier, 1))")
NUMBERS += ("(1 + (modifier > 1))", "(2 * (not modifier or modifier = 3 and 1))", "(min(7 / modifier, 4) - -1)")
OPERATORS = ("kh", "kl", "dh", "dl", "!", "!>=", "!!", "!!<=", "ro", "ro<=", "rr", "rr>=", "mi", "ma")


def _formula(random):
    def term():
        operators = [random.choice(OPERATORS) + random.choice(NUMBERS) for _ in range(random.randrange(4))]
        sides = random.choice(("4", "6", "F", "(modifier + 5)"))
        ending = random.choice(("", "", "!", "!!", "cs>=2"))
        return f"{random.choice(NUMBERS)}d{sides}{''.join(operators)}{ending}"

    return random.choice(("{} [fire]", "-{} + 2 * {}", "{{{}, ({} + 1)}}kh1")).format(term(), term())


def test_dice_are_drawn_in_the_same_order_whatever_the_formula(run):
    random, cases = Random(1), []
    while len(cases) < 1_500:
        modifier = random.randint(-3, 4)
        try:
            formula = spelled(parsed(_formula(random)))
            tree = dice_of(formula, "2d6kl1", modifier)
        except (Fault, Refusal):
            continue
        drawn = []

        def draw(sides, drawn=drawn):
            drawn.append({"sides": sides, "face": random.choice(faces_of(sides))})
            return drawn[-1]["face"]

        Tray(draw).throw(tree)
        cases.append([formula, modifier, drawn])
    differing = run(
        """(m, cases) => JSON.parse(cases).filter(([formula, modifier, drawn]) => {
          const faces = drawn.map((die) => die.face);
          const thrown = m.throwTerms(m.termsOf(formula, { modifier }, "2d6kl1"), () => faces.shift());
          return JSON.stringify(thrown, ["sides", "face"]) !== JSON.stringify(drawn);
        })""",
        json.dumps(cases),
    )
    assert differing == []
