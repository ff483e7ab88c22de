"""From the names in a command to the characters who roll."""

from domain.characters.names import is_party, names_in, several
from domain.hints import consult
from domain.model.campaign import Character
from domain.model.view import Draft
from domain.refusals import bad_input


def rollers_named(draft: Draft, *texts: str, npc: bool, secret: bool) -> list[Character]:
    """With `npc`, a name that nobody has becomes the GM's character."""
    for name in [name for text in texts for name in names_in(draft.campaign, text)] if npc else ():
        if not (is_party(name) or draft.campaign.find(name)):
            # Few rolls bring a stranger, and the others start sooner without the reader of sheets.
            from domain.characters.sheets import enter

            enter(draft, name, npc=True, secret=secret)
    return several(draft.campaign, *texts)


def one_roller(draft: Draft, name: str, npc: bool, secret: bool) -> Character:
    roller, *others = rollers_named(draft, name, npc=npc, secret=secret)
    if others:
        raise bad_input(
            "one_roller_only",
            "this roll is for one character.",
            consult("roll once for several", "team"),
            consult("let each of them roll", "group"),
        )
    return roller
