"""Rule tests with no command line or database: given events, when a command, then these events or this refusal."""

import pytest

from domain.campaigns.house_rules import NewCampaign
from domain.commands import Command
from domain.decisions import decide
from domain.log.chain import digest
from domain.model import events as e
from domain.model.erasable_fields import apart
from domain.model.view import Draft
from domain.refusals import Refusal
from domain.verify.verifier import Verifier
from infrastructure.chance import Dice

ASH, BRYN, CATO = 1, 2, 3


class Some:
    """Equal to any event of a kind that has these fields. `roll__total` is the `total` of its `roll`."""

    def __init__(self, kind, **fields):
        self.kind, self.fields = kind, fields

    def __eq__(self, event):
        return type(event) is self.kind and all(_field(event, path) == value for path, value in self.fields.items())

    def __repr__(self):
        return f"Some({self.kind.__name__}, {self.fields})"


def _field(value, path):
    for name in path.split("__"):
        value = getattr(value, name)
    return value


class Scenario:
    """A log in memory. Verify judges each event that goes into it, so a test can't rest on an impossible past."""

    def __init__(self):
        self.lines, self.beside = [], []
        self.dice = Dice(seed=1)
        self.view = Verifier(self, True, lambda position, refusal: pytest.fail(f"event {position}: {refusal}"))

    def stored(self, position):
        return self.lines[position - 1]

    def words(self, position):
        return self.beside[position - 1]

    def link(self, position):
        return digest(b"".join(self.lines[:position]))

    def sealed_digest(self, position):
        return digest(self.stored(position))

    def record(self, fact):
        """Record an event as a command of its own, or the events that a command leads to."""
        draft = Draft(self.view.campaign.copy(), self.view.archive, self.dice, 0, "GM", None)
        if isinstance(fact, Command):
            decide(draft, fact)
        else:
            draft.emit(fact, False if fact.audience == "chosen" else None)
        for event in draft.events:
            stored, words = apart(event, "00")
            self.lines.append(stored)
            self.beside.append(words)
            self.view.take(event)
        self.view.finish()
        return draft.events

    def when(self, command):
        self.command = command
        return self

    def then(self, *expected):
        """The command records just these events, in this order."""
        assert self.record(self.command) == list(expected)

    def then_rolls(self, total, result):
        """The command makes or changes one roll, to this total and this result in the rulebook's words."""
        (roll,) = (event.roll for event in self.record(self.command) if isinstance(event, e.RollEvent | e.CheckAmended))
        assert (roll.total, roll.result or roll.outcome) == (total, result)
        return roll

    def then_refused(self, code, reason):
        """Gives the refusal, for a test of its steps."""
        with pytest.raises(Refusal) as caught:
            self.record(self.command)
        assert (caught.value.code, caught.value.reason) == (code, reason)
        return caught.value


def given(*past, rules="cresthaven"):
    """A campaign for Ash, Bryn and Cato, and then these events. A command stands for the events that it leads to."""
    scenario = Scenario()
    for fact in (NewCampaign("Marsh", ("Ash", "Bryn", "Cato"), rules=rules), *past):
        scenario.record(fact)
    return scenario
