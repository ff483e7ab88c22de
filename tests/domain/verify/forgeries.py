"""One forgery for each way in which verify can say no: what it must say, what was played, and what is then edited.

Every campaign starts with Mira, Bo and Cy, whose ids are 1 to 3.
"""

import copy
import json
from typing import NamedTuple


class Forged(NamedTuple):
    complaint: str
    lines: str
    edits: tuple
    rules: str
    views: tuple


FORGERIES = []


def forged(complaint, lines, *edits, rules="cresthaven", views=("gm", "players")):
    FORGERIES.append(Forged(complaint, lines, edits, rules, views))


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
forged("doesn't begin a campaign", "", drop("campaign.created"))
forged("begins twice", "", add(like("campaign.created")))
forged("part of another command", "note a; note b", edit("note.added", command=1))
forged("ids are out of order", "session start", add(IMPORT), edit("roll.imported", check=2))
forged("hidden from the table", "points grant Mira", edit("points.granted", salt=SALT), **GM)
forged("belongs to a secret", "note plot", edit("note.added", private=True))
forged("no roll #9", "note plot", edit("note.added", check=9))
forged("the note is empty", "note plot", edit("note.added", text=" "))

# Rules, sessions and scenes
forged("no switch is named", "", add(event("rules.set", switches={})))
forged("has no rank-step", "", add(switch("rank-step", "4")))
forged('no ability "luck"', "rules pair swim str", edit("skill.paired", ability="luck"))
forged("has no abilities", "", add(event("skill.paired", skill="swim", ability="str")), rules="skill-points")
forged("sessions are out of order", "session start", edit("session.started", session=2))
forged("no session 2", "session start; session title Fog", edit("session.titled", session=2))
forged("no session is open", "", add(event("session.ended", session=1)))
forged("that session was not open", "session start; session end", edit("session.ended", session=2))
forged("filed under another name", "scene Hall", edit("scene.entered", key="yard"))
forged("has no letter or digit", "scene Hall", edit("scene.entered", name="?", key=""))
forged("the scene is empty", "scene Hall", edit("scene.entered", name=" ", key=""))
forged("it is filed wrongly", "", add(IMPORT))
forged("was not imported", WALL, add(event("roll.superseded", check=1, fate="deleted", where="x")))
_DICE_HIDDEN = event("roll.dice_hidden", check=1, mark="m", found=FOUND | {"total": 8}, salt=SALT)
forged("doesn't follow the import", WALL, add(_DICE_HIDDEN), **GM)
forged("told another total", "session start", add(IMPORT, _DICE_HIDDEN), **GM)

# Characters
forged("was there already", "", add(like("character.added")))
forged("called Bo already", "", edit("character.added", name="bo"))
forged('can\'t be "party"', "character rename Mira Mina", edit("character.renamed", name="party"))
forged("is retired already", "character retire Bo", add(like("character.retired")))
forged("sheet has no focus", SHEET, edit("sheet.set", sheet={"focus": ["dex"]}), rules="training")
forged("level can't be below 0", SHEET, edit("sheet.set", sheet={"level": -1}))
forged('no ability "luck"', SHEET, edit("sheet.set", sheet={"abilities": {"luck": 1}}))
forged("not a number for dex", SHEET, edit("sheet.set", sheet={"abilities": {"dex": 10**6}}))
forged("not a number for climb", SHEET, edit("sheet.set", sheet={"skills": {"climb": "master"}}))
_NEGATIVE = edit("sheet.set", sheet={"skills": {"climb": -1}})
forged("skill can't be below 0", "character set Mira --skill climb=1", _NEGATIVE, rules="skill-points")

