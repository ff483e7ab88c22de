"""Dice as Avrae, Roll20 and Foundry spell them are read whole, or refused with the reason."""

from random import Random

import d20
import pytest

from domain.dice.faces import Given, read_faces
from domain.dice.modifiers import read_line
from domain.notation.parser import parsed
from domain.notation.spelling import spelled
from domain.notation.tray import Tray
from domain.notation.tree import MOST_ADDED, faces_of
from domain.refusals import Refusal
from tests.chance import seeds
from tests.domain.notation.expressions import expression


@pytest.mark.parametrize(
    ("typed", "faces", "understood", "total"),
    [
        ("2D6", "3,4", "2d6 (3, 4)", 7),
        ("d%", "00", "d100 (100)", 100),
        ("2d10", "0,3", "2d10 (10, 3)", 13),
        ("4dF", "+-0+", "4dF (+, -, 0, +)", 1),
        ("2df+1", "-1,1", "2dF (-, +) + 1", 1),
        ("2d20kh", "8,16", "2d20kh1 (8 dropped, 16)", 16),
        ("2d20KL", "8,16", "2d20kl1 (8, 16 dropped)", 8),
        ("4d6 k3", "1,4,5,6", "4d6kh3 (1 dropped, 4, 5, 6)", 15),
        ("4d6d1", "1,4,5,6", "4d6dl1 (1 dropped, 4, 5, 6)", 15),
        ("3d6ph1", "1,4,5", "3d6dh1 (1, 4, 5 dropped)", 5),
        ("5d6dl1dh1", "1,2,3,4,5", "5d6dl1dh1 (1 dropped, 2, 3, 4, 5 dropped)", 9),
        ("2d6!", "6,2,6,1", "2d6! (6!, 2, 6!, 1)", 15),
        ("2d6x", "6,2,1", "2d6! (6!, 2, 1)", 9),
        ("2d6e6", "6,2,1", "2d6!6 (6!, 2, 1)", 9),
        ("1d6x>4", "5,4", "d6!>=5 (5!, 4)", 9),
        ("1d6!>=5", "5,4", "d6!>=5 (5!, 4)", 9),
        ("2d6!!kh1", "6,5,2", "2d6!!kh1 (6!, 5 dropped, 2)", 8),
        ("2d6!!kl1", "6,5,2", "2d6!!kl1 (6 dropped, 5, 2 dropped)", 5),
        ("2d6!kh1", "6,5,2", "2d6!kh1 (6!, 5 dropped, 2 dropped)", 6),
        ("2d6ro<3", "2,5,1", "2d6ro<=2 (2 rerolled, 5, 1)", 6),
        ("1d6rr=1", "1,1,4", "d6rr1 (1 rerolled, 1 rerolled, 4)", 4),
        ("2d6min2", "1,5", "2d6mi2 (1 as 2, 5)", 7),
        ("2d6ma5", "6,1", "2d6ma5 (6 as 5, 1)", 6),
        ("3d6>=4", "1,4,6", "3d6cs>=4 (1, 4, 6)", 2),
        ("3d6 <=2", "1,4,6", "3d6cs<=2 (1, 4, 6)", 1),
        ("3d6cs>4", "1,4,6", "3d6cs>=5 (1, 4, 6)", 1),
        ("2d6!cs>=5", "6,1,5", "2d6!cs>=5 (6!, 1, 5)", 2),
        ("(1d8+4)*2+3d6/2", "5,1,2,4", "(d8 (5) + 4) * 2 + 3d6 (1, 2, 4) / 2", 21),
        ("(1d4-4)/2", "1", "(d4 (1) - 4) / 2", -2),
        ("1d6 − 1d4 × 2", "6,1", "d6 (6) - d4 (1) * 2", 4),
        ("{1d8!,1d6!}kh", "3,6,2", "{d8! (3 dropped), d6! (6!, 2)}kh1", 8),
        ("2d6[fire]+1d4[cold]", "1,2,3", "2d6 (1, 2) [fire] + d4 (3) [cold]", 6),
        ("1d20+1 adv", "4,17", "2d20kh1 (4 dropped, 17) + 1", 18),
        ("d4+d20 dis sneak", "2,4,17", "d4 (2) + 2d20kl1 (4, 17 dropped)", 6),
    ],
)
def test_the_answer_says_what_was_understood(typed, faces, understood, total):
    tree, given = read_line(typed).tree, Given(read_faces([faces]))
    tray = Tray(lambda sides: given(sides)[0])
    assert (tray.throw(tree), spelled(tree, iter(tray.terms))) == (total, understood)
    given.ensure_fit()


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("1d20+6 dex save", "dex save"),
        ("d20 # 2d6 to hit +5", "2d6 to hit +5"),
        ("d20#to hit", "to hit"),
        ("1d20 adv stealth", "stealth"),
        ("2d6 kill", "kill"),
        ("1d8 2nd attack", "2nd attack"),
        ("4dF fight", "fight"),
        ("3d6 extra damage!", "extra damage!"),
        ("1d6 max's sword", "max's sword"),
    ],
)
def test_words_after_the_dice_say_what_they_are_for(typed, words):
    assert read_line(typed).words == words


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("4d6r1", "ro to reroll once, or rr"),
        ("4d6 r1", "ro to reroll once, or rr"),
        ("5d6>4", ">=4 or >=5"),
        ("5d6<3", "<=3 or <=2"),
        ("2d6!>4", ">=4 or >=5"),
        ("3d6x10", "to multiply, write 3d6*10"),
        ("5d6>=7", "no face meets"),
        ("d66", "d6*10+d6"),
        ("d1!", "never end"),
        ("1d6rr<7", "never end"),
        ("1d6!>=1", "never end"),
        ("1d6/0", "divide by zero"),
        ("6/(1d2-1)", "divide by zero"),
        ("2d6dl2", "keeps no die"),
        ("9/d6!dl2", "divide by zero"),
        ("4d066", "two d6"),
        ("2d6x!", "explodes twice"),
        ("2d6! !!5", "explodes twice"),
        ("4d6m\u01302", "marked spot"),
        ("4d6c\u017f5", "marked spot"),
        ("9999*9999*9999", "1,000,000,000"),
        ("(" * 40 + "d6" + ")" * 40, "nested too deeply"),
        ("2d6 adv", "no single d20"),
        *((each, "marked spot") for each in ("1d20+5 t6", "1d20 5", "1d20+5 kh1", "1d20 sneak +2d6", "1d20 hit adv")),
        *(
            (each, "marked spot")
            for each in ("1d20+5>=15", "4d6xo", "5d10>=7f1", "1d6 * ", "d20 2d6", "2d6 max", "(d6")
        ),
    ],
)
def test_what_has_two_meanings_or_no_end_is_refused(typed, said):
    with pytest.raises(Refusal) as refused:
        read_line(typed)
    assert refused.value.reason == "bad_notation"
    assert said in " ".join([refused.value.message, *(step.words for step in refused.value.steps)])


