"""Forgeries of what a rulebook decides: its points, results, boosts and rerolls."""

from domain.rulebooks import bundled_text
from tests.domain.verify.forgeries.edits import (
    DICE,
    GM,
    HIDDEN,
    MEND,
    OGRE_ROLLS,
    PERCENTILE,
    REROLL,
    REROLLED,
    SALT,
    SAVE,
    SHEET,
    TAKEN,
    WALL,
    WITNESSED,
    _merge,
    add,
    amended,
    before,
    drop,
    edit,
    event,
    forged,
    like,
    point,
    switch,
    terms,
)
from tests.rulebooks import FILES


def _undo_of_the_first_reroll(log):
    first = next(each for each in log.events if each["type"] == "check.rerolled")
    return {"type": "command.undone", "undone": first["command"], "what": "reroll", "of": 1}


def _other_faces_in_a_reroll(log):
    faces = log.last("check.rerolled")["roll"]["dice"]
    faces[0] = faces[0] % 10 + 1


def _then_a_hidden_dc(log):
    last = log.events[-1]
    log.events.append({"type": "check.dc_hidden", "check": 1, "dc": 15, "salt": SALT, "command": last["command"]})


# Rulebooks and their points
forged("sheets_would_change_meaning", SHEET, add(event("rules.loaded", rules=bundled_text("blades"))))
_NOTHING_TECHNICAL = event("rules.loaded", rules='name = "rough"\n[check]\ndice = "d20"\n[approaches.bold]')
_TECHNICAL = (before("check.called", _NOTHING_TECHNICAL), terms(technical=True))
forged("term_not_in_rulebook", WALL, *_TECHNICAL, rules="training")
forged("over_the_cap", "points grant Mira 3; rules load 5e", drop("points.granted"))
forged("game_has_no_points", "", add(switch("heroic-points", "on")), rules="2d6")
forged("points_capped", "points grant Mira", add(like("points.granted", balance=2)), rules="5e")
forged("point_not_due", "session start", edit("point.earned", amount=4, balance=4), rules="fate")
forged("point_not_due", "session start", add(point("earned", 1, 1)), rules="5e")
forged("rules.set: no_such_lean", "", add(switch("help", "advantage")), rules="fate")
forged("point_buys_no_such", WALL, edit("check.rolled", heroic=True), rules="pf2e")
forged("reroll_after_advantage", f"{WALL},5 --advantage", add(REROLL), rules="pf2e")

# Schemes and results
POOL = "check Mira prowl --mod 2 --dice 3,4"
_ALWAYS = {"results": [["success", "success", "total >= dc - 20"], ["failure", "failure"]]}
forged("wrong_terms", WALL, terms(scheme=_ALWAYS))
forged("wrong_scheme", OGRE_ROLLS, terms(scheme=_ALWAYS), views=("players",))
forged("wrong_scheme", f"{OGRE_ROLLS}; {MEND} --dc 9", amended(scheme=_ALWAYS))
_OGRE_SNEAKS = "character add Ogre --npc --skill sneak=40; check Ogre sneak --dice 50"
forged("wrong_scheme", _OGRE_SNEAKS, terms(scheme={"dice": "d60"}), rules=PERCENTILE, views=("players",))
forged("dice_cant_be_thrown", DICE, terms(scheme={"dice": "d6!>=1"}))
forged("sheet_gives_too_much", WALL, terms(sheet=[["dex", 10**5], ["climb", 1]]))
forged("modifier_with_dice", POOL, terms(mods=[["", 1, 4]]), rules="blades")
forged("bad_bonus_dice", WALL, terms(mods=[["", 1, 0, "d6!>=1"]]))
forged("bad_bonus_dice", WALL, terms(mods=[["", 1, 0, "9999*9999"]]))
forged("has_no_dc", POOL, terms(dc=3), rules="blades")
forged("wrong_outcome", POOL, edit("check.rolled", roll={"result": "critical"}), rules="blades")
forged("hides_no_dc", POOL, terms(hide_dc=True), rules="blades")
forged("hides_no_dc", HIDDEN, edit("check.dc_hidden", dc=None), **GM)
forged("lacks_dc", "save Mira death --dice 4", terms(dc=None), rules="5e")
_POOLS = "group Mira:prowl Bo:prowl --dice 3,4/5,6"
forged("wrong_verdict", _POOLS, edit("group.judged", result="critical"), rules="blades")
forged("wrong_lock", POOL, edit("lock.set", result="critical"), rules="blades")
forged("dice_for_skill", SAVE, terms(ability=None, skill="2d6"))
forged("dc_dropped", f"{WALL}; {MEND} --mod 1", amended(dc=None))
forged("dc_was_shown", f"{WALL}; {MEND} --mod 1", amended(hide_dc=True, dc=None), _then_a_hidden_dc, **GM)
forged("other_dice", f"{DICE}; {MEND} --mod 1", amended(scheme={"dice": "d8"}))

