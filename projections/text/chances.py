"""Chances in words."""

from collections.abc import Mapping


def percent(chance: float) -> str:
    if 0 < chance < 0.0005 or 0.9995 <= chance < 1:
        return "under 0.1%" if chance < 0.5 else "over 99.9%"
    return f"{chance:.1%}".replace(".0%", "%")


def chances(results: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {percent(chance)}" for name, chance in results.items())
