"""Next steps are data until a front words them, and each names a real command and real options."""

import ast
import re
import shlex

import click
import pytest

from cli.main import letitroll
from cli.output import inert
from cli.text.hints import hint_for, line_for
from domain.hints import WHY, Step, consult, retry, run, without
from tests.game import ROOT

CORE = ("domain", "projections", "application", "infrastructure")


def trees(*layers):
    for path in sorted(path for layer in layers for path in (ROOT / layer).rglob("*.py")):
        yield path.relative_to(ROOT).as_posix(), ast.parse(path.read_text(encoding="utf-8"))


def commands(group=letitroll, before=""):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield before + name, command
        if isinstance(command, click.Group):
            yield from commands(command, f"{name} ")


COMMANDS = dict(commands())


def steps_made_by(*makers):
    """Each call in the source of one of these functions of domain.hints: its place, its texts and its keywords."""
    for name, tree in trees(*CORE, "cli", "web"):
        imports = (node for node in tree.body if isinstance(node, ast.ImportFrom) and node.module == "domain.hints")
        known = {each.name for node in imports for each in node.names} & set(makers)
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in known:
                texts = [each.value if isinstance(each, ast.Constant) else None for each in node.args]
                yield f"{name}:{node.lineno}", node.func.id, texts, [each.arg for each in node.keywords if each.arg]


def texts(tree):
    """The strings of a module, less its docstrings and the examples for --help."""
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    declared = (
        node for node in tree.body if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "DECLARED"
    )
    docstrings |= {node for each in declared for node in ast.walk(each)}
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in docstrings)
    return [node.value for node in constants if isinstance(node.value, str)]


NOT_OURS_TO_WORD = {
    "application/transfer/imports.py": "a file format is called a letitroll export",
    "infrastructure/db/postgresql.py": "the line that installs the driver is uv's",
    "infrastructure/readers/roll20/beacon.py": "a CSS class has two dashes",
    "projections/exports/audit_message.py": "the text leaves letitroll, and no front is there to word it",
    "projections/exports/recap.py": "the same",
}


def test_only_the_command_line_spells_a_command_line():
    names = "|".join(COMMANDS)
    typed = re.compile(rf"(?<!a )letitroll ({names})\b|(?<![\w-])--([a-z]|$)")
    found = {name: lines for name, tree in trees(*CORE, "web") if (lines := list(filter(typed.search, texts(tree))))}
    assert {name: lines for name, lines in found.items() if name not in NOT_OURS_TO_WORD} == {}
    assert set(found) == set(NOT_OURS_TO_WORD)


def options(command):
    flags = (flag for param in command.params if isinstance(param, click.Option) for flag in param.opts)
    return {flag.lstrip("-").replace("-", "_") for flag in flags}


def test_each_step_names_a_real_command_with_its_own_arguments():
    steps = list(steps_made_by("run", "consult"))
    assert len(steps) > 70
    for place, kind, (_, name), given in steps:
        command = COMMANDS[name]
        by_place = [param.name for param in command.params if isinstance(param, click.Argument)]
        assert set(given) <= options(command) | set(by_place), place
        assert kind == "consult" or {param.name for param in command.params if param.required} <= set(given), place


def test_each_option_to_add_or_leave_out_is_a_real_one():
    every = set().union(*map(options, COMMANDS.values()))
    steps = list(steps_made_by("retry", "without"))
    assert len(steps) > 40
    for place, kind, texts, given in steps:
        assert set(given if kind == "retry" else filter(None, texts)) <= every, place


def test_every_line_of_a_refusal_can_be_pasted(game):
    task = shlex.quote('the "old" $wall')
    game("new Keep Mira Bo", f"check Mira climb --task {task} --dc 15 --dice 2")
    error = game.answer(f"check Bo climb --task {task} --dc 15")["error"]
    assert [step["command"] for step in error["steps"]] == ["reroll", "change", "amend", None]
    assert (error["steps"][1]["arguments"], error["steps"][1]["blanks"]) == (
        {"task": ['the "old" $wall']},
        {"why": "WHAT CHANGED"},
    )
    reroll, change, amend, _ = (line.partition("letitroll ")[2] for line in error["hint"].splitlines())
    assert game(f"{reroll} --dice 3", amend, change)["released"]


