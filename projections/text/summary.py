"""The sentences with which an audit opens: who set each term and when, how the dice fell, and what came after."""

from collections.abc import Iterator

from domain.dice.judge import bonus_dice, edge
from domain.dice.numbers import stack_of
from domain.model import events as e
from domain.model.check import Check
from domain.model.index_keys import session_key
from domain.model.view import CampaignView
from domain.sessions import standing
from domain.terms import Call, Sheet
from domain.text import capitalised, counted, listed, listed_up_to
from projections.documents import history
from projections.documents.actors import is_by_the_host, named_actor
from projections.text import phrases

_MOST_TOLD = 6
"""Of a roll's later changes, and of a sheet's. The history has them all."""
_UNITS = (("day", 86_400_000), ("hour", 3_600_000), ("minute", 60_000))


def _who(view: CampaignView, event: e.Event) -> str:
    return "the GM" if is_by_the_host(event) else named_actor(view, event)


def _sentence(text: str) -> str:
    return f"{capitalised(text)}{'' if text.endswith(('.', '!', '?')) else '.'}"


def _when(event: e.Event, throw: e.Event | None) -> str:
    if not throw:
        return "before any roll"
    side, gap = "before" if event.position < throw.position else "after", abs(event.time - throw.time)
    return next(
        (f"{counted(gap // size, unit)} {side} the roll" for unit, size in _UNITS if gap >= size), f"{side} the roll"
    )


def _lean(view: CampaignView, check: Check, call: Call, heroic: bool, verb: str) -> str | None:
    if not (call.is_thrown and call.scheme.has_advantage):
        return None
    sources = [*call.advantage_from, *([view.campaign.points_at(check.thrown_at).one] if heroic else [])]
    given = listed(sources)
    if call.scheme.stacks and (stack := stack_of(call, heroic)):
        return f"{verb} with {counted(abs(stack), 'advantage' if stack > 0 else 'disadvantage')} in all"
    if sources and call.has_disadvantage:
        return f"{verb} with neither advantage nor disadvantage: the advantage from {given} was cancelled"
    lean = edge(call, heroic)
    return (
        f"{verb} with advantage, from {given}"
        if lean > 0
        else f"{verb} with{'' if lean else 'out'} {'dis' * bool(lean)}advantage"
    )


def _first_terms(view: CampaignView, check: Check, throw: e.CheckRolled | None) -> Iterator[str]:
    called = check.events[0]
    call, who = history.after(check, called).call, _who(view, called)
    has_typed_faces = bool(throw and throw.roll.origin == "typed" and throw.command == called.command)
    when = "in the same command as the typed faces" if has_typed_faces else _when(called, throw)
    if call.dc is not None or call.hide_dc:
        hidden = ", and is hidden from the players" if call.hide_dc and check.call.hide_dc else ""
        # A player never gives a DC: the rulebook or the target does.
        source = (" by the target's sheet" if call.targets else " by the rulebook") if call.own else f" by {who}"
        yield f"The DC was fixed {when},{source}{hidden}"
    elif call.takes_dc and not (call.auto or call.is_plain):
        yield f"It was {'rolled' if throw else 'called'} with no DC"
    given = [phrases.labelled([each]) for each in call.mods] if not call.is_plain else []
    given += [phrases.settings([each]) for each in call.numbers]
    given += [f'the task "{call.task}"'] if call.task_key else []
    if given:
        yield f"{who} gave it {listed(given)}, {when}"
    elif call.own:
        yield f"{who} made this roll from the sheet, without a call"


def _effects(call: Call) -> Iterator[str]:
    if names := [each.name for each in call.effects if each.name]:
        yield f"In force: {listed(names)}"
    if call.without:
        yield f"Left out: {listed(call.without)}"


