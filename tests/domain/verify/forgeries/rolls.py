"""Forgeries of calls, secrets, dice, groups, locks and amendments."""

from tests.domain.verify.forgeries.edits import (
    AGAIN,
    AUTO,
    CALL,
    CHANGED,
    DICE,
    DOOR,
    GM,
    GROUP,
    HIDDEN,
    IMPORT,
    MEND,
    OGRE,
    OGRE_ROLLS,
    REROLLED,
    SAVE,
    SHEET,
    TAKEN,
    TIE,
    WALL,
    WITNESSED,
    add,
    amended,
    before,
    drop,
    edit,
    event,
    forged,
    like,
    opening,
    terms,
)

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
forged("misplaced_skill", WALL, terms(threat="15"))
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
forged("wrong_veiled_sum", OGRE_ROLLS, terms(sheet=[["sheet", 1]]), **GM)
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
