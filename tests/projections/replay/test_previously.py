"""What "Previously on" chooses, and how long it takes."""

from random import Random

import pytest

from projections.replay.documents import ShownSummary
from projections.replay.previously import MOST_CHAPTERS, Material, chosen_chapters, previously
from projections.replay.reading_time import cut_prose, cut_text, seconds_for, seconds_for_prose
from projections.story.documents import ChapterHeading, Moment, Summary
from projections.story.prose import plain_text, prose_of

SENTENCE = "The party crossed the *drowned* nave, and found [the bell](https://example.org). "
TEXTS = (SENTENCE, "W", "鐘が鳴る。", "- one\n  - two\n", "> a\n\n")


def material(number, summary="", titles=(), name="Session"):
    after = number * 1000
    heading = ChapterHeading(
        number=number, session=number, title=None, name=name, date=None, day=None, open=False, imported=False,
        after=after, upto=after + 1000, facts=[],
    )  # fmt: skip
    moments = [
        Moment(
            label="Natural 20", mood=None, figure="", title=title, detail="d20 (20) + 4 = 24", roll=None,
            position=after + 1 + place, chapter=number, weight=place % 100 + 1, starred=False, can_star=True,
            secret=False,
        )
        for place, title in enumerate(titles)
    ]  # fmt: skip
    written = Summary(position=after, source=summary, prose=prose_of(summary), secret=False) if summary else None
    return Material(heading, written, moments)


def words_of(beat, part):
    if isinstance(beat.shows, ShownSummary):
        return plain_text(beat.shows.summary.prose)
    return f"{beat.shows.moment.title} {beat.shows.moment.detail}" if beat.shows else part.title


@pytest.mark.parametrize("count", [1, 2, 5, MOST_CHAPTERS])
def test_it_takes_five_minutes_at_most_and_every_card_can_be_read(count):
    dice = Random(count)

    def text():
        return dice.choice(TEXTS) * dice.choice((1, 5, 120))

    for _ in range(6):
        chapters = [
            material(number, text(), [text() for _ in range(dice.choice((0, 3, 40)))], text())
            for number in range(1, count + 1)
        ]
        parts = previously(chapters)
        beats = [(beat, part) for part in parts for beat in part.beats]
        assert sum(beat.seconds for beat, _ in beats) < 300
        assert all(len(words_of(beat, part)) / beat.seconds <= 17 and beat.seconds >= 1.5 for beat, part in beats)
        assert [type(part.beats[1].shows) for part in parts] == [ShownSummary] * count
        positions = [beat.position for beat, _ in beats]
        assert positions == sorted(positions)


def test_what_fits_is_played_whole_and_a_long_summary_gets_the_time_that_is_left():
    short, long = previously([material(1, SENTENCE, ["Mira, climb"]), material(2, SENTENCE * 200, ["Bo, swim"])])
    assert (short.beats[1].shows.summary.prose, short.beats[1].shows.is_cut) == (prose_of(SENTENCE), False)
    assert long.beats[1].shows.is_cut and long.beats[1].seconds > 240
    assert [part.beats[2].shows.moment.title for part in (short, long)] == ["Mira, climb", "Bo, swim"]


def test_of_too_many_moments_the_weightiest_are_played_in_their_order():
    [part] = previously([material(1, titles=[f"roll {number:02}" for number in range(100)])])
    titles = [beat.shows.moment.title for beat in part.beats[1:]]
    assert 50 < len(titles) < 100
    assert titles == [f"roll {number}" for number in range(100 - len(titles), 100)]


def test_a_long_campaign_is_told_from_its_start_to_its_latest_sessions():
    weights = dict.fromkeys(range(1, 2001), 10) | {700: 90, 1999: 0}
    chosen = chosen_chapters(weights, {150, 1400})
    assert len(chosen) == MOST_CHAPTERS and chosen == sorted(chosen)
    assert {150, 700, 1400, 1997, 1998, 2000} <= set(chosen)
    assert chosen_chapters({1: 0, 2: 5, 3: 0}, {3}) == [2, 3]


def test_words_are_cut_after_a_sentence_or_a_word_and_keep_their_form():
    assert cut_text("They ran to the old gate. Then it fell on them all.", 3.6) == "They ran to the old gate…"
    assert cut_text("They ran to the old gate and it fell", 3) == "They ran to the old…"
    start = cut_prose(prose_of(SENTENCE * 9), 9)
    assert plain_text(start).endswith("…") and seconds_for_prose(start) <= 9
    assert [each.kind for each in start[0].children[:4]] == ["text", "em", "text", "link"]
    assert seconds_for("鐘が鳴る") > seconds_for("bell")
