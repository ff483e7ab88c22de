import pytest

from domain.characters.abilities import ensure_plausible
from domain.refusals import Refusal
from domain.rulebooks import bundled_text, rulebook_of


def test_a_score_is_refused_where_sheets_hold_modifiers(game):
    game("new Crypt Mira", "character set Mira --ability dex=12 --ability str=-12")
    assert "dex=1" in game.answer("character set Mira --ability dex=13")["error"]["hint"]
    assert game.why("character add Ogre --npc --ability str=19") == "bad_input: score_for_modifier"
    assert game.why("character add Bo --ability str=-13") == "bad_input: ability_out_of_bounds"
    assert game("character show Mira")["sheet"] == "dex 12, str -12"


def test_modifiers_are_refused_where_sheets_hold_scores(game):
    game("new Heist --rules expertise", "character add Rat --npc --ability str=2")
    assert "dex=16" in game.answer("character add Mira --ability dex=3 --ability str=5")["error"]["hint"]
    game("character add Mira --ability dex=6")
    assert game("character set Mira --ability str=3")["sheet"] == "dex 6, str 3"


@pytest.mark.parametrize(("book", "old", "worse"), [("cresthaven", 18, 19), ("expertise", 3, 4)])
def test_only_what_changes_is_judged(book, old, worse):
    ensure_plausible(rulebook_of(bundled_text(book)), {"dex": old}, {"dex": old}, npc=False)
    with pytest.raises(Refusal, match="look"):
        ensure_plausible(rulebook_of(bundled_text(book)), {"dex": old}, {"dex": worse}, npc=False)
