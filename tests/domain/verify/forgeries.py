"""One forgery for each way in which verify can say no: its reason, what was played, and what is then edited.

A reason that several events can have may follow the event's tag.
Every campaign starts with Mira, Bo and Cy, whose ids are 1 to 3.
"""

import copy
import json
from typing import NamedTuple

from domain.rulebooks import bundled_text
from tests.rulebooks import FILES, INVENTED


class Forged(NamedTuple):
    reason: str
    lines: str
    edits: tuple
    rules: str
    views: tuple


FORGERIES = []


def forged(reason, lines, *edits, rules="cresthaven", views=("gm", "players")):
    FORGERIES.append(Forged(reason, lines, edits, rules, views))


def _find(log, place):
    """The last event of a tag or, written like check.called#2, the last of that tag on that check."""
    tag, _, check = place.partition("#")
    return log.last(tag, **({"check": int(check)} if check else {}))


def _merge(event, fields):
    for name, value in fields.items():
        event[name] = event[name] | value if isinstance(value, dict) and name in event else value
    return event


def event(tag, **fields):
    return lambda log: {"type": tag, **fields}


def like(place, **fields):
    return lambda log: _merge(copy.deepcopy(_find(log, place)), fields)


def edit(place, **fields):
    return lambda log: _merge(_find(log, place), fields)


def drop(*places):
    return lambda log: log.drop(*(_find(log, place) for place in places))


def add(*events):
    return lambda log: log.add(*(make(log) for make in events))


def before(place, make):
    """Put an event ahead of the command that holds a place."""

    def insert(log):
        first = _find(log, place)["command"]
        at = next(at for at, each in enumerate(log.events) if each["command"] == first)
        log.events.insert(at, make(log) | {"command": "inserted"})

    return insert


def terms(**fields):
    return edit("check.called", call=fields)


def amended(**fields):
    return edit("check.amended", call=fields)


def switch(name, value):
    return event("rules.set", switches={name: value})


def undo_of(place, what, of=0):
    return lambda log: {"type": "command.undone", "undone": _find(log, place)["command"], "what": what, "of": of}


def point(tag, character, balance):
    return event(f"point.{tag}", character=character, balance=balance)


def opening(place, **fields):
    def edit_the_reveal(log):
        hidden = _find(log, place)
        log.last("check.revealed")["opened"].append([hidden["position"], json.dumps(hidden | fields)])

    return edit_the_reveal


def _again_in_its_command(place):
    return lambda log: log.events.append(copy.deepcopy(_find(log, place)))


def _then_a_hidden_dc(log):
    last = log.events[-1]
    log.events.append({"type": "check.dc_hidden", "check": 1, "dc": 15, "salt": SALT, "command": last["command"]})


def _other_faces_in_a_reroll(log):
    faces = log.last("check.rerolled")["roll"]["dice"]
    faces[0] = faces[0] % 10 + 1


def _undo_of_the_first_reroll(log):
    first = next(each for each in log.events if each["type"] == "check.rerolled")
    return {"type": "command.undone", "undone": first["command"], "what": "reroll", "of": 1}


PERCENTILE = INVENTED["percentile"].as_posix()
GM = {"views": ("gm",)}
SALT = "00" * 16
WALL = "check Mira climb --task wall --dc 15 --dice 4"
DOOR = "check Bo str --task door --dc 15 --dice 5"
SAVE = "save Mira dex --dc 10 --dice 9"
AUTO = "check Mira climb --task wall --auto success"
TAKEN = "check Mira climb --task wall --dc 15 --take 10"
DICE = "dice Mira 1d6 --dice 3"
CALL = "call Mira climb --task wall --dc 15"
WITNESSED = f"{CALL}; roll 1 --word fig"
REROLLED = f"{WALL}; reroll 1 --dice 6"
DEALT = f"{WALL}; deal 1"
COLLECTED = f"{DEALT}; {SAVE}; collect 2"
GROUP = "group Mira:str Bo:str --task ford --dc 15 --dice 3/4"
TIE = "contest Mira:str Bo:str Cy:str --task rope --dice 9/9/2"
AGAIN = f"{TIE}; settle 1 --again --dice 5/6"
CHANGED = f"{WALL}; change rain --task wall"
MEND = "amend 1 --why slip"
HIDDEN = f"{WALL} --hide-dc"
OGRE = "character add Ogre --npc --ability str=4"
SHEET = "character set Mira --ability dex=1 --skill climb=2"
FOUND = {"where": "line 1", "total": 7}
IMPORT = event("roll.imported", check=1, character=1, session=1, source="a.csv", mark="m", found=FOUND)
REROLL = event("check.rerolled", check=1, roll={"dice": [6], "die": 6, "total": 6, "origin": "typed"})

