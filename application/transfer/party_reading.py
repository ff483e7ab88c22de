"""From a party file or a character file to the command that would set the sheets. Nothing is recorded here."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from application.access.links import forbidden, gm_only
from application.access.seats import vet
from application.scope import Scope, reading
from domain.characters.entries import with_entries
from domain.characters.party import ImportParty
from domain.characters.sheets import SetCharacter
from domain.decisions import declaration_of
from domain.hints import Blank, retry, run
from domain.model.view import Draft
from domain.refusals import Refusal, bad_input, not_allowed
from domain.rulebooks.rulebook import Rulebook
from domain.terms import Sheet
from domain.text import has_words, listed, name_key
from infrastructure.readers.characters import MAX_BYTES
from infrastructure.readers.characters.files import read_character_file
from infrastructure.readers.characters.found_sheet import FoundSheet
from infrastructure.readers.party.files import read_party
from infrastructure.store.tokens import Grant

PARTY_FILE = "a party file"
_NEEDS = {"5e": ("scores", "dex save"), "pf2e": ("modifiers", "reflex")}
"""What a game's sheets hold for an ability, and one of their saves. A group's own version of its rulebook fits too."""


class SheetRead(NamedTuple):
    name: str
    lines: list[str]


class Reading(NamedTuple):
    command: ImportParty | SetCharacter
    """A seat's is the one that it could have typed."""
    seat: Grant | None
    file: str
    source: str
    sheets: list[SheetRead]
    left_out: list[str]
    notices: list[str]
    places: dict[str, str]
    """Where in a party file each character and each pair is."""


def read_party_file(
    scope: Scope, path: Path, encoding: str = "utf-8", *, character: str | None = None, seat: Grant | None = None
) -> Reading:
    """`character` says whose sheet the file is. A PDF may take seconds."""
    if seat:
        scope = replace(scope, view="players", by_player=True)
    own = _own_characters(scope, seat, character) if seat else []
    data = _contents(path)
    found = read_character_file(data, encoding)
    with reading(scope) as view:
        campaign = view.campaign
        if found:
            party = ImportParty((_change(scope.draft(campaign, view.archive), found),))
            source, left_out, notices, places = found.source, found.left_out, found.notices, {}
        else:
            table = read_party(data, path, encoding, campaign.book)
            party, source, left_out = table.command(), PARTY_FILE, []
            notices = (
                [f"Not read, since a sheet has no place for them: {listed(table.unread)}."] if table.unread else []
            )
            notices += table.notices
            places = dict.fromkeys(map(name_key, table.pairs), "the pairs") | table.places
    if seat or character:
        party = _for_one(party, own or [character or ""], notices)
    if not all(each.name for each in party.characters):
        raise bad_input("no_name", "the file gives no name.", retry("say whose sheet it is", character=Blank("WHO")))
    if found and not (seat or character or campaign.find(name := party.characters[0].name)):
        near = [each.name for each in campaign.characters.values() if has_words(name, each.name)]
        notices += [
            f"{name} is a new character. To change the sheet of {each}, name {each} for the file." for each in near
        ]
    sheets = [SheetRead(each.name, list(_lines(campaign.book, each))) for each in party.characters]
    command = _for_a_seat(party, campaign.rulebook, notices) if seat else party
    return Reading(command, seat, path.name, source, sheets, left_out, notices, places)


def _own_characters(scope: Scope, seat: Grant, named: str | None) -> list[str]:
    """Those whose sheets a seat's file may be. It refuses a seat that may change none."""
    with reading(replace(scope, view="players")) as view:
        if not view.campaign.is_on("players-roll"):
            raise gm_only()
        seated = map(view.campaign.character, view.campaign.seated(seat.characters))
        names = [named] if named else [each.name for each in seated if not each.npc]
        if not names:
            raise forbidden("not_your_character", "a seat acts only for its own characters.")
        vetted = (vet(seat, SetCharacter(name), view) for name in names)
        return [each.name for each in vetted if isinstance(each, SetCharacter)]


