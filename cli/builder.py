"""Making click commands, by hand or from a declaration in the domain."""

from collections.abc import Callable, Collection, Sequence
from inspect import cleandoc
from typing import Any, Literal, get_args, get_origin

import click
from msgspec import Struct
from msgspec.structs import FieldInfo, fields

from cli.interactive.completion import completer
from cli.settings import EVERYWHERE, ON_READS, ON_WRITES, Setting
from domain.dice.modifiers import as_number, looks_like_dice
from domain.terms import LEANS
from infrastructure.paths import with_home

_SET_NOT_ADDED = ("level", "ac")
"""Somebody who types --level +1 means one more, and would get 1."""


class WholeNumber(click.ParamType[int]):
    """A number that a database can hold. An id may be copied from the log with its #."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        number = as_number(str(value).removeprefix("#"))
        if number is None or abs(number) > 10**15:
            self.fail(f"{value!r} is not a whole number of at most 15 digits.", param, ctx)
        if param and param.name in _SET_NOT_ADDED and str(value).startswith("+"):
            self.fail(f"it is set, and not added to. Give the new {param.name}, with no +.", param, ctx)
        return number


class UserPath(click.Path):
    """A ~ is the home folder, also in letitroll's shell and on Windows, where nothing else expands it."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return with_home(value)


NUMBER = WholeNumber()
PATH = UserPath()


class CliCommand(click.Command):
    def __init__(self, *args: Any, example: str, writes: bool = False, reads: bool = True, **more: Any) -> None:
        super().__init__(*args, **more)
        self.example = example
        self.epilog = f"\b\nExample: letitroll {example}"
        self.params += EVERYWHERE + (ON_WRITES if writes else ON_READS if reads else [])
        self.parser: Any = None

    def make_parser(self, ctx: click.Context) -> Any:
        # Building it again for each line would be a fifth of what a check costs in the shell.
        self.parser = self.parser or super().make_parser(ctx)
        self.parser.ctx = ctx
        return self.parser

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Where the last argument is dice, a word like -d20+5 is that argument, though it looks like an option."""
        try:
            return super().parse_args(ctx, args.copy())
        except click.NoSuchOption as error:
            dice = next((each for each in args if each.startswith(error.option_name)), "")
            arguments = [param.name for param in self.params if isinstance(param, click.Argument)]
            if arguments[-1:] not in (["formula"], ["mod"]) or "--" in args or not looks_like_dice(dice):
                raise
            place = args.index(dice)
            return super().parse_args(ctx, [*args[:place], *args[place + 1 :], "--", dice])

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        shared = [param for param in self.params if isinstance(param, Setting)]
        options = [param for param in self.params if isinstance(param, click.Option) and param not in shared]
        if own := [record for option in options if (record := option.get_help_record(ctx))]:
            with formatter.section("Options"):
                formatter.write_dl(own)
        formatter.write_paragraph()
        formatter.write_text(f"Also {', '.join(param.opts[0] for param in shared)}: see letitroll --help.")


def command(
    name: str, example: str, writes: bool = False, reads: bool = True, params: Sequence[click.Parameter] = ()
) -> Callable[[Callable[..., Any]], click.Command]:
    """Decorate a function that takes the Settings, then its own arguments. It may return an exit status."""

    def make(function: Callable[..., Any]) -> click.Command:
        build = click.command(name, cls=CliCommand, example=example, writes=writes, reads=reads, params=list(params))
        return build(click.pass_obj(function))

    return make


class _Term(click.Option):
    """An option whose default is its declaration's. Passing over those not given halves the cost of a check."""

    def handle_parse_result(self, ctx: click.Context, opts: Any, args: list[str]) -> tuple[Any, list[str]]:
        if self.name in opts or self.required:
            return super().handle_parse_result(ctx, opts, args)
        return None, args


def parameters(
    declared: type[Struct], positional: Sequence[str] = (), hidden: Collection[str] = ()
) -> list[click.Parameter]:
    """The fields of a declaration as options, but for those that are `positional`."""
    by_name = {field.name: field for field in fields(declared)}
    ordered = [*positional, *(name for name in by_name if name not in positional)]
    return [_parameter(by_name[name], name in positional, name in hidden, "with_" in by_name) for name in ordered]


def _joined(_: click.Context, __: click.Parameter, names: Sequence[str]) -> str:
    return ",".join(names)


def _parameter(field: FieldInfo, positional: bool, hidden: bool, stacks: bool) -> click.Parameter:
    kind, meta = get_args(field.type)
    many = get_origin(kind) is tuple
    options = [each for each in (kind, *get_args(kind)) if each is not type(None)]
    choices = next((get_args(each) for each in options if get_origin(each) is Literal), None)
    is_number = int in options and str not in options
    shared: dict[str, Any] = {"required": field.required}
    if choices:
        shared["type"] = click.Choice(choices, case_sensitive=False)
    else:
        shared |= {"type": NUMBER if is_number else None, "shell_complete": completer(field.name)}
    if positional:
        placeholder = (meta.title or field.name.upper()) + ("..." if many else "")
        metavar = placeholder if field.required else f"[{placeholder}]"
        return click.Argument([field.name], nargs=-1 if many else 1, metavar=metavar, **shared)
    flag = f"--{field.encode_name.replace('_', '-')}"
    about = {"help": meta.description, "hidden": hidden}
    if field.name in LEANS and stacks:
        return _Term([flag, field.name], count=True, **about)
    if kind is bool:
        return _Term([flag, field.name], is_flag=True, **about)
    if field.name == "target":
        # It names several with commas. Left to click, the last of a repeated option would drop the others.
        return _Term([flag, field.name], multiple=True, callback=_joined, metavar=meta.title, **about, **shared)
    return _Term([flag, field.name], multiple=many, metavar=meta.title, **about, **shared)


def given(values: dict[str, Any]) -> dict[str, Any]:
    found = {name: value for name, value in values.items() if value is not None}
    for lean in LEANS:
        # Each --advantage after the first is one more, in a game that lets them stack.
        if type(times := found.get(lean)) is int:
            found[lean] = True
            if times > 1:
                found["with_"] = (*found.get("with_", ()), f"{lean}={times - 1}")
    return found


def described(made: click.Command, declared: type[Struct]) -> click.Command:
    made.help = cleandoc(declared.__doc__ or "")
    return made