# The log as a whole
forged("no_beginning", "", drop("campaign.created/2"))
forged("begins_twice", "", add(like("campaign.created/2")))
forged("wrong_command", "note a; note b", edit("note.added", command=1))
forged("id_order", "session start", add(IMPORT), edit("roll.imported", check=2))
forged("wrong_audience", "points grant Mira", edit("points.granted", salt=SALT), **GM)
forged("wrong_audience", "note plot", edit("note.added", private=True))
forged("unknown_roll", "note plot", edit("note.added", check=9))
forged("empty_text", "note plot", edit("note.added", text=" "))
forged("note_misfiled", "session start; session summary plot", edit("session.summary", session=2))
forged("star_misplaced", "note plot; check Mira climb --dice 3; star 1", edit("star.set", line=1))

# Rules, sessions and scenes
forged("no_switch_named", "", add(event("rules.set", switches={})))
forged("switch_not_in_rulebook", "", add(switch("rank-step", "4")))
forged("unknown_ability", "rules pair swim str", edit("skill.paired", ability="luck"))
forged("no_abilities", "", add(event("skill.paired", skill="swim", ability="str")), rules="skill-points")
forged("session_order", "session start", edit("session.started", session=2))
forged("unknown_session", "session start; session title Fog", edit("session.titled", session=2))
forged("no_open_session", "", add(event("session.ended", session=1)))
forged("wrong_session", "session start; session end", edit("session.ended", session=2))
forged("wrong_scene_key", "scene Hall", edit("scene.entered", key="yard"))
forged("name_without_letters", "scene Hall", edit("scene.entered", name="?", key=""))
forged("empty_name", "scene Hall", edit("scene.entered", name=" ", key=""))
forged("import_misfiled", "", add(IMPORT))
forged("not_imported", WALL, add(event("roll.superseded", check=1, fate="deleted", where="x")))
_DICE_HIDDEN = event("roll.dice_hidden", check=1, mark="m", found=FOUND | {"total": 8}, salt=SALT)
forged("hidden_dice_misplaced", WALL, add(_DICE_HIDDEN), **GM)
forged("wrong_told_total", "session start", add(IMPORT, _DICE_HIDDEN), **GM)
_RETOLD = event("roll.retold", check=1, mark="m", found=FOUND)
forged("retold_without_erasure", "session start", add(IMPORT, _RETOLD))
forged(
    "line_misquoted",
    "note plot",
    add(event("chat.retold", check=0, text="x", replaces=[1], character=0, style="speech")),
)

# Characters
forged("added_twice", "", add(like("character.added")))
forged("name_taken", "", edit("character.added", name="bo"))
forged("reserved_name", "character rename Mira Mina", edit("character.renamed", name="party"))
forged("reserved_name", "character rename Mira Mina", edit("character.renamed", name="Erased character 2"))
forged("already_in_that_state", "character retire Bo", add(like("character.retired")))
forged("entry_not_on_sheet", SHEET, edit("sheet.set", sheet={"focus": ["dex"]}), rules="training")
forged("level_out_of_bounds", SHEET, edit("sheet.set", sheet={"level": -1}))
forged("unknown_ability", SHEET, edit("sheet.set", sheet={"abilities": {"luck": 1}}))
forged("bad_number", SHEET, edit("sheet.set", sheet={"abilities": {"dex": 10**6}}))
forged("bad_number", SHEET, edit("sheet.set", sheet={"skills": {"climb": "master"}}))
_MYTHIC = edit("sheet.set", sheet={"skills": {"climb": "mythic"}})
forged("bad_proficiency", "character set Mira --skill climb=expert", _MYTHIC, rules="expertise")
_NEGATIVE = edit("sheet.set", sheet={"skills": {"climb": -1}})
forged("skill_out_of_bounds", "character set Mira --skill climb=1", _NEGATIVE, rules="skill-points")

# Points
forged("too_few_points", "points grant Mira", edit("points.granted", amount=-1, balance=-1))
forged("wrong_balance", "points grant Mira", edit("points.granted", balance=5))
forged("bad_amount", "points grant Mira", edit("points.granted", amount=0, balance=0))
forged("point_not_due", "session start", add(point("earned", 2, 2)))
forged("point_not_earned", "session start", drop("point.earned"))
forged("point_not_earned", "character retire Bo; session start; character recall Bo", drop("point.earned"))
forged("point_not_earned", f"session start; {OGRE}; character set Ogre --pc", drop("point.earned"))
forged("missing_event", REROLLED, drop("point.spent"))
forged("event_without_cause", WALL, add(point("returned", 1, 2)))
forged("point.spent: points_off", REROLLED, before("point.spent", switch("heroic-points", "off")))
forged("advantage_already", f"{WALL},5 --heroic", terms(advantage=["the GM"]))
forged("heroic_without_advantage", TAKEN, edit("check.rolled", heroic=True))

