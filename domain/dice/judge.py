"""From faces to a total and a result, in any game. Play, odds, amend and verify all judge here."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from domain.dice.numbers import numbers_of, stack_of
from domain.dice.schemes import condition_of, dice_of, doubled
from domain.notation.formulas import THROWN, Values, names_in, value_of
from domain.notation.tray import Tray
from domain.notation.tree import Node, dice_in, sizes_of
from domain.terms import OTHERWISE, PLAIN_SCHEME, Call, Modifier, Origin, Outcome, Result, Roll

Source = Callable[[int], tuple[int, Origin]]
"""Gives the next face of a die with that many sides, and where the face came from."""

Extra = tuple[tuple[Modifier, Node], ...]
"""The modifiers that are dice, each with its tree."""

PASSIVE_EDGE = 5
LANDINGS_KEPT = 1024
"""A long log has the same few faces again and again, so a pass over it need not throw each roll anew."""
RESULTS_KEPT = 4096
"""It also has the same few thousand totals against the same DCs."""
_WEAKEST_FIRST: tuple[Origin, ...] = ("typed", "rolled", "witnessed", "none")


class Face(NamedTuple):
    sides: int
    face: int
    origin: Origin


def edge(call: Call, heroic: bool) -> int:
    """1 for advantage, -1 for disadvantage. Any amount of both cancels, unless the game lets them stack."""
    if call.scheme.stacks:
        return min(max(stack_of(call, heroic), -1), 1)
    if not (heroic or call.advantage or call.disadvantage or call.effects):
        return 0
    return bool(call.advantage_from or heroic) - call.has_disadvantage


def type_of(call: Call, modifier: Modifier) -> str | None:
    label = modifier.label.casefold()
    return next((each for each in call.scheme.types if label.startswith(each)), None)


def outranked(call: Call) -> set[int]:
    """The places among `all_mods` of those that don't count, since a stronger one of the same type and sign does."""
    mods, strongest = call.all_mods, dict[tuple[str, bool], int]()
    typed = {place: kind for place, each in enumerate(mods) if (kind := type_of(call, each))}
    for place in sorted(typed, key=lambda place: -abs(mods[place].value)):
        strongest.setdefault((typed[place], mods[place].value > 0), place)
    return typed.keys() - strongest.values()


def _sum_of_numbers(modifiers: Sequence[Modifier]) -> int:
    total = 0
    for modifier in modifiers:
        if not (modifier.sides or modifier.formula):
            total += modifier.value
    return total


def flat_modifier(call: Call) -> int:
    """The sum of the modifiers that are numbers."""
    mods = call.all_mods
    flat = _sum_of_numbers(call.sheet + mods) + (PASSIVE_EDGE * edge(call, False) if call.passive else 0)
    return flat - sum(mods[place].value for place in outranked(call)) if call.scheme.types else flat


def anonymous(call: Call) -> Call:
    """A call without who tries what, and with its sheet as one number. Its dice are thrown and judged just the same.

    Many calls come to the same one, so what is worked out from it can be cached.
    """
    sheet = (Modifier("", _sum_of_numbers(call.sheet)),)
    return _shared(
        replace(
            call, who=0, team=(), helpers=(), targets=(), group=0, attack=0, ability=None, skill=None, threat=None,
            task=None, task_key="", how=None, scene=None, scene_key="", dc_name=None, sheet=sheet,
        )
    )  # fmt: skip


@lru_cache(maxsize=RESULTS_KEPT)
def _shared(call: Call) -> Call:
    """One object for equal calls, so that a cache needn't compare their fields."""
    return call


def main_dice(call: Call, heroic: bool) -> Node | None:
    """The dice that the rulebook calls for, or none for a roll that throws none."""
    if call.take or call.auto:
        return None
    scheme = call.scheme
    if call.critical == "dice":
        return doubled(dice_of(scheme.dice))
    modifier, stack = 0 if scheme.adds else flat_modifier(call), abs(stack_of(call, heroic)) if scheme.stacks else 0
    return dice_of(scheme.leaning(edge(call, heroic)), scheme.no_dice, modifier, stack, scheme.no_dice_if, call.rerolls)


def bonus_dice(call: Call) -> Extra:
    if not (call.mods or call.effects):
        return ()
    extra = [(each, dice_of(each.dice)) for each in call.all_mods if each.sides or each.formula]
    return tuple([(each, doubled(dice)) for each, dice in extra] if call.critical == "dice" else extra)


