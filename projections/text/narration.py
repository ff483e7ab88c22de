"""One plain sentence for each event."""

from collections.abc import Callable, Sequence
from typing import Any

from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.rulebooks.rulebook import Points
from domain.terms import Sheet
from domain.text import capitalised, counted, listed
from projections.documents import history
from projections.text import phrases

ORIGINS = {
    "rolled": "rolled by letitroll",
    "typed": "typed in from real dice",
    "witnessed": "witnessed",
    "none": "not rolled",
}


def sheet_entries(sheet: Sheet, armour: str) -> dict[str, object]:
    """Each thing on a sheet, by what it is called."""
    entries: dict[str, object] = {**sheet.abilities}
    entries |= {sheet.spelling(skill): value for skill, value in sheet.skills.items()}
    entries |= {f"{sheet.spelling(name)} attack": value for name, value in sheet.attacks.items()}
    entries |= {f"{name} damage": each.spelling for name, each in sheet.damage.items()}
    entries |= sheet.numbers
    if sheet.ac is not None:
        entries[armour] = sheet.ac
    if sheet.level != 1:
        entries["level"] = sheet.level
    if sheet.focus:
        entries["focus on"] = listed(sheet.focus)
    return entries


def sheet_text(sheet: Sheet, armour: str) -> str:
    return ", ".join(f"{name} {value}" for name, value in sheet_entries(sheet, armour).items())


def _because(why: str | None) -> str:
    return f": {why}" if why else ""


def _started(view: CampaignView, event: e.SessionStarted) -> str:
    absent = f" (without {listed(map(view.campaign.own_name, event.absent))})" if event.absent else ""
    title = None if event.title == f"Session {event.session}" else event.title
    return f"Session {event.session} starts{_because(title)}{absent}"


def _changed(view: CampaignView, event: e.SituationChanged) -> str:
    tasks = listed([*(f'"{task}"' for task in event.tasks), *(f"#{check}" for check in event.checks)])
    reach = " for everything" if event.everything else f" for {tasks}" if tasks else ""
    return f"The situation changes{reach}: {event.why}"


def _undone(view: CampaignView, event: e.CommandUndone) -> str:
    about = f"on #{event.of}" if event.of else f"at event {event.undone}"
    move = "move in the fight" if event.what == "fight" else phrases.move_name(view.find(event.of), event.what)
    what = f"roll #{event.of}" if event.what == "roll" else f"the {move} {about}"
    return f"The GM takes back {what}{_because(event.why)}"


def _erased_notes(event: e.WordsErased) -> str:
    first = min(event.events, default=0)
    which = counted(event.notes, "note") if event.notes > 1 else f"the {event.remark} at event {first}"
    return f"the earlier versions of {which}" if event.earlier else which


def _erased(view: CampaignView, event: e.WordsErased) -> str:
    if event.what == "private" and event.characters:
        return f"The source hides the name of {counted(len(event.characters), 'character')} of the GM's"
    if event.what == "private":
        return f"The source has made {counted(len(event.events), 'imported roll')} private, whole or in part"
    did = {
        "note": f"erases {_erased_notes(event)}",
        "character": "erases a character's name",
        "player": "erases a player's name",
        "import": f"takes back the import at event {event.undone}",
    }
    return f"The GM {did[event.what]}{_because(event.why)}"


def _noted(view: CampaignView, event: e.NoteAdded) -> str:
    what = "Summary of" if type(event) is e.SummaryWritten else "Note on" if event.check or event.session else "Note"
    about = f" #{event.check}" if event.check else f" session {event.session}" if event.session else ""
    mending = f", in place of event {event.first}" if event.replaces else ""
    return f"{what}{about}{mending}: {event.text}"


def _starred(view: CampaignView, event: e.Starred) -> str:
    what = f"The line at event {event.line}" if event.line else f"#{event.check}"
    return f"{what} has {'a' if event.on else 'no'} star"


def _said(view: CampaignView, event: e.ChatImported) -> str:
    return phrases.chat_line(
        view.campaign.name_of(event.character) if event.character else None, event.style, event.text
    )


