"""The browser table, in real Chromium."""

import json
import os
import re
import shutil
import sys
import time

import pytest
from browser import FLAGS, Visitor
from playwright.sync_api import expect, sync_playwright
from transports import Server

from numgame.referee import Match

HOSTILE = "<img src=x onerror=alert(1)>"
HOST = 'Łucja & "Co"'
# Nobody picks the seed of a lobby's match, so the tests' server does.
SEEDED = [
    sys.executable,
    "-c",
    "from numgame import cli; from numgame.referee import match;"
    "match.seed_of = lambda seed: 1 if seed is None else seed; cli.main()",
]


@pytest.fixture(scope="module")
def chromium():
    path = os.environ.get("NUMGAME_CHROMIUM") or shutil.which("chromium")
    if not path:
        pytest.skip("the browser table's tests need `chromium` on PATH, or NUMGAME_CHROMIUM")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


class Evening:
    def __init__(self, chromium, database):
        self._chromium, self._database, self.visitors = chromium, database, []
        self.server = Server(database, command=SEEDED)

    def visit(self, link=""):
        self.visitors.append(Visitor(self._chromium, f"{self.server.url}/{link}"))
        return self.visitors[-1]

    def restart(self, meanwhile=lambda: None):
        self.server.__exit__()
        meanwhile()
        self.visitors[0].sees("The connection is lost")
        self.server = Server(
            self._database, "--port", self.server.url.rpartition(":")[2], command=SEEDED
        )
        for visitor in self.visitors:
            visitor.page.locator(".offline").wait_for(state="detached")

    def open_table(self, game, rules, preset=None, bots=1):
        host = self.visit(f"#new/{game}")
        host.fill("Your name", HOST)
        if preset:
            host.page.get_by_label(re.compile("^Rules")).select_option(preset)
        host.page.get_by_label("Allow hints").check()
        host.page.get_by_text("House rules").click()
        for name, value in rules.items():
            host.fill(name, value)
        for _ in range(bots):
            host.press("Add a bot")
        host.inspect(f"{game}-new")
        host.press("Open the table")
        link = host.page.get_by_label("The link to share").input_value()
        self.code = re.fullmatch(rf"{self.server.url}/#table/(\w{{6}})", link)[1]
        return host

    def seat_two(self, game, rules, preset=None):
        host, guest = self.open_table(game, rules, preset), self.visit()
        guest.fill("The table's code", f" {self.code[:3]}-{self.code[3:]}".lower())
        guest.press("Join")
        guest.fill("Your name", HOSTILE)
        guest.press("Take a seat")
        host.sees(HOSTILE)
        watcher = self.visit(f"#watch/{self.code}")
        if game == "farkle":
            host.inspect("lobby")
        host.press("Start")
        for visitor in self.visitors:
            expect(visitor.page.locator(".seats .name")).to_have_text([HOST, HOSTILE, "Bot 1"])
        return host, guest, watcher

    def play_out(self, players, move):
        """With a reload after the second move, and a restart after the third."""
        moves, end = 0, time.monotonic() + 240
        while not all(visitor.has("Review") for visitor in self.visitors):
            assert time.monotonic() < end
            for visitor in self.visitors:
                visitor.skip_ahead()
                if visitor in players and move(visitor):
                    visitor.settle()
                    moves += 1
                    if moves == 2:
                        visitor.page.reload()
                    if moves == 3:
                        self.restart()
        assert moves >= 3

    def finish(self, name):
        """The record is the match that everyone saw, and no token went astray."""
        host = self.visitors[0]
        host.press("Review")
        host.sees("The costliest moves")
        host.inspect(f"{name}-review")
        with host.page.expect_download() as download:
            host.page.get_by_role("link", name="Download the record").click()
        match = Match.from_record(json.loads(download.value.path().read_text()))
        scores = [f"{score:,}".replace("-", "−") for score in match.scores]
        for visitor in self.visitors:
            expect(visitor.page.locator(".seats b")).to_have_text(scores)
            assert visitor.page.locator("main img").count() == 0
            visitor.excuse("net::ERR_")
            own = {o[key] for o in visitor.objects() for key in o.keys() & {"token", "table_token"}}
            told = "".join(visitor.addresses) + visitor.page.content()
            told += "".join(text for v in self.visitors if v is not visitor for text in v.replies)
            assert not any(token in told for token in own)
            assert all(self.server.url in address for address in visitor.addresses)
        return match


@pytest.fixture
def evening(chromium, tmp_path):
    evening = Evening(chromium, tmp_path / "matches.sqlite")
    yield evening
    errors = [error for visitor in evening.visitors for error in visitor.errors]
    for visitor in evening.visitors:
        visitor.context.close()
    evening.server.__exit__()
    assert not errors