# Deals and debts
_SECOND_DEAL = (like("deal.struck", debt=2), like("check.dealt", check=2, debt=2))
forged("deal_used", f"{DEALT}; {SAVE}", add(*_SECOND_DEAL))
_ONE_DEAL = "rules set deal=campaign"
forged("deal_used", f"{_ONE_DEAL}; {DEALT}; session start; {SAVE}", add(*_SECOND_DEAL))
_SHARED = "character set Mira --player Sam; character set Bo --player Sam"
forged("deal_used", f"{_SHARED}; {DEALT}; {DOOR}", add(like("deal.struck", debt=2, character=2), _SECOND_DEAL[1]))
forged("deals_off", DEALT, before("deal.struck", switch("deal", "off")))
forged("deal_for_npc", f"{OGRE} --met; {DEALT}", edit("deal.struck", character=4))
forged("debt_order", DEALT, edit("deal.struck", debt=2), edit("check.dealt", debt=2))
forged("debt_of_another", DEALT, edit("deal.struck", character=2))
forged("check.dealt: roll_is_final", f"{REROLLED}; {DOOR}; deal 2", edit("check.dealt", check=1))
forged("debt_not_collected", DEALT, add(event("debt.returned", character=1, debt=1)))
forged("debt_not_owed", f"{DEALT}; undo", edit("deal.undone", character=2))
forged("no_debt", COLLECTED, edit("debt.collected", character=2))
_TWO_DEBTS = f"{DEALT}; session start; {SAVE}; deal 2; {SAVE}; collect 3"
forged("older_debt_first", _TWO_DEBTS, edit("debt.collected", debt=2), edit("check.collected", debt=2))
forged("debt_of_another_player", COLLECTED, edit("check.collected", debtor=2))
forged("check.collected: roll_is_final", COLLECTED, edit("check.collected", check=1))

# Second chances
forged("roll_is_final", REROLLED, add(like("check.rerolled")))
forged("roll_is_final", f"{WALL}; session end", add(REROLL))
forged("imported", "session start", add(IMPORT), add(REROLL))
forged("cant_change", TAKEN, add(REROLL))
forged("not_rolled", CALL, add(REROLL))

# What players ask
forged("not_in_party", f"{OGRE} --met; try Mira wall", edit("ask.tried", character=4))
forged("approach_too_long", "try Mira wall", edit("ask.tried", how="h" * 1_001))
forged("ask.tried: empty_name", "try Mira wall", edit("ask.tried", task=""))
forged("ask.deal: roll_is_final", REROLLED, add(event("ask.deal", check=1, character=1)))
forged("deal_on_a_secret", f"{WALL} --secret", add(event("ask.deal", check=1, character=1, salt=SALT)), **GM)

# The terms of a call
forged("unknown_revision", WALL, terms(revision=0))
forged("unknown_roller", f"{OGRE}; {WALL}", terms(who=4))
forged("wrong_task_key", WALL, terms(task_key="other"))
forged("name_too_long", WALL, terms(task="w" * 201, task_key="w" * 201))
forged("wrong_scene", WALL, terms(scene_key="yard"))
forged("wrong_outcome", WALL, terms(dc=None))
forged("bad_number", WALL, terms(dc=10**6))
forged("wrong_dc_name", WALL, terms(dc_name="trivial"))
forged("term_not_taken", SAVE, terms(take=20))
forged("term_not_taken", "attack Mira str --dc 10 --dice 9", terms(each=True))
forged("term_not_taken", GROUP, terms(helpers=[3]))
forged("term_not_taken", TIE, terms(dc=5))
forged("term_not_taken", CALL, terms(take=10))
forged("not_callable", CALL, terms(kind="team", team=[1]))
forged("retired", WALL, before("check.called", event("character.retired", character=1, retired=True)))
forged("too_many_modifiers", WALL, terms(mods=[["", 0]] * 51))
forged("bad_number", WALL, terms(mods=[["", 10**4]]))
forged("terms_on_plain_dice", DICE, terms(binary=True))
forged("wrong_rollers", WALL, terms(team=[1, 2]))
forged("no_skill_or_ability", WALL, terms(skill=None, ability=None))
forged("unknown_ability", WALL, terms(ability="luck"))
forged("save_with_skill", SAVE, terms(skill="climb"))
forged("unknown_ability", SAVE, terms(threat="rust"))
forged("wrong_ability", SAVE, terms(threat="poison"))
forged("wrong_sheet", WALL, terms(sheet=[["dex", 5]]))
forged("missing_bonus", f"{WALL} --knowledge", terms(mods=[]), rules="expertise")
forged("auto_with_modifier", AUTO, terms(mods=[["", 1]]))
forged("wrong_terms", WALL, terms(natural_20=False))
forged("wrong_terms", WALL, terms(sides=30))
forged("auto_with_take", AUTO, terms(take=10))
forged("take_under_pressure", TAKEN, terms(pressure=True))
forged("take_without_d20", TAKEN, terms(approach="expertise"), rules="expertise")
forged("no_such_lean", TAKEN, terms(disadvantage=True))
forged("term_not_in_rulebook", WALL, terms(technical=True))
forged("unknown_approach", WALL, terms(approach="luck"), rules="expertise")
forged("approach_not_technical", WALL, terms(technical=True), rules="expertise")
forged("named_twice", WALL, terms(helpers=[1]))
forged("solo_with_helper", WALL, terms(helpers=[2], solo=True))
forged("bad_second_skill", WALL, terms(also="climb"))
forged("combine_without_also", WALL, terms(combine=True), rules="training")
forged("untrained", WALL, terms(trained_only=True))
forged(
    "untrained_to_combine",
    f"{SHEET}; {WALL.replace('climb', 'dex/climb')}",
    terms(also="swim", combine=True),
    rules="training",
)

