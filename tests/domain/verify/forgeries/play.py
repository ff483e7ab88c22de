"""Forgeries of damage, effects, own rolls, fights and appeals."""

import copy

from tests.domain.verify.forgeries.edits import (
    CALL,
    FIFTH,
    GM,
    MEND,
    OGRE,
    SALT,
    SAVE,
    WALL,
    add,
    amended,
    drop,
    edit,
    event,
    find,
    forged,
    like,
    terms,
    undo_of,
)


def _again_in_its_command(place):
    return lambda log: log.events.append(copy.deepcopy(find(log, place)))


# Damage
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
