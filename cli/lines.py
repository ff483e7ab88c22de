"""Rolls and answers as lines that a GM can read at a glance."""

from collections.abc import Iterator

import click

from cli.output import Document, bold, dim, struck

_COLOURS = {"success": "green", "partial": "yellow", "failure": "red"}


def outcome(text: str) -> str:
    return click.style(text, fg=_COLOURS.get(text.removeprefix("critical ")), bold=True)


def roll_line(check: Document, title: str | None = None, leave_out: str = "") -> str:
    marks = [mark for mark in check["marks"] if mark != leave_out]
    head = f"{title or check['title']}: {check['working']}"
    if check["status"] == "void" or check.get("fate", "live") != "live":
        body = struck(", ".join(filter(None, (head, check["verdict"]))))
    else:
        body = f"{head}, {outcome(check['verdict'])}" if check["verdict"] else head
    tail = click.style(f" [{', '.join(marks)}]", fg="magenta") if marks else ""
    return f"{'  ' * bool(check['group'])}{bold('#' + str(check['id']))} {body}{tail}"


def earlier_versions(check: Document) -> Iterator[str]:
    for version in check["struck"]:
        yield f"{'  ' * bool(check['group'])}   {dim('was:')} {struck(version)}"


def lock_line(lock: Document) -> str:
    who = ", ".join(lock["characters"])
    where = f" in {lock['scene']}" if lock["scene"] else ""
    what = f'"{lock["task"]}"' if lock["task"] else f"{lock['what']}{where}"
    result = f"{lock['winner']} wins" if lock["winner"] else lock["outcome"] or "rolled"
    reach = " only" if lock["personal"] and lock["task"] else ""
    secret = click.style(" [secret]", fg="magenta") if lock["secret"] else ""
    return f"{bold('#' + str(lock['check']))} {what}: {outcome(result)} ({who}{reach}){secret}"


def _told(answer: Document, leave_out: str) -> Iterator[str]:
    earned = [each["text"] for each in answer["told"] if each["type"] == "point.earned"]
    for each in answer["told"]:
        if each["type"] not in ("point.earned", leave_out):
            yield each["text"] + click.style(" [secret]", fg="magenta") * each["secret"]
    if len(earned) == 1:
        yield earned[0]
    elif earned:
        yield "A heroic point each: " + ", ".join(text.replace(" earns a heroic point", "") for text in earned)


def _roll(check: Document, rerolled: bool) -> Iterator[str]:
    if rerolled:
        yield roll_line(check, f"{check['character']} spends a heroic point ({check['points']} left)", "rerolled")
    else:
        yield roll_line(check)
    if "amended" in check["marks"] and not rerolled:
        yield from earlier_versions(check)
    yield from map(roll_line, check.get("members", ()))
    if check.get("whole"):
        yield check["whole"]
    if check.get("tied") and check["status"] == "open":
        yield dim(f"Settle it: letitroll settle {check['id']} --again, or --winner WHO")


def answer_lines(answer: Document, rerolled: bool = False) -> Iterator[str]:
    told = _told(answer, "point.spent" if rerolled else "")
    if "status" in answer:
        yield from map(dim, told)
        yield from _roll(answer, rerolled)
    else:
        yield from told
    if "released" in answer:
        yield "No longer standing:" if answer["released"] else "No result was released."
        yield from (f"  {lock_line(lock)}" for lock in answer["released"])
    if "post" in answer and not answer.get("secret"):
        yield dim("For the player, if they are to witness the dice:" if "status" in answer else "For the group's chat:")
        yield answer["post"]
    if "receipt" in answer:
        yield f"{dim('Receipt:')} {answer['receipt']}"
    for notice in answer["notices"]:
        yield f"{click.style('Note:', fg='yellow')} {notice}"