def _entries(sheet: Sheet, armour: str) -> dict[str, object]:
    damage = {f"{name} damage": each.spelling for name, each in sheet.damage.items()}
    pairs = {f"the ability for {skill}": ability for skill, ability in sheet.pairs.items()}
    return {
        **sheet.abilities,
        **sheet.ratings,
        **damage,
        **pairs,
        **sheet.numbers,
        "level": sheet.level,
        "focus": listed(sheet.focus),
        armour: sheet.ac,
    }


def _sheet_changes(view: CampaignView, check: Check) -> str | None:
    called, who = check.events[0], check.call.who
    then = view.archive.past(called.position)
    start = next(iter(standing(view.archive.about(session_key(then.session or 0)))), None)
    if not start or start.command >= called.command or who not in then.characters or check.call.kind == "dice":
        return None
    before = view.archive.past(start.position).characters.get(who)
    if not before or before.sheet == (sheet := then.characters[who].sheet):
        return None
    old, new = _entries(before.sheet, then.book.armour), _entries(sheet, then.book.armour)
    changes = [
        f"{name} from {_shown(old.get(name))} to {_shown(new.get(name))}"
        for name in old | new
        if old.get(name) != new.get(name)
    ]
    told = listed_up_to(_MOST_TOLD, changes)
    return f"{view.campaign.name_of(who)}'s sheet was changed earlier in that session: {told}"


def _shown(value: object) -> object:
    return "none" if value in (None, "") else value


def _throw(view: CampaignView, check: Check, throw: e.CheckRolled) -> str:
    call, who = history.after(check, throw).call, _who(view, throw)
    if call.auto:
        return "The GM decided it, with no dice"
    how = {
        "rolled": "letitroll threw the dice" + (f", for {who}" if throw.actor != check.events[0].actor else ""),
        "typed": f"{who} typed in the faces of real dice",
        "witnessed": f"The dice were witnessed: they came from a sealed key and a word that {who} sent",
        "none": "No die was thrown",
    }
    return how[throw.roll.origin]


def _has_corrected_faces(old: Check, new: Check) -> bool:
    """Whether a die that stayed in the roll now shows another face. A die that came or went is no correction."""
    if not (old.roll and new.roll):
        return False
    pairs = list(zip(old.roll.dice, new.roll.dice, strict=False))
    had, has = (bonus_dice(each.call) for each in (old, new))
    if [dice for _, dice in had] == [dice for _, dice in has][: len(had)]:
        pairs += zip(old.roll.bonus, new.roll.bonus, strict=False)
    return any(before != after for before, after in pairs)


def _amendment(old: Call, new: Call, event: e.CheckAmended, has_new_faces: bool) -> str:
    if event.undoes:
        return "took an amendment back"
    has_dc = old.dc is not None or old.hide_dc
    dc = "a hidden DC" if new.dc is None else f"DC {new.dc}"
    stay = len(old.mods) - len(event.removes)
    added = ["advantage"] * (old.advantage != new.advantage) + ["disadvantage"] * (old.disadvantage != new.disadvantage)
    added += [phrases.labelled([each]) for each in new.mods[stay:]]
    did = {
        f"changed the DC from {old.dc} to {new.dc}" if has_dc else f"gave it {dc}": (old.dc, old.hide_dc)
        != (new.dc, new.hide_dc),
        "changed the hidden DC": new.hide_dc
        and new.dc is None
        and has_dc
        and event.purpose == "mend"
        and not event.why,
        f"took away {phrases.labelled([old.mods[place] for place in event.removes])}": event.removes,
        f"added {listed(added)}": added,
        f"set {phrases.settings(each for each in new.numbers if each not in old.numbers)}": old.numbers != new.numbers,
        f"left out {listed(new.without[len(old.without) :])}": new.without[len(old.without) :],
        f'{"changed the task to" if old.task else "gave it the task"} "{new.task}"'
        if new.task
        else "took its task away": old.task != new.task,
        "changed the roller": old.who != new.who,
        "changed the skill": old.what != new.what,
        "changed the target": old.targets != new.targets,
        "made its result personal": old.each != new.each and old.task == new.task,
        "corrected the typed faces": has_new_faces,
    }
    return listed(text for text, is_so in did.items() if is_so) or "amended it"