# Secrets
forged("hidden_dc_shown", HIDDEN, terms(dc=15))
forged("dc_not_hidden", HIDDEN, terms(hide_dc=False), **GM)
forged("terms_changed", f"{HIDDEN}; note later", add(like("check.dc_hidden", dc=3)), **GM)
_OGRE_ROLLS = f"{OGRE}; check Ogre str --dc 10 --dice 4"
forged("wrong_veiled_sum", _OGRE_ROLLS, terms(sheet=[["sheet", 1]]), **GM)
forged("wrong_keys", CALL, edit("check.keys_sealed", keys=["00", "11"]), **GM)
forged("not_secret", WALL, add(event("check.revealed", check=1, opened=[])))
forged("wrong_reveal", f"{HIDDEN}; reveal 1", edit("check.revealed", opened=[]), **GM)
forged("opens_another_event", f"{HIDDEN}; reveal 1", opening("check.dc_hidden", dc=5))

# Dice
forged("not_waiting", WALL, add(like("check.rolled")))
forged("tied_contest", TIE, add(like("check.rolled", check=1)))
forged("roll_misfiled", WALL, edit("check.rolled", character=2))
forged("roll_misfiled", WALL, edit("session.started", imported=True))
forged("never_rolled", SAVE, drop("check.rolled"))
forged("wrong_number_of_faces", WALL, edit("check.rolled", roll={"dice": [4, 4]}))
forged("face_out_of_range", REROLLED, edit("check.rerolled", roll={"dice": [21]}))
forged("wrong_total", WALL, edit("check.rolled", roll={"total": 5}))
forged("wrong_outcome", SAVE, edit("check.rolled", roll={"outcome": "success"}))
forged("wrong_die", WALL, edit("check.rolled", roll={"die": 5}))
forged("mixed_origins", WALL, edit("check.rolled", roll={"origin": "none"}))
forged("no_witness", WALL, edit("check.rolled", roll={"origin": "witnessed"}))
forged("wrong_key", WITNESSED, edit("check.rolled", witness={"key": "00"}))
forged("witness_off_call", WITNESSED, edit("check.rolled", witness={"position": 6}))
forged("bad_word", WITNESSED, edit("check.rolled", witness={"word": " "}))
_MANY_DICE = f"{CALL} --mod 20d100; roll 1 --word fig"
forged("wrong_witnessed_dice", _MANY_DICE, edit("check.rolled", witness={"word": "date"}))