def sides_in(*trees: Node | None) -> list[int]:
    """The size of each die that is thrown for certain. Explosions and rerolls may add more."""
    return [sides for tree in trees if tree for dice in dice_in(tree) for sides in sizes_of(dice)]


def counts_as(call: Call, face: int) -> int:
    if face >= 16 and call.binary and call.partial and call.is_d20:
        return 20
    return max(face, call.least_face or face) if call.floor or call.effects else face


def plainest(results: Sequence[Result], outcome: Outcome) -> Result:
    """The rulebook's ordinary name for an outcome: its lowest success, or its highest partial result or failure.

    One that is called just that comes first, and one that needs certain faces, as a fumble does, comes last.
    """
    fitting = [each for each in results if each.outcome == outcome] or [Result(outcome, outcome)]
    return min(
        reversed(fitting) if outcome == "success" else fitting,
        key=lambda each: (each.name.casefold() != outcome, _needs_faces(each)),
    )


def _needs_faces(result: Result) -> bool:
    return any(name in result.when for name in ("natural", "count", "face")) if result.when else bool(result.always)


def holds(condition: str, values: Values) -> bool:
    return bool(condition and value_of(condition_of(condition), values))


def shown(tray: Tray) -> Values:
    """What count(...) and face(...) look at: the dice that were first thrown."""
    return {THROWN: [(each.label, each.face) for term in tray.terms for each in term if not each.added]}


def values_of(call: Call, face: int, total: int, modifier: int, counts: Values) -> Values:
    """What the names in a condition stand for. `face` is what the main dice came to, and `counts` is from `shown`."""
    natural = 0 if call.take else max(face, call.least_face or face)
    values = {"total": total, "dc": call.dc or 0, "modifier": modifier, "natural": natural, **counts}
    if (scheme := call.scheme).counts_rerolls:
        values["rerolls"] = call.rerolls
    if scheme.numbers:
        values |= numbers_of(call)
    if scheme.score:
        values["score"] = value_of(condition_of(scheme.score), values)
    return values


def _result_without_a_dc(call: Call, face: int, values: Values) -> Result | None:
    """The result that these dice would give whatever the DC."""
    scheme = call.scheme
    conditions = [(each, each.always) for each in scheme.ladder if each.always]
    if not (scheme.better or scheme.worse):
        conditions += [(each, each.when) for each in scheme.ladder if each.when]
    for result, condition in conditions:
        if "dc" in names_in(condition_of(condition)):
            break
        if holds(condition, values):
            return result
    is_sure = face == 20 and call.natural_20 and call.is_d20 and not scheme.results
    return plainest(scheme.ladder, "success") if is_sure else None


def _stepped(call: Call, place: int, steps: int) -> int:
    """The place among the results after `better` or `worse`. One that has only `always` is no step on the way."""
    results = call.scheme.ladder
    takes_the_rest = next((at for at, each in enumerate(results) if each.when == OTHERWISE), len(results) - 1)
    rungs = [at for at, each in enumerate(results) if each.when or at == takes_the_rest or call.revision < 3]
    return rungs[min(max(rungs.index(place) + steps, 0), len(rungs) - 1)]


def result_of(call: Call, face: int, values: Values) -> Result | None:
    if not call.is_judged:
        waits_for_a_dc = call.revision > 1 and call.takes_dc and not call.is_plain
        waits_for_a_dc |= call.kind == "contest" and bool(call.scheme.results) and call.scheme.results_have_rules
        return _result_without_a_dc(call, face, values) if waits_for_a_dc else None
    scheme, dc = call.scheme, call.dc or 0
    results, total = scheme.ladder, values["total"]
    for result in results:
        if result.always and holds(result.always, values):
            return result
    place = 0
    while place < len(results) - 1 and not holds(results[place].when, values):
        place += 1
    if (scheme.worse or scheme.better) and (steps := holds(scheme.worse, values) - holds(scheme.better, values)):
        place = _stepped(call, place, steps)
    result = results[place]
    if result.outcome != "success" and face == 20 and call.natural_20 and call.is_d20:
        return plainest(results, "success")
    if result.outcome == "failure" and call.partial and not call.binary and call.dc is not None and total >= dc - 4:
        return plainest(results, "partial")
    return result


def degree(call: Call, roll: Roll) -> int | None:
    """How many steps a total is from its DC, in a d20 game whose results don't say so themselves."""
    if call.dc is None or roll.total is None or call.scheme.results or not call.step:
        return None
    if call.revision < 3 and not (call.scheme.is_d20 or call.approach or call.is_plain):
        return None
    margin = roll.total - call.dc
    return 0 if margin < 0 and roll.outcome == "success" else int(margin / call.step)


