"""Chromium and Firefox behind the same few methods, each with one tab and no network.

An action is one of WebDriver's: `("move", x, y)`, `("down", button)` or `("up", button)`.
"""

import base64
import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

import pytest

_FIREFOX_SETTINGS = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "app.normandy.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "browser.newtabpage.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
}
#: WebDriver's codes for the keys that are no letters.
_KEYS = {
    **{"Backspace": "\ue003", "Tab": "\ue004", "Enter": "\ue006", "Escape": "\ue00c"},
    **{"Shift": "\ue008", "Control": "\ue009", "Space": " "},
    **{"ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015"},
}


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"there is no {names[0]} on the PATH")


class Chromium:
    def __init__(self, browser):
        self.tab = browser.new_context(offline=True, reduced_motion="reduce").new_page()
        self.session = self.tab.context.new_cdp_session(self.tab)
        self.complaints, self.fingers = [], []
        self.tab.on("console", lambda message: self.complaints.append(message.text))
        self.tab.on("pageerror", self.complaints.append)
        self.tab.on("request", self._note_request)

    def _note_request(self, request):
        if not request.is_navigation_request() and not request.url.startswith("blob:"):
            self.complaints.append(request.url)

    def open(self, url):
        self.tab.goto(url)

    def resize(self, width, height, touch):
        self.session.send("Emulation.setTouchEmulationEnabled", {"enabled": touch})
        self.tab.set_viewport_size({"width": width, "height": height})

    def evaluate(self, script):
        return self.tab.evaluate(script)

    def screenshot(self, path):
        self.tab.screenshot(path=path)

    def press(self, *keys):
        self.tab.keyboard.press("+".join(keys))

    def mouse(self, *actions):
        for kind, *rest in actions:
            if kind == "move":
                self.tab.mouse.move(*rest)
            else:
                getattr(self.tab.mouse, kind)(button=("left", "middle", "right")[rest[0]])

    def touch(self, *paths, hold=0):
        """A finger along each path of points, all at once, which rests `hold` ms at the end."""

        def send(kind, points):
            fingers = [{"x": x, "y": y} for x, y in points]
            self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

        for step, points in enumerate(zip(*paths, strict=True)):
            send("touchMove" if step else "touchStart", points)
        self.tab.wait_for_timeout(hold)
        send("touchEnd", [])


class Firefox:
    """Speaks WebDriver BiDi, since Playwright drives only its own build of Firefox."""

    def __init__(self, socket):
        self.socket, self.numbers, self.complaints = socket, count(), []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        # The first tab never has the focus.
        self.context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **parameters):
        self.socket.send(
            json.dumps({"id": next(self.numbers), "method": method, "params": parameters})
        )
        while (message := json.loads(self.socket.recv(timeout=120)))["type"] == "event":
            self.complaints.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def resize(self, width, height, touch):
        size = {"width": width, "height": height}
        self.call("browsingContext.setViewport", context=self.context, viewport=size)

    def evaluate(self, script):
        answer = self.call(
            "script.evaluate",
            expression=f"Promise.resolve({script}).then((value) => JSON.stringify(value ?? null))",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def screenshot(self, path):
        shot = self.call("browsingContext.captureScreenshot", context=self.context)
        path.write_bytes(base64.b64decode(shot["data"]))

    def _perform(self, *sources):
        self.call("input.performActions", context=self.context, actions=sources)

    def press(self, *keys):
        strokes = [("keyDown", key) for key in keys] + [("keyUp", key) for key in keys[::-1]]
        actions = [{"type": kind, "value": _KEYS.get(key, key)} for kind, key in strokes]
        self._perform({"type": "key", "id": "keys", "actions": actions})

    def _pointer(self, name, kind, actions):
        fields = {
            "move": ("x", "y"),
            "down": ("button",),
            "up": ("button",),
            "pause": ("duration",),
        }
        steps = [
            {"type": step if step == "pause" else f"pointer{step.title()}"}
            | dict(zip(fields[step], map(round, rest), strict=True))
            for step, *rest in actions
        ]
        return {
            "type": "pointer",
            "id": name,
            "parameters": {"pointerType": kind},
            "actions": steps,
        }

    def mouse(self, *actions):
        self._perform(self._pointer("mouse", "mouse", actions))

    def touch(self, *paths, hold=0):
        fingers = []
        for index, (first, *rest) in enumerate(paths):
            moves = [("move", *point) for point in rest]
            actions = [("move", *first), ("down", 0), *moves, ("pause", hold), ("up", 0)]
            fingers.append(self._pointer(f"finger {index}", "touch", actions))
        self._perform(*fingers)


@contextmanager
def chromium():
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    program = _program("chromium", "chromium-browser")
    # Playwright itself turns off the background networking, the updates and the syncing.
    with api.sync_playwright() as playwright:
        yield Chromium(playwright.chromium.launch(executable_path=program, args=["--disable-quic"]))


@contextmanager
def firefox(profile):
    client = pytest.importorskip("websockets.sync.client", reason="websockets is not installed")
    lines = (f'user_pref("{k}", {json.dumps(v)});\n' for k, v in _FIREFOX_SETTINGS.items())
    (profile / "user.js").write_text("".join(lines))
    command = [_program("firefox-esr", "firefox"), "--headless", "--offline", "--no-remote"]
    command += ["--profile", profile, "--remote-debugging-port=0"]
    # Without that variable, Firefox ignores the setting that stops it fetching more settings.
    variables = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=variables) as process:
        try:
            address = next(m[0] for line in process.stderr if (m := re.search(r"ws://\S+", line)))
            with client.connect(
                f"{address}/session",
                max_size=None,
                proxy=None,
                open_timeout=120,
                ping_interval=None,
            ) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
            process.communicate()
