"""Each game, from its form to its review."""

import re

from browser import HOST, HOSTILE, choose_by_hint
from playwright.sync_api import expect


def seat_two(evening, game, rules, preset=None):
    evening.listens = True
    host = evening.visit(f"#new/{game}")
    host.fill("Your name", HOST)
    if preset:
        host.field("Rules").select_option(preset)
    host.tick("Allow hints")
    host.open("House rules")
    for name, value in rules.items():
        host.fill(name, value)
    host.press("Add a bot")
    host.inspect(f"{game}-new")
    host.press("Open the table")
    link = host.field("The link to share").input_value()
    evening.code = re.fullmatch(rf"{evening.site.url}/#table/(\w{{6}})", link)[1]
    guest, watcher = evening.join(HOSTILE), evening.visit(f"#watch/{evening.code}")
    host.sees(HOSTILE)
    host.press("Start")
    for visitor in evening.visitors:
        visitor.shows(".seats .name", [HOST, HOSTILE, "Bot 1"])
    return host, guest, watcher


def test_dzialania(evening):
    host, guest, watcher = seat_two(evening, "dzialania", {"Deals": 1, "Seconds for a deal": 600})
    secret = f"{HOSTILE} 12345"
    for player in (host, guest):
        player.press("Ready")
    guest.fill("Your answer", secret)
    expect(guest.button("Hand in")).to_be_enabled()
    guest.strike(guest.field("Your answer"), "Enter")
    guest.press("Hand it in")
    guest.sees("Your answer: ")
    cards = host.page.locator(".cards button")
    first, second = map(int, cards.all_inner_texts()[:2])
    for control in (cards.nth(0), "×", "Rub out", "+", cards.nth(1)):
        host.press(control)
    host.sees(f"= {first + second}")
    host.page.reload()
    expect(host.field("Your answer")).to_have_value(f"{first} + {second}")
    host.inspect("dzialania", with_axe=True)
    watcher.inspect("dzialania-watched")
    assert not any("12345" in text for text in host.replies + watcher.replies)
    host.press("Hand in")
    watcher.sees("The easiest best answer")
    watcher.sees(secret)
    answers = evening.finish("dzialania").view(0)["last_deal"]["answers"]
    assert answers[:2] == [f"{first} + {second}", secret]


def test_farkle(evening):
    host, guest, _ = seat_two(evening, "farkle", {"Goal": "1,000", "Minimum bank": 50}, "simple")
    seen = []

    def move(player):
        if label := choose_by_hint(player):
            if not seen:
                player.open("Scoring")
                player.sees("Three 1s")
                seen.append(player.inspect("farkle"))
            player.press(label)
        return label

    evening.play_out([host, guest], move)
    assert evening.finish("farkle").rules.goal == 1000
    assert host.page.locator(".chart > svg polyline").count() == 3

    # A rematch leaves whoever reads the review there, and the others have a way back to it.
    guest.press("Review")
    guest.page.locator(".review").wait_for()
    host.press("Rematch")
    guest.sees("A new match has begun")
    assert guest.page.locator(".review").is_visible()
    guest.press("Go to the new match")
    guest.button("Resign").wait_for()
    host.follow("Review the last match")
    host.page.locator(".review").wait_for()
    host.press("Go to the new match")
    host.button("Resign").wait_for()


def test_skull_king(evening):
    host, guest, watcher = seat_two(evening, "skullking", {"Rounds": 2})
    seen = set()

    def move(player):
        if not player.has(offered := re.compile("^(Bid|Play) ")):
            return False
        name = player.button(offered).last.get_attribute("aria-label")
        if "Round 2" in player.page.inner_text(".bar") and name[:3] not in seen:
            seen.add(name[:3])
            player.inspect(f"skullking-{name.split()[0].lower()}")
            player.press("Hint")
            expect(player.page.locator(".hint li").first).to_contain_text("(about ")
        player.press(name)
        return True

    evening.play_out([host, guest], move)
    match = evening.finish("skullking")
    expect(host.page.locator(".review li").first).to_contain_text(re.compile("about .*Round [12]"))
    for visitor, seat in ((host, 0), (guest, 1), (watcher, None)):
        events = [each for each in visitor.objects() if type(each.get("number")) is int]
        views = [each for each in visitor.objects() if type(each.get("hand")) is list]
        assert len(events) > 30
        assert all(event == match.events(seat)[event["number"] - 1] for event in events)
        assert all(view == match.view(seat, at=view["last_event"]) for view in views)
    assert not any("dice" in event for event in events)