# Points
forged("Mira has 0 heroic points", "points grant Mira", edit("points.granted", amount=-1, balance=-1))
forged("Mira had 0 heroic points", "points grant Mira", edit("points.granted", balance=5))
forged("must be 1 or more", "points grant Mira", edit("points.granted", amount=0, balance=0))
forged("was not due a point", "session start", add(point("earned", 2, 2)))
forged("Cy didn't earn their point", "session start", drop("point.earned"))
forged("didn't earn their point", "character retire Bo; session start; character recall Bo", drop("point.earned"))
forged("didn't earn their point", f"session start; {OGRE}; character set Ogre --pc", drop("point.earned"))
forged("lacks a point.spent", REROLLED, drop("point.spent"))
forged("point.returned event with no cause", WALL, add(point("returned", 1, 2)))
forged("point.spent: heroic points are off", REROLLED, before("point.spent", switch("heroic-points", "off")))
forged("has advantage already", f"{WALL},5 --heroic", terms(advantage=["the GM"]))
forged("heroic point needs a rolled d20", TAKEN, edit("check.rolled", heroic=True))

# Deals and debts
_SECOND_DEAL = (like("deal.struck", debt=2), like("check.dealt", check=2, debt=2))
forged("has had this session's deal", f"{DEALT}; {SAVE}", add(*_SECOND_DEAL))
_ONE_DEAL = "rules set deal=campaign"
forged("has had this campaign's deal", f"{_ONE_DEAL}; {DEALT}; session start; {SAVE}", add(*_SECOND_DEAL))
_SHARED = "character set Mira --player Sam; character set Bo --player Sam"
forged("Sam has had", f"{_SHARED}; {DEALT}; {DOOR}", add(like("deal.struck", debt=2, character=2), _SECOND_DEAL[1]))
forged("deals are off", DEALT, before("deal.struck", switch("deal", "off")))
forged("is the GM's character", f"{OGRE} --met; {DEALT}", edit("deal.struck", character=4))
forged("debts are out of order", DEALT, edit("deal.struck", debt=2), edit("check.dealt", debt=2))
forged("debt is somebody else's", DEALT, edit("deal.struck", character=2))
forged("check.dealt: #1 is final", f"{REROLLED}; {DOOR}; deal 2", edit("check.dealt", check=1))
forged("was not collected", DEALT, add(event("debt.returned", character=1, debt=1)))
forged("was not owed", f"{DEALT}; undo", edit("deal.undone", character=2))
forged("Bo owes the GM nothing", COLLECTED, edit("debt.collected", character=2))
_TWO_DEBTS = f"{DEALT}; session start; {SAVE}; deal 2; {SAVE}; collect 3"
forged("older debt comes first", _TWO_DEBTS, edit("debt.collected", debt=2), edit("check.collected", debt=2))
forged("debt is another player's", COLLECTED, edit("check.collected", debtor=2))
forged("check.collected: #1 is final", COLLECTED, edit("check.collected", check=1))

# Second chances
forged("it was rerolled", REROLLED, add(like("check.rerolled")))
forged("its session is over", f"{WALL}; session end", add(REROLL))
forged("was imported", "session start", add(IMPORT), add(REROLL))
forged("only a rolled d20 can change", TAKEN, add(REROLL))
forged("has not been rolled", CALL, add(REROLL))

# What players ask
forged("Ogre is not in the party", f"{OGRE} --met; try Mira wall", edit("ask.tried", character=4))
forged("approach is over 1,000", "try Mira wall", edit("ask.tried", how="h" * 1_001))
forged("ask.tried: the task is empty", "try Mira wall", edit("ask.tried", task=""))
forged("ask.deal: #1 is final", REROLLED, add(event("ask.deal", check=1, character=1)))
forged("no player knows of #1", f"{WALL} --secret", add(event("ask.deal", check=1, character=1, salt=SALT)), **GM)

