"""The application's words as Discord's Markdown, in which users' text stays text."""

from collections.abc import Iterable, Iterator, Sequence

from application.chat.status import Status
from domain.catalogue import is_for_seats
from domain.hints import ASK_THE_GM, Step
from domain.refusals import Refusal
from domain.text import capitalised, counted, listed
from projections.documents.answers import Answer, ChangeAnswer, FightAnswer, RollAnswer
from projections.documents.fight import FightDocument, tally_text
from projections.documents.locks import LockDocument
from projections.documents.roll import RollDocument
from projections.exports.text import chat, fits_a_message, plain
from projections.luck.documents import LuckDocument
from projections.text.narration import ORIGINS

_LONGEST_LINE = 1_500
_MOST_LOCKS = 10


def safe(text: str, most: int = _LONGEST_LINE) -> str:
    return chat(text, most)


def message(lines: Iterable[str]) -> str:
    """As many whole lines as one message holds."""
    kept: list[str] = []
    for line in lines:
        if not fits_a_message("\n".join([*kept, line, "…"])):
            return "\n".join([*kept, "…"])
        kept.append(line)
    return "\n".join(kept)


def roll_line(roll: RollDocument) -> str:
    verdict = f", **{safe(roll.verdict, 200)}**" if roll.verdict else ""
    line = f"**#{roll.id}** {safe(roll.title, 500)}: {safe(roll.working, 900)}{verdict}"
    marks = [*roll.marks, ORIGINS[roll.origin]] if roll.origin in ("witnessed", "typed") else roll.marks
    if roll.status == "void":
        line = f"~~{line}~~"
    return f"{line} *({safe(', '.join(marks), 200)})*" if marks else line


def _secret(is_secret: bool) -> str:
    return " *(secret)*" if is_secret else ""


def _lock_line(lock: LockDocument) -> str:
    return f"**#{lock.check}** {safe(f'{lock.title}: {lock.verdict} ({lock.who})', 200)}{_secret(lock.secret)}"


def order_lines(fight: FightDocument, has_begun: bool = True) -> Iterator[str]:
    if fight.round is None:
        yield "No fight is going on."
        return
    yield f"**Round {fight.round}: {safe(fight.turn, 200)}'s turn**" if fight.turn and has_begun else "**Initiative**"
    if fight.waiting:
        yield f"Yet to roll: {safe(listed(fight.waiting), 500)}"
    totals = {each.character: each for each in fight.places}
    # Someone can fall who has no place in the order.
    for name in dict.fromkeys([*fight.order, *fight.down]):
        place, tally = totals.get(name), fight.death_saves.get(name)
        line = f"`{place.total if place else '-':>2}` {safe(name, 200)}{_secret(bool(place and place.secret))}"
        line += f" (down{f', {tally_text(tally)}' if tally else ''})" if name in fight.down else ""
        yield f"{line} ◀" if name == fight.turn and has_begun else line


def answer_lines(answer: Answer, commands: Sequence[str]) -> Iterator[str]:
    """Its next steps are shown if they are among the slash `commands`."""
    yield from dict.fromkeys(safe(each.together or each.text) + _secret(each.secret) for each in answer.told)
    if isinstance(answer, RollAnswer):
        yield from map(roll_line, answer.rolls or [answer])
    elif isinstance(answer, FightAnswer) and any(each.secret for each in answer.places):
        # The channel has the players' order, which leaves these out.
        yield from order_lines(answer)
    elif isinstance(answer, ChangeAnswer):
        yield "No longer standing:" if answer.released else "No result was released."
        yield from map(_lock_line, answer.released)
    yield from (f"-# {safe(notice)}" for notice in answer.notices)
    yield from (f"-# {_step_line(step, commands)}" for step in answer.steps if step.command in commands)


def _step_line(step: Step, commands: Sequence[str]) -> str:
    if step.command in commands:
        return f"{safe(step.words)}: `/{step.command}`"
    if step.command in ("roll", "reroll"):
        return f"{safe(step.words)}, with the button on #{step.arguments.get('id')}"
    if step.command:
        return f"{safe(step.words)}, in the browser or the terminal"
    options = " ".join(f"{name}:{value}" for name, value in (step.arguments | step.blanks).items())
    return safe(f"{step.words}: add {options}" if options else step.words)


def refusal_lines(refusal: Refusal, commands: Sequence[str] = (), is_gm: bool = False) -> Iterator[str]:
    """A refusal and its next steps. A step that is one of the `commands` is shown as a slash command."""
    first, _, pointer = plain(refusal.message).partition("\n")
    yield safe(capitalised(first), 1_000)
    if pointer:
        # A code block has letters of one width, so the ^ stays under the mistake in the dice.
        yield "```\n" + pointer[:300].replace("`", "'") + "\n```"
    if is_gm:
        yield from (f"- {_step_line(step, commands)}" for step in refusal.steps)
    else:
        own = [step for step in refusal.steps if not step.command or is_for_seats(step.command)]
        for step in own or [ASK_THE_GM]:
            yield f"- {_step_line(step, commands) if step.command in commands else safe(step.words)}"


def in_one_line(refusal: Refusal) -> str:
    """A refusal as the host's terminal shows it."""
    return f"{refusal.message} Next: {'; '.join(step.words for step in refusal.steps)}."


def status_lines(status: Status) -> Iterator[str]:
    state = status.state
    session = f"session {state.session}" if state.session else "no session open"
    yield f"**{safe(state.campaign)}**: {safe(', '.join(filter(None, (session, state.scene))))}"
    party = (each for each in state.characters.values() if not (each.npc or each.retired))
    yield safe("; ".join(", ".join(filter(None, (each.name, each.purse, *each.remarks))) for each in party), 500)
    if status.fight.round:
        yield next(order_lines(status.fight))
    if status.calls or status.asks:
        yield from ("### Waiting", *map(roll_line, status.calls), *(safe(ask, 200) for ask in status.asks))
    if state.locks:
        yield from ("### Results that stand", *map(_lock_line, reversed(state.locks[-_MOST_LOCKS:])))


def luck_lines(luck: LuckDocument) -> Iterator[str]:
    yield f"**{safe(luck.sentence)}**"
    yield from map(safe, luck.remarks)
    for name, each in luck.characters.items():
        if each.faces.count:
            figures = f"{counted(each.faces.count, luck.die)}, average {each.faces.average:.2f}"
            yield f"- {safe(name)}: {figures}{', unusual' if each.unusual else ''}"
