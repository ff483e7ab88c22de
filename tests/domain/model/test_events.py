"""A new event can't be forgotten: each reader of the log handles its tag, or this file says why it needn't."""

from domain.model import check, transitions
from domain.model.events import TAGS
from domain.verify.campaign_events import OF_THE_CAMPAIGN
from domain.verify.check_events import OF_A_CHECK
from projections.text import narration


def left_out(*tables):
    return {tag for kind, tag in TAGS.items() if not any(kind in table for table in tables)}


def test_each_event_moves_the_campaign_or_a_check_on():
    moves = [kind for kind, move in transitions._EVOLVE.items() if move is not transitions._nothing]
    only_tell_the_story = {"session.titled", "situation.changed", "command.undone", "chat.imported", "session.summary"}
    looked_up_when_needed = {"check.keys_sealed", "lock.overridden", "import.skipped"}
    looked_up_when_needed |= {"import.keyed", "import.spreadsheet"}
    read_by_imports = {"import.speakers", "import.choices", "chat.retold"}
    assert left_out(moves, check._EVOLVE) == only_tell_the_story | looked_up_when_needed | read_by_imports


def test_each_event_has_its_sentence():
    told_as_the_rolls_line = {"check.rolled", "group.judged"}
    tables = (narration._STORY, narration._OF_A_CHARACTER, narration._OF_POINTS, narration._OF_A_CHECK)
    assert left_out(*tables) == told_as_the_rolls_line


def test_each_event_is_judged():
    judged_with_their_call = {"check.called", "check.dc_hidden", "check.sheet_veiled"}
    prove_nothing = {
        "campaign.renamed",
        "ask.dismissed",
        "import.skipped",
        "import.speakers",
        "import.keyed",
        "import.choices",
        "import.spreadsheet",
    }
    assert left_out(OF_THE_CAMPAIGN, OF_A_CHECK) == judged_with_their_call | prove_nothing


def test_each_event_says_who_may_see_it():
    assert [tag for kind, tag in TAGS.items() if not hasattr(kind, "audience")] == [], "give its class an `audience`"