# The terms of a call
forged("revision", WALL, terms(revision=0))
forged("don't know who that is", f"{OGRE}; {WALL}", terms(who=4))
forged("task is filed under another name", WALL, terms(task_key="other"))
forged("the task is over 200", WALL, terms(task="w" * 201, task_key="w" * 201))
forged("filed under another scene", WALL, terms(scene_key="yard"))
forged("needs a DC", WALL, terms(dc=None))
forged("is not a DC", WALL, terms(dc=10**6))
forged("DC is not the one that it names", WALL, terms(dc_name="trivial"))
forged('a save takes no "take"', SAVE, terms(take=20))
forged('an attack takes no "each"', "attack Mira str --dc 10 --dice 9", terms(each=True))
forged('a group takes no "helper"', GROUP, terms(helpers=[3]))
forged('a contest takes no "dc"', TIE, terms(dc=5))
forged('a call takes no "take"', CALL, terms(take=10))
forged("can't be called ahead", CALL, terms(kind="team", team=[1]))
forged("Mira is retired", WALL, before("check.called", event("character.retired", character=1, retired=True)))
forged("at most 50 modifiers", WALL, terms(mods=[["", 0]] * 51))
forged("is not a modifier", WALL, terms(mods=[["", 10**4]]))
forged("plain dice can't have", DICE, terms(advantage=["the GM"]))
forged("rollers don't fit its kind", WALL, terms(team=[1, 2]))
forged("uses no skill or ability", WALL, terms(skill=None, ability=None))
forged('no ability "luck"', WALL, terms(ability="luck"))
forged("a save uses an ability and no skill", SAVE, terms(skill="climb"))
forged("no ability or threat", SAVE, terms(threat="rust"))
forged("ability is not the one that it names", SAVE, terms(threat="poison"))
forged("the sheet didn't give", WALL, terms(sheet=[["dex", 5]]))
forged("lacks a bonus that the rules give", f"{WALL} --knowledge", terms(mods=[]), rules="expertise")
forged("needs no modifier", AUTO, terms(mods=[["", 1]]))
forged("rules in force", WALL, terms(natural_20=False))
forged("doesn't use a d20", WALL, terms(sides=30))
forged("takes no die", AUTO, terms(take=10))
forged("under pressure", TAKEN, terms(pressure=True))
forged("doesn't mix with 3d6", TAKEN, terms(approach="expertise"), rules="expertise")
forged("disadvantage needs a rolled d20", TAKEN, terms(disadvantage=True))
forged("no part of the cresthaven rulebook", WALL, terms(technical=True))
forged('no approach "luck"', WALL, terms(approach="luck"), rules="expertise")
forged("technical task has no basic", WALL, terms(technical=True), rules="expertise")
forged("named twice", WALL, terms(helpers=[1]))
forged("nobody can help", WALL, terms(helpers=[2], solo=True))
forged("a second skill needs a first", WALL, terms(also="climb"))
forged("needs a second skill", WALL, terms(combine=True), rules="training")
forged("not trained in climb", WALL, terms(trained_only=True))
forged(
    "not trained in swim",
    f"{SHEET}; {WALL.replace('climb', 'dex/climb')}",
    terms(also="swim", combine=True),
    rules="training",
)

# Secrets
forged("hidden DC is in the open", HIDDEN, terms(dc=15))
forged("the DC was not hidden", HIDDEN, terms(hide_dc=False), **GM)
forged("outside an amendment", f"{HIDDEN}; note later", add(like("check.dc_hidden", dc=3)), **GM)
_OGRE_ROLLS = f"{OGRE}; check Ogre str --dc 10 --dice 4"
forged("its sum was told wrong", _OGRE_ROLLS, terms(sheet=[["sheet", 1]]), **GM)
forged("not the keys that the call sealed", CALL, edit("check.keys_sealed", keys=["00", "11"]), **GM)
forged("can see #1 already", WALL, add(event("check.revealed", check=1, opened=[])))
forged("opens too much or too little", f"{HIDDEN}; reveal 1", edit("check.revealed", opened=[]), **GM)
forged("what it opens is not event", f"{HIDDEN}; reveal 1", opening("check.dc_hidden", dc=5))