# Groups and contests
forged("too_few_rollers", GROUP, terms(who=1), edit("check.rolled", character=1))
forged("member_amiss", GROUP, drop("check.rolled"))
forged("member_terms", GROUP, terms(dc=5))
forged("wrong_verdict", GROUP, edit("group.judged", outcome="success"))
forged("not_a_group", CALL, add(event("group.judged", check=1, session=1, outcome="success")))
forged("not_in_contest", GROUP, add(like("check.called", check=4)))
forged("not_a_contest", GROUP, add(event("contest.settled", check=1, winner=1)))
forged("not_tied", AGAIN, add(event("contest.settled", check=1, winner=1)))
forged("settle_one_way", TIE, add(event("contest.settled", check=1)))
forged("contest.settled: not_in_tie", f"{TIE}; settle 1 --winner Bo", edit("contest.settled", winner=3))
forged("check.called: not_in_tie", AGAIN, terms(who=3))
forged("tie_not_rolled_again", AGAIN, edit("contest.settled", again=[5]))
forged("round_terms", AGAIN, terms(sheet=[["str", 5]]))
forged("term_dropped", AGAIN.replace("--task", "--mod 1 --task"), terms(mods=[]))
_OVERRULED = "check Cy str --task rope --dc 5 --dice 6 --override now"
forged("overruled", f"{TIE}; {_OVERRULED}", add(event("contest.settled", check=1, again=[6, 7])))

# Locks
_WALL_AGAIN = add(*(like(place, check=2) for place in ("check.called", "check.rolled", "lock.set")))
forged("rolled_past_lock", WALL, _WALL_AGAIN)
forged("personal_task", f"{WALL} --each; {WALL.replace('Mira', 'Bo')}", terms(each=False))
_LATE_ROLL = like("check.rolled", check=1)
forged("overruled", f"{CALL}; {WALL} --override now", add(_LATE_ROLL))
forged("missing_lock", WALL, drop("lock.set"))
forged("wrong_lock", WALL, edit("lock.set", outcome="success"))
forged("member_lock", GROUP, add(like("lock.set", check=2)))
forged("lock_not_in_the_way", f"{WALL}; {DOOR}", add(event("lock.overridden", check=2, lock=1, why="so")))
forged("lock.overridden: empty_text", f"{WALL}; {WALL} --override now", edit("lock.overridden", why=""))
forged("lock_not_standing", CHANGED, add(like("lock.released")))
forged("release_without_cause", WALL, add(event("lock.released", check=1)))
forged("lock_left_standing", CHANGED, drop("lock.released"))
forged("situation.changed: empty_text", CHANGED, edit("situation.changed", why=""))
forged("change_one_way", CHANGED, edit("situation.changed", everything=True))
forged("no_lock", CALL, add(event("situation.changed", why="rain", checks=[1])))
forged("lock_set_again", CHANGED, add(like("lock.set")))
_VOID_ANOTHER = (event("check.voided", check=2, why="slip"), like("lock.set", check=1))
forged("lock_set_again", f"{CHANGED}; {SAVE}", add(*_VOID_ANOTHER))

# Amendments
forged("void", f"{WALL}; {MEND} --dc 9; void 1 --why slip", add(like("check.amended")))
_MEND_AN_IMPORT = event("check.amended", check=1, call={"revision": 1, "who": 1}, why="slip")
forged("imported", "session start", add(IMPORT), add(_MEND_AN_IMPORT))
forged("check.amended: empty_text", f"{WALL}; {MEND} --dc 9", edit("check.amended", why=None))
forged("not_amendable", f"{WALL}; {MEND} --dc 9", amended(binary=True))
forged("point_or_deal_spent", f"{REROLLED}; {MEND} --dc 9", amended(who=2))
forged("has_no_dc", f"initiative Mira --dice 3; {MEND} --mod 1", amended(dc=3))
forged("plain_dice_have_no_skill", f"{DICE}; {MEND} --mod 1", amended(skill="climb"))
forged("already_personal", f"{SAVE}; {MEND} --dc 9", amended(each=True))
forged("auto_with_modifier", f"{AUTO}; {MEND} --task cliff", amended(mods=[["", 1]]))
forged("no_such_lean", f"{TAKEN}; {MEND} --dc 9", amended(disadvantage=True))
forged("term_dropped", f"{WALL},5 --disadvantage; {MEND} --dc 9", amended(disadvantage=False))
forged("term_dropped", f"{WALL} --mod 1; {MEND} --dc 9", amended(mods=[]))
forged("modifier_removed", f"{WALL}; boost 1 1; {MEND} --dc 9", amended(mods=[]), edit("check.amended", removes=[0]))
forged("advantage_and_disadvantage", f"{WALL}; {MEND} --dc 9", amended(advantage=["the GM"], disadvantage=True))
forged("already_leans", f"{WALL},5 --heroic; {MEND} --dc 9", amended(advantage=["the GM"]))
forged("wrong_amended_sheet", f"{WALL}; {MEND} --who Bo", amended(sheet=[["dex", 5]]))
forged("check.amended: untrained", f"{SHEET}; {WALL} --trained-only; {MEND} --dc 9", amended(who=2))
forged("roll_added_or_removed", f"{WALL}; {MEND} --dc 9", edit("check.amended", roll=None))
forged("check.amended: face_out_of_range", f"{WALL}; {MEND} --dc 9", edit("check.amended", roll={"dice": [21]}))
forged("untyped_die_changed", f"{WALL}; {MEND} --dice 7", edit("check.rolled", roll={"origin": "rolled"}))
_TO_THE_DOOR = {"task": "door", "task_key": "door"}
forged("amended_past_lock", f"{WALL}; {DOOR}; {MEND} --dc 9", amended(**_TO_THE_DOOR))
_GROUP_TO_THE_DOOR = (edit(f"check.amended#{check}", call=_TO_THE_DOOR) for check in (1, 2, 3))
forged("amended_past_lock", f"{GROUP}; {DOOR}; {MEND} --dc 9", *_GROUP_TO_THE_DOOR)
forged("personal_task_binds_all", f"{WALL}; {DOOR} --each; {MEND} --task door", amended(each=False))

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
forged("wrong_scheme", _OGRE_ROLLS, terms(scheme=_ALWAYS), views=("players",))
forged("wrong_scheme", f"{_OGRE_ROLLS}; {MEND} --dc 9", amended(scheme=_ALWAYS))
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

