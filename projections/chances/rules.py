"""A rulebook's own rerolls and boosts, in a line each."""

from collections.abc import Iterator, Sequence

from domain.rulebooks.rulebook import Points, Rulebook
from domain.terms import ANY_NUMBER, BoostRule, RerollRule
from domain.text import listed
from projections.text.phrases import price


def _kept(label: str, faces: tuple[int, ...]) -> str:
    shown = listed(f"{face}s" for face in faces)
    return f"{shown} on {label} dice" if label and faces else shown or f"{label} dice"


def _reroll(rule: RerollRule, points: Points, raises: Sequence[str] = ()) -> str:
    most = "any" if rule.choose == ANY_NUMBER else "one of the" if rule.choose == 1 else f"up to {rule.choose}"
    parts = {
        f"costs {price(points, rule.cost)}" if rule.cost else "costs nothing": True,
        f"the player picks {most} dice": rule.choose,
        f"keeps {listed(_kept(*each) for each in rule.keep)}": rule.keep,
        f"raises {listed(raises)} on the sheet": raises,
        "the better roll stands": rule.better,
        f"only when {rule.when}": rule.when,
    }
    return "; ".join(text for text, applies in parts.items() if applies)


def _boost(rule: BoostRule) -> str:
    return f"adds {rule.add} to the {'total' if rule.to_total else 'modifier'}" + (
        rule.when and f"; only when {rule.when}"
    )


def _lines(book: Rulebook) -> Iterator[tuple[str, str, str]]:
    """The kind of roll, the second chance, and what that does. Other rolls are named where they differ from a check."""
    schemes = {kind: rule.scheme for kind, rule in (*book.rolls.items(), *book.checks.items())}
    schemes |= {f"{name} approach": rule.scheme for name, rule in book.approaches.items()}
    saves = {f"{name} save": rule.scheme for name, rule in book.saves.items()}
    for kind, scheme in (schemes | saves).items():
        usual = None if kind == "check" else schemes["save" if kind in saves else "check"]
        if isinstance(scheme.reroll, RerollRule) and scheme.reroll != (usual and usual.reroll):
            raises = [each.name for each in scheme.numbers if each.name in book.per_reroll]
            yield kind, scheme.reroll_name, _reroll(scheme.reroll, book.points, raises)
        elif usual and isinstance(usual.reroll, RerollRule) and scheme.reroll == "none":
            yield kind, usual.reroll_name, "none"
        if scheme.boost and scheme.boost != (usual and usual.boost):
            yield kind, "boost", "none" if scheme.boost == "none" else _boost(scheme.boost)
    if isinstance(book.damage_reroll, RerollRule):
        yield "damage", book.damage_reroll.name or "reroll", _reroll(book.damage_reroll, book.points)


def second_chances(book: Rulebook) -> dict[str, str]:
    return {name if kind == "check" else f"{name} of {kind}": does for kind, name, does in _lines(book)}
