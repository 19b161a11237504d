"""People at the browser table, each with a Chromium profile of their own.

NUMGAME_SCREENSHOTS names a folder that gets a picture of every screen at both sizes.
"""

import json
import os
import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

SIZES = {"light": {"width": 360, "height": 740}, "dark": {"width": 1920, "height": 1080}}
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]

# Keeps each reply, streams too, as the page gets it.
_LISTEN = """
const plain = fetch;
window.fetch = async (...request) => {
  const reply = await plain(...request);
  const reader = reply.clone().body?.pipeThrough(new TextDecoderStream()).getReader();
  (async () => {
    let text = "";
    for (let part; reader && !(part = await reader.read()).done; ) {
      const whole = (text + part.value).split("\\n\\n");
      text = whole.pop();
      whole.forEach((message) => heard(message));
    }
    heard(text);
  })().catch(() => {});
  return reply;
};
"""


class Visitor:
    def __init__(self, browser, url):
        self.context = browser.new_context(viewport=SIZES["light"], reduced_motion="reduce")
        self.replies, self.errors, self.addresses = [], [], []
        self.context.expose_function("heard", lambda text: self.replies.append(text))
        self.context.add_init_script(_LISTEN)
        self.page = page = self.context.new_page()
        page.set_default_timeout(60_000)
        page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("dialog", lambda dialog: self.errors.append(dialog.message))
        page.on("request", lambda request: self.addresses.append(request.url))
        page.goto(url)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def settle(self):
        self.page.locator("[aria-busy]").first.wait_for(state="detached")

    def press(self, name):
        self.settle()
        self.button(name).first.click()

    def has(self, name):
        return self.button(name).count() > 0

    def fill(self, label, text):
        self.page.get_by_label(re.compile(f"^{label}")).fill(str(text))

    def sees(self, text):
        self.page.locator("main, #alerts").get_by_text(text).first.wait_for()

    def skip_ahead(self):
        self.page.evaluate("document.querySelector('button.quiet')?.click()")

    def excuse(self, words):
        """Chromium itself logs each request that fails."""
        pattern = f"Failed to load resource: .*({words})"
        self.errors[:] = [error for error in self.errors if not re.match(pattern, error)]

    def objects(self):
        """Every JSON object in every reply."""
        found = []
        for reply in self.replies:
            if (text := reply.rpartition("\ndata: ")[2]).startswith(("{", "[")):
                json.loads(text, object_hook=lambda each: found.append(each) or each)
        return found

    def inspect(self, name):
        """On a light phone and a dark projector: nothing sticks out, and axe has no complaint."""
        for scheme, size in reversed(SIZES.items()):
            self.page.set_viewport_size(size)
            self.page.emulate_media(color_scheme=scheme)
            if folder := os.environ.get("NUMGAME_SCREENSHOTS"):
                self.page.screenshot(path=Path(folder, f"{name}-{scheme}.png"), full_page=True)
            assert self.page.evaluate("document.documentElement.scrollWidth") <= size["width"], name
            faults = [
                (fault["id"], [node["html"] for node in fault["nodes"]])
                for fault in Axe().run(self.page).response["violations"]
                if fault["impact"] in ("serious", "critical")
            ]
            assert not faults, (name, scheme, faults)
