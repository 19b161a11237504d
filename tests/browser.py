"""People at the browser table, each with a profile of their own.

NUMGAME_SCREENSHOTS names a folder that gets a picture of every screen at both sizes.
"""

import json
import os
import re
import sys
import time
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from transports import Server

from numgame.referee import Match

SIZES = {"light": {"width": 360, "height": 740}, "dark": {"width": 1920, "height": 1080}}
HOSTILE = "<img src=x onerror=alert(1)>"
HOST = 'Łucja & "Co"'
STEADY_MS = 550  # after which a control that has appeared takes a tap

# Nobody picks the seed of a lobby's match, and nobody should wait 20 s to be missed.
_SERVER = """
from numgame.server import limits
limits.ABSENT_SECONDS = 1
from numgame import cli
from numgame.referee import match_setup
match_setup.seed_of = lambda seed: 1 if seed is None else seed
cli.main()
"""

# The page's pauses, and its waits between polls, take a tenth of the time.
_HURRY = """
const wait = setTimeout;
window.setTimeout = (work, ms) => wait(work, ms > 10000 || window.isPatient ? ms : ms / 10);
"""

# The tokens that a browser holds from the start.
_HOLD = """
if (location.protocol === "http:") localStorage["numgame 1 / places"] ??= JSON.stringify(%s);
"""

# Keeps each reply, streams too, as the page gets it.
_LISTEN = """
const plain = fetch;
window.fetch = async (...request) => {
  const reply = await plain(...request);
  const reader = reply.clone().body?.pipeThrough(new TextDecoderStream()).getReader();
  (async () => {
    let text = "";
    for (let part; reader && !(part = await reader.read()).done; ) {
      const whole = (text + part.value).split(/\\r?\\n\\r?\\n/);
      text = whole.pop();
      whole.forEach((message) => heard(message));
    }
    heard(text);
  })().catch(() => {});
  return reply;
};
"""


class Site:
    """One server, which a test may restart."""

    def __init__(self, database):
        self._database = database
        self.server = Server(database, command=[sys.executable, "-c", _SERVER])
        self.url = self.server.url

    def stop(self):
        self.server.__exit__()

    def start_again(self):
        port = self.url.rpartition(":")[2]
        self.server = Server(
            self._database, "--port", port, command=[sys.executable, "-c", _SERVER]
        )