# Void and undo
forged("void", f"{WALL}; void 1 --why slip", add(like("check.voided")))
forged("part_of_a_group", GROUP, add(event("check.voided", check=2, why="slip")))
forged("check.voided: empty_text", f"{WALL}; void 1 --why slip", edit("check.voided", why=""))
forged("unknown_event", f"{WALL}; undo", edit("command.undone", undone=99))
forged("not_undoable", f"{WALL}; undo", edit("command.undone", undone=1))
forged("wrong_undo", f"{WALL}; undo", edit("command.undone", what="deal"))
forged("already_undone", f"{CHANGED}; undo", add(like("command.undone")))
forged("later_rolls_depend", f"{CHANGED}; {WALL}", add(undo_of("situation.changed", "change")))
forged("void", f"{REROLLED}; void 1 --why slip", add(undo_of("check.rerolled", "reroll", 1)))
forged("missing_event", WALL, add(undo_of("check.called", "roll", 1)))
forged("event_without_cause", f"{REROLLED}; undo", drop("command.undone"))
_RESTORE = event("check.restored", check=1, undone="deal", roll={"origin": "typed"})
forged("dice_changed_since", WALL, add(_RESTORE))
forged("changes_no_roll", CALL, add(_RESTORE))


def strip(place):
    return lambda log: log.strip(_find(log, place))


def erasure(what, *places, **fields):
    return lambda log: (
        {"type": "words.erased", "what": what, "events": [_find(log, p)["position"] for p in places]} | fields
    )


_ERASED_ROLL = event("roll.imported", check=1, character=1, session=1, words_hash="0" * 32)
_IN_A_SESSION = add(event("session.started", session=1, imported=True), _ERASED_ROLL)


def _erasing_the_import(what, **fields):
    return lambda log: log.add({"type": "words.erased", "what": what, "events": [len(log.events)], **fields})


forged("erases_ahead", "", add(event("words.erased", what="note", events=[99])))
forged("not_erasable", WALL, add(erasure("note", "check.rolled")))
forged("not_erasable", "", _IN_A_SESSION, _erasing_the_import("note"))
forged("words_not_erased", "note hello", add(erasure("note", "note.added")))
forged("erasure_misfiled", "note hello", strip("note.added"), add(erasure("note", "note.added", salt=SALT)), **GM)
forged("private_roll_lost", "", _IN_A_SESSION, _erasing_the_import("private"), **GM)
forged("import_erased_in_part", "", _IN_A_SESSION, _erasing_the_import("import", undone=1))
forged("hides_play", WALL, add(erasure("note", characters=[1])))
forged("hides_play", WALL, add(erasure("import", undone=1, characters=[1])))

# Merges, and the undo of an amendment or of a session
MERGED = "character merge Bo Mira"
_RICHER = f"points grant Bo 2; {MERGED}"
_SPY = "check Spy none/stealth --npc --secret --dc 5; character merge Spy Mira"
_UNMERGE = add(undo_of("character.merged", "merge"))
AMENDED = f"{WALL}; {MEND} --mod 1"
_UNAMEND = add(undo_of("check.amended", "amendment", 1))


def _undo_of_the_first(tag, what, of=0):
    def make(log):
        first = next(each for each in log.events if each["type"] == tag)
        return {"type": "command.undone", "undone": first["command"], "what": what, "of": of}

    return add(make)


