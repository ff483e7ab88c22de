"""Chances in words."""


def percent(chance: float) -> str:
    if 0 < chance < 0.0005 or 0.9995 <= chance < 1:
        return "under 0.1%" if chance < 0.5 else "over 99.9%"
    return f"{chance:.1%}".replace(".0%", "%")


def chances(success: float, partial: float, failure: float) -> str:
    between = f"partial {percent(partial)}, " if partial else ""
    return f"success {percent(success)}, {between}failure {percent(failure)}"
