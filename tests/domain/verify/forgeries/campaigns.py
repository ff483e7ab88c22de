"""Forgeries of the log as a whole, and of rules, characters, points, deals and asks."""

from tests.domain.verify.forgeries.edits import (
    CALL,
    COLLECTED,
    DEALT,
    DOOR,
    FOUND,
    GM,
    IMPORT,
    OGRE,
    REROLL,
    REROLLED,
    SALT,
    SAVE,
    SHEET,
    TAKEN,
    WALL,
    add,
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
