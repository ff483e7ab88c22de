"""What differs between Markdown for any reader, as in the recap, and for Obsidian and Quartz, as in the notes."""

from collections.abc import Iterator, Mapping, Sequence

from projections.exports.file_names import file_names
from projections.exports.vault.text import broken, quoted, text, wikilink


class Plain:
    """CommonMark, with HTML's folds."""

    def box(self, kind: str, title: str, lines: Sequence[str]) -> list[str]:
        """Lines that are set apart. `kind` is one of Obsidian's callouts."""
        return [f"**{title}**", "", *lines]

    def fold(self, label: str, lines: Sequence[str]) -> list[str]:
        return [f"<details><summary>{label}</summary>", "", *lines, "", "</details>"]

    def roll(self, id: int, line: str, details: Sequence[Sequence[str]], members: Sequence[str]) -> Iterator[str]:
        """An item of a list. Each detail is one or more lines."""
        yield f"- {line}"
        for detail in details:
            yield from (f"    {' ' if place else '-'} {each}" for place, each in enumerate(broken(detail)))
        yield from (f"    {each}" for each in members)

    def to_roll(self, id: int) -> str:
        return f"#{id}"

    def to_character(self, name: str) -> str:
        return text(name)


def chapter_note(number: int) -> str:
    """It has only the number, so that a link outlasts a new title."""
    return f"sessions/Session {number}"


class Obsidian(Plain):
    """With callouts, wikilinks, and an id for each roll's block."""

    def __init__(self, party: Mapping[int, str]) -> None:
        self.notes = {id: f"characters/{stem}" for id, stem in file_names(party, "Character").items()}
        self.by_name = {name: self.notes[id] for id, name in party.items()}
        self.chapter = 0
        """The one that is being written."""
        self.told: dict[int, int] = {}
        """The chapter of each roll that has been written."""

    def box(self, kind: str, title: str, lines: Sequence[str]) -> list[str]:
        return quoted([f"[!{kind}] {title}", "", *lines] if lines else [f"[!{kind}] {title}"])

    def fold(self, label: str, lines: Sequence[str]) -> list[str]:
        return quoted([f"[!example]- {label}", "", *lines])

    def roll(self, id: int, line: str, details: Sequence[Sequence[str]], members: Sequence[str]) -> Iterator[str]:
        """Quartz finds an id only at the very end of an item, so no item has a list inside it."""
        self.told[id] = self.chapter
        *most, last = [f"- {line}", *(f"  {each}" for detail in details for each in detail)]
        yield from broken([*most, f"{last} ^roll-{id}"])
        yield from members

    def to_roll(self, id: int) -> str:
        return f"[[{chapter_note(self.told[id])}#^roll-{id}|roll {id}]]" if id in self.told else f"#{id}"

    def to_character(self, name: str) -> str:
        return wikilink(self.by_name[name], name) if name in self.by_name else text(name)
