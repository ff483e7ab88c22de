"""All of a campaign's story, read in the two ways that the product has."""

from application.queries.story import reads
from application.queries.story.reels import read_reel
from application.scope import reading
from application.transfer.excerpts import excerpt_of
from projections.story.documents import FightCard, Fold, StoryRoll
from projections.story.telling import Telling


def folds_in(scenes):
    items = [each.blows if isinstance(each, FightCard) else each for scene in scenes for each in scene.items]
    return [each for each in items if isinstance(each, Fold)]


def rolls_in(scenes):
    """In full view or folded, with the rolls of groups."""
    lines = [each for scene in scenes for each in scene.items] + [
        line for each in folds_in(scenes) for line in each.lines
    ]
    return [part for each in lines if isinstance(each, StoryRoll) for part in (each, *each.members)]


def whole_chapter(scope, number):
    """As a page gets it that asks for all of its scenes, and opens every fold."""
    chapter = reads.read_chapter(scope, number)
    while chapter.next:
        more = reads.read_chapter(scope, number, chapter.next)
        chapter.scenes, chapter.next = chapter.scenes + more.scenes, more.next
    for fold in folds_in(chapter.scenes):
        opened = reads.read_fold(scope, fold.after, fold.upto)
        assert (opened.rolls, opened.next) == (fold.rolls, None)
        fold.lines = opened.lines
    return chapter


def whole_story(scope):
    """From the reads that pages make, which use what earlier reads have kept."""
    contents = reads.read_contents(scope, limit=10_000)
    chapters = [whole_chapter(scope, each.number) for each in contents.chapters]
    characters = [reads.read_character_story(scope, each.id) for each in contents.party]
    return contents, chapters, characters, reads.read_fortune(scope), reads.read_story(scope)


def told_afresh(scope):
    """From one pass, as it is published."""
    with reading(scope) as view:
        telling, chapters = Telling(excerpt_of(view, None)), []
        for chapter in telling.chapters():
            chapter.scenes, chapter.next = list(telling.scenes(chapter)), None
            chapters.append(chapter)
        return telling.contents(), chapters, telling.characters(), telling.fortune(), telling.numbers()


def all_reels(scope):
    reels, last = [read_reel(scope, 1)], read_reel(scope).upto
    while reels[-1].upto < last:
        reels.append(read_reel(scope, reels[-1].upto + 1))
    return reels
