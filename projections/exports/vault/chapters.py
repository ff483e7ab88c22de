"""A chapter of the story and its parts, as Markdown in either dialect."""

from collections.abc import Iterable, Iterator, Sequence

from projections.exports.vault.dialects import Plain
from projections.exports.vault.text import broken, prose, quoted, text, text_lines
from projections.story.documents import (
    Card,
    CardLine,
    ChapterStory,
    FightCard,
    Figure,
    Fold,
    Moment,
    Scene,
    Story,
    StoryRoll,
    Words,
)

Block = list[str]
"""Lines that have a blank line on either side."""
Item = Words | StoryRoll | Fold | FightCard


def lines_of(blocks: Iterable[Block]) -> list[str]:
    return [line for block in blocks if block for line in ("", *block)][1:]


def heading(level: int, words: str) -> Block:
    return [f"{'#' * level} {text(words)}"]


def signs(starred: bool, secret: bool) -> str:
    return "★ " * starred + "*Secret:* " * secret


def figures(each: Sequence[Figure]) -> str:
    return " · ".join(f"**{text(figure.value)}** {text(figure.label)}" for figure in each)


def particulars(lines: Sequence[CardLine]) -> Block:
    return [f"- **{text(line.label)}:** {text(line.text)}" for line in lines]


class Writer:
    """`level` is that of a chapter's own heading."""

    def __init__(self, dialect: Plain, level: int) -> None:
        self.dialect = dialect
        self.level = level

    def moment(self, moment: Moment, where: str = "") -> str:
        label = f"**{text(moment.label)}**" if moment.label else ""
        lead = " ".join(filter(None, (label, moment.figure and f"({text(moment.figure)})")))
        told = ": ".join(filter(None, (lead, text(moment.title), text(moment.detail))))
        places = filter(None, (where, self.dialect.to_roll(moment.roll) if moment.roll else ""))
        return " · ".join(
            (f"- {signs(moment.starred, moment.secret)}{told}", *(f"*{text(each)}*" for each in moment.words), *places)
        )

    def _said(self, words: Words) -> list[str]:
        first, *rest = text_lines(words.text)
        if words.speaker and first.startswith(speaker := text(words.speaker)):
            first = f"**{speaker}**{first.removeprefix(speaker)}"
        return [signs(words.starred, words.secret) + first, *rest]

    def _words(self, words: Words) -> Block:
        if words.kind == "aside":
            return [f"{signs(words.starred, words.secret)}*{text(words.text)}*"]
        lines = self._said(words)
        if words.about:
            lines.append(f"*On {text(words.about)}*")
        return quoted(broken(lines)) if words.kind == "note" else broken(lines)

    def _roll(self, roll: StoryRoll) -> Iterator[str]:
        how = f" *({text(roll.how)})*" if roll.how else ""
        verdict = f", **{text(roll.verdict)}**" if roll.verdict else ""
        line = f"**#{roll.id}** {text(roll.title)}{how}: {text(roll.working)}{verdict}"
        marks = ", ".join(map(text, filter(None, [roll.gone, *roll.marks, roll.clock])))
        line = "★ " * roll.starred + (f"~~{line}~~" if roll.gone else line) + (f" *({marks})*" if marks else "")
        details = [[text(roll.modifiers)]] if roll.modifiers else []
        details += ([f"~~{text(was)}~~ *({text(cause)})*"] for was, cause in roll.struck)
        for note in roll.notes:
            first, *rest = self._said(note)
            details.append([f"*Note:* {first}" if note.kind == "note" and not note.secret else first, *rest])
        members = [each for member in roll.members for each in self._roll(member)]
        return self.dialect.roll(roll.id, line, details, members)

    def _fold(self, fold: Fold) -> Block:
        return self.dialect.fold(fold.label, lines_of(self._items(fold.lines))) if fold.lines else []

    def _fight(self, card: FightCard) -> Iterator[Block]:
        # The blows are written first, so that the turning points can link to them.
        blows = self._fold(card.blows)
        turning = [["Turning points:"], list(map(self.moment, card.moments))] if card.moments else []
        title = "Secret: " * card.secret + text(card.title)
        yield self.dialect.box("danger", title, lines_of([particulars(card.lines), *turning]))
        yield blows

    def _items(self, items: Iterable[Item]) -> Iterator[Block]:
        rolls: Block = []
        for item in items:
            if isinstance(item, StoryRoll):
                rolls += self._roll(item)
                continue
            yield rolls
            rolls = []
            if isinstance(item, FightCard):
                yield from self._fight(item)
            else:
                yield self._fold(item) if isinstance(item, Fold) else self._words(item)
        yield rolls

    def scenes(self, chapter: ChapterStory, scenes: Iterable[Scene]) -> Iterator[Block]:
        for scene in scenes:
            if not scene.continued and (scene.name or chapter.moments):
                yield heading(self.level + 1, scene.name or "What happened")
            yield from self._items(scene.items)

    def opening(self, chapter: ChapterStory) -> Iterator[Block]:
        """All that comes before the scenes."""
        yield heading(self.level, chapter.name)
        if facts := text(chapter.dateline):
            yield [f"*{facts}*"]
        if summary := chapter.summary:
            yield self.dialect.box("abstract", "Secret summary" if summary.secret else "Summary", prose(summary.prose))
        if chapter.moments:
            yield heading(self.level + 1, "Moments")
            yield list(map(self.moment, chapter.moments))

    def _card(self, card: Card, is_whole: bool) -> Iterator[str]:
        honours = f" *({text(', '.join(card.honours).lower())})*" if card.honours else ""
        counts = ", ".join(f"{text(each.value)} {text(each.label)}" for each in card.figures)
        yield f"- **{self.dialect.to_character(card.name)}**{honours}: {counts}"
        yield from (f"    - {text(line.label)}: {text(line.text)}" for line in card.lines if is_whole)

    def numbers(self, story: Story, level: int, with_whole_cards: bool) -> Iterator[Block]:
        if not story.cards:
            return
        yield heading(level, "The numbers")
        yield [figures(story.figures)]
        yield [
            f"- **{text(point.label)}** ({text(point.figure)}): {text(point.title)}: {text(point.detail)}"
            f" · {self.dialect.to_roll(point.roll)}"
            for point in story.turning_points
        ]
        yield ["The party:"]
        yield [line for card in story.cards for line in self._card(card, with_whole_cards)]
