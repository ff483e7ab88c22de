"""What to answer to a refused line: the commands that it may mean, each of which is known to be understood."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import click

from application.commands import rehearse
from application.queries.vocabulary import Vocabulary, read_attacks, read_latest_rolls, read_vocabulary
from application.scope import Scope
from application.scope import reading as viewing
from cli import contents
from cli.builder import given
from cli.guesses.kinds import STRANGER, Kinds, kind_of
from cli.guesses.readings import Reader, Reading
from cli.rulebook_files import rules_from
from cli.settings import Settings, apart
from domain.commands import Command
from domain.decisions import declaration_named
from domain.dice.modifiers import KEEP_IN_WORDS, as_an_operator, looks_like_dice
from domain.hints import Step
from domain.refusals import Refusal
from domain.text import name_key

_MOST_WORDS = 40
_MOST_TRIED = 40
_MOST_OFFERED = 3
_AS_LIKELY = 0.45
"""A reading that costs no more than this above the best one is offered too."""
_FAR_FETCHED = 2.6
"""The most that a reading may cost for each word of the line, and one more."""
_MISREAD = ("not_undoable", "named_twice", "one_character")
"""Refusals by the rules that show a reading to be nonsense."""
_OF_A_NEW_WORD = ("unpaired_skill", "unknown_effect")
"""Refusals that only ask what a skill or an effect is. A line that gets one is right, and is told what to add."""


class Offer(NamedTuple):
    step: Step
    words: list[str]
    """The line to run, unless the step has blanks."""
    only_reads: bool
    dropped: list[str]
    """The flags that were typed, and that the command doesn't have."""


def _commands(root: click.Group) -> Iterator[tuple[str, click.Command]]:
    context = click.Context(root)
    for name in root.list_commands(context):
        command = root.get_command(context, name)
        if isinstance(command, click.Group):
            yield from ((f"{name} {verb}", each) for verb, each in command.commands.items())
        if command and (not isinstance(command, click.Group) or command.invoke_without_command):
            yield name, command


def _with_dice_joined(typed: Sequence[str]) -> list[str]:
    """Dice and bonuses may be typed with spaces, like 1d20 + 5, or partly in words, like 4d6 drop lowest."""
    words: list[str] = []
    rest = list(typed)
    while rest:
        if words and looks_like_dice(words[-1]) and (found := KEEP_IN_WORDS.match(" ".join(["", *rest]))):
            words[-1] += as_an_operator(found)
            del rest[: len(found[0].split())]
            continue
        word = rest.pop(0)
        follows_dice = words and looks_like_dice(words[-1]) and re.fullmatch(r"[-+]([0-9].*)?", word)
        if follows_dice or (words and re.fullmatch(r"(.*[0-9])?[-+]", words[-1])):
            words[-1] += word
        else:
            words.append(word)
    return words


def lack_of_a_campaign(settings: Settings) -> Refusal | None:
    try:
        read_vocabulary(settings.to_read())
    except Refusal as refusal:
        return refusal if refusal.code == "no_campaign" else None
    return None


def _kinds(settings: Settings) -> Kinds:
    with suppress(Refusal):
        scope = settings.to_read()
        return Kinds(read_vocabulary(scope), read_latest_rolls(scope), read_attacks(scope))
    return Kinds(Vocabulary(), {}, {})


def _words(reader: Reader, reading: Reading) -> list[str]:
    options = [
        word
        for name in reader.params
        if name not in reader.arguments
        for value in reading.given(name)
        for word in ([f"--{name}"] if value is True else [f"--{name}", str(value)])
    ]
    by_place = [str(value) for name in reader.arguments for value in reading.given(name)]
    return [*reader.name.split(), *by_place, *options]


def _try_out(scope: Scope, command: Command) -> None:
    with viewing(scope) as view:
        rehearse(scope, view, command)