class Landing(NamedTuple):
    """How some dice fell. Like rolls share one, so nothing may change it."""

    faces: tuple[Face, ...]
    main_count: int
    main: Tray
    bonus: Tray
    value: int
    """What the main dice come to."""
    added: int
    """What the bonus dice come to."""
    unjudged: Roll


def land(tree: Node | None, extra: Extra, main: Source, bonus: Source) -> Landing:
    """Throw the main dice, and then the bonus dice."""
    drawn: list[Face] = []

    def drawing(source: Source) -> Callable[[int], int]:
        def draw(sides: int) -> int:
            face, origin = source(sides)
            drawn.append(Face(sides, face, origin))
            return face

        return draw

    trays = Tray(drawing(main)), Tray(drawing(bonus))
    value, count = 0 if tree is None else trays[0].throw(tree), len(drawn)
    added = sum(each.sign * trays[1].throw(dice) for each, dice in extra)
    _, faces, sources = zip(*drawn, strict=True) if drawn else ((), (), ())
    origin: Origin = min(sources[:count], key=_WEAKEST_FIRST.index) if count else "none"
    origins = () if sources.count(origin) == len(sources) else sources
    unjudged = Roll(dice=faces[:count], bonus=faces[count:], origin=origin, origins=origins)
    return Landing(tuple(drawn), count, *trays, value, added, unjudged)


class Throw:
    """A call's dice as they fell."""

    __slots__ = ("added", "bonus", "call", "face", "faces", "main", "main_count", "tree", "unjudged")

    def __init__(self, call: Call, tree: Node | None, landing: Landing) -> None:
        self.call, self.tree = call, tree
        self.faces, self.main_count, self.main, self.bonus, value, self.added, self.unjudged = landing
        self.face = call.take or value

    def values(self, turned: Literal[1, 20] | None = None) -> Values:
        """What the names in its rulebook's formulas stand for."""
        call = self.call
        face, modifier = turned or self.face, flat_modifier(call)
        total = counts_as(call, face) + self.added + (modifier if call.scheme.adds else 0)
        if call.kind == "damage":
            total = (max(total, call.least) if call.revision > 2 else total) * (2 if call.critical == "total" else 1)
        return values_of(call, face, total, modifier, {} if call.scheme is PLAIN_SCHEME else shown(self.main))

    def judged(self, turned: Literal[1, 20] | None = None) -> Roll:
        call = self.call
        if call.auto:
            return Roll(outcome=call.auto, result=plainest(call.scheme.ladder, call.auto).own_name, origin="none")
        face, values = turned or self.face, self.values(turned)
        result = result_of(call, face, values)
        outcome, name = (result.outcome, result.own_name) if result else (None, None)
        die, total, score = counts_as(call, face), values["total"], values["score"] if call.scheme.score else None
        return replace(self.unjudged, die=die, total=total, outcome=outcome, result=name, score=score, turned=turned)


def judge(call: Call, heroic: bool, main: Source, bonus: Source, turned: Literal[1, 20] | None = None) -> Roll:
    tree = main_dice(call, heroic)
    return Throw(call, tree, land(tree, bonus_dice(call), main, bonus)).judged(turned)


def _replaying(faces: Sequence[int], origins: Sequence[Origin]) -> Source:
    waiting = list(zip(faces, origins, strict=False))[::-1]
    return lambda _: waiting.pop()


def main_of(roll: Roll) -> Source:
    return _replaying(roll.dice, roll.sources)


def bonus_of(roll: Roll) -> Source:
    return _replaying(roll.bonus, roll.sources[len(roll.dice) :])


@lru_cache(maxsize=LANDINGS_KEPT)
def _landed(
    tree: Node | None,
    extra: Extra,
    dice: tuple[int, ...],
    bonus: tuple[int, ...],
    origin: Origin,
    origins: tuple[Origin, ...],
) -> Landing:
    roll = Roll(dice=dice, bonus=bonus, origin=origin, origins=origins)
    return land(tree, extra, main_of(roll), bonus_of(roll))


def throw_of(call: Call, heroic: bool, roll: Roll) -> Throw:
    """A recorded roll in its parts: the size of each die, and which were kept."""
    tree = main_dice(call, heroic)
    return Throw(call, tree, _landed(tree, bonus_dice(call), roll.dice, roll.bonus, roll.origin, roll.origins))


def judge_again(call: Call, heroic: bool, roll: Roll, turned: Literal[1, 20] | None) -> Roll:
    return throw_of(call, heroic, roll).judged(turned)
