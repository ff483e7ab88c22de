"""Whether an erasure took only what may be erased, and told the table of all that the table lost."""

from collections.abc import Sequence

from domain.erasure.imports import brought_by
from domain.erasure.record import NAMINGS, REACH, is_seen
from domain.erasure.unseen import met_in
from domain.model import events as e
from domain.model.view import CampaignView
from domain.verify.arithmetic import require
from domain.verify.obligations import Obligations


def judge_erasure(view: CampaignView, due: Obligations, event: e.WordsErased) -> None:
    require(all(0 < each < event.position for each in event.events), "erases_ahead", "it names no earlier event")
    command = view.archive.command(event.undone) if 0 < event.undone < event.position else ()
    # Where a whole import was secret, the players' next event is another command's.
    command = [each for each in command if each.command == event.undone]
    read = {each.position: each for each in command}
    erased = list(filter(None, (read.get(position) or view.archive.event(position) for position in event.events)))
    for each in erased:
        where = f"event {each.position}"
        require(isinstance(each, REACH[event.what]), "not_erasable", f"{where} is not what it says it erases")
        require(each.is_erased, "words_not_erased", f"{where} still has its words")
        require(is_seen(view, each) != event.is_secret, "erasure_misfiled", f"{where} is for another audience")
        if event.what == "private" and due.sees_secrets and isinstance(each, e.CheckEvent):
            tellings = (own for own in view.check(each.check).events if isinstance(own, e.DiceHidden | e.RollRetold))
            is_kept = any(own.command == event.command for own in tellings)
            require(is_kept, "private_roll_lost", f"{where} is not kept for the GM")
    if event.what == "import":
        _judge_undone_import(view, event, command, erased, due.sees_secrets)
        return
    unnamed = {each.character for each in erased if event.what == "private" and isinstance(each, NAMINGS)}
    is_so = unnamed == set(event.characters) and not event.sessions
    if is_so and unnamed:
        is_kept = all(view.campaign.own(who).unseen for who in unnamed) or not due.sees_secrets
        is_so = is_kept and unnamed.isdisjoint(met_in(view.archive.all_after(0)))
    require(is_so, "hides_play", "it takes more than words out of sight")


def _judge_undone_import(
    view: CampaignView, event: e.WordsErased, command: Sequence[e.Event], erased: list[e.Event], sees_secrets: bool
) -> None:
    own = {each.position: each for each in command if isinstance(each, e.Brought)}
    # The table may have seen no roll of the import but by a reveal.
    rolls = [each for each in erased if isinstance(each, e.Brought)]
    is_whole = all(each.is_erased for each in own.values()) and all(each.command == event.undone for each in rolls)
    require(is_whole, "import_erased_in_part", "it erases other rolls than those of one whole import")
    if event.characters or event.sessions:
        brought = brought_by(view, event.undone, sees_secrets)
        is_imported = all(each.imported for each in command if isinstance(each, e.SessionStarted))
        require(
            (command or (event.undone and not sees_secrets))
            and is_imported
            and view.campaign.session not in event.sessions
            and brought.characters.issuperset(event.characters)
            and brought.sessions.issuperset(event.sessions),
            "hides_play",
            "it takes out of sight what is not that import's alone",
        )
