"""A scene's words and rolls as HTML. There are tens of thousands of them, which is too many for a template."""

from collections.abc import Callable, Iterable, Mapping
from itertools import groupby

from msgspec import Struct

from projections.site.addresses import Addresses, line_anchor, roll_anchor
from projections.site.markup import link, text
from projections.story.documents import Fold, StoryRoll, Words

_SECRET = '<span class="pill hush">secret</span> '
_STAR = '<span class="star-sign" role="img" aria-label="starred">★</span> '
_HUSHED = ("secret", "DC hidden")
_CLASSES = {"note": "told", "aside": "happened", "chat": "said"}
_STYLES = {"emote": " emote", "out of character": " table-talk"}


class Lines(Struct, frozen=True):
    addresses: Addresses
    hues: Mapping[str, str]
    """By a player character's name, the class of their colour."""
    audit: Callable[[int], str] | None
    """The fold that goes under a roll that was played here."""

    def __call__(self, lines: Iterable[Words | StoryRoll | Fold]) -> str:
        """Rolls that follow each other make one list."""
        parts = []
        for are_rolls, run in groupby(lines, lambda line: isinstance(line, StoryRoll)):
            told = "".join(map(self._line, run))
            parts.append(f'<ol class="throws">\n{told}</ol>\n' if are_rolls else told)
        return "".join(parts)

    def _line(self, line: Words | StoryRoll | Fold) -> str:
        if isinstance(line, StoryRoll):
            return self._roll(line)
        if isinstance(line, Fold):
            told = self(line.lines or ())
            return told and f'<details class="fold"><summary>{text(line.label)}</summary>\n{told}</details>\n'
        about = ""
        if line.about and line.roll:
            about = f' <small class="dateline">{link(self.addresses.roll(line.roll), text(line.about))}</small>'
        return self._words(line, f' id="{line_anchor(line.position, line.kind)}"', about)

    def _words(self, words: Words, anchor: str = "", about: str = "") -> str:
        kind, told = _CLASSES[words.kind] + _STYLES.get(words.style or "", ""), text(words.text)
        if words.speaker and words.text.startswith(words.speaker):
            rest = words.text.removeprefix(words.speaker)
            hue = f' class="{self.hues[words.speaker]}"' if words.speaker in self.hues else ""
            told = f"<b{hue}>{text(words.speaker)}</b>{text(rest)}"
        if words.secret:
            kind, told = f"{kind} hidden-from-players", _SECRET + told
        return f'<p class="{kind}"{anchor}>{_STAR if words.starred else ""}{told}{about}</p>\n'

    def _member(self, roll: StoryRoll) -> str:
        """A tie may be rolled off in a later session, which then tells that roll."""
        if self.addresses.holds(roll.position):
            return self._roll(roll)
        told = link(self.addresses.roll(roll.id), f"#{roll.id} {text(roll.title)}")
        return f'<li class="throw"><span>{told}: {text(roll.working)}</span></li>\n'

    def _roll(self, roll: StoryRoll) -> str:
        anchor, what, rest = roll_anchor(roll.id), text(roll.title), ""
        audit = self.audit(roll.id) if self.audit and not roll.imported else ""
        if roll.starred:
            what = _STAR + what
        if roll.clock:
            what = f"<time>{text(roll.clock)}</time> {what}"
        if roll.how:
            what += f" <i>{text(roll.how)}</i>"
        for mark in roll.marks:
            what += f' <span class="pill{" hush" if mark in _HUSHED else ""}">{text(mark)}</span>'
        if roll.verdict:
            rest += f' <b class="throw-result {roll.outcome or ""}">{text(roll.verdict)}</b>'
        # An audit names the modifiers itself.
        for more in (roll.gone, None if audit else roll.modifiers):
            if more:
                rest += f'<p class="throw-more">{text(more)}</p>'
        for was, cause in roll.struck:
            rest += f'<p class="throw-more"><s>{text(was)}</s> {text(cause)}</p>'
        if roll.members:
            rest += f'<ol class="throws">\n{"".join(map(self._member, roll.members))}</ol>\n'
        for note in roll.notes:
            # A moment links to a starred one.
            rest += self._words(note, f' id="{line_anchor(note.position, note.kind)}"' if note.starred else "")
        working = text(roll.working)
        if roll.gone:
            what, working = f"<s>{what}</s>", f"<s>{working}</s>"
        return (
            f'<li class="throw{" gone" if roll.gone else ""}" id="{anchor}">'
            f'<a class="throw-id" href="#{anchor}">#{roll.id}</a> <span class="throw-what">{what}</span> '
            f'<span class="throw-sum">{working}</span>{rest}{audit}</li>\n'
        )
