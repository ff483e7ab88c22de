"""WebKit and Firefox as Debian ships them, which Playwright can't drive. Both take WebDriver's commands."""

import json
import os
import socket
import subprocess
import time
from base64 import b64decode
from contextlib import ExitStack, contextmanager, suppress

import httpx

from tests.programs import free_port, need

PATIENCE = 60
PHONE = {"width": 360, "height": 800}
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"


class DriverError(Exception):
    pass


def eventually(attempt, wanted):
    """The first true answer. A page that is being drawn again, or a driver that is starting, may refuse meanwhile."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(DriverError, FileNotFoundError, httpx.ConnectError):
            if answer := attempt():
                return answer
        time.sleep(0.2)
    answer = attempt()
    assert answer, f"waited in vain for {wanted}"
    return answer


class Browser(ExitStack):
    """What a player does. A subclass starts its browser, and delivers each `command` to it."""

    def launch(self, folder, *line, **options):
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", **options.pop("env", {})}
        process = self.enter_context(subprocess.Popen(line, env=environment, **options))
        self.callback(process.terminate)
        return process

    def open(self, url):
        self.command("Navigate", url=url)

    def evaluate(self, expression, *values):
        return self.command("ExecuteScript", script=f"return {expression}", args=values)

    def _find(self, xpath):
        return self.command("FindElement", using="xpath", value=xpath)[_ELEMENT]

    def press(self, label):
        def click():
            self.command(
                "ElementClick", id=self._find(f"//*[self::button or self::summary][.='{label}' or h2='{label}']")
            )
            return True

        eventually(click, label)

    def type(self, field, text):
        self.command("ElementSendKeys", id=self._find(f"//*[@name='{field}' or @id='{field}']"), text=text)

    def sees(self, selector, text):
        shown = "[...document.querySelectorAll(arguments[0])].map((node) => node.innerText).join()"
        eventually(lambda: text in self.evaluate(shown, selector), f"{text!r} in {selector}")

    def fits_a_phone(self, picture):
        # WebKit's screenshot is of what it last painted.
        self.evaluate("new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)))")
        picture.write_bytes(b64decode(self.command("TakeScreenshot")))
        window, page = self.evaluate("[innerWidth, document.documentElement.scrollWidth]")
        assert page <= window == PHONE["width"], f"the page is {page} wide, and the window {window}"


@contextmanager
def as_a_phone(engine, home):
    home.mkdir()
    with engine() as browser:
        browser.start(home)
        browser.command("SetWindowRect", **PHONE)
        yield browser


class WebKit(Browser):
    _ROUTES = (
        ("Navigate", "POST", "url"),
        ("ExecuteScript", "POST", "execute/sync"),
        ("FindElement", "POST", "element"),
        ("ElementClick", "POST", "element/{id}/click"),
        ("ElementSendKeys", "POST", "element/{id}/value"),
        ("SetWindowRect", "POST", "window/rect"),
        ("TakeScreenshot", "GET", "screenshot"),
    )

    def start(self, folder):
        # Its toolbar would keep the window wider than a phone.
        (folder / ".config/gtk-3.0").mkdir(parents=True)
        (folder / ".config/gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; border-width: 0 }")
        screen = self.launch(
            folder, need("Xvfb", "xvfb"), "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE
        )
        display = f":{int(screen.stdout.readline())}"
        port = free_port()
        self.launch(folder, need("WebKitWebDriver", "webkit2gtk-driver"), f"--port={port}", env={"DISPLAY": display})
        self.http = self.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False)
        )
        eventually(lambda: self._request("GET", "/status"), "WebKitWebDriver")
        self.session = "/session/" + self._request("POST", "/session", {"capabilities": {}})["sessionId"]
        self.callback(self._request, "DELETE", self.session)

    def _request(self, method, path, body=None):
        response = self.http.request(method, path, json=body)
        if response.is_error:
            raise DriverError(response.text)
        return response.json()["value"]

    def command(self, name, **body):
        method, path = next((method, path) for known, method, path in self._ROUTES if known == name)
        return self._request(method, f"{self.session}/{path.format(**body)}", body if method == "POST" else None)


class Firefox(Browser):
    """Debian has no geckodriver, so this speaks Marionette, as that would: JSON, after its length and a colon."""

    def start(self, folder):
        settings = {
            "marionette.port": 0,
            "toolkit.legacyUserProfileCustomizations.stylesheets": True,
            # Firefox would otherwise call its maker's hosts.
            "network.dns.disabled": True,
        }
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in settings.items())
        (folder / "user.js").write_text("".join(lines))
        # Its toolbars would keep the window wider than a phone.
        (folder / "chrome").mkdir()
        (folder / "chrome/userChrome.css").write_text(
            "* { min-width: 0 !important } #navigator-toolbox { display: none }"
        )
        program = need("firefox-esr", "firefox-esr")
        self.launch(folder, program, "--headless", "--marionette", "--no-remote", "--profile", folder)
        port = int(eventually((folder / "MarionetteActivePort").read_text, "Firefox"))
        connection = self.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
        self.wire = self.enter_context(connection.makefile("rwb"))
        self._receive()
        self.command("NewSession")

    def _receive(self):
        length = b""
        while (digit := self.wire.read(1)).isdigit():
            length += digit
        return json.loads(self.wire.read(int(length)))

    def command(self, name, **body):
        message = json.dumps([0, 0, f"WebDriver:{name}", body]).encode()
        self.wire.write(b"%d:%s" % (len(message), message))
        self.wire.flush()
        _, _, error, result = self._receive()
        if error:
            raise DriverError(error["message"])
        return result.get("value")
