"""What the bot needs of Discord, and what to do when Discord says no."""

import aiohttp
import discord

from domain.refusals import Refusal, bad_input, not_allowed
from domain.text import listed
from infrastructure.diagnostics import logger

_NEEDS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(_NEEDS, True))
_GRANT = "allow that for the bot's role, in Edit Channel > Permissions"


def ensure_permitted(held: discord.Permissions, where: str = "here") -> None:
    if missing := [label for name, label in _NEEDS.items() if not getattr(held, name)]:
        raise not_allowed("bot_lacks_permission", f"the bot lacks {listed(missing)} {where}.", _GRANT)


def wrong_token() -> Refusal:
    return bad_input(
        "bad_discord_token",
        "that is not a token that Discord takes.",
        "in Discord's Developer Portal, open your application's Bot page, press Reset Token, and copy the new one",
        "the Application ID, the Public Key and the Client Secret are not the token",
    )


def explained(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, discord.LoginFailure):
        return wrong_token()
    if isinstance(error, discord.Forbidden):
        needs = listed(_NEEDS.values())
        return not_allowed(
            "bot_lacks_permission", f"Discord keeps the bot out of the channel. It needs {needs}.", _GRANT
        )
    if isinstance(error, discord.NotFound):
        return not_allowed("channel_gone", "the table's channel is gone.", "open the table in another with /table")
    if isinstance(error, discord.HTTPException | discord.GatewayNotFound | aiohttp.ClientError | OSError):
        return Refusal("unavailable", "discord_unreachable", "Discord can't be reached.", "check the connection")
    logger().error("discord.failed", exc_info=error)
    return Refusal(
        "internal",
        "internal",
        f"letitroll met something that it can't handle ({type(error).__name__}).",
        "the host's terminal has the details",
    )
