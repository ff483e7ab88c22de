"""The recap as Markdown."""

from collections.abc import Iterator
from itertools import groupby
from typing import BinaryIO

from projections.exports import recap
from projections.exports.excerpt import Excerpt
from projections.exports.recap import RecapRoll, RecapSession, Words
from projections.exports.text import markdown, plain


def _text(text: str) -> str:
    # Some renderers pass HTML through even after a backslash.
    return markdown(text).replace("\\<", "&lt;")


def _quote(text: str, secret: bool, indent: str = "") -> str:
    lines = [_text(line) for line in plain(text).split("\n") if line.strip()]
    return f"{indent}> {'*Secret:* ' * secret}" + f"  \n{indent}> ".join(lines)


def _roll(roll: RecapRoll, indent: str = "") -> Iterator[str]:
    how = f" *({_text(roll.how)})*" if roll.how else ""
    verdict = f", **{_text(roll.verdict)}**" if roll.verdict else ""
    line = f"**#{roll.id}** {_text(roll.title)}{how}: {_text(roll.working)}{verdict}"
    marks = ", ".join(map(_text, filter(None, [roll.gone, *roll.marks, roll.clock])))
    yield f"{indent}- " + (f"~~{line}~~" if roll.gone else line) + (f" *({marks})*" if marks else "")
    for was, cause in roll.struck:
        yield f"{indent}    - ~~{_text(was)}~~ *({_text(cause)})*"
    for member in roll.members:
        yield from _roll(member, indent + "    ")
    for number, (note, secret) in enumerate(roll.notes):
        yield f"{indent}    >\n" * bool(number) + _quote(note, secret, indent + "    ")


def _words(words: Words) -> str:
    if words.kind == "scene":
        return f"### {_text(words.text)}"
    if words.kind == "note":
        return _quote(words.text, words.secret)
    return f"*{'Secret: ' * words.secret}{_text(words.text)}*"


def _evening(evening: RecapSession) -> Iterator[str]:
    yield f"\n## {_text(evening.heading)}"
    if evening.facts:
        yield f"\n*{_text(' · '.join(evening.facts))}*"
    if highlights := [f"- **{_text(label)}:** {_text(text)}" for label, text in evening.highlights.lines()]:
        yield from ("", *highlights)
    for number, (kind, beats) in enumerate(groupby(evening.beats, lambda beat: beat.kind)):
        if kind == "roll":
            # Without a heading, the rolls would run on in the list of highlights.
            yield "\n### The rolls\n" if highlights and not number else ""
        for beat in beats:
            yield from _roll(beat) if isinstance(beat, RecapRoll) else ("", _words(beat))
    if evening.fingerprint:
        yield f"\nFingerprint at the end of this session: `{evening.fingerprint}`"


def _lines(excerpt: Excerpt) -> Iterator[str]:
    chapters = excerpt.chapters()
    yield f"# {_text(excerpt.view.campaign.name)}\n"
    yield _text(recap.introduction(excerpt, chapters))
    if excerpt.is_gms:
        yield "\n**This is the GM's copy. It shows any secrets.**"
    for evening in recap.evenings(excerpt, chapters):
        yield from _evening(evening)
    yield f"\n---\n\nFingerprint of the record: `{excerpt.fingerprint}`\n"
    yield f"Keep it. `letitroll verify --fingerprint {excerpt.fingerprint}` shows that nothing up to here has changed."


def write(excerpt: Excerpt, out: BinaryIO) -> None:
    out.writelines(f"{line}\n".encode() for line in _lines(excerpt))