def test_a_move_made_while_the_server_is_down_outlives_a_visit_elsewhere_and_counts_once(evening):
    host = evening.start("farkle", {"goal": 50_000})
    host.button("Hint").wait_for()
    dice = host.page.locator(".roll button").all()
    for control in (*dice, "Roll on"):
        host.press(control)
    expect(host.page.locator("#alerts")).to_contain_text("score, so")
    host.excuse("409")
    for die in dice:
        host.press(die)
    label = choose_by_hint(host)

    def move_and_leave():
        host.press(label)
        host.sees("The connection is lost")
        host.follow("Solver")

    evening.restart(move_and_leave)
    host.page.goto(f"{evening.site.url}/#table/{evening.code}")
    host.page.reload()
    expect(host.page.locator(".log")).to_contain_text("keeps")
    host.press("Resign")
    host.press(f"Yes, {HOST} resigns")
    steps = evening.finish("resigned").record()["steps"]
    assert [step["action"]["type"] for step in steps if step["seat"] == 0][1:] == ["resign"]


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


def test_an_answer_is_edited_at_its_caret_and_hints_come_by_stages(evening):
    host = evening.start("dzialania", {"preset": "countdown", "time_limit": 600, "deals": 2})
    host.shows("h1", "Countdown")
    box, cards = host.field("Your answer"), host.page.locator(".cards button")
    expect(cards).to_have_count(6)
    first, second, third = cards.all_inner_texts()[:3]
    box.fill(f"{first} + {second}")
    box.evaluate("(box, at) => box.setSelectionRange(at, at)", len(first))
    for control in ("×", cards.nth(2)):
        host.press(control)
    expect(box).to_have_value(f"{first} × {third} + {second}")
    box.fill("(100 + 75) × (50 − 25) ÷ (10 − 9) + (((8 + 7)))")
    assert box.evaluate("box => box.scrollHeight <= box.clientHeight + 2")

    host.press("Hint")
    expect(host.page.locator(".hint")).to_be_in_viewport(ratio=0.99)
    expect(host.page.locator(".hint li")).to_have_count(1)
    host.press("Another hint")
    expect(host.page.locator(".hint li")).to_have_count(2)
    host.inspect("dzialania-hint")

    # A pause hides the deal, and says of nobody that they are done.
    target = host.page.inner_text(".target").split()[-1]
    host.press("Pause")
    host.sees("Paused")
    host.inspect("paused")
    assert target not in "".join(host.page.locator(".play, .log").all_text_contents())
    host.shows(".seats small", ["you"])


def test_the_keys_follow_the_rules(evening):
    host = evening.start("dzialania", {"preset": "year_game", "deck": [2, 0, 2, 6]})
    host.shows("h1", "The Year Game")
    for key in ("2", "0", "^", "√", "2", "!", "+", ".", "6"):
        host.press(key)
    expect(host.field("Your answer")).to_have_value("20 ^ √2! + .6")


def test_the_solver_refuses_a_deal_in_play_without_hints(evening):
    host = evening.start("dzialania", {"time_limit": 600}, hints=False)
    host.field("Your answer").wait_for()
    assert not host.has("Hint") and not host.page.get_by_role("link", name="Solver").is_visible()
    view = evening.view()
    host.page.goto(f"{evening.site.url}/#solver")
    host.page.get_by_role("textbox", name="Cards").wait_for()  # the table's own cards are gone
    host.fill("Cards", " ".join(map(str, view["cards"])))
    host.fill("Target", view["target"])
    host.press("Solve")
    host.sees("This deal is being played at a table without hints")
    host.excuse("403")


def test_the_solver(evening):
    visitor = evening.visit()
    visitor.sees("Come to the table")
    visitor.inspect("home")
    visitor.follow("Solver")
    visitor.fill("Cards", "3, 3, 8, 8")
    visitor.fill("Target", 24)
    visitor.field("Rules").select_option("twenty_four")
    visitor.press("Solve")
    visitor.sees("8 ÷ (3 − 8 ÷ 3) = 24")
    visitor.fill("Dice", "1 1 5-2,3 4")
    visitor.fill("Points this turn", "9,000")
    visitor.press("Advise")
    visitor.sees("Keep 1 1 5 and bank")
    for label in ("Points this turn", "Your score", "Their scores"):  # the page's own examples
        visitor.fill(label, visitor.field(label).get_attribute("placeholder"))
    visitor.press("Advise")
    visitor.sees(re.compile(r"^about \d+\.\d%$"))
    visitor.inspect("solver")
    visitor.fill("Your score", "20,000")
    visitor.press("Advise")
    visitor.sees("“Your score” must be from 0 to 9,999")
    visitor.excuse("422")
    visitor.fill("Target", "a lot")
    visitor.press("Solve")
    visitor.sees("“Target” takes whole numbers")
    reply = evening.site.server.call("GET", "/docs")
    assert "default-src 'none'; script-src 'self';" in reply.headers["content-security-policy"]