# Initiative, passive scores, floors and rolls for the party
forged("no_initiative", POOL, terms(kind="initiative"), rules="blades")
forged("term_not_taken", "initiative Mira --dice 3", terms(dc=2))
forged("wrong_ability", "initiative Mira --dice 3", terms(ability="str"))
forged("passive_with_dice", "check Mira climb --passive", terms(mods=[["", 1, 4]]))
forged("passive_with_take", "check Mira climb --passive", terms(take=20))
forged("wrong_total", "check Mira climb --passive", terms(advantage=["the GM"]))
forged("floor_without_d20", TAKEN, terms(floor=12))
forged("bad_floor", WALL, terms(floor=21))
forged("wrong_total", WALL, terms(floor=10))
forged("personal_task", "check party climb --task wall --dc 15", terms(each=False))
forged("never_rolled", "save party dex --dc 15", drop("check.rolled"))

# Boosts and free rerolls
BOOSTED = f"{WALL}; boost 1 bardic=d8 --dice 2"
FREE = f"{WALL}; reroll 1 --free luck --dice 6"
INVOKED = "check Mira climb --dc 2 --dice 0,0,0,0; boost 1 --heroic"
forged("check.boosted: roll_is_final", f"{BOOSTED}; session end", add(like("check.boosted")))
forged("wrong_boost", BOOSTED, edit("check.boosted", mods=[]))
forged("wrong_boost", INVOKED, edit("check.boosted", mods=[["fate point", 3]]), rules="fate")
forged("missing_event", INVOKED, drop("point.spent"), rules="fate")
forged("check.boosted: bad_number", BOOSTED, edit("check.boosted", mods=[["", 10**4]]))
forged("check.boosted: too_many_modifiers", BOOSTED, edit("check.boosted", mods=[["", 0]] * 51))
forged("check.boosted: untyped_die_changed", BOOSTED, edit("check.boosted", roll={"dice": [5]}))
forged("check.boosted: wrong_total", BOOSTED, edit("check.boosted", roll={"total": 7}))
forged("check.rerolled: roll_is_final", FREE, add(like("check.rerolled")))
forged("check.rerolled: empty_name", FREE, edit("check.rerolled", free=" "))
forged("event_without_cause", REROLLED, edit("check.rerolled", free="luck"))
_ONE_OF_TWO = f"{WALL},9 --advantage; reroll 1 --free luck --dice 6"
forged("wrong_die", _ONE_OF_TWO, edit("check.rerolled", roll={"dice": [9, 6]}), rules="5e")
forged("keys_used_up", f"{WITNESSED}; reroll 1 --word pear", add(like("check.rerolled", free="luck")))
forged("command.undone: dice_changed_since", f"{FREE}; reroll 1 --dice 7", add(_undo_of_the_first_reroll))

