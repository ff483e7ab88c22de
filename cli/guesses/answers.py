"""Answering a line that was refused for its form. Nothing is recorded on a guess unless the user says yes."""

import re
from collections.abc import Sequence
from dataclasses import replace

import click

from cli.guesses.offers import Offer, lack_of_a_campaign, offers_for
from cli.guesses.vocabulary import COMMANDS, NOT_DONE, NOT_WRITTEN
from cli.interactive.confirmation import can_ask, says_yes
from cli.output import dim, inert, say
from cli.settings import Settings, apart
from cli.text.hints import line_for
from domain.hints import run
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
_OF_A_MISPLACED_WORD = ("unpaired_skill", "misplaced_skill", "game_as_a_character", "campaign_as_a_name")
"""With an unknown name, these are the refusals that a word in the wrong place gets. Any other has its own reason."""
_THE_GM = {"who": "GM", "npc": True}
_MISSING = {"who": "who rolls", "members": "who rolls", "what": "what is rolled", "why": "why", "id": "which roll"}
_MISSING |= {"formula": "which dice", "file": "which file", "folder": "which folder", "path": "which file"}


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


def _ensure_it_can_be_done(words: Sequence[str], offers: Sequence[Offer], reason: str) -> None:
    """Some lines ask for a thing that letitroll doesn't keep, or for a kind of file that it doesn't write."""
    words = [word.lower() for word in words]
    for word in words[:2] if reason == "unknown_command" else ():
        if word in NOT_DONE and not (offers and word in COMMANDS):
            raise bad_input(reason, *NOT_DONE[word])
    if {*words[:1], *(each.step.command for each in offers)} & {"export", "publish"}:
        for kind in NOT_WRITTEN.intersection(re.split(r"\W", word)[-1] for word in words):
            step = run("write a web page, and print or convert that", "export", output="recap.html")
            raise bad_input(reason, f"letitroll writes no {kind} files.", step)


def line_to_run(root: click.Group, args: Sequence[str], settings: Settings, refusal: Refusal) -> list[str]:
    """The line that was meant, if it only reads or the user agrees to it. Otherwise the best refusal is raised."""
    is_well_formed = refusal.reason not in _OF_THE_FORM
    is_a_guess = not is_well_formed or "name" in refusal.details or refusal.reason in _OF_A_MISPLACED_WORD
    offers = offers_for(root, args, settings, is_well_formed) if is_a_guess else []
    if not is_well_formed or refusal.reason == "no_format":
        _ensure_it_can_be_done(apart(args)[1], offers, refusal.reason)
    if not offers:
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