def _dc_hidden(view: CampaignView, event: e.DcHidden) -> str:
    if event.dc is None:
        part = "outcome" if event.outcome else "target" if event.targets else "DC"
        return f"The {part} of #{event.check} is hidden from the players"
    return f"The DC of #{event.check} is {event.dc}, hidden from the players"


def _sheet_veiled(view: CampaignView, event: e.SheetVeiled) -> str:
    given = (phrases.labelled(event.sheet), phrases.settings(event.numbers), *(each.name for each in event.effects))
    return f"The GM's sheet gives #{event.check} {', '.join(filter(None, given)) or 'nothing'}"


def _skipped(view: CampaignView, event: e.MessagesSkipped) -> str:
    if event.is_erased:
        return "The import's unread messages are erased"
    told = {"can't read the dice of": event.skipped, "now reads the dice of": event.read}
    return "The import " + listed(f"{did} {counted(len(places), 'message')}" for did, places in told.items() if places)


def _superseded(view: CampaignView, event: e.ImportSuperseded) -> str:
    if event.fate != "mended":
        return f"#{event.check} {phrases.GONE[event.fate]}, and still counts"
    verdict = "but that import is undone" if event.is_erased else "and its new version counts instead"
    return f"#{event.check} {phrases.GONE[event.fate]}, {verdict}"


def no_second_try(view: CampaignView, event: e.CommandUndone) -> str | None:
    """What an undo costs the roll that it is about."""
    if event.what in ("roll", "change", "amendment", "merge", "effect", "fight", "ruling", "boost"):
        return None
    if event.what == "reroll":
        name = phrases.move_name(view.find(event.of), event.what)
        return f"Once its {name} is undone, #{event.of} can't have that {name} again."
    return f"Once its {event.what} is undone, #{event.of} gets no reroll and no deal."


def _passed(view: CampaignView, event: e.TurnPassed) -> str:
    turn = f"{view.campaign.name_of(event.character)}'s turn" if event.character else "the top of the order"
    return f"Round {event.round}: {turn}"


def _appealed(view: CampaignView, event: e.Appealed) -> str:
    who = view.campaign.name_of(event.character) if event.character else "A player"
    proposal = f", and asks for {wanted}" if (wanted := phrases.proposal(event)) else ""
    return f"{who} appeals #{event.check}{proposal}: {event.text}"


def _role(event: e.CharacterAdded | e.CharacterRecast) -> str:
    return ("the GM's character" if event.npc else "a player character") + (
        f", played by {event.player}" if event.player else ""
    )


def _sheet_set(view: CampaignView, event: e.SheetSet) -> str:
    sheet = sheet_text(event.sheet, view.campaign.book.armour)
    return f"{view.campaign.own_name(event.character)}'s sheet: {sheet or 'empty'}"


def _effect_added(name: str, event: e.EffectAdded) -> str:
    if event.returned:
        return f"{name} has {event.effect.name} again"
    return f"{name} gets {event.effect.name}: {phrases.effect_terms(event.effect)}"


def _earned(name: str, points: Points, event: e.PointEarned) -> str:
    if event.amount == 1:
        return f"{name} earns {points.one} (now {event.balance})"
    return f"{name} starts with {points.counted(event.balance)}"


def earned_together(campaign: Campaign, events: Sequence[e.PointEarned]) -> str:
    points = campaign.book.points
    what = f"{points.one} each" if all(event.amount == 1 for event in events) else points.plural
    balances = ", ".join(f"{campaign.name_of(event.character)} (now {event.balance})" for event in events)
    return f"{capitalised(what)}: {balances}"


def _granted(name: str, points: Points, event: e.PointsGranted) -> str:
    amount = points.counted(abs(event.amount))
    return f"{name} {'gets' if event.amount > 0 else 'loses'} {amount} (now {event.balance}){_because(event.why)}"