def test_dzialania(evening):
    host, guest, watcher = evening.seat_two("dzialania", {"Deals": 2, "Time limit": 600})
    secret = f"{HOSTILE} 12345"

    def move(player):
        if player.has("Ready"):
            player.press("Ready")
        elif player is guest and guest.has("Hand in"):
            guest.fill("Your answer", secret)
            guest.page.keyboard.press("Enter")
        elif player is host and host.has("Hand in") and guest.page.locator(".felt .sum").count():
            cards = host.page.locator(".cards button")
            first, second = map(int, cards.all_inner_texts()[:2])
            for control in (cards.nth(0), host.button("×"), host.button("Rub out")):
                control.click()
            host.press("+")
            cards.nth(1).click()
            host.sees(f"= {first + second}")
            host.page.reload()
            expect(host.page.get_by_label("Your answer")).to_have_value(f"{first} + {second}")
            if "Deal 1 of" in host.page.inner_text(".bar"):
                host.inspect("dzialania")
                watcher.inspect("dzialania-watched")
                assert not any("12345" in text for text in host.replies + watcher.replies)
            host.press("Hand in")
            watcher.sees("The easiest best answer")
        else:
            return False
        return True

    evening.play_out([host, guest], move)
    watcher.sees(secret)
    assert evening.finish("dzialania").view(0)["last_deal"]["answers"][1] == secret


def choose_by_hint(player):
    """Says whether it was the player's move."""
    if not player.has("Hint"):
        return False
    player.press("Hint")
    label = player.page.locator("section:has(> h2:text-is('Hint')) li b").first.inner_text()
    for face in label.partition(" and ")[0].split()[1:]:
        player.page.get_by_role("button", name=face, exact=True, pressed=False).first.click()
    return label


def test_farkle(evening):
    host, guest, _ = evening.seat_two("farkle", {"Goal": "1,500", "Minimum bank": 50}, "simple")
    seen = []

    def move(player):
        if label := choose_by_hint(player):
            if not seen:
                player.page.get_by_text("Scoring", exact=True).click()
                player.sees("Three 1s")
                seen.append(player.inspect("farkle"))
            player.button(label).dblclick()
        return label

    evening.play_out([host, guest], move)
    match = evening.finish("farkle")
    assert match.rules.goal == 1500
    assert host.page.locator(".chart > svg polyline").count() == 3
    host.press("Rematch")
    expect(guest.button("Resign")).to_be_visible()


def test_skull_king(evening):
    host, guest, watcher = evening.seat_two("skullking", {"Rounds": 3})
    seen = set()

    def move(player):
        if not player.has(offered := re.compile("^(Bid|Play) ")):
            return False
        name = player.button(offered).last.get_attribute("aria-label")
        if "Round 3" in player.page.inner_text(".bar") and name[:3] not in seen:
            seen.add(name[:3])
            player.inspect(f"skullking-{name.split()[0].lower()}")
        player.button(offered).last.focus()
        expect(player.button(offered).last).to_be_enabled()
        player.page.keyboard.press("Space")
        return True

    evening.play_out([host, guest], move)
    match = evening.finish("skullking")
    for visitor, seat in ((host, 0), (guest, 1), (watcher, None)):
        events = [each for each in visitor.objects() if type(each.get("number")) is int]
        views = [each for each in visitor.objects() if type(each.get("hand")) is list]
        assert len(events) > 50
        assert all(event == match.events(seat)[event["number"] - 1] for event in events)
        assert all(view == match.view(seat, at=view["last_event"]) for view in views)
    assert not any("dice" in event for event in events)


def test_the_table_is_run_from_the_page(evening):
    host = evening.open_table("farkle", {"Goal": 50_000}, bots=0)
    host.press("Start")
    host.press("Pause")
    host.sees("Paused")
    host.inspect("paused")
    host.press("Resume")
    host.button("Hint").wait_for()
    for die in host.page.locator(".roll button").all():
        die.click()
    host.press("Roll on")
    expect(host.page.locator("#alerts")).to_contain_text("score, so")
    host.excuse("409")
    for die in host.page.locator(".roll button").all():
        die.click()

    # A move made while the server is down outlives a visit elsewhere, and counts once.
    label = choose_by_hint(host)

    def move_and_leave():
        host.press(label)
        host.sees("The connection is lost")
        host.page.get_by_role("link", name="Solver").click()

    evening.restart(move_and_leave)
    host.page.goto(f"{evening.server.url}/#table/{evening.code}")
    host.page.reload()
    expect(host.page.locator(".log")).to_contain_text("keeps")
    host.press("Resign")
    host.press(f"Yes, {HOST} resigns")
    host.button("Review").wait_for()
    steps = evening.finish("resigned").record()["steps"]
    assert [step["action"]["type"] for step in steps if step["seat"] == 0][1:] == ["resign"]


