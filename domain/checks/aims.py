"""When several roll in one command: which terms, and which real dice, are meant for whom."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, TypeVar

from msgspec.structs import replace

from domain.checks.options import RollOptions
from domain.commands import Command, means
from domain.model.campaign import Campaign
from domain.refusals import bad_input, not_allowed
from domain.terms import BY_THE_GM, LEANS, Call
from domain.text import counted, listed

DiceEach = Annotated[tuple[int | str, ...], means("Real dice, once for each roller, or like 10/4/12.", "FACES")]
AdvantageFor = Annotated[tuple[str, ...], means("Give one roller advantage.", "WHO")]
DisadvantageFor = Annotated[tuple[str, ...], means("Give one roller disadvantage.", "WHO")]
HeroicFor = Annotated[tuple[str, ...], means("One roller spends a point for advantage.", "WHO")]
Options = TypeVar("Options", bound=RollOptions)


def among(campaign: Campaign, who: int, rollers: Sequence[int]) -> int:
    """The id under which someone is one of these rollers, who may be from before a merge."""
    return next((each for each in campaign.ids_of(who) if each in rollers), who)


class Aims:
    """The terms that are meant for some of the rollers only."""

    def __init__(self, campaign: Campaign, command: Command, rollers: Sequence[int]) -> None:
        self.missed: list[str] = []

        def roller(name: str) -> int:
            character = campaign.named(name)
            if (who := among(campaign, character.id, rollers)) not in rollers:
                self.missed.append(character.name)
            return who

        self.stacks = campaign.book.rolls["check"].scheme.stacks
        self.advantage = Counter(map(roller, getattr(command, "advantage_for", ())))
        self.disadvantage = Counter(map(roller, getattr(command, "disadvantage_for", ())))
        self.heroic = set(map(roller, getattr(command, "heroic_for", ())))

        def by_roller(texts: Iterable[str]) -> dict[int, list[str]]:
            found: dict[int, list[str]] = {who: [] for who in rollers}
            for text in texts:
                # A colon inside a label, as in 2[rope: knotted], aims at nobody.
                name = text.partition("=")[0].partition("[")[0].rpartition(":")[0]
                for who in [roller(name)] if name else rollers:
                    found.setdefault(who, []).append(text[len(name) + 1 :] if name else text)
            return found

        self.mods = by_roller(getattr(command, "mod", ()))
        self.numbers = by_roller(part.strip() for each in getattr(command, "with_", ()) for part in each.split(","))

    def ensure_all_hit(self) -> None:
        if self.missed:
            raise not_allowed("not_a_roller", f"{self.missed[0]} is not rolling.", "name one of the rollers")

    def for_one(self, options: Options, who: int) -> Options:
        given = options.advantage + self.advantage[who], options.disadvantage + self.disadvantage[who]
        more = (f"{lean}={times - 1}" for lean, times in zip(LEANS, given, strict=True) if self.stacks and times > 1)
        return replace(
            options,
            mod=tuple(self.mods[who]),
            with_=(*self.numbers[who], *more),
            advantage=options.advantage or who in self.advantage,
            disadvantage=options.disadvantage or who in self.disadvantage,
        )

    def lean(self, call: Call) -> Call:
        """Where advantage stacks, each after a call's first goes among its named numbers."""
        given = self.advantage[call.who], self.disadvantage[call.who]
        had, numbers = (BY_THE_GM in call.advantage, call.disadvantage), dict(call.numbers)
        for lean, times, has_one in zip(LEANS, given, had, strict=True):
            if self.stacks and times + has_one > 1:
                numbers[lean] = numbers.get(lean, 0) + times + has_one - 1
        return replace(
            call,
            advantage=(BY_THE_GM, *call.advantage) if given[0] and not had[0] else call.advantage,
            disadvantage=call.disadvantage or bool(given[1]),
            numbers=tuple(numbers.items()),
        )


def faces_for_each(campaign: Campaign, rollers: Sequence[int], dice: Sequence[int | str]) -> list[list[str]]:
    typed = [part for each in dice for part in str(each).split("/")]
    if typed and len(typed) != len(rollers):
        raise bad_input(
            "dice_per_roller",
            f"there are {counted(len(rollers), 'roller')}, and dice for {len(typed)}.",
            f"give each roller's dice, or write them like 10/4/12, for {listed(map(campaign.name_of, rollers))}",
        )
    return [typed[number : number + 1] for number in range(len(rollers))]
