"""Answering a line that was refused for its form. Nothing is recorded on a guess unless the user says yes."""

from collections.abc import Sequence
from dataclasses import replace

import click

from cli.guesses.offers import Offer, lack_of_a_campaign, offers_for
from cli.guesses.vocabulary import NOT_DONE
from cli.interactive.confirmation import can_ask, says_yes
from cli.output import dim, inert, say
from cli.settings import Settings, apart
from cli.text.hints import line_for
from domain.refusals import Refusal, bad_input, not_allowed
from domain.text import listed

_OF_THE_FORM = ("bad_usage", "unknown_command")
_BEFORE_A_CAMPAIGN = (
    "new",
    "demo",
    "import",
    "restore",
    "campaigns",
    "serve",
    "discord",
    "verify",
    "replay",
    "checker",
)
_OF_A_MISPLACED_WORD = ("unpaired_skill", "game_as_a_character", "campaign_as_a_name")
"""With an unknown name, these are the refusals that a word in the wrong place gets. Any other has its own reason."""
_THE_GM = {"who": "GM", "npc": True}
_MISSING = {"who": "who rolls", "members": "who rolls", "what": "what is rolled", "why": "the reason", "id": "the roll"}


def _reworded(refusal: Refusal, offers: Sequence[Offer]) -> Refusal:
    """What click says of a line is about the wrong reading, and so is a list of names that are spelled alike."""
    first, *others = (each.step for each in offers)
    steps, message = [first, *(replace(each, words="perhaps") for each in others)], refusal.message
    if list(first.blanks) == ["who"] and first.command == "dice":
        steps.append(replace(first, words="for a roll of your own", arguments=first.arguments | _THE_GM, blanks={}))
    if first.arguments.get("npc") and refusal.details.get("nearest") and refusal.code == "unknown_name":
        steps = [refusal.steps[0], replace(first, words="if it is a new character of yours")]
    if refusal.reason == "bad_usage":
        missing = [_MISSING.get(name, f"the {name}") for name in steps[0].blanks]
        message = f"the line doesn't say {listed(missing)}." if missing else "that command is written another way."
    if offers[0].dropped:
        message = f"{first.command} has no option {listed(offers[0].dropped, 'or')}."
    return Refusal(refusal.code, refusal.reason, message, *steps, **refusal.details)


def line_to_run(root: click.Group, args: Sequence[str], settings: Settings, refusal: Refusal) -> list[str]:
    """The line that was meant, if it only reads or the user agrees to it. Otherwise the best refusal is raised."""
    not_done = [NOT_DONE[word] for word in map(str.lower, apart(args)[1][:2]) if word in NOT_DONE]
    if refusal.reason == "unknown_command" and not_done:
        raise bad_input(refusal.reason, *not_done[0])
    is_well_formed = refusal.reason not in _OF_THE_FORM
    is_a_guess = not is_well_formed or "name" in refusal.details or refusal.reason in _OF_A_MISPLACED_WORD
    if not (is_a_guess and (offers := offers_for(root, args, settings, is_well_formed))):
        raise refusal
    if offers[0].step.command not in _BEFORE_A_CAMPAIGN and (lack := lack_of_a_campaign(settings)):
        # With no names to go by, the words would fit anywhere.
        raise Refusal(refusal.code, refusal.reason, lack.message, *lack.steps, **refusal.details)
    # A program gets only what it asked for.
    if offers[1:] or offers[0].step.blanks or offers[0].dropped or settings.json or "--json" in apart(args)[0]:
        raise _reworded(refusal, offers)
    [offer] = offers
    line = inert(line_for(offer.step))
    if offer.only_reads and not is_well_formed:
        say([dim(f"Taken as: {line}")], err=True)
    elif not can_ask(settings):
        raise _reworded(refusal, offers)
    elif not says_yes(f"Did you mean: {line}"):
        raise not_allowed("declined", "nothing was done.", f"see how it is used: letitroll {offer.step.command} --help")
    return offer.words