def test_a_seat_outlives_a_lost_reply_and_a_reload(evening):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    host = evening.open_table("skullking", {})
    guest = evening.visit(f"#table/{evening.code}")
    guest.page.route("**/seats", lose_the_reply)
    guest.fill("Your name", "Ola")
    guest.press("Take a seat")
    guest.sees("The connection is lost")
    host.sees("Ola")
    host.press("Start")
    host.button("Bid 0").wait_for()
    guest.page.goto("about:blank")
    guest.page.unroute_all(behavior="ignoreErrors")
    guest.page.goto(f"{evening.server.url}/#table/{evening.code}")
    guest.button("Bid 0").wait_for()
    expect(guest.page.locator(".seats .name")).to_have_text([HOST, "Ola", "Bot 1"])
    guest.excuse("net::ERR_")


def test_a_bot_stands_in_and_time_hands_in_what_is_written(evening):
    host = evening.open_table("dzialania", {"Time limit": 12}, "countdown", bots=0)
    host.press("Start")
    host.press("Ready")
    card = host.page.locator(".cards button").first
    card.click()
    written = card.inner_text()
    expect(host.page.locator(".answers .sum")).to_have_text(written)
    host.page.get_by_text("Is someone away?").click()
    host.press(f"Let a bot play for {HOST}")
    host.button("Review").wait_for()


def test_farkle_with_real_dice(evening):
    keeper = evening.visit("#new/farkle")
    keeper.page.get_by_label("We have real dice").check()
    keeper.fill("The players", f"Ala\n{HOSTILE}\n")
    keeper.press("Keep score")

    def enter(faces):
        expect(keeper.page.locator(".slot")).to_have_count(len(faces))
        for face in faces:
            keeper.page.locator(".faces button").nth(int(face) - 1).click()
        keeper.press("Enter")

    enter("61")
    keeper.sees("What did Ala roll?")
    keeper.inspect("real-farkle")
    enter("152346")
    keeper.press("Undo")
    enter("152336")
    keeper.page.locator(".roll button").first.click()
    keeper.sees("+100 for these dice")
    keeper.press("Keep 1 and bank 100")
    keeper.sees(f"What did {HOSTILE} roll?")
    keeper.page.reload()
    expect(keeper.page.locator(".seats b")).to_have_text(["100", "0"])


def test_skull_king_with_real_dice(evening):
    keeper = evening.visit("#new/skullking")
    keeper.page.get_by_label("We have real dice").check()
    keeper.fill("The players", "Ala, Ola")
    keeper.press("Keep score")
    expect(keeper.page.locator("#alerts")).to_contain_text("3")
    keeper.excuse("422")
    keeper.fill("The players", "Ala, Ola, Ula")
    for name in ("Keep score", "Ula", "Undo", "Ala"):
        keeper.press(name)
    for name, bid in (("Ala", 1), ("Ola", 0), ("Ula", 1)):
        keeper.sees(f"What does {name} bid?")
        keeper.press(f"Bid {bid}")
    keeper.press("Play king")
    keeper.press("king, showing king")
    keeper.sees("Which die does Ola play?")
    assert not keeper.has("Play king")
    keeper.inspect("real-skullking")
    for name in ("Play red", "red, showing 2", "Play mermaid", "mermaid, showing mermaid"):
        keeper.press(name)
    expect(keeper.page.locator(".seats b")).to_have_text(["−10", "10", "70"])
    keeper.press("Undo")
    keeper.press("mermaid, showing flag")
    expect(keeper.page.locator(".seats b")).to_have_text(["20", "10", "−10"])


def test_the_solver_and_the_way_in(evening):
    visitor = evening.visit()
    visitor.sees("Come to the table")
    visitor.inspect("home")
    visitor.page.get_by_role("link", name="Solver").click()
    visitor.fill("Cards", "3, 3, 8, 8")
    visitor.fill("Target", 24)
    visitor.page.get_by_label("Rules").first.select_option("twenty_four")
    visitor.press("Solve")
    visitor.sees("8 ÷ (3 − 8 ÷ 3) = 24")
    visitor.fill("Dice", "1 1 5-2,3 4")
    visitor.fill("Points this turn", "9,000")
    visitor.press("Advise")
    visitor.sees("Keep 1 1 5 and bank")
    visitor.inspect("solver")
    visitor.fill("Target", "a lot")
    visitor.press("Solve")
    visitor.sees("The target must be a whole number")
    visitor.page.goto(f"{evening.server.url}/#table/NOSUCH")
    visitor.sees("there is no table")
    visitor.inspect("missing")
    visitor.excuse("404")
    reply = visitor.page.goto(f"{evening.server.url}/docs")
    assert "default-src 'none'; script-src 'self';" in reply.headers["content-security-policy"]


def test_moves_are_shown_one_by_one_from_the_start(evening):
    host = evening.open_table("farkle", {}, bots=2)
    host.page.evaluate("""new MutationObserver(() => {
      const caption = document.querySelector('.caption');
      if (caption) (window.told ??= new Set()).add(caption.textContent);
    }).observe(document.body, {subtree: true, childList: true})""")
    host.press("Start")
    host.button("Hint").wait_for()
    *earlier, _ = reversed(host.page.locator(".log li").all_text_contents())
    assert earlier and set(earlier) <= set(host.page.evaluate("[...window.told]"))