class Visitor:
    """A thorough one has every screen checked by axe at both sizes."""

    def __init__(self, browser, is_thorough, listens, locale):
        self.is_chromium, self._is_thorough = browser.browser_type.name == "chromium", is_thorough
        # Firefox cannot be told to pretend any of these.
        media = dict.fromkeys(
            ("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null"
        )
        media = {"reduced_motion": "reduce"} if self.is_chromium else media
        self.context = browser.new_context(viewport=SIZES["light"], locale=locale, **media)
        self.replies, self.errors, self.addresses = [], [], []
        self.context.add_init_script(_HURRY)
        self.page = page = self.context.new_page()
        if listens:
            page.expose_function("heard", lambda text: self.replies.append(text))
            page.add_init_script(_LISTEN)
            page.on("request", lambda request: self.addresses.append(request.url))
        page.set_default_timeout(8_000)
        page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("dialog", lambda dialog: self.errors.append(dialog.message))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def settle(self):
        self.until(
            "document.querySelector('dialog[open]') || !document.querySelector('[aria-busy]')"
        )

    def until(self, condition):
        """Playwright's own wait needs `eval`, which the page's policy forbids."""
        self.page.evaluate(f"""() => new Promise((resolve, reject) => {{
          const [end, check] = [Date.now() + 30000, () => {{
            if ({condition}) resolve();
            else Date.now() > end ? reject(new Error("timed out")) : setTimeout(check, 50);
          }}];
          check();
        }})""")

    def press(self, name):
        """By the keyboard, which need not wait for a control to stand still."""
        self.settle()
        control = self.button(name) if isinstance(name, str | re.Pattern) else name
        self.strike(control.and_(self.page.locator(":not([aria-disabled=true])")).first, "Enter")

    def strike(self, control, key):
        if not self.is_chromium:
            self.page.bring_to_front()  # only Firefox's foremost window takes keys
        control.press(key)

    def follow(self, link):
        self.page.get_by_role("link", name=link).evaluate("link => link.click()")

    def tap(self, control, times=1):
        """By the mouse, on one spot, 120 ms apart."""
        control.scroll_into_view_if_needed()
        self.page.wait_for_timeout(STEADY_MS)
        box = control.bounding_box()
        for _ in range(times):
            self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.page.wait_for_timeout(120)

    def has(self, name):
        return self.button(name).count() > 0

    def field(self, label):
        return self.page.get_by_label(re.compile(f"^{re.escape(label)}")).first

    def fill(self, label, text):
        self.field(label).fill(str(text))

    def tick(self, label):
        self.strike(self.field(label), "Space")

    def open(self, drawer):
        self.strike(self.page.locator("summary", has_text=drawer), "Enter")

    def sees(self, text):
        self.page.locator("main, #alerts, dialog").get_by_text(text).first.wait_for()

    def shows(self, selector, texts):
        expect(self.page.locator(selector)).to_have_text(texts)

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

    def inspect(self, name, with_axe=False):
        """On a dark projector and a light phone: nothing sticks out, and axe has no complaint."""
        folder = os.environ.get("NUMGAME_SCREENSHOTS")
        is_thorough = self._is_thorough or folder
        for scheme in ("dark", "light") if is_thorough else ("light",):
            if is_thorough:
                self.page.set_viewport_size(SIZES[scheme])
            if is_thorough and self.is_chromium:
                self.page.emulate_media(color_scheme=scheme)
            if folder:
                path = Path(folder, f"{name}-{scheme}.png")
                self.page.screenshot(path=path, full_page=True)
                self.errors[:] = [e for e in self.errors if "an inline style" not in e]  # its own
            width = self.page.evaluate("document.documentElement.scrollWidth")
            assert width <= SIZES[scheme]["width"], name
            if self.is_chromium and (self._is_thorough or with_axe):
                faults = [
                    (fault["id"], [node["html"] for node in fault["nodes"]])
                    for fault in Axe().run(self.page).response["violations"]
                    if fault["impact"] in ("serious", "critical")
                ]
                assert not faults, (name, scheme, faults)


class Evening:
    """The visitors of one test."""

    def __init__(self, browser, site, is_thorough):
        self.browser, self.site, self._is_thorough = browser, site, is_thorough
        self.visitors, self.listens = [], False

    def visit(self, link="", locale="en-GB", places=None):
        visitor = Visitor(self.browser, self._is_thorough, self.listens, locale)
        self.visitors.append(visitor)
        if places:
            visitor.context.add_init_script(_HOLD % json.dumps(places))
        visitor.page.goto(f"{self.site.url}/{link}")
        return visitor

    def restart(self, meanwhile=lambda: None):
        self.site.stop()
        try:
            meanwhile()
            self.visitors[0].sees("The connection is lost")
        finally:
            self.site.start_again()
        for visitor in self.visitors:
            visitor.page.locator(".offline").wait_for(state="detached")
            visitor.excuse("net::ERR_")

    def open_table(self, game, rules, bots=0, guests=(), **options):
        """Past the form. Each guest who is named is seated, but has no browser."""
        call = self.site.server.call
        setup = {"game": game, "rules": rules, "open_seats": len(guests) + 2, **options}
        made = call("POST", "/tables", body=setup | {"bots": [_BOTS[game]] * bots}).json()
        self.code, path = made["code"], f"/tables/{made['code']}/seats"
        self.table_token = made["table_token"]
        own = call("POST", path, body={"name": HOST}).json()["token"]
        for name in guests:
            call("POST", path, body={"name": name})
        place = {"link": f"table/{self.code}", "tableToken": made["table_token"], "token": own}
        return self.visit(f"#table/{self.code}", places=[place])

    def start(self, game, rules, **options):
        host = self.open_table(game, rules, **options)
        host.press("Start")
        return host

    def view(self, token=None):
        call = self.site.server.call
        self.path = f"/matches/{call('GET', f'/tables/{self.code}').json()['match']}"
        return call("GET", self.path, token).json()

    def act(self, token, **action):
        """For someone who has no browser."""
        body = {"action": action, "ticket": self.view(token)["ticket"]}
        reply = self.site.server.call("POST", f"{self.path}/actions", token, body)
        assert reply.is_success, reply.text

    def run_out_the_clock(self):
        self.act(self.table_token, type="clock", seconds=600)

    def join(self, name):
        guest = self.visit(f"#table/{self.code}")
        guest.fill("Your name", name)
        guest.press("Take a seat")
        guest.sees("★ you")
        return guest

    def open_pad(self, game, names, *ticked):
        keeper = self.visit(f"#new/{game}")
        keeper.tick("We have real dice")
        keeper.fill("The players", names)
        keeper.open("House rules")
        for rule in ticked:
            keeper.tick(rule)
        keeper.press("Keep score")
        return keeper

    def play_out(self, players, move):
        """With a reload after the second move."""
        moves, end = 0, time.monotonic() + 120
        while not all(visitor.has("Review") for visitor in self.visitors):
            assert time.monotonic() < end
            for visitor in self.visitors:
                visitor.skip_ahead()
                if visitor in players and move(visitor):
                    visitor.settle()
                    moves += 1
                    if moves == 2:
                        visitor.page.reload()
        assert moves >= 2

    def finish(self, name):
        """The record is the match that everyone saw, and no token went astray."""
        host = self.visitors[0]
        host.press("Review")
        host.page.locator(".review").wait_for()
        host.inspect(f"{name}-review")
        link = host.page.get_by_role("link", name="Download the record").get_attribute("href")
        match = Match.from_record(self.site.server.call("GET", f"/{link}").json())
        scores = [f"{score:,}".replace("-", "−") for score in match.scores]
        for visitor in self.visitors:
            visitor.shows(".seats b", scores)
            assert visitor.page.locator("main img").count() == 0
            visitor.excuse("net::ERR_")
            own = {o[key] for o in visitor.objects() for key in o.keys() & {"token", "table_token"}}
            told = "".join(visitor.addresses) + visitor.page.content()
            told += "".join(text for v in self.visitors if v is not visitor for text in v.replies)
            assert not any(token in told for token in own)
            assert all(self.site.url in address for address in visitor.addresses)
        return match


_BOTS = {"dzialania": "casual", "farkle": "threshold", "skullking": "rule-based"}


def choose_by_hint(player):
    """Picks the dice of Farkle's best move, and returns its label if it was the player's move."""
    if not player.has("Hint"):
        return False
    player.press("Hint")
    label = player.page.locator(".hint li b").first.inner_text()
    for face in label.partition(" and ")[0].split()[1:]:
        player.press(player.page.get_by_role("button", name=face, exact=True, pressed=False))
    return label
