"""/sheet: showing a sheet, and reading one from a file."""

from asyncio import to_thread
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote, urlsplit

import aiohttp
import discord

from application.chat.moves import Move
from application.chat.names import only_character
from application.chat.requests import chat_request
from application.chat.sheets import ensure_may_import, import_sheet
from application.chat.status import ensure_current, latest_pin
from application.queries.characters import read_character
from application.queries.screen_model import current
from application.queries.sheets import SheetDocument, SheetLine, read_sheets
from application.transfer.party import PartyAnswer
from bot import buttons
from bot.turns import Turn
from bot.typed import Typed, options_in
from bot.wording import refusal_lines, safe
from domain.refusals import final


def _amount(line: SheetLine) -> str:
    return " ".join(filter(None, (line.shown, line.extra, line.words)))


def _entry(line: SheetLine) -> str:
    return f"{line.label} {_amount(line)}".strip() + (f" ({_amount(line.deals)})" if line.deals else "")


def _sheet_lines(sheet: SheetDocument, armour: str) -> Iterator[str]:
    facts = [f"level {sheet.level}"] * bool(sheet.level) + [f"{armour} {sheet.ac}"] * (sheet.ac is not None)
    facts += [f"{each.name} {each.value}" for each in sheet.numbers]
    facts += [_entry(sheet.initiative)] if sheet.initiative else []
    yield ", ".join([f"**{safe(sheet.name, 200)}**", *map(safe, facts)])
    for part in ("abilities", "saves", "skills", "attacks", "damage"):
        if lines := getattr(sheet, part):
            yield f"**{part.capitalize()}:** {safe(', '.join(map(_entry, lines)), 20_000)}"


def _read_lines(answer: PartyAnswer) -> Iterator[str]:
    # What is missing comes first, since a long answer goes on in a file.
    yield from (f"- {safe(each)}" for each in (*answer.left_out, *answer.notices))
    for character in answer.read:
        yield f"### {safe(character.name, 200)}{' (new)' if character.new else ''}"
        yield from (safe(line, 20_000) for line in character.lines)


async def _show(turn: Turn, who: str | None) -> None:
    member = await turn.member()
    sheets = await to_thread(read_sheets, member.scope, who or await to_thread(only_character, member))
    armour, lines = (await to_thread(current, member.scope)).book.armour, list[str]()
    for name, sheet in sheets.sheets.items():
        lines += _sheet_lines(sheet, armour)
        effects = (await to_thread(read_character, member.scope, name)).effects
        lines += [f"**{safe(each.name, 200)}:** {safe(each.text)}" for each in effects]
    await turn.answer(lines, whole="sheet.md")


async def show_or_read(turn: Turn, file: discord.Attachment | None, who: str | None) -> None:
    if not file:
        await _show(turn, who)
        return
    member = await turn.member()
    await to_thread(ensure_may_import, member, file.size)
    answer = await to_thread(import_sheet, member, file.filename, await file.read(), who, None)
    lines = [f"This is {answer.source}. **Nothing is saved yet.**"]
    if is_private := await turn.is_private(member):
        lines.append("**This thread is private, but the whole table sees a player character's sheet.**")
    view = buttons.save_sheet(await to_thread(latest_pin, member.scope), is_private)
    # The answer keeps Discord's link to the file, so that its button outlasts a restart.
    embed = Typed("sheet", {"file": file.url, "who": who}).embed()
    await turn.answer([*lines, *_read_lines(answer)], embed, view, whole="what-was-read.md")


async def save(turn: Turn, preview: discord.Message, pin: str) -> None:
    member, options = await turn.member(), options_in(preview)
    await to_thread(ensure_current, member.scope, Move(buttons.SHEET, 0, pin))
    link, who = str(options["file"]), str(options.get("who", "")) or None
    try:
        data = await turn.interaction.client.http.get_from_cdn(link)
    except (discord.NotFound, discord.Forbidden):
        raise final("file_gone", "Discord no longer has that file.", "attach it to /sheet again") from None
    table, name = turn.tables.of(member.campaign), unquote(urlsplit(link).path.rpartition("/")[2])
    await table.hear()
    answer = await to_thread(import_sheet, member, name, data, who, chat_request(0, preview.id))
    fault = await table.update()
    saved = ["Saved, and it will be posted later.", *refusal_lines(fault)] if fault else ["Saved."]
    # The sheet is saved by now, so a lost answer must not be followed by an error message.
    with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
        await turn.answer([*saved, *_read_lines(answer)], whole="what-was-read.md")
