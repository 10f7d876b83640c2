"""Firefox, driven by Marionette, the protocol that is built into it. Playwright drives only its own build."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

PREFERENCES = {
    "marionette.port": 0,  # any free one, which it writes into the profile
    "network.dns.disabled": True,  # so that it calls no one
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
SECONDS = 90
WAIT = """
const [selector, words, done] = arguments;
const look = () => {
  const found = [...document.querySelectorAll(selector)];
  const node = found.find((node) => node.checkVisibility() && node.textContent.includes(words));
  if (node) done(node);
  else setTimeout(look, 30);
};
look();
"""
PRESS, RELEASE = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))


def over(element):
    return {"type": "pointerMove", "origin": element, "x": 0, "y": 0}


class Firefox:
    def __init__(self, stream):
        self.stream = stream
        self.receive()  # its greeting
        self.send("NewSession")
        self.send("SetTimeouts", script=1000 * SECONDS)
        self.send("SetWindowRect", width=1440, height=1100)

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        *_, error, result = self.receive()
        assert error is None, (error["message"], parameters)
        return result and result.get("value")

    def sees(self, selector, words=""):
        """Waits for an element that is on show and has these words."""
        return self.send("ExecuteAsyncScript", script=WAIT, args=[selector, words])

    def click(self, selector, words=""):
        self.point(over(self.sees(selector, words)), PRESS, RELEASE)

    def type(self, selector, text):
        (element,) = self.sees(selector).values()
        self.send("ElementSendKeys", id=element, text=text)

    def drag(self, start, end):
        self.point(over(self.sees(start)), PRESS, over(self.sees(end)), RELEASE)

    def point(self, *steps):
        self.send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])


@contextmanager
def firefox(program, profile):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    line = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(line) as process:
        try:
            port, deadline = profile / "MarionetteActivePort", time.monotonic() + SECONDS
            while not (port.exists() and port.read_text()):
                assert process.poll() is None, "Firefox has stopped"
                assert time.monotonic() < deadline, "Firefox does not start"
                time.sleep(0.1)
            address = ("127.0.0.1", int(port.read_text()))
            with socket.create_connection(address, 2 * SECONDS) as link, link.makefile("rwb") as stream:
                yield Firefox(stream)
        finally:
            process.kill()
