"""Which of a roll's amendments change what a player agreed to."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.checks.secrecy import as_told
from domain.model import events as e
from domain.model.check import Check
from domain.terms import Call


def _only_makes_it_personal(stage: Check, event: e.CheckAmended) -> bool:
    # An amendment to a hidden DC looks like no change to the players, but keeps its reason from them.
    personal = (as_told(replace(stage.call, each=True)), stage.roll)
    return not stage.call.each and bool(event.why) and (event.call, event.roll) == personal


def _has_its_own_dc(call: Call) -> bool:
    """A hidden one, a target's or a named save's. Any other that an own call starts with is only a default."""
    return call.hide_dc or (call.dc is not None and bool(call.targets or call.threat))


def _only_completes(stage: Check, event: e.CheckAmended) -> bool:
    """Whether it does no more than give a player's own roll, after its dice, the first DC or task that anybody set."""
    old, new, roll = stage.call, event.call, stage.roll
    if not (event.purpose == "completion" and old.own and roll and event.roll):
        return False
    # One that was undone counts too, or the GM could try one DC after another.
    earlier = [each.call for each in stage.events if isinstance(each, e.CallEvent) and each.position < event.position]
    had_dc = any(each.dc != earlier[0].dc or _has_its_own_dc(each) for each in earlier)
    terms = as_told(old)
    if not had_dc and (new.dc is not None or new.hide_dc):
        terms = replace(terms, dc=new.dc, dc_name=new.dc_name, hide_dc=new.hide_dc)
        if (new.dc, new.hide_dc) != (old.dc, old.hide_dc):
            roll = replace(roll, outcome=event.roll.outcome, result=event.roll.result)
    if new.task and not any(each.task for each in earlier):
        terms = replace(terms, task=new.task, task_key=new.task_key, each=old.each or new.each)
    return (new, event.roll) == (terms, roll)


def amendments_in(check: Check) -> Iterator[e.CheckAmended]:
    """Those that change its terms or its dice."""
    for place, event in enumerate(check.events):
        if isinstance(event, e.CheckAmended):
            stage, behind = check.after(place), check.events[place + 1 : place + 2]
            hides_another = any(
                isinstance(each, e.DcHidden) and stage.call.hide_dc and each.dc != stage.call.dc for each in behind
            )
            if hides_another or not (_only_makes_it_personal(stage, event) or _only_completes(stage, event)):
                yield event


def came_and_went(check: Check, after: int) -> set[int]:
    """The commands of the amendments since a position that were undone, and of those undos."""
    amendments = {each.position: each for each in check.changes if isinstance(each, e.CheckAmended)}
    undos = [each for each in amendments.values() if each.undoes > after and each.undoes in amendments]
    return {command for undo in undos for command in (undo.command, amendments[undo.undoes].command)}
