"""The keys under which an event can be looked up again."""

from typing import Any

from domain.model import events as e
from domain.terms import Call

HOUSE_RULES_KEY = "h:"
"""Every event that sets a house rule or pairs a skill."""
EDITS_KEY = "e:"
"""Every note or summary that replaces an earlier version."""


def check_key(check: int) -> str:
    return "#" + str(check).zfill(9)


def session_key(session: int) -> str:
    return f"S{session:09}"


def roller_key(character: int) -> str:
    return f"w:{character}"


def request_key(actor: str, request: str) -> str:
    return f"r:{len(actor)}:{actor}:{request}"


def debt_key(debt: int) -> str:
    return f"d:{debt}"


def damage_key(attack: int) -> str:
    return f"h:{attack}"


def undone_key(command: int) -> str:
    return f"u:{command}"


def replaced_key(note: int) -> str:
    return f"n:{note:012}"


def filed_key(session: int) -> str:
    """The notes and summaries that are filed under a session."""
    return f"f:{session:09}"


def star_key(line: int) -> str:
    """The stars on a note or a line of chat. With 0, those on any roll."""
    return f"m:{line:012}"


def overwritten_key(where: str) -> str:
    return f"o:{where}"


def named_task_key(folded: str) -> str:
    return f"t:{folded}"


def scene_prefix(folded: str) -> str:
    return f"s:{folded}:"


def prefix_of(key: str) -> str:
    """What a lock's key shares with all named tasks, or with the rest of its scene."""
    return key[: key.find(":", 2) + 1 or 2]


def attempt_keys(call: Call) -> tuple[str, ...]:
    """What a check is a try at: its task or, with none, each roller's skill in this scene."""
    keys: tuple[str, ...] = ()
    if call.task_key:
        keys = (named_task_key(call.task_key),)
    elif call.is_attempt and not call.members:
        skills = (call.skill or call.ability, call.also) if call.also else (call.skill or call.ability,)
        keys = tuple(f"{scene_prefix(call.scene_key)}{who}:{skill}" for who in call.rollers for skill in skills)
    if call.own and call.is_attempt:
        # Without this key, a new name for the task would buy a player a new roll. No skill has a slash in its name.
        keys += (f"{scene_prefix(call.scene_key)}{call.who}:own/{call.skill or call.ability}",)
    return keys


def keys_of(event: Any) -> list[str]:
    kind = type(event)
    keys = [check_key(event.check)] if kind in e.ABOUT_A_CHECK and event.check else []
    if kind is e.CheckCalled:
        keys += (*attempt_keys(event.call), *map(roller_key, event.call.team))
        if event.call.attack:
            keys.append(damage_key(event.call.attack))
    elif kind is e.RollImported or kind is e.ImportSuperseded:
        found = event.found if kind is e.RollImported else event
        if found.fate == "overwritten":
            keys.append(overwritten_key(found.where))
    elif kind is e.CheckRolled:
        keys.append(roller_key(event.character))
    elif kind is e.CheckAmended:
        keys += (*attempt_keys(event.call), *map(roller_key, event.call.rollers))
    elif kind is e.CheckCollected:
        keys.append(debt_key(event.debt))
    elif kind is e.CheckRevealed:
        keys = list({key for inner in e.opened(event) for key in keys_of(inner) if key[0] != "r"})
    elif kind in e.WRITTEN:
        keys += [replaced_key(event.replaces[0]), EDITS_KEY] if event.replaces else []
        keys += [filed_key(event.session)] if event.session else []
    elif kind is e.ChatRetold:
        keys.append(replaced_key(event.first))
    elif kind is e.Starred:
        keys.append(star_key(event.line))
    elif kind is e.RulesSet or kind is e.SkillPaired:
        keys.append(HOUSE_RULES_KEY)
    elif kind is e.CommandUndone:
        keys.append(undone_key(event.undone))
    elif kind in (e.SessionStarted, e.SessionTitled, e.SessionEnded):
        keys.append(session_key(event.session))
    elif kind is e.SessionUndone:
        keys += map(session_key, (event.session, event.session - 1) if event.reopens else (event.session,))
    if event.request is not None:
        keys.append(request_key(event.actor, event.request))
    return keys