def _change(view: CampaignView, check: Check, event: e.Event, throw: e.Event | None) -> str:
    old, new = history.before(check, event), history.after(check, event)
    if isinstance(event, e.CheckAmended):
        why = history.reason(check, event)
        did = f"{_who(view, event)} {_amendment(old.call, new.call, event, _has_corrected_faces(old, new))}"
        text = f"{did}, {_when(event, throw)}" + (f" ({why})" if why else "")
    elif isinstance(event, e.CheckRestored):
        text = f"{_who(view, event)} undid its {phrases.move_name(check, event.undone)}, {_when(event, throw)}"
    elif isinstance(event, e.CheckVoided):
        text = f"{_who(view, event)} voided it, {_when(event, throw)} ({event.why})"
    else:
        text = f"{_when(event, throw)}, it was {history.cause(view.campaign, check, event)}"
    if old.result and new.result and old.result != new.result:
        return f"{text}, which turned {old.result} into {new.result}"
    if old.roll and new.roll and old.roll.score != new.roll.score and None not in (old.roll.score, new.roll.score):
        return (
            f"{text}, which took the {new.call.scheme.score_name or 'score'} from {old.roll.score} to {new.roll.score}"
        )
    if old.roll and new.roll and old.roll.total != new.roll.total:
        return f"{text}, which took the total from {old.roll.total} to {new.roll.total}"
    return text


def _appeals(view: CampaignView, check: Check) -> Iterator[str]:
    for appeal, ruling in check.appeals[-_MOST_TOLD:]:
        by = f"{view.campaign.name_of(appeal.character)}'s appeal" if appeal.character else "An appeal"
        yield f"{by} {'waits for the GM' if not ruling else 'was upheld' if ruling.upheld else 'was rejected'}"


def _of_play(view: CampaignView, check: Check) -> Iterator[str | None]:
    members = view.members(check)
    throw: e.CheckRolled | None = (members[0] if members else check).latest(e.CheckRolled)
    thrown = history.after(check, throw) if throw and not members else check
    yield _lean(view, check, thrown.call, thrown.heroic, "Rolled" if throw else "Called")
    yield from _first_terms(view, check, throw)
    changes = [*check.changes, *filter(None, [check.latest(e.CheckVoided)])]
    later = [each for each in changes if not throw or each.position > throw.position]
    yield from (
        _change(view, check, each, throw) for each in [each for each in changes if each not in later][-_MOST_TOLD:]
    )
    yield from _effects(check.call)
    if members:
        yield f"Each of its {counted(len(members), 'roll')} has an audit of its own"
    else:
        yield _sheet_changes(view, check)
        yield _throw(view, check, throw) if throw else None if check.void else "It has not been rolled yet"
    if later[_MOST_TOLD:]:
        yield f"It changed {counted(len(later) - _MOST_TOLD, 'time')} before what follows"
    yield from (_change(view, check, each, throw) for each in later[-_MOST_TOLD:])
    if changed := [f"#{each.id}" for each in members if each.changes and not later]:
        yield f"{listed(changed)} changed afterwards"
    elif throw and not later:
        yield "Nothing has changed since"


def _of_an_import(view: CampaignView, check: Check) -> Iterator[str | None]:
    yield "It was rolled in another tool and imported, so letitroll has not judged it"
    void = check.latest(e.CheckVoided)
    yield f"{_who(view, void)} voided it ({void.why})" if void else None


def summary(view: CampaignView, check: Check) -> list[str]:
    told = (_of_an_import if check.found else _of_play)(view, check)
    # The product's name keeps its small letter at the start of a sentence.
    return [_sentence(each).replace("Letitroll", "letitroll", 1) for each in (*told, *_appeals(view, check)) if each]
