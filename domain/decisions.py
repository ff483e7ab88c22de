"""Every command by the name that the fronts know it by, and the decision that answers it."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import astuple

from domain.campaigns import asks, house_rules, notes, rulebook_changes, sessions
from domain.characters import merges, party, roles, sheets
from domain.checks import groups, initiative, plain_dice, rolls, secrecy
from domain.commands import Command
from domain.corrections import amendments, undo, void
from domain.erasure import commands as erasure
from domain.heroics import boosts, grants, rerolls
from domain.locks import release
from domain.model.view import Draft
from domain.text import ensure_storable

_BY_NAME: dict[str, tuple[type[Command], Callable[[Draft, Any], None]]] = {
    "new": (house_rules.NewCampaign, house_rules.new_campaign),
    "rename": (house_rules.RenameCampaign, house_rules.rename_campaign),
    "rules set": (house_rules.SetRules, house_rules.set_rules),
    "rules load": (rulebook_changes.LoadRules, rulebook_changes.load_rules),
    "rules pair": (house_rules.PairSkill, house_rules.pair_skill),
    "character add": (sheets.AddCharacter, sheets.add_character),
    "character set": (sheets.SetCharacter, sheets.set_character),
    "character rename": (sheets.RenameCharacter, sheets.rename_character),
    "character merge": (merges.MergeCharacter, merges.merge_character),
    "character retire": (sheets.RetireCharacter, sheets.retire_character),
    "character recall": (sheets.RecallCharacter, sheets.retire_character),
    "character party": (roles.ChooseParty, roles.choose_party),
    "character import": (party.ImportParty, party.import_party),
    "session start": (sessions.StartSession, sessions.start_session),
    "session end": (sessions.EndSession, sessions.end_session),
    "session title": (sessions.TitleSession, sessions.title_session),
    "points grant": (grants.GrantPoints, grants.change_points),
    "points remove": (grants.RemovePoints, grants.change_points),
    "scene": (sessions.EnterScene, sessions.enter_scene),
    "note": (notes.AddNote, notes.add_note),
    "check": (rolls.MakeCheck, rolls.make_check),
    "save": (rolls.MakeSave, rolls.make_check),
    "attack": (rolls.MakeAttack, rolls.make_check),
    "team": (rolls.MakeTeamCheck, rolls.make_check),
    "call": (rolls.CallCheck, rolls.call_check),
    "roll": (rolls.RollCall, rolls.roll_call),
    "dice": (plain_dice.RollDice, plain_dice.roll_dice),
    "group": (groups.MakeGroupCheck, groups.make_group),
    "contest": (groups.MakeContest, groups.make_group),
    "initiative": (initiative.RollInitiative, initiative.roll_initiative),
    "settle": (groups.Settle, groups.settle),
    "reroll": (rerolls.Reroll, rerolls.reroll),
    "boost": (boosts.Boost, boosts.boost),
    "deal": (rerolls.Deal, rerolls.deal),
    "collect": (rerolls.Collect, rerolls.collect),
    "change": (release.Change, release.change),
    "amend": (amendments.Amend, amendments.amend),
    "void": (void.Void, void.void),
    "undo": (undo.Undo, undo.undo),
    "erase": (erasure.Erase, erasure.erase),
    "reveal": (secrecy.Reveal, secrecy.reveal),
    "try": (asks.Try, asks.try_task),
    "ask-deal": (asks.AskDeal, asks.ask_deal),
    "dismiss": (asks.Dismiss, asks.dismiss),
}
COMMANDS = {name: command for name, (command, _) in _BY_NAME.items()}
_DECISIONS = dict(_BY_NAME.values())


def decide(draft: Draft, command: Command) -> None:
    """Add a command's events to the draft, or raise a Refusal, after which the draft is thrown away."""
    for part in (command, *command.characters) if isinstance(command, party.ImportParty) else (command,):
        ensure_storable(tuple(filter(None, astuple(part))))
    _DECISIONS[type(command)](draft, command)
