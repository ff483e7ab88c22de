"""What a front can offer while someone types."""

from msgspec import Struct

from application.scope import Scope, reading

_LATELY = 50


class Vocabulary(Struct, kw_only=True):
    """The names to offer while someone types."""

    characters: list[str] = []
    skills: list[str] = []
    tasks: list[str] = []
    dcs: list[str] = []
    threats: list[str] = []
    abilities: list[str] = []
    ability_words: dict[str, str] = {}
    """Each ability's short name, by its short and by its full name."""
    attacks: list[str] = []
    """The attacks and the damage on any sheet."""
    effects: list[str] = []


def read_vocabulary(scope: Scope) -> Vocabulary:
    with reading(scope) as view:
        campaign = view.campaign
        tasks = (lock.task for lock in reversed(view.archive.standing(campaign.last_check, 200)))
        sheets = [each.sheet for each in campaign.characters.values()]
        return Vocabulary(
            characters=[each.name for each in campaign.characters.values() if not each.retired],
            skills=sorted(campaign.skills()),
            tasks=list(dict.fromkeys(filter(None, tasks))),
            dcs=list(campaign.book.dcs),
            abilities=list(campaign.book.abilities),
            threats=list(campaign.book.saves),
            effects=list(campaign.book.effects),
            ability_words=dict(campaign.book.ability_words),
            attacks=sorted({name for sheet in sheets for name in (*sheet.attacks, *sheet.damage)}),
        )


def read_attacks(scope: Scope) -> dict[str, tuple[list[str], list[str]]]:
    """By each character's name, the attacks on their sheet, and the names of its damage."""
    with reading(scope) as view:
        characters = view.campaign.characters.values()
        return {each.name: (list(each.sheet.attacks), list(each.sheet.damage)) for each in characters}


def read_latest_rolls(scope: Scope) -> dict[str, int]:
    """The id of the latest roll of each who has rolled lately, and under "" that of anyone's."""
    with reading(scope) as view:
        last, found = view.campaign.last_check, {}
        for check in filter(None, map(view.find, range(max(last - _LATELY, 0) + 1, last + 1))):
            if not (check.void or check.is_erased):
                found[""] = found[view.campaign.name_of(check.call.who)] = check.id
        return found