def _rerolled(view: CampaignView, check: Check, event: e.CheckRerolled) -> str:
    free = f" for free ({event.free})" if event.free else ""
    remarks = "; ".join(filter(None, (check.call.scheme.reroll_rule.name, *phrases.reroll_remarks(check, event))))
    what = f"#{check.id}{free}" + (f" ({remarks})" if remarks else "")
    return f"{view.campaign.name_of(check.call.who)} rerolls {what}: {phrases.result(view, check)}"


def _rewarded(view: CampaignView, event: e.CheckRewarded) -> str:
    name, points = view.campaign.own_name(event.character), view.campaign.points_at(event.position)
    if not event.amount:
        return f"#{event.check} leaves {name} at {points.counted(event.balance)}"
    does = "gets" if event.amount > 0 else "gives back"
    return f"{name} {does} {phrases.price(points, abs(event.amount))} for #{event.check} (now {event.balance})"


def _added(view: CampaignView, check: Check, event: e.CheckAmended) -> str:
    old, call = history.before(check, event).call, check.call
    terms = ["advantage"] * (old.advantage != call.advantage) + ["disadvantage"] * (
        old.disadvantage != call.disadvantage
    )
    terms += [phrases.labelled([each]) for each in call.mods[len(old.mods) :]]
    terms += [phrases.settings([each]) for each in call.numbers if each not in old.numbers]
    left_out = call.without[len(old.without) :]
    does = [f"adds {listed(terms)} to"] * bool(terms) + [f"leaves {listed(left_out)} out of"] * bool(left_out)
    who = view.campaign.name_of(call.who) if event.by_player else "The GM"
    return f"{who} {listed(does) or 'adjusts'} #{check.id}"


def _amended(view: CampaignView, check: Check, event: e.CheckAmended) -> str:
    if event.undoes:
        return f"#{check.id} is as it was: {phrases.title(view, check)}: {phrases.result(view, check)}"
    if event.purpose == "addition":
        return f"{_added(view, check, event)}: {phrases.working(view, check)}"
    if event.purpose == "completion":
        old = history.before(check, event).call
        given = {
            "DC": (old.dc, old.hide_dc) != (check.call.dc, check.call.hide_dc),
            "task": old.task != check.call.task,
        }
        what = listed(name for name, is_given in given.items() if is_given) or "DC"
        return f"The GM gives #{check.id} its {what}: {phrases.title(view, check)}: {phrases.result(view, check)}"
    why = history.reason(check, event)
    return f"#{check.id} is amended{f' ({why})' if why else ''}: {phrases.title(view, check)}: " + phrases.result(
        view, check
    )


def _merged(view: CampaignView, event: e.CharacterMerged) -> str:
    name, into = map(view.campaign.own_name, (event.character, event.into))
    return f"A roll that was secret counts as {into}'s" if event.shown else f"{name} is merged into {into}"


def _split(view: CampaignView, event: e.CharacterSplit) -> str:
    return f"{listed(map(view.campaign.own_name, (event.character, event.into)))} are two characters again"


def _called(view: CampaignView, check: Check, event: e.CheckCalled) -> str:
    terms = phrases.against(check.call).removeprefix(" vs").strip() if check.rounds else phrases.working(view, check)
    return f"#{check.id} is called: {phrases.title(view, check)}{_because(terms)}"


def _settled(view: CampaignView, check: Check, event: e.ContestSettled) -> str:
    if event.winner:
        return f"The GM names {view.campaign.name_of(event.winner)} the winner of #{check.id}"
    return f"The tied ones in #{check.id} roll again"


def reach(view: CampaignView, lock: e.LockSet) -> str:
    """What a lock is on, and for whom."""
    who = listed(dict.fromkeys(map(view.campaign.name_of, lock.rollers))) if lock.personal else "everyone"
    return f'"{lock.task}" for {who}' if lock.task else f"{lock.what} for {who} in {lock.scene or 'this scene'}"


