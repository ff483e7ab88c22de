"""What the bot needs of Discord, and what to do when Discord says no."""

import aiohttp
import discord

from bot.places import is_private_thread
from domain.refusals import Refusal, bad_input, not_allowed
from domain.text import listed
from infrastructure.diagnostics import logger

_LABELS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "connect": "Connect",
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(_LABELS, True))
"""What the invitation link asks for, which is enough for every kind of channel."""
_GRANT = "allow that for the bot's role, in Edit Channel > Permissions"
_MENTION = "in a private thread, mention the bot once, which adds it to the thread"
_AUTHENTICATION_FAILED = 4004
"""The code with which Discord closes the connection when the token is reset."""


def _needed_in(channel: object) -> list[str]:
    # Send Messages has no effect in a thread. In a forum it is the right to open posts, which the bot never does.
    send = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    needed = ["view_channel", send, "embed_links", "attach_files", "read_message_history"]
    # Without Connect, Discord refuses to give a voice channel's history.
    return [*needed, "connect"] if isinstance(channel, discord.VoiceChannel | discord.StageChannel) else needed


def ensure_permitted(channel: object, held: discord.Permissions, where: str = "here") -> None:
    if missing := [_LABELS[name] for name in _needed_in(channel) if not getattr(held, name)]:
        step = (
            f"{_GRANT} of the channel or forum that has the thread" if isinstance(channel, discord.Thread) else _GRANT
        )
        raise not_allowed("bot_lacks_permission", f"the bot lacks {listed(missing)} {where}.", step)


async def ensure_invited(client: discord.Client, channel: discord.abc.Snowflake | None) -> None:
    """A command can reach the bot from a private thread in which the bot can neither read nor post."""
    if channel and is_private_thread(channel):
        try:
            await client.fetch_channel(channel.id)
        except discord.Forbidden:
            raise not_allowed("bot_lacks_permission", "the bot is not in this private thread.", _MENTION) from None


def wrong_token() -> Refusal:
    return bad_input(
        "bad_discord_token",
        "that is not a token that Discord takes.",
        "in Discord's Developer Portal, open your application's Bot page, press Reset Token, and copy the new one",
        "the Application ID, the Public Key and the Client Secret are not the token",
    )


def ensure_commands_come_here(application: discord.AppInfo | None) -> None:
    if application and application.interactions_endpoint_url:
        raise not_allowed(
            "commands_go_elsewhere",
            "Discord sends this application's commands to a web address, and so not to the bot.",
            "in Discord's Developer Portal, clear the Interactions Endpoint URL on its General Information page",
        )


def unreachable() -> Refusal:
    return Refusal("unavailable", "discord_unreachable", "Discord can't be reached.", "check the connection")


def is_an_outage(error: Exception) -> bool:
    """Whether the error may go away by itself, so that trying again makes sense."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    is_the_network = isinstance(error, aiohttp.ClientError | ConnectionError | TimeoutError)
    return is_the_network and not isinstance(error, aiohttp.ClientConnectorCertificateError)


def explained(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, discord.LoginFailure) or (
        isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED
    ):
        return wrong_token()
    if isinstance(error, discord.Forbidden):
        return not_allowed(
            "bot_lacks_permission",
            "Discord keeps the bot out of the channel. It needs View Channel, Send Messages (in a thread, Send Messages"
            " in Threads), Embed Links, Attach Files and Read Message History, and in a voice channel Connect.",
            _GRANT,
            _MENTION,
            "unlock the thread, if it is locked",
        )
    if isinstance(error, discord.NotFound):
        return not_allowed("channel_gone", "the table's channel is gone.", "open the table in another with /table")
    if isinstance(error, discord.HTTPException) and error.status == 400:
        return not_allowed("discord_refused", f"Discord refused what the bot sent: {error.text}", "report this fault")
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return unreachable().with_steps(
            "Python doesn't trust its certificate: on a Mac, run Install Certificates.command in Python's folder",
            "or set SSL_CERT_FILE to a file of the certificates that this computer trusts",
        )
    if isinstance(error, discord.HTTPException | discord.ConnectionClosed | aiohttp.ClientError | OSError):
        return unreachable()
    logger().error("discord.failed", exc_info=error)
    return Refusal(
        "internal",
        "internal",
        f"letitroll met something that it can't handle ({type(error).__name__}).",
        "the host's terminal has the details",
    )
