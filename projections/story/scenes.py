"""A leaf in reading order: its scenes, with words in full view, routine rolls folded, and each fight as a card."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.story.filing import home_of
from domain.text import counted, listed
from projections.exports.excerpt import Excerpt
from projections.index.entries import ROLLS, Entry
from projections.story.documents import FightCard, Fold, Scene, StoryRoll, Words
from projections.story.fight_cards import card_lines, fight_title, foes_of
from projections.story.leaves import Bout, Leaf, Span
from projections.story.lines import aside, notes_on, place_of, story_roll, words
from projections.story.marks import NOTABLE, TELLING, Mark, choose
from projections.story.moments import moments_of
from projections.text import phrases

Role = Literal["roll", "words", "turn", "detail", "scene"]
"""A turn is a line that moves the story on, and stays in view. A detail is folded with the rolls around it."""

_ROLES: dict[type[e.Event], Role] = {
    e.SceneEntered: "scene",
    e.ChatImported: "words",
    **dict.fromkeys((e.SituationChanged, e.CharacterRetired), "turn"),
    **dict.fromkeys((e.PointsGranted, e.RulesSet, e.RulesLoaded, e.LockOverridden), "detail"),
    **dict.fromkeys((e.CharacterRenamed, e.CharacterMerged, e.CharacterSplit), "detail"),
    **dict.fromkeys((e.TurnPassed, e.CombatantFell), "detail"),
}
_AFTERTHOUGHTS = (e.CheckAmended, e.CheckVoided, e.CheckRevealed, e.NoteAdded, e.ContestSettled)
_TURNING_POINTS = 3


def role_of(view: CampaignView, span: Span, entry: Entry) -> Role | None:
    """None for a line that is told elsewhere, or not at all."""
    event, check, kind = entry.event, entry.check, type(entry.event)
    if check and kind in ROLLS:
        group = view.find(check.call.group) if check.call.group else None
        return None if group and place_of(group) > span.after else "roll"
    if kind in _ROLES:
        return _ROLES[kind]
    if check:
        # A later word on a roll is told with that roll, and again in the chapter in which it was said.
        return "turn" if kind in _AFTERTHOUGHTS and place_of(check) <= span.after else None
    if kind in e.WRITTEN:
        home = home_of(view, event)
        return "words" if not home or (home == span.number and kind is e.NoteAdded) else None
    # An import brings in a character for every name that ever rolled.
    return "turn" if kind is e.CharacterAdded and span.after and not (event.npc or span.is_imported) else None


def folded(view: CampaignView, lines: Iterable[Entry]) -> list[StoryRoll | Words]:
    """No note is ever folded: one on a roll of a fight follows the fight's card."""
    return [story_roll(view, each.check, False) if each.check and each.is_roll else aside(view, each) for each in lines]


def _with_members(view: CampaignView, check: Check) -> list[Check]:
    return [check, *view.members(check)] if check.rounds else [check]


def _label(view: CampaignView, rolls: Sequence[Check], lines: int) -> str:
    if not rolls:
        return counted(lines, "line") + " of bookkeeping"
    if not rolls[1:]:
        return f"1 roll: {phrases.title(view, rolls[0])}"
    names = list(map(view.campaign.name_of, dict.fromkeys(view.campaign.who(each.call.who) for each in rolls)))
    return counted(len(rolls), "roll") + (f" by {listed(names)}" if len(names) <= 3 else "")


def fold_of(view: CampaignView, lines: Sequence[Entry], after: int, upto: int, in_full: bool) -> Fold:
    wholes = (each.check for each in lines if each.check and each.is_roll)
    rolls = [part for each in wholes for part in _with_members(view, each) if not part.rounds]
    told = folded(view, lines) if in_full else None
    return Fold(label=_label(view, rolls, len(lines)), rolls=len(rolls), after=after, upto=upto, lines=told)