def _contents(path: Path) -> bytes:
    """One byte more than any reader takes, so that it can tell."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise bad_input(
            "unreadable_file", f"can't read {path}: {error.strerror}.", "name a PDF, JSON, TOML, CSV or xlsx file"
        ) from None


def _change(draft: Draft, found: FoundSheet) -> SetCharacter:
    """Nobody can mend another tool's file, so a value that the rules refuse is left out, and the rest is kept."""
    book = draft.campaign.book
    abilities_are, save = _NEEDS[found.game]
    if (
        not book.whole_bonus
        or book.ability_scale.are != abilities_are
        or all(save != r.uses[1] for r in book.saves.values())
    ):
        raise not_allowed(
            "other_rulebook",
            f"{found.source} is for the {found.game} rulebook, and this campaign uses {draft.campaign.rulebook}.",
            run("see the campaign's rules", "rules"),
            f"import it into a campaign that uses {found.game}",
        )
    blank = SetCharacter(" ".join(found.name.replace(",", " ").split()))

    def is_allowed(what: str, **entry: object) -> bool:
        try:
            with_entries(draft, Sheet(), replace(blank, **entry), secret=True)
        except Refusal as refusal:
            found.leave_out(what, refusal.message.splitlines()[0].rstrip("."))
            return False
        return True

    settings = {
        field: tuple(
            setting
            for name, value in entries.items()
            if is_allowed(wording.format(name), **{field: (setting := f"{name}={value}",)})
        )
        for field, entries, wording in (
            ("ability", found.abilities, "{}"),
            ("skill", found.skills, "{}"),
            ("attack", found.attacks, "the attack bonus of {}"),
            ("damage", found.damage, "the damage of {}"),
        )
    }
    level = found.level if is_allowed("level", level=found.level) else None
    return replace(blank, **settings, level=level, ac=found.ac if is_allowed("AC", ac=found.ac) else None)


def _for_one(party: ImportParty, names: list[str], notices: list[str]) -> ImportParty:
    """The one sheet of the file that is for one of these characters, under that character's name."""
    entries = party.characters
    pairs = [(each, name) for each in entries for name in names if name_key(each.name) == name_key(name)]
    pairs = pairs or [(each, name) for each in entries for name in names if has_words(each.name, name)]
    if len(entries) == len(names) == 1:
        pairs = [(entries[0], names[0])]
    if len(pairs) != 1:
        if len(names) > 1:
            message = f"it isn't clear whether the file is for {listed(names, 'or')}."
            raise bad_input("whose_sheet", message, retry("say whose sheet it is", character=Blank("WHO")))
        raise bad_input(
            "whose_sheet",
            f"the file doesn't have exactly one sheet for {names[0]}.",
            f"give a file with a row for {names[0]}",
        )
    [(entry, name)] = pairs
    if len(entries) > 1:
        notices.append(f"Only the sheet of {name} was read.")
    elif entry.name and name_key(entry.name) != name_key(name):
        notices.append(f"The file calls the character {entry.name}. The name here stays {name}.")
    retired = (name,) if entry.name in party.retired else ()
    return replace(party, characters=(replace(entry, name=name),), retired=retired)


def _for_a_seat(party: ImportParty, rulebook: str, notices: list[str]) -> SetCharacter:
    """Only the fields that a seat may send. The file's pairs become the character's own."""
    if name_key(party.rulebook or rulebook) != name_key(rulebook):
        raise not_allowed(
            "other_rulebook",
            f"this sheet is for the {party.rulebook} rulebook, and this campaign uses {rulebook}.",
            "if its numbers mean the same here, take the rulebook out of the file",
        )
    [entry], pairs = party.characters, {name_key(skill): ability for skill, ability in party.pairs}
    if entry.npc or entry.player or party.retired:
        notices.append("Not read, as only the GM sets them: who plays the character, and whether they are retired.")
    skills = tuple(
        f"{pairs[name]}/{each}" if (name := each.rpartition("=")[0]) in pairs else each for each in entry.skill
    )
    allowed = {field: getattr(entry, field) for field in declaration_of(entry).seat}
    return replace(SetCharacter(**allowed), skill=skills)


def _lines(book: Rulebook, entry: SetCharacter) -> Iterator[str]:
    def values(settings: tuple[str, ...], is_bonus: bool = False) -> dict[str, str]:
        parts = ((name.rpartition("/")[2], value) for name, _, value in (each.partition("=") for each in settings))
        return {name: f"+{value}" if is_bonus and value.isdecimal() else value for name, value in parts}

    facts = [
        f"{word} {value}" for word, value in (("level", entry.level), (book.armour, entry.ac)) if value is not None
    ]
    facts += [each.replace("=", " ") for each in entry.number]
    if facts:
        yield ", ".join(facts)
    skills, attacks, damage = (
        values(entry.skill, book.whole_bonus),
        values(entry.attack, book.whole_bonus),
        values(entry.damage),
    )
    saves = {rule.uses[1] for rule in book.saves.values()}
    parts = {
        "abilities": values(entry.ability, book.ability_scale.are == "modifiers"),
        "saves": {name.removesuffix(" save"): value for name, value in skills.items() if name in saves},
        "skills": {name: value for name, value in skills.items() if name not in saves},
        "attacks": {name: f"{value} ({damage[name]})" if name in damage else value for name, value in attacks.items()},
        "damage": {name: value for name, value in damage.items() if name not in attacks},
    }
    for title, part in parts.items():
        if part:
            # Weapons' names hold commas.
            joint = "; " if title in ("attacks", "damage") else ", "
            yield f"{title}: {joint.join(f'{name} {value}' for name, value in part.items())}"
