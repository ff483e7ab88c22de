"""What a front can offer while someone types."""

from msgspec import Struct

from application.scope import Scope, reading


class Vocabulary(Struct, kw_only=True):
    """The names to offer while someone types."""

    characters: list[str]
    skills: list[str]
    tasks: list[str]
    dcs: list[str]
    threats: list[str]
    abilities: list[str]


def read_vocabulary(scope: Scope) -> Vocabulary:
    with reading(scope) as view:
        campaign = view.campaign
        tasks = (lock.task for lock in reversed(view.archive.standing(campaign.last_check, 200)))
        return Vocabulary(
            characters=[each.name for each in campaign.characters.values() if not each.retired],
            skills=sorted(campaign.skills()),
            tasks=list(dict.fromkeys(filter(None, tasks))),
            dcs=list(campaign.book.dcs),
            abilities=list(campaign.book.abilities),
            threats=list(campaign.book.saves),
        )