forged("one_character", MERGED, edit("character.merged", into=2))
forged("known_into_secret", f"character add Spy --npc; {MERGED}", edit("character.merged", into=4), **GM)
forged("wrong_audience", MERGED, edit("character.merged", salt=SALT), **GM)
forged("wrong_merged_balance", _RICHER, drop("points.granted"))
forged("wrong_merged_balance", f"{_RICHER}; undo", drop("points.granted"))
forged("not_merged_in_secret", MERGED, edit("character.merged", shown=True))
forged("not_merged_in_secret", f"{_SPY}; reveal 1", edit("character.merged", into=2), **GM)
forged("added_twice", MERGED, add(event("character.added", character=2, name="Dag")))
forged("event_without_cause", MERGED, add(event("character.split", character=2, into=1)))
forged("missing_event", MERGED, _UNMERGE)
forged("later_rolls_depend", f"{MERGED}; {WALL}", _UNMERGE)
forged("played_since_merge", f"{WALL}; {MERGED}; reroll 1", _UNMERGE)
forged("rules_loaded_since", f"{MERGED}; rules load training", _UNMERGE)
forged("name_in_use", f"{MERGED}; character rename Mira Bo", _UNMERGE)
forged("went_with_an_import", MERGED, add(erasure("import", undone=1, characters=[1, 2])), _UNMERGE)
forged("later_merge", f"{MERGED}; character merge Mira Cy", _undo_of_the_first("character.merged", "merge"))
forged("merge_was_shown", f"{_SPY}; reveal 1", _undo_of_the_first("character.merged", "merge"), **GM)
forged("missing_event", AMENDED, _UNAMEND)
forged("undo_without_cause", f"{AMENDED}; undo", drop("command.undone"))
forged("not_as_it_was", f"{AMENDED}; undo", amended(dc=3))
forged("not_as_it_was", f"{AMENDED}; undo", edit("check.amended", roll={"dice": [19]}))
forged("amended_since", f"{AMENDED}; {MEND} --mod 2", _undo_of_the_first("check.amended", "amendment", 1))
forged("played_since_amendment", f"{AMENDED}; reroll 1", _UNAMEND)
forged("check.amended: played_since_amendment", f"{AMENDED}; undo", add(like("check.amended")))
forged(
    "command.undone: already_a_roller",
    "group Mira Bo climb --dc 9; amend 2 --who Cy --why slip; amend 3 --who Mira --why slip",
    _undo_of_the_first("check.amended", "amendment", 2),
)
forged(
    "check.amended: untyped_die_changed",
    f"{WALL}; {MEND} --mod d100; undo; {MEND} --mod d100",
    lambda log: (roll := log.last("check.amended")["roll"]).update(bonus=[roll["bonus"][0] % 100 + 1]),
)
STRAY = f"session start; session end; {WALL}"
forged("session_not_stray", f"{STRAY}; undo", edit("session.undone", reopens=True))
forged("session_not_stray", f"{STRAY}; dice Bo d6; undo", lambda log: log.events.append(_its_session_undone(log)))
forged("wrong_points_taken", f"{STRAY}; undo", edit("point.taken_back", balance=2))
forged("missing_event", f"{STRAY}; undo", drop("point.taken_back"))


def _its_session_undone(log):
    started, command = log.last("session.started")["position"], log.events[-1]["command"]
    return {"type": "session.undone", "session": 2, "started": started, "command": command, "time": 1, "actor": "GM"}


# Damage
FIFTH = {"rules": "5e"}
ARMED = "character set Mira --attack rapier=7 --damage rapier=1d8+4"
HIT = f"{ARMED}; attack Mira rapier --dc 10 --dice 9"
HURT = f"{HIT}; damage Mira --dice 5"
ALONE = "damage Mira 1d8 --dice 5"
forged("terms_on_damage", HURT, terms(repeatable=True), **FIFTH)
forged("terms_of_damage", SAVE, terms(critical="dice"))
forged("wrong_damage", HURT, terms(sheet=[["", 9]]), **FIFTH)
forged("wrong_critical", HURT, terms(critical="total"), **FIFTH)
forged("not_their_attack", f"{SAVE}; {ALONE}", terms(attack=1))
forged("check.called: void", f"{HIT}; void 1 --why slip; {ALONE}", terms(attack=1), **FIFTH)
forged("damage_rolled", f"{HURT}; {ALONE}", terms(attack=1), **FIFTH)
forged("attack_missed", f"attack Mira --dc 15 --dice 2; {ALONE}", terms(attack=1))
forged("damage_of_a_secret", f"{HIT} --secret; {ALONE}", terms(attack=1), **FIFTH, **GM)
forged("attack_is_secret", f"{HIT} --secret; damage Mira; reveal 1; reveal 2", drop("check.revealed#1"), **FIFTH, **GM)
forged("damage_stays", f"{ALONE}; {MEND} --mod 1", amended(who=2))
forged("bad_number", HURT, edit("sheet.set", sheet={"damage": {"rapier": {"dice": "1d8+9999*9"}}}), **FIFTH)

