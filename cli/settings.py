"""The options that every command takes, before or after its name."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

import click

from cli.interactive.completion import complete_campaign
from domain.hints import without
from domain.refusals import bad_input

if TYPE_CHECKING:
    from application.scope import Scope
    from infrastructure.db.database import Database


def _from_environment(name: str) -> Any:
    return field(default_factory=lambda: os.environ.get(name) or None)


def _say_waiting() -> None:
    print("Waiting for another command, such as an import or a rebuild, to finish...", file=sys.stderr)


@dataclass(repr=False, eq=False)
class Settings:
    db: str | None = _from_environment("LETITROLL_DB")
    campaign: str | None = _from_environment("LETITROLL_CAMPAIGN")
    actor: str | None = _from_environment("LETITROLL_ACTOR")
    json: bool = False
    request_id: str | None = None
    at: str | None = None
    view: Literal["gm", "players"] | None = None
    databases: dict[str | None, "Database"] = field(default_factory=dict)
    """Kept open from one line of a shell to the next."""
    typed: dict[str, str] = field(default_factory=dict)
    """The database and the campaign that this line named. A hint without them would act on another campaign."""

    def point_hints_at(self, made: str) -> None:
        """The line makes this campaign, so its hints must not act on another that was named."""
        if self.campaign:
            self.typed["campaign"] = made

    def database(self) -> "Database":
        if self.db not in self.databases:
            from infrastructure.db.database import Database

            self.databases[self.db] = Database(self.db, _say_waiting)
        return self.databases[self.db]

    def to_read(self, default_view: Literal["gm", "players"] = "gm") -> "Scope":
        from application.scope import Scope

        return Scope(self.database(), self.campaign, self.view or default_view, self.at)

    def to_write(self) -> "Scope":
        from application.scope import Scope

        if self.at is not None:
            raise bad_input("at_on_a_write", "--at only looks back, and this command writes.", without("at"))
        if self.view == "players":
            message = "--view players only reads, and this command writes: its answer may hold secrets."
            raise bad_input("view_on_a_write", message, without("view"))
        actor = self.actor or "GM"
        return Scope(self.database(), self.campaign, actor=actor, request_id=self.request_id, may_switch=True)


class Setting(click.Option):
    """An option that goes to the Settings, and not to the command's function."""

    def handle_parse_result(self, ctx: click.Context, opts: Any, args: list[str]) -> tuple[Any, list[str]]:
        if self.name in opts:
            value, args = super().handle_parse_result(ctx, opts, args)
            setattr(ctx.obj, self.name, value)
            if self.name in ("db", "campaign"):
                ctx.obj.typed[self.name] = value
        return None, args


def _setting(flag: str, description: str, **more: Any) -> Setting:
    return Setting([flag], help=description, expose_value=False, **more)


EVERYWHERE = [
    _setting("--db", "A SQLite file or a PostgreSQL URL. Also LETITROLL_DB.", metavar="PATH|URL"),
    _setting(
        "--campaign",
        "Default: the one last made, imported or used. Also LETITROLL_CAMPAIGN.",
        metavar="NAME",
        shell_complete=complete_campaign,
    ),
    _setting("--json", "Answer with one line of JSON, errors too.", is_flag=True),
]
ON_READS = [
    _setting("--at", "Read the campaign as it was at event N, check:N or session:N.", metavar="WHEN"),
    _setting("--view", "Read all, as the GM, or only what the players may see.", type=click.Choice(["gm", "players"])),
]
ON_WRITES = [
    _setting("--request-id", "Makes a command safe to repeat: the same id is recorded only once.", metavar="ID"),
    _setting("--actor", 'Who the log says gave the command. Default: "GM". Also LETITROLL_ACTOR.', metavar="NAME"),
]
_IS_A_FLAG = {each.opts[0]: each.is_flag for each in (*EVERYWHERE, *ON_READS, *ON_WRITES)}


def apart(args: Sequence[str]) -> tuple[list[str], list[str]]:
    """The words of a line that give these options, and the others."""
    shared, others, words = [], [], iter(args)
    for word in words:
        flag, has_value, _ = word.partition("=")
        if flag in _IS_A_FLAG:
            shared += [word] if has_value or _IS_A_FLAG[flag] else [word, next(words, "")]
        else:
            others.append(word)
    return shared, others