def _is_understood(command: click.Command, reader: Reader, reading: Reading, settings: Settings) -> bool:
    """A command that the rules would refuse, as for a result that stands, is still the one that was meant."""
    people = (name for name, param in reader.params.items() if kind_of(reader.name, param) == "character")
    names = {name for each in people for value in reading.given(each) for name in str(value).split(",")}
    if not reading.given("npc") and names - {"party", *reader.kinds.known.characters}:
        return False
    if reading.blanks:
        return True
    try:
        words = _words(reader, reading)[len(reader.name.split()) :]
        values = given(command.make_context(reader.name, words, obj=replace(settings)).params)
        declaration = declaration_named(reader.name)
        if declaration and declaration.example is not None and reader.name != "new":
            values |= {"rules": rules_from(values["rules"])} if values.get("rules") else {}
            _try_out(settings.to_write(), declaration.command(**values))
    except click.UsageError:
        return False
    except Refusal as refusal:
        if refusal.reason in _OF_A_NEW_WORD:
            return bool(reading.given("")) and not reader.kinds.names_someone(" ".join(map(str, reading.given("text"))))
        return refusal.code not in ("unknown_name", "bad_input") and refusal.reason not in _MISREAD
    return True


def _offer(reader: Reader, reading: Reading, shared: Sequence[str]) -> Offer:
    named = {name: values for name in reader.params if (values := reading.given(name))}
    arguments = {name: values[0] if len(values) == 1 else values for name, values in named.items()}
    blanks = {
        name: (name in reader.arguments and reader.params[name].metavar) or name.upper() for name in reading.blanks
    }
    is_a_list = reader.name.split()[-1] in ("show", "list", "fight", "rules", "campaigns")
    only_reads = is_a_list or reader.name in contents.sections()["Looking back"]
    only_reads |= reader.name == "export" and not reading.given("output")
    step = Step("you may mean", "run", reader.name, arguments, blanks)
    return Offer(step, [*shared, *_words(reader, reading)], only_reads, list(map(str, reading.given("dropped"))))


def _says_the_same(line: Sequence[str], typed: Sequence[str]) -> bool:
    one, other = ([name_key(word) for word in each] for each in (line, typed))
    return sorted(one) == sorted(other) and one[:2] == other[:2]


def _only_moves_words(reading: Reading, typed: Sequence[str]) -> bool:
    """A line that click took is nearly right, so a reading may lose nothing, and assume no command or new text."""
    is_lost = reading.given("dropped") or set(reading.blanks) - {"why"} or not reading.given("")
    return not (is_lost or set(reading.given("text")) - set(typed))


def offers_for(root: click.Group, args: Sequence[str], settings: Settings, is_well_formed: bool) -> list[Offer]:
    """The likeliest meanings of a line. With none, or if it means just what it says, its refusal stands."""
    shared, typed = apart(args)
    words = _with_dice_joined(typed)
    if not 0 < len(words) <= _MOST_WORDS:
        return []
    kinds, commands = _kinds(settings), dict(_commands(root))
    if (named := " ".join(words[:2])) in commands and words[1:]:
        commands = {named: commands[named]}
    readers = {name: Reader(name, command, kinds) for name, command in commands.items()}
    most = _FAR_FETCHED * (len(words) + 1)
    own_flags = {flag for each in getattr(commands.get(words[0]), "params", ()) for flag in each.opts}
    readings = sorted(
        (each for reader in readers.values() for each in reader.readings(words)), key=lambda each: each.cost
    )
    found: dict[tuple[str, ...], Offer] = {}
    for reading in readings[:_MOST_TRIED]:
        if reading.cost > most or len(found) == _MOST_OFFERED:
            break
        command, reader = commands[reading.command], readers[reading.command]
        line = (*sorted(_words(reader, reading)), *reading.blanks)
        if _says_the_same(_words(reader, reading), words) and not reading.blanks:
            if reading.cost < STRANGER:
                # Its form is right, so the refusal has the real reason, and other readings would only mislead.
                break
            continue
        if own_flags.intersection(reading.given("dropped")):
            # The command that was typed has that flag, so the fault is in its value.
            continue
        if line in found or (is_well_formed and not _only_moves_words(reading, words)):
            continue
        if not _is_understood(command, reader, reading, settings):
            lacks_a_reason = "why" in reader.params and not reading.given("why")
            if not (lacks_a_reason and _is_understood(command, reader, reading.plus(0, ("why", "why")), settings)):
                continue
            reading = reading._replace(blanks=("why",))
        found[line] = _offer(reader, reading, shared)
        most = min(most, reading.cost + _AS_LIKELY)
    return list(found.values())
