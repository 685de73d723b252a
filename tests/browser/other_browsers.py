"""Debian's Firefox and WebKit, which Playwright cannot drive, behind the same few methods."""

import base64
import json
import os
import re
import subprocess
from contextlib import contextmanager
from glob import glob
from itertools import count

import websocket
from selenium import webdriver

from scripts.support.server import wait_until

# Its other defaults would have it call home.
FIREFOX_QUIET = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": 9,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": 9,
    "network.dns.disabled": True,
}


class Firefox:
    """By WebDriver BiDi, which needs no driver program."""

    def __init__(self, address):
        self._socket = websocket.create_connection(f"{address}/session", 120, suppress_origin=True)
        self._ids = count(1)
        self._send("session.new", capabilities={})
        self._tab = {"context": self._send("browsingContext.create", type="tab")["context"]}

    def go(self, url):
        self._send("browsingContext.navigate", url=url, wait="complete", **self._tab)

    def value(self, script):
        found = self._send(
            "script.evaluate",
            expression=f"JSON.stringify({script})",
            target=self._tab,
            awaitPromise=False,
        )
        return json.loads(found.get("result", {}).get("value", "null"))

    def click_at(self, x, y):
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._send("input.performActions", actions=[mouse], **self._tab)

    def picture(self):
        return base64.b64decode(
            self._send("browsingContext.captureScreenshot", **self._tab)["data"]
        )

    def _send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv())).get("id") != number:
            pass
        # A script may be cut off by the page's going elsewhere, and is then simply tried again.
        assert "result" in reply or method == "script.evaluate", reply
        return reply.get("result", {})


class WebKit:
    def __init__(self, driver):
        self._driver = driver
        self.go, self.picture = driver.get, driver.get_screenshot_as_png

    def value(self, script):
        return self._driver.execute_script(f"return {script}")

    def click_at(self, x, y):
        actions = webdriver.ActionChains(self._driver).w3c_actions
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()


@contextmanager
def running(*command, **options):
    with subprocess.Popen([*map(str, command)], **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox(folder):
    preferences = (
        f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in FIREFOX_QUIET.items()
    )
    (folder / "user.js").write_text("\n".join(preferences))
    command = ("firefox-esr", "--headless", "--profile", folder, "--remote-debugging-port", 0)
    log = folder / "log"
    with log.open("w") as file, running(*command, stdout=file, stderr=file):
        yield Firefox(wait_until(lambda: re.search(r"ws://[\d.:]+(?=\n)", log.read_text()))[0])


@contextmanager
def webkit(folder):
    options = webdriver.WebKitGTKOptions()
    (options.binary_location,) = glob("/usr/lib/*/webkit2gtk-4.1/MiniBrowser")  # noqa: PTH207
    options.add_argument("--automation")
    screen = ("Xvfb", "-displayfd", 1, "-screen", 0, "1280x900x24", "-nolisten", "tcp")
    with running(*screen, stdout=subprocess.PIPE, text=True) as xvfb:
        env = os.environ | {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "HOME": str(folder)}
        service = webdriver.WebKitGTKService("/usr/bin/WebKitWebDriver", env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            yield WebKit(driver)
