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
_AUTHENTICATION_FAILED = 4004
"""How Discord closes the connection when the token is reset."""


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
    """Whether it may pass with nothing mended here."""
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
        needs = listed(_NEEDS.values())
        return not_allowed(
            "bot_lacks_permission", f"Discord keeps the bot out of the channel. It needs {needs}.", _GRANT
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
