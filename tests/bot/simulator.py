"""Corrections to simcord, where it differs from Discord or allows what Discord has deprecated."""

from contextlib import contextmanager
from unittest.mock import patch

import discord
from simcord.http import router
from simcord.http.routes.interactions import execute_webhook
from simcord.http.routes.messages import get_history

VOICE = (discord.ChannelType.voice.value, discord.ChannelType.stage_voice.value)


def history(request):
    channel = request.backend.get_channel(request.int_arg("channel_id"))
    if channel.type in VOICE:
        request.require_channel_permissions(channel.id, "connect")
    if "after" in request.params:
        # Discord gives the oldest messages after an id, where simcord gives the newest.
        stored = request.backend.messages[channel.id].values()
        later = sorted(each.id for each in stored if each.id > int(request.params["after"]) and not each.is_ephemeral)
        if beyond := later[int(request.params["limit"]) :]:
            request.params = request.params | {"before": beyond[0]}
    return get_history(request)


@contextmanager
def like_discord():
    """Also fails a test in which the bot sends a follow-up in place of editing its "thinking" message."""
    deprecated = []

    def follow_up(request):
        if request.backend.interaction_by_token(request.args["token"]).loading:
            deprecated.append(request.json)
        return execute_webhook(request)

    better = {get_history: history, execute_webhook: follow_up}
    routes = {
        method: [(path, better.get(handler, handler)) for path, handler in own]
        for method, own in router._ROUTES.items()
    }
    with patch.dict(router._ROUTES, routes):
        yield
    assert deprecated == []
