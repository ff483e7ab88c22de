"""The words that people use for letitroll's commands and options, before they have read the manual."""

import re

from domain.hints import Blank, Step, run


def _table(text: str) -> dict[str, list[str]]:
    """From lines of `what it stands for: word word ...`, each word with all that it may stand for."""
    found: dict[str, list[str]] = {}
    for line in text.strip().splitlines():
        meaning, _, words = line.strip().partition(": ")
        for word in words.split():
            found.setdefault(word, []).append(meaning)
    return found


NAME_PARTS = _table("""
    add: new create make apply give
    character: characters char chars pc pcs player players party sheet sheets
    effect: effects condition conditions buff status
    end: stop close finish remove clear drop
    export: download
    fight: fights combat encounter battle turn initiative init
    grant: give add award gain +
    import: load
    list: ls all
    load: use change switch import
    next: advance pass
    points: point inspiration hero heroic luck fate
    remove: take spend use lose -
    rename: name
    retire: remove delete rm
    rules: rule rulebook system game settings config
    session: sessions
    set: edit update change modify
    show: view see info get print display stats
    start: new begin open create next
    summary: recap summarize summarise
    title: name rename
    down: kill dead dies die died falls drop drops unconscious ko
    up: revive rise
""")
"""Other words for one word of a command's name. A sign stands for one as in `points Lyra +1`."""

USUAL_VERBS = {"show": 1.2, "list": 3.2, "set": 1.8, "grant": 1.8, "add": 1.8}
"""The cost of assuming the second word of a command's name, as in `character Lyra`, where it is not the usual cost."""

COMMANDS = _table("""
    amend: edit fix correct modify update change mend
    appeal: dispute challenge
    attack: hit atk shoot strike cast casts
    audit: show view details inspect explain why info dispute last latest
    backup: save snapshot
    boost: bonus add
    call: ask request prompt
    campaigns: campaign games list
    change: unlock release reset
    character add --npc --met: npc monster enemy creature
    character list: characters party players pcs who roster list effects conditions monsters npcs enemies
    character retire: remove delete
    character set --level: levelup level
    character show: sheet stats points inspiration
    check --passive: passive
    check: skill test ability
    contest: opposed versus vs grapple
    damage: dmg crit cast casts sneakattack smite
    dice: r roll throw hitdice hitdie
    effect add: cast casts
    effect end: dispel cure remove
    export --format md: recap story report
    fight list: fights
    fight next --round: round
    fight next: next turn
    fight: order tracker whoseturn
    initiative: init fight combat encounter battle start begin newfight newencounter newcombat
    log: history rolls search find grep events journal tail recent notes show
    log --search secret: secrets secretrolls
    luck: statistics stats fairness crits fumbles average nat20s nat1s
    new: init create campaign start
    note: comment write remark say notes newnote addnote
    odds: chance chances probability
    points grant: inspire inspiration
    publish: site website wiki share
    reroll: retry inspiration useinspiration spendinspiration
    reveal: unhide
    rules: dcs skills screen
    save death: deathsave death-save
    save: saving saving-throw
    scene: location room enter newscene
    serve: server web ui gui open run host browser table invite link links qr playerslink playerlink
    session list: sessions
    star: bookmark pin highlight favorite favourite mark
    state: status info locks points inspiration
    undo: oops revert back
    use: switch select open load campaign
    verify: validate integrity
    void: delete remove cancel rm strike undo
""")
"""Words that stand for a whole command, perhaps with an option."""

UNSAID = {"check": 3.0, "save": 3.5, "attack": 3.5, "damage": 3.6, "dice": 3.0, "log": 3.5}
UNSAID |= dict.fromkeys(("character show", "character set", "effect add"), 4.5)
"""The commands that a line may mean without naming them, as in `Lyra stealth`, each with the cost of assuming so."""

OPTIONS = _table("""
    advantage: adv a
    disadvantage: dis disadv disad d
    secret: hidden private gm blind hide whisper s
    dc: vs against difficulty ac target tn
    target: vs against at on to
    mod: bonus modifier plus m
    dice: rolled roll result die faces manual nat natural
    heroic: inspiration insp inspired
    why: reason because note message m
    task: for label name desc description
    for: label reason
    who: character char pc player name
    name: character char who title
    character: who char pc player name
    what: skill ability stat
    formula: dice
    search: grep find text contains query q
    limit: last tail n count
    output: out file to
    format: as type f
    rules: system game ruleset rulebook edition
    level: lvl
    ac: armor armour
    count: x n times
    npc: monster enemy
    check: roll id
    id: roll check
    yes: force y
    helper: help helped
    outcome: result
    characters: players party with
""")
"""Other words for an option, or for an argument that is given as an option."""

VALUES = _table("""
    failure: fail failed fails failures miss misses
    success: successes passed succeeded hits
    md: markdown obsidian
    xlsx: excel spreadsheet
    jsonl: json
    5e: dnd dnd5e d&d d&d5e 5th
    pf2e: pathfinder pathfinder2e pf2
""")

LATEST = frozenset({"last", "latest", "previous", "that"})
_SMALL_WORDS = "a an the for to on of with and is as from by at in has gets me my please"
FILLERS = frozenset(re.findall(r"\w+", f"{_SMALL_WORDS} roll check throw status campaign print"))
"""Words that a line can lose without a change of meaning."""
KEYWORDS = (
    frozenset(word for word in (*COMMANDS, *NAME_PARTS, *OPTIONS, "dc", "level", "ac", "campaigns") if word[1:])
    - FILLERS
) | {"campaign"}

_NOT_KEPT = _table("""
    hit points: hp heal health hitpoints temp
    rests or spell slots: rest slot slots cast spell spells
    items or money: inventory item items loot gold
    experience: xp exp
""")
NOT_DONE = {
    word: (f"letitroll keeps the rolls, and no {things}.", run("write it down", "note", text=Blank("TEXT")))
    for word, [things] in _NOT_KEPT.items()
} | {"redo": ("an undo can't be taken back.", Step("give the command again, with --dice for the faces that it had"))}
"""What people look for and letitroll doesn't have, each with what to say and what to do."""
NOT_WRITTEN = frozenset({"pdf", "docx", "doc", "odt", "rtf", "epub"})
"""The kinds of file that people ask `export` for in vain."""