_STORY: dict[type[e.Event], Callable[[CampaignView, Any], str]] = {
    e.CampaignCreated: lambda _, event: f"{event.name} begins, under the {event.rulebook} rules",
    e.RulesLoaded: lambda _, event: f"The campaign goes on under the {event.rulebook} rules",
    e.CampaignRenamed: lambda _, event: f"The campaign is now called {event.name}",
    e.RulesSet: lambda _, event: "House rule: " + ", ".join(f"{k}={v}" for k, v in event.switches.items()),
    e.SkillPaired: lambda _, event: f"{event.skill} goes with {event.ability or 'no ability'}",
    e.SessionStarted: _started,
    e.SessionTitled: lambda _, event: f"Session {event.session} is now titled {event.title}",
    e.SessionEnded: lambda _, event: f"Session {event.session} ends",
    e.SessionUndone: lambda _, event: f"Session {event.session} is taken back, since no roll of it counts",
    e.SheetSet: _sheet_set,
    e.CharacterMerged: _merged,
    e.CharacterSplit: _split,
    e.SceneEntered: lambda _, event: f"Scene: {event.name}" if event.name else "No scene is set",
    e.FightStarted: lambda *_: "A fight begins",
    e.FightJoined: lambda view, event: f"{view.campaign.name_of(view.check(event.roll).call.who)} joins the order",
    e.TurnPassed: _passed,
    e.CombatantFell: lambda view, event: (
        f"{view.campaign.name_of(event.character)} is {'down' if event.down else 'up'}"
    ),
    e.FightEnded: lambda _, event: "The fight is taken back" if event.returned else "The fight ends",
    e.FightResumed: lambda *_: "The fight goes on",
    e.Appealed: _appealed,
    e.AppealRuled: lambda _, event: (
        f"The GM {'upholds' if event.upheld else 'rejects'} the appeal on #{event.check}{_because(event.text)}"
    ),
    e.AppealReopened: lambda _, event: f"The appeal on #{event.check} is open again",
    e.SituationChanged: _changed,
    e.CommandUndone: _undone,
    e.WordsErased: _erased,
    e.CharacterRenamed: lambda _, event: f"{event.old} is now called {event.name}",
    e.NoteAdded: _noted,
    e.SummaryWritten: _noted,
    e.Starred: _starred,
    e.ChatImported: _said,
    e.ChatRetold: lambda _, event: (
        f"The line of chat at event {event.first} is {'kept for the GM' if event.private else 'shown to the players'}"
    ),
    e.CheckRewarded: _rewarded,
    e.DcHidden: _dc_hidden,
    e.OutcomeShown: lambda _, event: f"The outcome of #{event.check} is shown to the players",
    e.ImportChoices: lambda _, event: (
        f"Of what a log leaves open, imports show the players {listed(event.show) or 'nothing'}"
    ),
    e.DiceHidden: lambda _, event: f"The dice of #{event.check} are hidden from the players",
    e.SheetVeiled: _sheet_veiled,
    e.KeysSealed: lambda _, event: f"Two keys are sealed for witnessed dice on #{event.check}",
    e.CheckVoided: lambda _, event: f"#{event.check} is void: {event.why}",
    e.CheckRevealed: lambda _, event: f"#{event.check} is revealed to the players",
    e.LockSet: lambda view, event: f"#{event.check} {'holds' if event.waiting else 'stands on'} {reach(view, event)}",
    e.LockOverridden: lambda _, event: f"For #{event.check}, the GM overrules the result of #{event.lock}: {event.why}",
    e.LockReleased: lambda _, event: f"#{event.check} no longer stands",
    e.ImportSuperseded: _superseded,
    e.MarksKeyed: lambda _, event: "A secret key is made, by which later imports know the rolls that are here",
    e.SpreadsheetRead: lambda _, event: (
        "The import reads a later save of a spreadsheet" if event.continues else "The import reads a spreadsheet"
    ),
    e.MessagesSkipped: _skipped,
    e.SpeakersKnown: lambda *_: "The import notes which character each speaker is",
    e.DealAsked: lambda view, event: f"{view.campaign.name_of(event.character)} asks for a deal on #{event.check}",
}
_OF_A_CHARACTER: dict[type[e.Event], Callable[[str, Any], str]] = {
    e.CharacterAdded: lambda name, event: f"{name} joins as {_role(event)}",
    e.CharacterRecast: lambda name, event: f"{name} is now {_role(event)}",
    e.CharacterRetired: lambda name, event: f"{name} {'retires' if event.retired else 'is back'}",
    e.EffectAdded: _effect_added,
    e.EffectEnded: lambda name, event: (
        f"{name} uses up {event.effect.name} on #{event.used_by}"
        if event.used_by
        else f"{name}'s {event.effect.name} ends"
    ),
    e.RetryAsked: lambda name, event: f"{name} asks to try again after #{event.standing}{_because(event.how)}",
    e.DealStruck: lambda name, _: f"{name} makes a deal, and owes the GM a natural 1",
    e.DealUndone: lambda name, _: f"{name}'s deal is undone, and its debt with it",
    e.DebtCollected: lambda name, _: f"The GM collects {name}'s debt",
    e.DebtReturned: lambda name, _: f"{name} owes the GM a natural 1 again",
    e.TaskTried: lambda name, event: f'{name} tries "{event.task}"{_because(event.how)}',
    e.AskDismissed: lambda name, _: f"The GM has seen to what {name} asked",
}
_OF_POINTS: dict[type[e.Event], Callable[[str, Points, Any], str]] = {
    e.PointEarned: _earned,
    e.PointsGranted: _granted,
    e.PointTakenBack: lambda name, points, event: f"{name} is back at {points.counted(event.balance)}",
    e.PointSpent: lambda name, points, event: (
        f"{name} spends {phrases.price(points, event.points)} ({event.balance + event.points} → {event.balance})"
    ),
    e.PointReturned: lambda name, points, event: (
        f"{name} gets {phrases.price(points, event.points)} back (now {event.balance})"
    ),
}
_OF_A_CHECK: dict[type[e.Event], Callable[[CampaignView, Check, Any], str]] = {
    e.RollImported: lambda view, check, event: (
        phrases.line(view, check) + ("" if event.found.fate == "live" else f" ({event.found.fate} in its log)")
    ),
    e.RollRetold: lambda view, check, _: f"The players keep what the source still shows: {phrases.line(view, check)}",
    e.CheckCalled: _called,
    e.CheckRerolled: _rerolled,
    e.CheckBoosted: lambda view, check, event: (
        f"#{check.id} is boosted by {phrases.labelled(event.mods)}: {phrases.result(view, check)}"
    ),
    e.CheckDealt: lambda view, check, _: f"A deal turns #{check.id}: {phrases.result(view, check)}",
    e.CheckCollected: lambda view, check, _: f"A debt turns #{check.id}: {phrases.result(view, check)}",
    e.CheckRestored: lambda view, check, event: (
        f"The {phrases.move_name(check, event.undone)} on #{check.id} is undone: {phrases.result(view, check)}"
    ),
    e.CheckAmended: _amended,
    e.ContestSettled: _settled,
}


def narrate(view: CampaignView, event: Any) -> str:
    kind = type(event)
    if kind in _STORY:
        return _STORY[kind](view, event)
    if kind in _OF_POINTS:
        return _OF_POINTS[kind](view.campaign.own_name(event.character), view.campaign.points_at(event.position), event)
    if kind in _OF_A_CHARACTER:
        follows_a_merge = isinstance(event, e.DebtEvent | e.TaskTried | e.RetryAsked | e.AskDismissed)
        name_of = view.campaign.name_of if follows_a_merge else view.campaign.own_name
        return _OF_A_CHARACTER[kind](name_of(event.character), event)
    check = history.after(view.check(event.check), event)
    if kind is e.GroupJudged and check.verdict is not view.check(event.check).verdict:
        # Its members have changed since, so their totals would not match this verdict.
        return f"#{check.id} {phrases.title(view, check)}: {phrases.verdict(view.campaign, check)}"
    return _OF_A_CHECK[kind](view, check, event) if kind in _OF_A_CHECK else phrases.line(view, check)