# Dice
forged("has been rolled", WALL, add(like("check.rolled")))
forged("is a tied contest", TIE, add(like("check.rolled", check=1)))
forged("another session or roller", WALL, edit("check.rolled", character=2))
forged("another session or roller", WALL, edit("session.started", imported=True))
forged("called and never rolled", SAVE, drop("check.rolled"))
forged("takes 1 face, not 2", WALL, edit("check.rolled", roll={"dice": [4, 4]}))
forged("can't show 21", REROLLED, edit("check.rerolled", roll={"dice": [21]}))
forged("its total is 5", WALL, edit("check.rolled", roll={"total": 5}))
forged("it says success", SAVE, edit("check.rolled", roll={"outcome": "success"}))
forged("not the ones that count", WALL, edit("check.rolled", roll={"die": 5}))
forged("no single origin", WALL, edit("check.rolled", roll={"origin": "none"}))
forged("witnessed without a word", WALL, edit("check.rolled", roll={"origin": "witnessed"}))
forged("key is not the one that was sealed", WITNESSED, edit("check.rolled", witness={"key": "00"}))
forged("don't rest on its call", WITNESSED, edit("check.rolled", witness={"position": 6}))
forged("a word has 1 to", WITNESSED, edit("check.rolled", witness={"word": " "}))
_MANY_DICE = f"{CALL} --mod 20d100; roll 1 --word fig"
forged("the key and the word give", _MANY_DICE, edit("check.rolled", witness={"word": "date"}))

# Groups and contests
forged("two or more different rollers", GROUP, terms(who=1), edit("check.rolled", character=1))
forged("a roll of #1 is amiss", GROUP, drop("check.rolled"))
forged("#3 is not on the terms of #1", GROUP, terms(dc=5))
forged("doesn't follow from its rolls", GROUP, edit("group.judged", outcome="success"))
forged("no group or contest", CALL, add(event("group.judged", check=1, session=1, outcome="success")))
forged("it is no roll of #1", GROUP, add(like("check.called", check=4)))
forged("is not a contest", GROUP, add(event("contest.settled", check=1, winner=1)))
forged("is not tied", AGAIN, add(event("contest.settled", check=1, winner=1)))
forged("one of two ways", TIE, add(event("contest.settled", check=1)))
forged("contest.settled: Cy is not in the tie", f"{TIE}; settle 1 --winner Bo", edit("contest.settled", winner=3))
forged("check.called: Cy is not in the tie", AGAIN, terms(who=3))
forged("not all of the tied ones", AGAIN, edit("contest.settled", again=[5]))
forged("not those of the round before", AGAIN, terms(sheet=[["str", 5]]))
forged("drops a term", AGAIN.replace("--task", "--mod 1 --task"), terms(mods=[]))
_OVERRULED = "check Cy str --task rope --dc 5 --dice 6 --override now"
forged("that result stands", f"{TIE}; {_OVERRULED}", add(event("contest.settled", check=1, again=[6, 7])))

# Locks
_WALL_AGAIN = add(*(like(place, check=2) for place in ("check.called", "check.rolled", "lock.set")))
forged("past the lock of #1", WALL, _WALL_AGAIN)
forged("its task is a personal one", f"{WALL} --each; {WALL.replace('Mira', 'Bo')}", terms(each=False))
_LATE_ROLL = like("check.rolled", check=1)
forged("that result stands", f"{CALL}; {WALL} --override now", add(_LATE_ROLL))
forged("lacks its lock", WALL, drop("lock.set"))
forged("doesn't match its result", WALL, edit("lock.set", outcome="success"))
forged("no lock of its own", GROUP, add(like("lock.set", check=2)))
forged("was not in the way", f"{WALL}; {DOOR}", add(event("lock.overridden", check=2, lock=1, why="so")))
forged("lock.overridden: the reason is empty", f"{WALL}; {WALL} --override now", edit("lock.overridden", why=""))
forged("lock was not standing", CHANGED, add(like("lock.released")))
forged("no change or override", WALL, add(event("lock.released", check=1)))
forged("leaves the lock of #1 standing", CHANGED, drop("lock.released"))
forged("situation.changed: the reason is empty", CHANGED, edit("situation.changed", why=""))
forged("some tasks, some rolls or everything", CHANGED, edit("situation.changed", everything=True))
forged("has no result that stands", CALL, add(event("situation.changed", why="rain", checks=[1])))
forged("released lock is set again", CHANGED, add(like("lock.set")))
_VOID_ANOTHER = (event("check.voided", check=2, why="slip"), like("lock.set", check=1))
forged("released lock is set again", f"{CHANGED}; {SAVE}", add(*_VOID_ANOTHER))