# Effects
CHARM = "effect add Mira charm --mod 1"
SUNG = f"effect add Mira song --boost 2 --once; {SAVE}; boost 1 --effect song"
LUCKY = f"effect add Mira luck --reroll 'natural < 10'; {SAVE}; reroll 1 --effect luck --dice 6"
forged("too_many_effects", CHARM, add(like("effect.added")))
forged("no_such_effect", f"{CHARM}; effect end Mira charm", add(like("effect.ended")))
forged("wrong_effects", f"{CHARM}; {SAVE}", terms(effects=[]))
forged("effect_changed", f"{CHARM}; {SAVE}; {MEND} --mod 1", amended(effects=[]))
forged("effect_not_used_up", f"{CHARM} --once; {SAVE}", drop("effect.ended"))
forged("effect_not_used_up", SUNG, drop("effect.ended"))
forged("effect_not_used", f"{SAVE}; {CHARM} --once; effect end Mira charm", edit("effect.ended", used_by=1))
forged("effect_changed_since", f"{CHARM}; effect end Mira charm", add(undo_of("effect.added", "effect")))
forged("check.boosted: unknown_effect", SUNG, edit("check.boosted", effect="hymn"))
forged("check.boosted: effect_ended", SUNG, add(like("check.boosted")))
forged("wrong_reroll", LUCKY, edit("check.rerolled", free="a feat"))
forged("condition_not_met", LUCKY, edit("check.rolled", roll={"dice": [12], "die": 12, "total": 12}))

# Own rolls, and what is added to a roll
ASKED = f"{WALL}; ask-again Mira climb --task wall"
forged("not_an_own_roll", "save Mira dex", terms(own=True))
forged("not_an_own_roll", "save Mira dex --floor 10", terms(own=True), **FIFTH)
forged("dc_on_an_own_roll", SAVE, terms(own=True), **FIFTH)
forged("secret_own_roll", "save Mira dex --secret", terms(own=True), **FIFTH, **GM)
forged("ask.again: approach_too_long", ASKED, edit("ask.again", how="a" * 1001))
forged("nothing_stands", ASKED, edit("ask.again", standing=9))
forged("not_an_addition", f"{CALL}; adjust 1 --mod 2", amended(dc=3))
forged("not_a_completion", f"{WALL}; {MEND} --dc 3", edit("check.amended", purpose="completion"))

# Fights
FIGHT = "initiative Mira Bo --dice 15/5"
RESTARTED = f"{FIGHT}; {FIGHT}"
_STARTED, _END = event("fight.started"), event("fight.ended")
forged("no_fight", "", add(_END))
forged("fight_not_shown", f"{FIGHT} --secret", add(event("fight.down", character=1, down=True)), **FIFTH, **GM)
forged("fight_started_twice", FIGHT, add(_STARTED), **FIFTH)
forged("not_an_initiative", f"{SAVE}; {FIGHT}", edit("fight.joined", roll=1), **FIFTH)
forged("turn_out_of_order", f"{FIGHT}; fight next", edit("fight.turn", character=3), **FIFTH)
forged("unknown_combatant", f"{OGRE}; {FIGHT}; fight down Bo", edit("fight.down", character=4), **FIFTH, **GM)
forged("fight_ends_unseen", f"{FIGHT}; fight end", edit("fight.ended", salt=SALT), **FIFTH, **GM)
forged("fight_undo_without_cause", f"{FIGHT}; fight end", edit("fight.ended", returned=True), **FIFTH)
forged("nothing_to_resume", f"{FIGHT}; fight end; undo", _again_in_its_command("fight.resumed"), **FIFTH)
forged("fight_moved_on", f"{FIGHT}; fight next; fight end", add(undo_of("fight.turn", "fight")), **FIFTH)
forged("fight_moved_on", f"{RESTARTED}; fight next", add(undo_of("check.called", "roll", 3)), **FIFTH)

# Appeals
REJECTED = f"{WALL}; appeal 1 unfair; reject 1 --why fair"
forged(
    "appeal_on_a_secret",
    f"{WALL} --secret",
    add(event("appeal.raised", check=1, character=1, text="a", salt=SALT)),
    **GM,
)
forged("no_open_appeal", REJECTED, add(like("appeal.ruled")))
forged("ruling_not_undone", f"{REJECTED}; undo", drop("command.undone"))