@pytest.mark.parametrize(
    ("typed", "spellings"),
    [
        ("2d6 ! fire damage", ["2d6 # fire damage", "2d6! fire damage"]),
        ("4d6 k3 ! strength", ["4d6 k3 # strength", "4d6 k3! strength"]),
        ("+d20+5", ["2d20kh1+5", "1d20+5"]),
        ("-d20+5", ["2d20kl1+5", "-1d20+5"]),
        ("\N{MINUS SIGN}d% luck", ["2d%kl1 luck", "-1d% luck"]),
        ("+d20ro1 + 2", ["2d20ro1kh1 + 2", "1d20ro1 + 2"]),
        ("1d10x10", ["1d10*10", "1d10!10"]),
        ("3d6x5", ["3d6*5", "3d6!5"]),
        ("2D6 X 5 gold", ["2D6*5 gold", "2D6!5 gold"]),
        ("d4+4d6kh3x2", ["d4+4d6kh3*2", "d4+4d6kh3!2"]),
        ("1d20ro<1", ["1d20ro1", "1d20ro<=1"]),
        ("2d6x>6+1", ["2d6x=6+1", "2d6x>=6+1"]),
        ("1d6>=4!", ["1d6!cs>=4"]),
        ("4d6 drop lowest", ["4d6dl1"]),
        ("4d6, keep the highest 3 strength", ["4d6kh3 strength"]),
        ("5d6cs>=4 ro1 kh3 hits", ["5d6ro1kh3cs>=4 hits"]),
    ],
)
def test_the_hint_has_a_spelling_for_each_meaning_and_each_is_taken(typed, spellings):
    with pytest.raises(Refusal) as refused:
        read_line(typed)
    [step] = refused.value.steps
    assert [each for each in spellings if each in step.words] == spellings
    assert all(read_line(each).tree for each in spellings)


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("2d6 !", "2d6!"),
        ("2d6 ! + 3", "2d6! + 3"),
        ("2d6 ! # fire", "2d6!"),
        ("2d6 ! kh1 fire", "2d6!kh1"),
        ("2d6! fire", "2d6!"),
        ("d6x fire", "d6!"),
        ("d10x=10", "d10!10"),
        ("d6max5", "d6ma5"),
        ("5-d20", "5 - d20"),
        ("-2d6", "-2d6"),
    ],
)
def test_the_like_with_one_meaning_is_taken(typed, understood):
    assert spelled(read_line(typed).tree) == understood


@pytest.mark.parametrize(("stored", "meaning"), [("d66", "d66"), ("1d10x10", "d10!10"), ("-d20 + 5", "-d20 + 5")])
def test_what_is_stored_is_read_though_typing_it_is_refused(stored, meaning):
    assert spelled(parsed(stored)) == meaning


def test_explosions_stop_at_the_limit():
    tray = Tray(lambda sides: sides)
    assert tray.throw(read_line("d6!+d6!").tree) == 6 * (2 + MOST_ADDED)


@pytest.mark.parametrize("seed", seeds(3))
def test_the_same_faces_give_the_same_total_as_in_avraes_d20(seed, monkeypatch):
    random = Random(seed)
    for number in range(400):
        ours, theirs = expression(random)
        mine, avraes = Random(number), Random(number)
        monkeypatch.setattr(d20.expression.random, "randrange", avraes.randrange)
        total = Tray(lambda sides, mine=mine: mine.randrange(sides) + 1).throw(parsed(ours))
        assert (total, mine.random()) == (d20.roll(theirs).total, avraes.random()), ours


@pytest.mark.parametrize("seed", seeds(3))
def test_mangled_dice_are_refused_or_thrown_and_read_back(seed):
    random = Random(seed)
    pieces = [
        *"0123456789dDfF%kKhl!xer<>=+-*/(){}[],# ",
        "cs",
        "mi",
        "adv",
        "ro",
        "rr",
        "999",
        "٣",
        "İ",
        "ſ",
        "\n",
        "−",
    ]
    for _ in range(2_500):
        text = list(expression(random, 1)[0])
        for _ in range(random.randint(1, 4)):
            spot = random.randint(0, len(text))
            text[spot : spot + random.randint(0, 1)] = random.choices(pieces, k=random.randint(0, 2))
        try:
            tree = read_line("".join(text)).tree
        except Refusal as refusal:
            assert refusal.code == "bad_input"
            continue
        assert parsed(spelled(tree)) == tree, text
        assert abs(Tray(lambda sides: random.choice(faces_of(sides))).throw(tree)) <= 10**9
