"""Every check of verify, and every guard of play that it calls, has a forgery under a valid chain that fires it."""

import ast
import inspect
import sys
import traceback
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from domain.notation.limits import Fault
from domain.verify.verifier import Verifier
from infrastructure.jsonl import export_file
from infrastructure.jsonl.chain_reader import Chain, Lines
from tests.domain.verify.forgeries import FORGERIES
from tests.forgery import Forgery
from tests.game import ROOT, Game

CANNOT_FIRE = {
    "not_sealed": "a witness with no seal fails first for its key",
    "unknown_switch": "the decoder takes it for a later release's",
    "bad_switch_value": "the decoder takes it for a later release's",
    "not_a_skill": "it is about what was typed, and a save's skill is not looked up again",
    "unknown_skill": "it is about what was typed, and a save's skill is not looked up again",
}
"""Refusals in the shared guards that no log can bring about, by their reason, and why."""


def complaints(path):
    """Each thing that verify finds, with the calls that led to it."""
    found = []

    def report(position, refusal):
        found.append((refusal, traceback.extract_tb(sys.exc_info()[2])))

    # What follows a forgery may make no sense at all.
    with export_file.opened(path) as file, suppress(LookupError, Fault):
        verifier = Verifier(Lines(file.line), file.header.view == "gm", report)
        chain = Chain(file.header.campaign, lambda position, fault: pytest.fail(fault))
        for event in (event for page in file.pages() for event in chain.follow(page)):
            (verifier.withhold if type(event) is int else verifier.take)(event)
        verifier.finish()
    return found


@cache
def fired(number):
    """The stacks of the complaints that a forgery expects."""
    case, stacks = FORGERIES[number], []
    with TemporaryDirectory() as folder, Game(Path(folder, "table.db")) as game:
        game(f"new Keep Mira Bo Cy --rules {case.rules}", *filter(None, case.lines.split("; ")))
        log = Forgery(game, Path(folder, "forged.jsonl"))
        assert complaints(Path(log.write())) == []
        for change in case.edits:
            change(log)
        for view in case.views:
            found = complaints(Path(log.rechain(view).write()))
            tag, _, reason = case.reason.rpartition(" ")
            expected = [stack for each, stack in found if each.reason == reason and each.message.startswith(tag)]
            assert expected, (view, [(each.reason, each.message) for each, _ in found])
            stacks += expected
    return stacks


@pytest.mark.parametrize("number", range(len(FORGERIES)), ids=[case.reason for case in FORGERIES])
def test_verify_names_the_forgery(number):
    assert fired(number)


@cache
def _parts(function):
    """The `raise` statements of a function of the domain, and the functions of the domain that it calls."""
    module = sys.modules[function.__module__]
    tree = next(each for each in _tree(module).body if getattr(each, "name", None) == function.__name__)
    return [node for node in ast.walk(tree) if isinstance(node, ast.Raise)], [each for _, each in _calls(module, tree)]


@cache
def _tree(module):
    return ast.parse(inspect.getsource(module))


def _calls(module, tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            called = getattr(module, node.func.id, None)
            if inspect.isfunction(called) and called.__module__.startswith("domain."):
                yield node, called


def _refusals(function, seen):
    """Every `raise` that a function can reach."""
    if function not in seen:
        seen.add(function)
        raises, calls = _parts(function)
        yield from ((function, node) for node in raises)
        for called in calls:
            yield from _refusals(called, seen)


def checks():
    """Where verify can say no: each `raise`, each call of `require` or a guard, and each `raise` in those guards."""
    found = set()
    for path in set((ROOT / "domain/verify").glob("*.py")) - {ROOT / "domain/verify/receipts.py"}:
        module = import_module(f"domain.verify.{path.stem}")
        found |= {(module.__file__, node, None) for node in ast.walk(_tree(module)) if isinstance(node, ast.Raise)}
        for node, called in _calls(module, _tree(module)):
            is_guard = called.__name__ == "require" or not called.__module__.startswith("domain.verify")
            if is_guard and (refusals := list(_refusals(called, set()))):
                found.add((module.__file__, node, called.__name__))
                found |= {(function.__code__.co_filename, each, None) for function, each in refusals}
    return found


def test_no_check_lacks_a_forgery():
    steps = set()
    for stack in (stack for number in range(len(FORGERIES)) for stack in fired(number)):
        callees = [*(frame.name for frame in stack[1:]), None]
        steps |= {(frame.filename, frame.lineno, callee) for frame, callee in zip(stack, callees, strict=True)}
    unfired = [
        f"{Path(file).name}:{node.lineno}: {ast.unparse(node)}"
        for file, node, callee in checks()
        if not any((file, line, callee) in steps for line in range(node.lineno, node.end_lineno + 1))
    ]
    assert len(checks()) > 150
    assert sorted(each for each in unfired if not any(words in each for words in CANNOT_FIRE)) == []
    assert [words for words in CANNOT_FIRE if not any(words in each for each in unfired)] == []