# Second chances by a rulebook's own rules
STRESS, HUNGER, WILD_DIE, MARKS, CHAINS, POOL_BOOK = (
    {"rules": FILES[name].as_posix()} for name in ("stress", "willpower", "wild-die", "marks", "chains", "pool")
)
PUSHED = "check Mira wits --mod 2 --with stress=1 --dice 1,3,4; reroll 1 --dice 2,2,2"
CHOSEN = "check Mira occult --mod 3 --dc 4 --dice 2,2,2,2,2; reroll 1 --only 1,2 --dice 3,3"
LOST = "check Mira notice --dc 6 --dice 3,5; reroll 1 --dice 2,2"
MISSED = "check Mira act --dice 1,2"
BOUGHT = "points grant Mira 3; check Mira act --dice 3,4; boost 1 --points 2 --dice 1,1"
_DICE_AGAIN = event("check.rerolled", check=1, roll={"origin": "typed"})
forged("wrong_die", PUSHED, edit("check.rerolled", roll={"dice": [2, 2, 2, 2]}), **STRESS)
forged("check.rerolled: wrong_number_of_faces", PUSHED, edit("check.rerolled", roll={"dice": [1, 2, 2]}), **STRESS)
forged("no_choice_of_dice", PUSHED, edit("check.rerolled", only=[2]), **STRESS)
forged("wrong_terms", PUSHED.split(";")[0], terms(rerolls=1), **STRESS)
forged("result_is_final", "check Mira wits --with stress=1 --dice 1", add(_DICE_AGAIN), **STRESS)
forged("condition_not_met", f"{PUSHED}; boost 1 1", edit("check.boosted", heroic=True), **STRESS)
forged("wrong_die", CHOSEN, edit("check.rerolled", only=[1]), **HUNGER)
forged("places_needed", CHOSEN, edit("check.rerolled", only=[]), **HUNGER)
forged("too_many_places", CHOSEN, edit("check.rerolled", only=[1, 2, 3, 4]), **HUNGER)
forged("die_is_kept", CHOSEN, edit("check.rerolled", only=[1, 2, 5]), **HUNGER)
forged("no_such_place", CHOSEN, edit("check.rerolled", only=[2, 1]), **HUNGER)
forged("nothing_to_reroll", "check Mira hack --dice 1,1", add(_DICE_AGAIN), **CHAINS)
_CHOSEN_IN_THE_OPEN = "call Mira occult --mod 9 --dc 40; roll 1 --word fig; reroll 1 --only 1,2,3 --word pear"
forged(
    "no_witness",
    "check Mira occult --dc 4 --dice 2,2; reroll 1 --dice 3",
    edit("check.rerolled", roll={"origins": ["witnessed", "typed"]}),
    **HUNGER,
)
forged("wrong_witnessed_dice", _CHOSEN_IN_THE_OPEN, _other_faces_in_a_reroll, **HUNGER)
forged(
    "wrong_throw_stands",
    LOST,
    lambda log: _merge(last := log.last("check.rerolled"), {"roll": last.pop("lost")}),
    **WILD_DIE,
)
forged("wrong_throw_stands", LOST, edit("check.rerolled", roll={"total": 9}), **WILD_DIE)
forged("wrong_total", LOST, edit("check.rerolled", lost={"total": 1}), **WILD_DIE)
forged("reroll_after_disadvantage", f"{WALL},5 --disadvantage", add(REROLL), rules="pf2e")
forged("wrong_reward", MISSED, edit("check.rewarded", balance=2, amount=2), **MARKS)
forged("wrong_reward", MISSED, add(like("check.rewarded", balance=2)), **MARKS)
forged("missing_reward", MISSED, drop("check.rewarded"), **MARKS)
forged("missing_reward", f"{MISSED}; void 1 --why slip", drop("check.rewarded"), **MARKS)
forged("missing_reward", f"{MISSED} --secret; reveal 1", drop("check.rewarded"), **MARKS)
_OWN_POINT = (drop("points.granted"), edit("point.spent", balance=0))
forged("paid_with_its_reward", f"{MISSED}; points grant Mira; reroll 1 --dice 1,1", *_OWN_POINT, **MARKS)
forged("wrong_boost", BOUGHT, edit("check.boosted", points=1), **MARKS)
forged("check.boosted: bad_amount", BOUGHT, edit("check.boosted", points=0), **MARKS)
forged("missing_event", BOUGHT, edit("point.spent", points=1, balance=2), **MARKS)
forged("point.spent: bad_amount", BOUGHT, edit("point.spent", points=0, balance=3), **MARKS)
forged("event_without_cause", f"{BOUGHT}; undo", edit("point.returned", points=3), **MARKS)
forged("one_point_only", "check Mira dex --dc 9; boost 1 --heroic", edit("check.boosted", points=2), **POOL_BOOK)
_AS_PAID = edit("check.boosted", heroic=True)
forged("no_boost_here", "save Mira act; boost 1 1", _AS_PAID, **MARKS)
forged("buys_nothing", "attack Mira act --dice 2,2; boost 1 1", _AS_PAID, **MARKS)
