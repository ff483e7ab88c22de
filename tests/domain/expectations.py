"""Short ways to say what a rule test expects."""


def of(answer, keys):
    return tuple(answer[key] for key in keys.split())


def locks(game, view="gm"):
    """The outcome of each standing check, by its id."""
    return {lock["check"]: lock["outcome"] for lock in game(f"state --view {view}")["locks"]}


def points(game, who):
    return game("state")["characters"][who]["points"]


def debts(game, who):
    return game("state")["characters"][who]["debts"]
