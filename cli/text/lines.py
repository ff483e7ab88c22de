"""Rolls and answers as lines that a GM can read at a glance."""

from collections.abc import Iterator

import click
from msgspec import UNSET

from cli.output import advice, bold, dim, pasteable, struck
from domain.hints import run
from projections.documents.answers import Answer, ChangeAnswer, FightAnswer, RollAnswer, SessionAnswer
from projections.documents.fight import FightDocument, tally_text
from projections.documents.locks import LockDocument
from projections.documents.roll import RollDocument

_COLOURS = {"success": "green", "partial": "yellow", "failure": "red"}


def coloured(verdict: str, outcome: str | None) -> str:
    return click.style(verdict, fg=_COLOURS.get(outcome or ""), bold=True)


def secret_tag(is_secret: bool) -> str:
    return click.style(" [secret]", fg="magenta") if is_secret else ""


def _indent(check: RollDocument) -> str:
    return "  " if check.group else ""


def roll_line(check: RollDocument, title: str | None = None, leave_out: str = "") -> str:
    marks = [mark for mark in check.marks if mark != leave_out]
    head = f"{title or check.title}: {check.working}"
    if check.status == "void" or check.fate not in (UNSET, "live"):
        body = struck(", ".join(filter(None, (head, check.verdict))))
    else:
        body = f"{head}, {coloured(check.verdict, check.outcome)}" if check.verdict else head
    tail = click.style(f" [{', '.join(marks)}]", fg="magenta") if marks else ""
    return f"{_indent(check)}{bold('#' + str(check.id))} {body}{tail}"


def earlier_versions(check: RollDocument) -> Iterator[str]:
    for version in check.struck:
        yield f"{_indent(check)}   {dim('was:')} {struck(version)}"


def lock_line(lock: LockDocument) -> str:
    title = f'"{lock.title}"' if lock.task else lock.title
    verdict = coloured(lock.verdict, lock.outcome)
    return f"{bold(f'#{lock.check}')} {title}: {verdict} ({lock.who}){secret_tag(lock.secret)}"


def fight_lines(fight: FightDocument) -> Iterator[str]:
    if fight.round is None:
        yield "No fight is going on."
        return
    yield bold(f"Round {fight.round}")
    fallen = dict.fromkeys(fight.down, "down")
    fallen |= {name: f"down, {tally_text(tally)}" for name, tally in fight.death_saves.items()}
    for each in fight.places:
        state = f" ({fallen.pop(each.character)})" if each.character in fallen else ""
        line = f"{each.total:>3} {each.character}{state}"
        yield (bold(f"> {line}") if each.character == fight.turn else f"  {line}") + secret_tag(each.secret)
    yield from (f"      {name} ({state})" for name, state in fallen.items())
    if fight.waiting:
        yield dim(f"Still to roll: {', '.join(fight.waiting)}")


def _told(answer: Answer, leave_out: str) -> Iterator[str]:
    earned = [each.together or each.text for each in answer.told if each.type == "point.earned"]
    for each in answer.told:
        if each.type not in ("point.earned", leave_out):
            yield each.text + secret_tag(each.secret)
    # Each of several has the same sentence for them all.
    yield from earned[:1]


def _roll(check: RollAnswer, rerolled: bool) -> Iterator[str]:
    if rerolled and check.spent:
        yield roll_line(check, f"{check.character} spends {check.spent} ({check.points} left)", "rerolled")
    else:
        yield from map(roll_line, check.rolls or [check])
    if check.order:
        yield f"{bold('Order:')} {', '.join(check.order)}"
    if "amended" in check.marks and not rerolled:
        yield from earlier_versions(check)
    yield from map(roll_line, check.members or ())
    if check.whole:
        yield check.whole
    if check.tied and check.status == "open":
        yield dim(pasteable(run("Settle it", "settle", id=check.id, again=True)) + ", or --winner WHO")


def _extras(answer: Answer) -> Iterator[str]:
    if isinstance(answer, RollAnswer):
        if answer.post and not answer.secret:
            # It has a line for each call, and `inert` has spelled out the breaks.
            yield from (dim("For the player, if they are to witness the dice:"), *answer.post.split(" ↵ "))
        if answer.receipt:
            yield f"{dim('Receipt:')} {answer.receipt}"
    elif isinstance(answer, SessionAnswer) and answer.post:
        yield from (dim("For the group's chat:"), answer.post)
    elif isinstance(answer, FightAnswer) and answer.round:
        yield from fight_lines(answer)
    elif isinstance(answer, ChangeAnswer):
        yield "No longer standing:" if answer.released else "No result was released."
        yield from (f"  {lock_line(lock)}" for lock in answer.released)


def answer_lines(answer: Answer, rerolled: bool = False) -> Iterator[str]:
    told = _told(answer, "point.spent" if rerolled else "")
    if isinstance(answer, RollAnswer):
        yield from map(dim, told)
        yield from _roll(answer, rerolled)
    else:
        yield from told
    yield from _extras(answer)
    yield from advice(answer.notices, answer.steps)
