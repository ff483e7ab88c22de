"""Which commands there are, and where the code of each is."""

_BY_HAND: dict[str, list[tuple[str, str, str]]] = {
    "Setting up": [
        ("demo", "demo", "Make a sample campaign, and tour it."),
        ("campaigns", "setup.campaigns", "List the campaigns."),
        ("use", "setup.campaigns", "Choose the campaign to work on."),
        ("delete", "setup.campaigns", "Delete a campaign, after a backup."),
        ("character", "setup.characters", "Add, change, show, import or export characters."),
        ("rules", "setup.rules", "Show the rules, or change house rules."),
        ("points", "setup.points", "Grant or remove points."),
    ],
    "Playing": [
        ("fight", "fights", "Show the order, pass the turn, or list the fights."),
        ("effect", "setup.effects", "Add or end an effect, such as Bless."),
        ("session", "setup.sessions", "Start, end, title, sum up or list sessions."),
    ],
    "Mending": [],
    "Looking back": [
        ("state", "reads.state", "Show sheets, points, debts and standing results."),
        ("log", "reads.log", "List what happened."),
        ("audit", "reads.audit", "Settle a dispute about one roll."),
        ("replay", "reads.replay", "Go through the events, with what each changed."),
        ("odds", "reads.odds", "Give the exact chances of a check."),
        ("luck", "reads.luck", "Count the faces, and say whether they are unusual."),
    ],
    "Keeping the record": [
        ("export", "record.export", "Write a recap, a spreadsheet or the whole log."),
        ("publish", "record.publish", "Write the story into a folder, as a website or for Obsidian."),
        ("import", "record.imports", "Bring in an export, a virtual tabletop's log, or a spreadsheet."),
        ("fingerprint", "record.fingerprint", "Give a code for the history so far, for the group to keep."),
        ("verify", "record.verify", "Check that the log is unaltered and follows the rules."),
        ("checker", "record.checker", "Write a web page with which players check a log."),
        ("rebuild", "record.rebuild", "Work out the indexes and totals again from the events."),
        ("backup", "record.backups", "Copy the database, safely during play."),
        ("restore", "record.backups", "Put a backup in the database's place."),
    ],
    "Other ways in": [
        ("serve", "serve", "Open the live table in the browser."),
        ("discord", "discord", "Run the table in a Discord channel."),
        ("shell", "shell", "Type commands without the program's name."),
        ("completion", "shell", "Print the completion script for bash, zsh or fish."),
    ],
}
"""The commands that are written by hand: each one's name, its module under cli/commands, and its line in --help."""
_MODULES = {name: module for section in _BY_HAND.values() for name, module, _ in section}


def sections() -> dict[str, dict[str, str]]:
    """Under each heading of --help, every command's name and summary."""
    from domain.catalogue import SECTIONS

    return {
        title: {each.name: each.summary for each in SECTIONS.get(title, ()) if " " not in each.name}
        | {name: summary for name, _, summary in by_hand}
        for title, by_hand in _BY_HAND.items()
    }


def names() -> list[str]:
    return [name for section in sections().values() for name in section]


def module_of(name: str) -> str | None:
    """A command that is written by hand is found without the domain's declarations, so that it starts sooner."""
    if name in _MODULES:
        return _MODULES[name]
    from domain.decisions import declaration_named

    return "play" if declaration_named(name) and " " not in name else None
