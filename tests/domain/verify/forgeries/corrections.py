"""Forgeries of voids, undos, erasures and merges."""

from tests.domain.verify.forgeries.edits import (
    CALL,
    CHANGED,
    GM,
    GROUP,
    MEND,
    REROLLED,
    SALT,
    WALL,
    add,
    amended,
    drop,
    edit,
    event,
    find,
    forged,
    like,
    undo_of,
)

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
    return lambda log: log.strip(find(log, place))


def erasure(what, *places, **fields):
    return lambda log: (
        {"type": "words.erased", "what": what, "events": [find(log, p)["position"] for p in places]} | fields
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