@pytest.mark.parametrize(
    ("step", "line"),
    [
        (Step("wait"), ""),
        (run("", "void", why=WHY, id=3), 'letitroll void 3 --why "WHY"'),
        (run("", "character recall", name="Old Tom"), 'letitroll character recall "Old Tom"'),
        (consult("", "amend", id=3), "letitroll amend 3 --help"),
        (
            retry("", dry_run=True, column=("a=die", "b=dc")),
            "the same command with --dry-run --column a=die --column b=dc",
        ),
        (without("hide_dc", "take"), "leave out --hide-dc and --take"),
    ],
)
def test_a_step_as_a_command_line(step, line):
    assert line_for(step) == line


def test_commands_that_follow_each_other_are_alternatives_in_one_column():
    steps = [Step("did you mean Bo?"), run("see", "log"), retry("overrule", override=WHY), without("dc")]
    assert hint_for(steps).splitlines() == [
        "did you mean Bo?",
        "see:         letitroll log",
        'or overrule: the same command with --override "WHY"',
        "or leave out --dc",
    ]


def test_a_step_cannot_act_on_the_terminal(game, tmp_path):
    (tmp_path / "rolls.csv").write_text("Roll\n12\n24\n".replace("Roll", "Roll\x1b"), encoding="utf-8")
    refused = "".join(game.run(f"import {(tmp_path / 'rolls.csv').as_posix()}")[1:])
    assert "--column" in refused and "\x1b" not in refused
    assert inert([retry("a\x1b", column=("b\x1b",))])[0].arguments == {"column": ["b\\x1b"]}


def test_a_pasted_hint_acts_on_the_campaign_that_its_line_named(game):
    tie = "contest Mira:str Bo:str --dice 9/9"
    game("new 'Old Keep' Mira Bo", "new Crypt Mira Bo", tie)
    told = game.text(f"{tie} --campaign 'Old Keep'")
    game(told.partition("Settle it: letitroll ")[2].partition(", or")[0])
    assert [len(game(f"audit 1 {options}")["members"]) for options in ("--campaign 'Old Keep'", "")] == [4, 2]
    assert game.answer("audit 9 --campaign 'Old Keep'")["error"]["hint"].endswith('letitroll log --campaign "Old Keep"')
    assert game.answer("audit 9")["error"]["hint"].endswith("letitroll log")


def test_a_hint_names_the_database_but_never_a_url_which_may_hold_a_password():
    steps = [run("see them", "campaigns")]
    assert hint_for(steps, {"db": "my.db", "campaign": "Kepe"}) == "see them: letitroll campaigns --db my.db"
    assert hint_for(steps, {"db": "postgresql://gm:pw@db/x"}) == 'see them: letitroll campaigns --db "URL"'


def test_the_line_that_a_deletion_gives_brings_the_campaign_back(game):
    game("new 'Old Keep' Mira", "new Crypt Mira")
    told = game.text("delete 'Old Keep' --yes")
    game(told.partition("To bring it back: letitroll ")[2].splitlines()[0])
    assert sorted(each["name"] for each in game("campaigns")["campaigns"]) == ["Crypt", "Old Keep"]


def test_the_hints_of_a_line_that_makes_a_campaign_act_on_that_one(game, tmp_path):
    game("new Keep Mira")
    assert 'letitroll reroll 49 --campaign "The Drowned Bell"' in game.text("demo --campaign Keep")
    (file := tmp_path / "rolls.csv").write_text("d20,total\n13,15\n")
    assert '"NAME" --campaign Crypt' in game.text(f"import {file.as_posix()} --new Crypt --campaign Keep")


def test_a_retry_that_names_what_is_rolled_gives_no_flag_for_it(game):
    game("new Keep Mira --rules 5e", "attack Mira str --dc 20 --dice 2")
    assert game.answer("damage Mira")["error"]["hint"].endswith('the same command with "DICE" as what is rolled')
    step = retry("give its dice", attack=3, what="2d6")
    assert line_for(step) == "the same command with 2d6 as what is rolled, and --attack 3"