class _Layout:
    def __init__(
        self, excerpt: Excerpt, leaf: Leaf, marks: Sequence[Mark], chosen: Collection[int], in_full: bool
    ) -> None:
        self.excerpt, self.view, self.leaf, self.marks, self.in_full = excerpt, excerpt.view, leaf, marks, in_full
        self.telling = {*chosen, *(each.roll for each in marks if each.weight >= TELLING)}
        self.scenes = [Scene(name=None, position=leaf.after, continued=leaf.after > leaf.span.after, items=[])]
        self.routine: list[Entry] = []

    def _close_the_fold(self) -> None:
        if lines := self.routine:
            after, upto = lines[0].event.position - 1, lines[-1].event.position
            fold = fold_of(self.view, lines, after, upto, self.in_full)
            # A line or two take no more room than their fold would.
            self.scenes[-1].items += [fold] if fold.rolls or lines[2:] else folded(self.view, lines)
            self.routine = []

    def _show(self, item: Words | StoryRoll | FightCard) -> None:
        self._close_the_fold()
        self.scenes[-1].items.append(item)

    def _enter(self, event: e.SceneEntered) -> None:
        self._close_the_fold()
        if self.scenes[1:] and not self.scenes[-1].items and (event.returned or event.name == self.scenes[-2].name):
            # The scene was a slip, and was taken back before anything happened in it.
            self.scenes.pop()
            if self.scenes[-1].name in (None, event.name):
                return
        self.scenes.append(Scene(name=event.name or None, position=event.position, continued=False, items=[]))

    def _is_routine(self, check: Check) -> bool:
        if check.rounds:
            return not any(
                each.notes or each.stars or each.id in self.telling for each in _with_members(self.view, check)
            )
        return not (check.notes or check.stars or check.id in self.telling)

    def _card(self, bout: Bout, blows: Sequence[Entry]) -> FightCard:
        view, marks = self.view, [each for each in self.marks if bout.after < each.position <= bout.upto]
        turning = choose((each for each in marks if each.weight >= NOTABLE), _TURNING_POINTS)
        fold = fold_of(view, blows, bout.after, bout.upto, self.in_full)
        fold.label = f"Blow by blow: {counted(fold.rolls, 'roll')}"
        return FightCard(
            title=fight_title(view.campaign, foes_of(view.campaign, bout), bool(bout.first_round)),
            position=bout.after + 1,
            lines=card_lines(view, bout, marks),
            # Their notes follow the card.
            moments=[replace(each, words=[]) for each in moments_of(self.excerpt, turning)],
            blows=fold,
            secret=bout.stretch.is_secret or (bool(bout.rolls) and all(each.is_the_gms for each in bout.rolls)),
        )

    def _notes_in_a_fight(self, check: Check) -> Iterator[Words]:
        for each in _with_members(self.view, check):
            yield from (replace(note, roll=each.id, about=phrases.title(self.view, each)) for note in notes_on(each))

    def _take(self, role: Role, entry: Entry, in_a_fight: bool) -> None:
        check = entry.check
        if role == "scene":
            self._enter(entry.event)
        elif role == "words":
            self._show(words(self.view, entry))
        elif role == "turn":
            self._show(aside(self.view, entry))
        elif in_a_fight:
            for note in self._notes_in_a_fight(check) if check and role == "roll" else ():
                self._show(note)
        elif role == "roll" and check and not self._is_routine(check):
            self._show(story_roll(self.view, check))
        else:
            self.routine.append(entry)

    def lay_out(self) -> list[Scene]:
        lines = [(role, each) for each in self.leaf.entries if (role := role_of(self.view, self.leaf.span, each))]
        waiting, fight_ends = self.leaf.bouts[::-1], 0
        for role, entry in lines:
            position = entry.event.position
            while waiting and position > waiting[-1].after:
                bout = waiting.pop()
                within = (line for line in lines if bout.after < line[1].event.position <= bout.upto)
                self._show(self._card(bout, [each for part, each in within if part in ("roll", "detail")]))
                fight_ends = bout.upto
            self._take(role, entry, position <= fight_ends)
        self._close_the_fold()
        return [each for each in self.scenes if each.items or each.name]


def scenes_of(
    excerpt: Excerpt, leaf: Leaf, marks: Sequence[Mark], chosen: Collection[int], in_full: bool
) -> list[Scene]:
    """`chosen` are the rolls among the chapter's moments. With `in_full`, each fold holds its lines."""
    return _Layout(excerpt, leaf, marks, chosen, in_full).lay_out()
