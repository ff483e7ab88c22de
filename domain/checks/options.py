"""The terms that a GM can put on a roll, declared once for every front."""

from typing import Annotated, Literal, NamedTuple

from msgspec import field

from domain.commands import Command, means
from domain.hints import Blank, Step, consult, retry
from domain.terms import Kind

Who = Annotated[str, means("The character.")]
What = Annotated[str, means("A skill, an ability, ability/skill or none/skill.")]
Id = Annotated[int, means("The roll's id.")]
Faces = Annotated[tuple[int | str, ...], means("Real dice: the main faces, then any bonus dice, like 8,16.", "FACES")]
Mods = Annotated[tuple[str, ...], means("A modifier: 2, -1, tools=2, or dice like guidance=1d4.", "M")]
Word = Annotated[str | None, means("The player's word, for witnessed dice on a called check.", "TEXT")]
Heroic = Annotated[bool, means("Spend a point for advantage.")]
Without = Annotated[tuple[str, ...], means("An effect to leave out of this roll.", "EFFECT")]
With = Annotated[tuple[str, ...], means("Set a number that the rulebook names, like crit=19.", "NAME=N")]
Secret = Annotated[bool, means("Keep the whole roll from the players.")]
Npc = Annotated[bool, means("Add an unknown roller as the GM's character.")]


class RollOptions(Command, frozen=True, kw_only=True):
    dc: Annotated[int | str | None, means("The total to reach: a number, or a name like hard.", "N")] = None
    task: Annotated[str | None, means("What is attempted. Nobody can try it again until something changes.", "T")] = (
        None
    )
    how: Annotated[str | None, means("How the character goes about it.", "TEXT")] = None
    target: Annotated[str | None, means("Whom an attack or damage is for. Their AC is the attack's DC.", "WHO")] = None
    dice: Faces = ()
    mod: Mods = ()
    with_: With = field(default=(), name="with")
    advantage: Annotated[bool, means("Roll with advantage: in a d20 game, the higher of two.")] = False
    disadvantage: Annotated[bool, means("Roll with disadvantage: in a d20 game, the lower of two.")] = False
    heroic: Heroic = False
    without: Without = ()
    helper: Annotated[tuple[str, ...], means("A character who helps.", "WHO")] = ()
    each: Annotated[bool, means("Everyone must do the task, so the result binds only who rolled.")] = False
    override: Annotated[str | None, means("Roll although an earlier result stands, for this reason.", "WHY")] = None
    changed: Annotated[
        str | None, means("Say what has changed, so that an earlier result no longer stands, and roll.", "WHY")
    ] = None
    secret: Secret = False
    hide_dc: Annotated[bool, means("Keep the DC from the players.")] = False
    show_dc: Annotated[bool, means("Show the DC, though the house rules would hide it.")] = False
    npc: Npc = False
    also: Annotated[str | None, means("A second skill that applies. The better one counts.", "SKILL")] = None
    combine: Annotated[Literal["advantage"] | None, means("With a second skill, roll the first with advantage.")] = None
    approach: Annotated[str | None, means("raw, basic, skilled or expertise, if the rulebook has them.", "A")] = None
    technical: Annotated[bool, means("Only a skilled or expert approach will do.")] = False
    knowledge: Annotated[bool, means("The character has unusual knowledge of the subject.")] = False
    trained_only: Annotated[bool, means("Only someone trained in the skill can try, or help.")] = False
    solo: Annotated[bool, means("Nobody can help.")] = False
    binary: Annotated[bool, means("It works or it doesn't: no partial result.")] = False
    repeatable: Annotated[bool, means("A partial result is progress, and allows another try.")] = False
    pressure: Annotated[bool, means("There is no time or calm to take 10 or 20.")] = False
    risky: Annotated[bool, means("Failure has a cost, so taking 20 brings that penalty.")] = False
    take: Annotated[Literal[10, 20] | None, means("Count the die as 10 or 20 without rolling.")] = None
    passive: Annotated[bool, means("Roll nothing: 10 + modifiers, and 5 more or less for advantage.")] = False
    floor: Annotated[int | None, means("A d20 below this counts as this.", "N")] = None
    auto: Annotated[Literal["success", "failure"] | None, means("The GM decides, with no roll.")] = None


class Misfit(NamedTuple):
    """Why a kind of roll has no such term, and what to do instead."""

    why: str
    instead: tuple[Step, ...] = ()


_NO_LOCK = dict.fromkeys(
    ("each", "override", "changed"), Misfit("no earlier result can block it, and it blocks no later roll")
)
_NO_TIME = dict.fromkeys(("take", "passive"), Misfit("a threat leaves no time, so it is always rolled"))
_ALL_ROLL = {
    "helper": Misfit("everyone rolls for themselves"),
    "heroic": Misfit("each roller pays for their own", (retry("say who spends a point", heroic_for=Blank("WHO")),)),
}
_NO_DC = dict.fromkeys(("dc", "hide_dc", "auto"), Misfit("the rolls are compared with each other"))

_NO_TARGET = {"target": Misfit("only an attack or damage has one")}
_OF_DAMAGE = ("task", "how", "target", "dice", "mod", "without", "secret", "npc")

NOT_TAKEN: dict[Kind, dict[str, Misfit]] = {
    "check": _NO_TARGET,
    "team": _NO_TARGET,
    "save": _NO_LOCK | _NO_TIME | _NO_TARGET | dict.fromkeys(("also", "combine"), Misfit("a save has no second skill")),
    "attack": _NO_LOCK | _NO_TIME,
    "group": _ALL_ROLL | _NO_TARGET,
    "contest": _ALL_ROLL | _NO_DC | _NO_TARGET,
    "initiative": _NO_LOCK | _NO_TIME | _ALL_ROLL | _NO_DC | _NO_TARGET,
    "damage": {
        term: Misfit("it is only dice and modifiers")
        for term in RollOptions.__struct_fields__
        if term not in _OF_DAMAGE
    },
}
"""The terms that make no sense for a kind of roll."""

NOT_FOR_SEVERAL = {"helper": _ALL_ROLL["helper"], "heroic": Misfit("each roller pays for their own")}
NOT_ON_A_CALL = {
    "dice": Misfit("the faces are given when it is rolled"),
    "heroic": Misfit("the point is spent when it is rolled"),
} | dict.fromkeys(
    ("take", "passive", "auto"), Misfit("there would be nothing to roll", (consult("make a check", "check"),))
)
NOT_AIMED = dict.fromkeys(("advantage_for", "disadvantage_for"), Misfit("it is for one character"))
NOT_FOR_ODDS = NOT_AIMED | dict.fromkeys(
    ("dice", "override", "changed", "npc"), Misfit("nothing is rolled or recorded")
)
