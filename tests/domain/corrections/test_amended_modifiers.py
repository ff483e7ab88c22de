"""An amendment's modifiers take the place of earlier ones."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from domain.dice.modifiers import read_modifiers
from domain.dice.replacements import as_typed
from domain.refusals import Refusal


@pytest.fixture
def climb(game):
    return lambda terms, rules="cresthaven": game(f"new Marsh Ash Bryn --rules {rules}", f"check Ash str {terms}")


def bonus_faces(game):
    return [(each["face"], each["kept"]) for each in game("audit 1")["faces"] if each["sides"] != 20]


@pytest.mark.parametrize(
    ("mend", "total", "mods"),
    [
        ("--mod rope=3", 12, ["mud=-1", "1", "rope=3"]),
        ("--mod ROPE=3", 12, ["mud=-1", "1", "ROPE=3"]),
        ("--mod rope=-3", 8, ["rope=2", "mud=-1", "1", "rope=-3"]),
        ("--mod 1", 12, ["rope=2", "mud=-1", "1", "1"]),
        ("--replace-mods --mod 3", 12, ["3"]),
        ("--replace-mods --mod 1 --mod rope=2", 12, ["rope=2", "1"]),
        ("--replace-mods", 9, []),
    ],
)
def test_a_label_and_its_sign_say_what_is_replaced(climb, game, mend, total, mods):
    climb("--mod rope=2 --mod mud=-1 --mod 1 --dice 9")
    answer = game(f"amend 1 {mend} --why slip")
    assert (answer["total"], answer["given_mods"]) == (total, mods)
    assert (game("undo")["total"], game("audit 1")["given_mods"]) == (11, ["rope=2", "mud=-1", "1"])


def test_outside_an_amendment_two_modifiers_with_one_label_add_up(climb, game):
    assert climb("--mod rope=2 --mod rope=3 --dice 9")["total"] == 14
    assert game("boost 1 rope=1")["total"] == 15


@pytest.mark.parametrize("mend", ["--mod rope=2", "--replace-mods --mod rope=2"])
def test_the_same_modifiers_again_amend_nothing(climb, game, mend):
    climb("--mod rope=2 --dice 9")
    assert game.why(f"amend 1 {mend} --why slip") == "bad_input: nothing_to_amend"


def test_replacing_all_leaves_what_the_rules_and_a_boost_gave(climb, game):
    game("new Marsh Ash Bryn", "rules set help=2", "check Ash str --helper Bryn --mod 5 --dice 9", "boost 1 song=1")
    assert game("amend 1 --replace-mods --mod 3 --why slip")["total"] == 9 + 2 + 1 + 3
    sources = [(each["amount"], each["source"]) for each in game("audit 1")["modifiers"]][-3:]
    assert sources == [("+2", "the call"), ("+1", "a boost"), ("+3", "an amendment")]


def test_a_corrected_boost_stays_out_of_a_ties_next_round(game):
    game(
        "new Marsh Ash Bryn", "contest Ash:str Bryn:str --dice 5/7", "boost 2 song=1", "amend 2 --mod song=2 --why slip"
    )
    assert [each["total"] for each in game("settle 1 --again --dice 4/3")["members"]] == [7, 7, 4, 3]


def test_each_modifier_that_stays_keeps_its_own_die(climb, game):
    climb("--mod bless=d4 --mod bane=-d4 --dice 9,4,1")
    assert game("amend 1 --replace-mods --mod bane=-d4 --why slip")["total"] == 8


@pytest.mark.parametrize("way_back", ["undo", "amend 1 --mod bless=d100 --why again"])
def test_a_die_that_was_taken_away_stays_on_record_and_buys_no_new_throw(climb, game, way_back):
    total = climb("--mod bless=d100")["total"]
    [(face, _)] = bonus_faces(game)
    assert game("amend 1 --replace-mods --why slip")["total"] == total - face
    assert bonus_faces(game) == [(face, False)]
    assert (game(way_back)["total"], bonus_faces(game)) == (total, [(face, True)])


def test_an_open_call_takes_new_modifiers(game):
    game("new Marsh Ash", "call Ash str --mod rope=2", "amend 1 --mod rope=3 --why slip")
    assert game("roll 1 --dice 9")["total"] == 12


LABELS = st.text("ad6=<>![]#: é", max_size=6)
AMOUNTS = st.sampled_from(["2", "-1", "0", "d4", "-2d6", "2d4kh1!", "-(d6*2)", "4dF"])


@given(LABELS, AMOUNTS, st.sampled_from(["{0}={1}", "{1}[{0}]", "{1} # {0}", "{1} {0}"]))
def test_any_modifier_can_be_typed_again(label, amount, form):
    try:
        modifiers = read_modifiers(form.format(label, amount))
    except Refusal:
        assume(False)
    assert [again for each in modifiers for again in read_modifiers(as_typed(each))] == modifiers
