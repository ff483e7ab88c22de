"""The command in a process of its own, with discord.py's real connection, against a small Discord on loopback."""

import asyncio
import os
import signal
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager

import pytest
from aiohttp import test_utils, web

TOKEN = "made-up.for.this_test"
USER = {"id": "7", "username": "letitroll", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {
    "id": "7",
    "name": "letitroll",
    "description": "",
    "icon": None,
    "owner": USER,
    "verify_key": "",
    "bot_public": True,
    "bot_require_code_grant": False,
}
IDENTIFY, RESUME, HELLO = 2, 6, 10
ON_LOOPBACK = """
import runpy, signal, sys, discord, yarl
signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job is born deaf to it.
port = sys.argv.pop(1)
discord.http.Route.BASE = f"http://127.0.0.1:{port}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
runpy.run_module("cli", run_name="__main__")
"""


def answering(body, status=200):
    async def answer(_):
        # discord.py reads JSON only if the type has no charset.
        response = web.json_response(body, status=status)
        response.charset = None
        return response

    return answer


class Discord:
    def __init__(self):
        self.greetings = asyncio.Queue()
        """Each connection to the gateway, with what the bot said first."""
        self.answers = {
            "/users/@me": answering(USER),
            "/oauth2/applications/@me": answering(APPLICATION),
            "/applications/7/commands": answering([]),
            "/gateway": self.gateway,
        }

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 45_000}})
        ready = {"user": USER, "guilds": [], "session_id": "s", "resume_gateway_url": f"ws://{request.host}/gateway"}
        async for message in socket:
            if (sent := message.json())["op"] == IDENTIFY:
                await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
            if sent["op"] in (IDENTIFY, RESUME):
                self.greetings.put_nowait((socket, sent))
        return socket

    @asynccontextmanager
    async def with_the_bot(self, game):
        game("new Marsh Ash")
        app = web.Application()
        for path, answer in self.answers.items():
            app.router.add_route("*", path, answer)
        env = os.environ | {"LETITROLL_DISCORD_TOKEN": TOKEN, "LETITROLL_DB": game.location, "LETITROLL_LOG": "1"}
        async with test_utils.TestServer(app) as server, asyncio.timeout(60):
            command = (sys.executable, "-c", ON_LOOPBACK, str(server.port), "discord")
            bot = await asyncio.create_subprocess_exec(*command, env=env, stdout=PIPE, stderr=PIPE)
            try:
                yield bot
            finally:
                if bot.returncode is None:
                    bot.kill()
                    await bot.wait()


async def ending(bot):
    out, err = (each.decode() for each in await bot.communicate())
    assert TOKEN not in out + err and "Traceback" not in err
    return bot.returncode, out, err


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C can't be sent to one process there")
def test_it_connects_again_after_an_outage_and_stops_at_ctrl_c(game):
    async def play(discord):
        async with discord.with_the_bot(game) as bot:
            socket, first = await discord.greetings.get()
            await socket.close(code=4000)
            _, second = await discord.greetings.get()
            assert (first["op"], first["d"]["intents"], second["op"]) == (IDENTIFY, 1 | 1 << 9, RESUME)
            bot.send_signal(signal.SIGINT)
            return await ending(bot)

    status, out, _ = asyncio.run(play(Discord()))
    assert status == 0 and "client_id=7" in out and out.count("/table code:") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C can't be sent to one process there")
@pytest.mark.parametrize("path", ["/users/@me", "/gateway"])
def test_it_waits_for_a_discord_that_is_unreachable_at_the_start(game, path):
    async def play(discord):
        working, is_down = discord.answers[path], True

        async def answer(request):
            if is_down:
                request.transport.close()
                return web.Response()
            return await working(request)

        discord.answers[path] = answer
        async with discord.with_the_bot(game) as bot:
            assert b"The bot keeps trying." in await bot.stderr.readline()
            is_down = False
            await discord.greetings.get()
            bot.send_signal(signal.SIGINT)
            return await ending(bot)

    status, out, err = asyncio.run(play(Discord()))
    assert (status, out.count("/table code:"), err) == (0, 1, "")


def test_a_token_that_is_reset_while_it_runs_names_the_mend(game):
    async def play(discord):
        async with discord.with_the_bot(game) as bot:
            socket, _ = await discord.greetings.get()
            await socket.close(code=4004)
            return await ending(bot)

    status, _, err = asyncio.run(play(Discord()))
    assert status == 2 and "Reset Token" in err


@pytest.mark.parametrize(
    ("path", "answer", "mend"),
    [
        ("/users/@me", answering({"message": "401: Unauthorized", "code": 0}, 401), "Reset Token"),
        ("/applications/7/commands", answering({"message": "Invalid Form Body", "code": 50035}, 400), "Invalid Form"),
        (
            "/oauth2/applications/@me",
            answering(APPLICATION | {"interactions_endpoint_url": "https://example.invalid"}),
            "Interactions Endpoint URL",
        ),
    ],
)
def test_a_start_that_fails_names_the_mend(game, path, answer, mend):
    async def play(discord):
        discord.answers[path] = answer
        async with discord.with_the_bot(game) as bot:
            return await ending(bot)

    status, _, err = asyncio.run(play(Discord()))
    assert status != 0 and mend in err