# Amendments
forged("is void", f"{WALL}; {MEND} --dc 9; void 1 --why slip", add(like("check.amended")))
_MEND_AN_IMPORT = event("check.amended", check=1, call={"revision": 1, "who": 1}, why="slip")
forged("was imported", "session start", add(IMPORT), add(_MEND_AN_IMPORT))
forged("check.amended: the reason is empty", f"{WALL}; {MEND} --dc 9", edit("check.amended", why=None))
forged("what can't be amended", f"{WALL}; {MEND} --dc 9", amended(binary=True))
forged("stays with its roller", f"{REROLLED}; {MEND} --dc 9", amended(who=2))
forged("#1 has no DC", f"{DICE}; {MEND} --mod 1", amended(dc=3))
forged("plain dice use no skill", f"{DICE}; {MEND} --mod 1", amended(skill="climb"))
forged("binds nobody but its own", f"{SAVE}; {MEND} --dc 9", amended(each=True))
forged("needs no modifier", f"{AUTO}; {MEND} --task cliff", amended(mods=[["", 1]]))
forged("needs a rolled d20", f"{TAKEN}; {MEND} --dc 9", amended(disadvantage=True))
forged("drops a term", f"{WALL},5 --disadvantage; {MEND} --dc 9", amended(disadvantage=False))
forged("cancel each other", f"{WALL}; {MEND} --dc 9", amended(advantage=["the GM"], disadvantage=True))
forged("has that already", f"{WALL},5 --heroic; {MEND} --dc 9", amended(advantage=["the GM"]))
forged("new modifiers are not the sheet's", f"{WALL}; {MEND} --who Bo", amended(sheet=[["dex", 5]]))
forged("check.amended: Bo is not trained", f"{SHEET}; {WALL} --trained-only; {MEND} --dc 9", amended(who=2))
forged("adds or removes a roll", f"{WALL}; {MEND} --dc 9", edit("check.amended", roll=None))
forged("check.amended: a d20 can't show 21", f"{WALL}; {MEND} --dc 9", edit("check.amended", roll={"dice": [21]}))
forged("not typed in", f"{WALL}; {MEND} --dice 7", edit("check.rolled", roll={"origin": "rolled"}))
_TO_THE_DOOR = {"task": "door", "task_key": "door"}
forged("amended past the lock of #2", f"{WALL}; {DOOR}; {MEND} --dc 9", amended(**_TO_THE_DOOR))
_GROUP_TO_THE_DOOR = (edit(f"check.amended#{check}", call=_TO_THE_DOOR) for check in (1, 2, 3))
forged("amended past the lock of #4", f"{GROUP}; {DOOR}; {MEND} --dc 9", *_GROUP_TO_THE_DOOR)
forged("moved to a personal task", f"{WALL}; {DOOR} --each; {MEND} --task door", amended(each=False))

# Void and undo
forged("is void already", f"{WALL}; void 1 --why slip", add(like("check.voided")))
forged("struck whole", GROUP, add(event("check.voided", check=2, why="slip")))
forged("check.voided: the reason is empty", f"{WALL}; void 1 --why slip", edit("check.voided", why=""))
forged("no event 99", f"{WALL}; undo", edit("command.undone", undone=99))
forged("was not a roll", f"{WALL}; undo", edit("command.undone", undone=1))
forged("not what that command did", f"{WALL}; undo", edit("command.undone", what="deal"))
forged("is undone already", f"{CHANGED}; undo", add(like("command.undone")))
forged("later rolls depend", f"{CHANGED}; {WALL}", add(undo_of("situation.changed", "change")))
forged("#1 is void", f"{REROLLED}; void 1 --why slip", add(undo_of("check.rerolled", "reroll", 1)))
forged("lacks a check.voided", WALL, add(undo_of("check.called", "roll", 1)))
forged("check.restored event with no cause", f"{REROLLED}; undo", drop("command.undone"))
_RESTORE = event("check.restored", check=1, undone="deal", roll={"origin": "typed"})
forged("have changed since that deal", WALL, add(_RESTORE))
forged("a roll that was never made", CALL, add(_RESTORE))
