"""The forgeries of scores, named numbers and dice that run from 0."""

from tests.domain.verify.forgeries.edits import FIFTH, GM, amended, edit, forged, terms
from tests.game import ROOT
from tests.rulebooks import INVENTED

HUNGER = {"rules": str(INVENTED["hunger"])}
PERCENTILE = {"rules": str(ROOT / "docs/examples/percentile-luck.toml")}
SHEET = "character set Mira --skill hunt=2 --number hunger=2"
HUNT = f"{SHEET}; check Mira hunt --dc 2 --dice 9,9,0"
OGRE = "character add Ogre --npc --met --number crit=18; attack Ogre str --dc 30"

forged("wrong_score", HUNT, edit("check.rolled", roll={"score": 5}), **HUNGER)
forged("wrong_terms", HUNT, terms(sheet_numbers=[["hunger", 1]]), **HUNGER)
forged("wrong_terms", HUNT, terms(numbers=[["hunger", 0]]), **HUNGER)
forged("number_not_used", HUNT, terms(numbers=[["doom", 1]]), **HUNGER)
forged("number_out_of_bounds", HUNT, terms(numbers=[["surge", 2]]), **HUNGER)
forged("face_out_of_range", HUNT, edit("check.rolled", roll={"dice": [10, 9, 0]}), **HUNGER)
forged("face_out_of_range", "check Mira dodge --dice 70,3", edit("check.rolled", roll={"dice": [7, 3]}), **PERCENTILE)
forged("wrong_total", "check Mira dodge --dice 00,0", edit("check.rolled", roll={"total": 0}), **PERCENTILE)
forged("wrong_amended_sheet", f"{HUNT}; amend 1 --with surge=8 --why slip", amended(numbers=[["hunger", 0]]), **HUNGER)
forged(
    "not_an_addition",
    f"{SHEET}; call Mira hunt --dc 2 --with surge=9; adjust 1 --mod 1",
    amended(numbers=[["surge", 7]]),
    **HUNGER,
)
forged("number_out_of_bounds", SHEET, edit("sheet.set", sheet={"numbers": {"hunger": 6}}), **HUNGER)
forged("unknown_number", "effect add Mira starving", edit("effect.added", effect={"numbers": [["x", 1]]}), **HUNGER)
forged("wrong_outcome", "attack Mira str --dc 30 --with crit=19 --dice 19", terms(numbers=[]), **FIFTH)
forged("wrong_outcome", f"{OGRE} --dice 18", edit("check.sheet_veiled", numbers=[["crit", 19]]), **FIFTH, **GM)
# No critical range on the GM's sheet makes a plain hit of a total below the AC.
forged(
    "wrong_outcome", f"{OGRE} --dice 17", edit("check.rolled", roll={"outcome": "success", "result": "hit"}), **FIFTH
)
forged("wrong_least_damage", "damage Mira d4-3 --dice 1", terms(least=1), **FIFTH)
