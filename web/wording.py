"""What a page calls a command's terms, where the declaration's words suit only a command line or a program."""

_LABELS = {
    "dc": "DC",
    "ac": "AC",
    "hide_dc": "Hide DC",
    "mod": "Modifiers",
    "dice": "Real dice",
    "npc": "GM's character",
    "pc": "Player character",
    "also": "Second skill",
    "helper": "Helpers",
    "show_dc": "Show DC",
    "free": "Reason",
    "only": "Dice to throw again",
    "auto": "No roll",
    "all": "Everything",
    "what": "Skill",
    "text": "Note",
    "rules": "Rulebook",
    "again": "Roll again",
    "changed": "The situation changed",
    "each": "Everyone must do it",
    "as": "Speakers as characters",
    "column": "Columns",
    "id": "Roll",
    "check": "Roll",
    "event": "Line of the log",
    "with": "Numbers",
    "number": "Numbers",
    "without": "Leave out an effect",
    "replace_mods": "Replace the modifiers",
    "clear_sheets": "Empty the sheets",
    "dry_run": "Preview only",
    "gap": "Hours between sessions",
    "round": "Next round",
    "on": "Rolls that it reaches",
    "floor": "Lowest d20",
}
_HELP = {
    "id": "The number on the roll's card.",
    "event": "Its number in the log.",
    "rules": "A built-in game, or a file of your own.",
    "encoding": "Only if letters come out wrong: how the file was saved, like cp1252.",
    "as": "Give a speaker's rolls to a character, like Sam=Mira.",
    "column": "Say what a spreadsheet's column holds, like My header=total.",
    "no_backup": "Delete it without keeping a copy.",
    ("amend", "task"): "The right task. Clear it if the roll had none.",
    ("change", "check"): "The number of one roll whose result no longer stands.",
    ("change", "all"): "No result stands any more.",
    ("note", "check"): "The number of the roll that it is about.",
    ("note", "replace"): "The note that this one takes the place of.",
    ("rules pair", "ability"): "Its ability. Type none to take the pairing away.",
    ("session start", "absent"): "Whoever is not there tonight.",
    ("erase", "earlier"): "Erase only what edits replaced, and keep the latest version.",
    ("erase", "player"): "To erase a player's name.",
    ("erase", "character"): "To erase a character's names, with their player's.",
}
"""By a term's name, or by its command's and its own."""
_PURPOSES = {
    "change": "Say what is different now, so that a task can be tried again. "
    "With no task or roll named, that goes for this scene's rolls that have no task.",
    "character merge": "Make two names one character. Their rolls, luck, standing results and debts come together.",
    "rules load": "Change the game from now on. Earlier rolls keep their results, "
    "and your house rules stay where they fit.",
    "rules pair": "Say which ability a skill goes with, for everyone.",
    "undo": "Take back the latest thing that was done, or an earlier one.",
}


def label(term: str) -> str:
    return _LABELS.get(term, term.replace("_", " ").capitalize())


def explanation(command: str, term: str, declared: str) -> str:
    return _HELP.get((command, term)) or _HELP.get(term) or declared.replace("Default:", "If left empty:")


def purpose(command: str, declared: str) -> str:
    return _PURPOSES.get(command, declared)
