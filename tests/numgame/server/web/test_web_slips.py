"""A slip, or a lost connection, must not cost the game."""

import re

from browser import HOST, STEADY_MS
from playwright.sync_api import expect


def test_a_control_that_has_just_appeared_ignores_taps(evening):
    host = evening.open_table("farkle", {}, bots=3)
    host.page.evaluate("window.isPatient = true")
    host.press("Start")
    host.tap(host.button("Skip ahead"), times=3)
    host.button("Hint").wait_for()
    assert not host.page.locator("dialog[open], .hint").count()

    # Wherever the question's Yes comes up, a second tap may land on it.
    host.tap(host.button("Resign"))
    host.press("Play on")
    host.page.wait_for_timeout(STEADY_MS)
    taken = host.page.evaluate("""async () => {
      const tap = (words) => {
        const buttons = [...document.querySelectorAll("button")];
        const control = buttons.find((button) => words.test(button.innerText));
        const {x, y, width, height} = control.getBoundingClientRect();
        const at = {clientX: x + width / 2, clientY: y + height / 2};
        control.dispatchEvent(new MouseEvent("click", {...at, detail: 1, bubbles: true}));
        return document.querySelector("dialog").open;
      };
      return [tap(/^Resign/), tap(/^Yes/)];
    }""")
    assert taken == [True, True]
    host.tap(host.button(f"Yes, {HOST} resigns"))
    expect(host.page.locator(".seats small").first).to_contain_text("resigned")


def test_a_question_comes_before_an_answer_is_lost(evening):
    host = evening.start("dzialania", {"time_limit": 600, "deals": 3}, wait_for_ready=True)
    host.press("Ready")
    card = host.page.locator(".cards button").first.inner_text()
    host.fill("Your answer", " × ".join([card] * 7))
    expect(host.page.locator(".sofar.warning")).to_be_visible()
    host.press("Hand in")
    host.sees("This would score nothing")
    host.inspect("question")
    host.press("Change it")
    host.fill("Your answer", f"{card} = 999")
    expect(host.page.locator(".sofar")).to_have_text(re.compile(rf"^= {card}, \D+999"))
    host.fill("Your answer", card)
    host.sees(f"If time runs out, this counts: {card}")
    host.press("Pass")
    host.press("Keep it")
    expect(host.field("Your answer")).to_have_value(card)
    host.press("Pass")
    host.press("Throw it away")
    host.shows(".answers .sum", ["No answer"])
    host.sees("Deal 1 of 3")
    assert not host.page.locator(".felt .warning").count()


def test_a_question_goes_away_with_what_it_was_about(evening):
    host = evening.start("dzialania", {"time_limit": 600, "deals": 3}, guests=["Ola"])
    question = host.page.locator("dialog")
    for deal, control in enumerate(("Hand in", "Pass", "Resign"), 1):
        host.sees(f"Deal {deal} of 3")
        host.fill("Your answer", "1 +")
        host.press(control)
        expect(question).to_be_visible()
        evening.run_out_the_clock()
        expect(question).to_be_hidden()
    host.sees("was no legal answer")
    host.excuse("409")


def test_a_long_warning_does_not_move_the_keys(evening):
    host = evening.start("dzialania", "year_game")
    place = "key => key.getBoundingClientRect().top + scrollY"
    before = host.button("+").evaluate(place)
    root = "√." + max(host.page.locator(".cards button").all_inner_texts())
    answer, warning = host.page.get_by_role("textbox").first, host.page.locator(".sofar.warning")
    answer.fill(root)
    expect(warning).to_contain_text("whole number or a fraction")
    assert host.button("+").evaluate(place) == before
    # The text above the keys takes other lines in Polish, so the keys are placed anew.
    host.page.get_by_label("Language").select_option("pl")
    expect(warning).to_contain_text("pierwiastek")
    warned = host.button("+").evaluate(place)
    answer.fill("")
    expect(warning).to_have_count(0)
    assert host.button("+").evaluate(place) == warned


def test_a_wrong_code_can_be_corrected(evening):
    evening.open_table("farkle", {})
    guest = evening.visit(f"#table/{evening.code[:-1]}")
    guest.sees("This cannot be opened")
    expect(guest.field("The table's code")).to_have_value(evening.code[:-1])
    guest.fill("The table's code", evening.code)
    guest.press("Join")
    guest.button("Take a seat").wait_for()
    guest.excuse("404")


def test_a_draft_counts_when_time_ends_and_one_that_came_too_late_is_named(evening):
    host = evening.start("dzialania", {"time_limit": 600, "deals": 1}, guests=["Ola"])
    expect(cards := host.page.locator(".cards button")).to_have_count(6)
    first, second = cards.all_inner_texts()[:2]
    host.fill("Your answer", first)
    host.sees(f"this counts: {first}")
    host.page.route("**/actions?*", lambda route: route.abort())
    host.fill("Your answer", f"{first} + {second}")
    host.sees("The connection is lost")
    evening.run_out_the_clock()
    host.page.unroute_all(behavior="ignoreErrors")
    host.shows(".answers .sum", [first, "No answer"])
    host.sees(f"“{first} + {second}”, came too late")
    host.excuse("net::ERR_|409")


def test_the_others_go_on_without_the_host_who_can_come_back(evening):
    host = evening.open_table("skullking", {}, bots=1)
    guest = evening.join("Ola")
    host.sees("Ola")
    host.press("Start")
    host.button("Bid 0").wait_for()
    host.page.goto("about:blank")
    guest.sees(f"{HOST} seems to be away.")
    guest.inspect("away")
    guest.press(f"Let a bot play for {HOST}")
    expect(guest.page.locator(".log")).to_contain_text("bids in secret. (A bot made this move.)")
    host.page.goto(f"{evening.site.url}/#table/{evening.code}")
    host.press("Take my seat back")
    expect(guest.page.locator(".log")).to_contain_text(f"{HOST} is back at the table.")


def test_the_others_end_a_pause_once_the_host_has_left(evening):
    host = evening.open_table("farkle", {})
    guest = evening.join("Ola")
    host.sees("Ola")
    for name in ("Start", "Pause"):
        host.press(name)
    guest.sees("Paused")
    host.page.goto("about:blank")
    guest.sees("The host seems to be away.")
    guest.press("Resume")
    expect(guest.page.locator(".log")).to_contain_text("rolls")


def test_a_seat_outlives_a_lost_reply_and_a_reload(evening):
    host = evening.open_table("skullking", {}, bots=1)
    guest = evening.visit(f"#table/{evening.code}")
    guest.page.route("**/seats?*", lambda route: route.abort())
    guest.fill("Your name", "Ola")
    guest.press("Take a seat")
    guest.sees("The connection is lost")
    # The request reaches the server, but not from the page, which so never sees the reply.
    wish = guest.page.evaluate(f"JSON.parse(localStorage['numgame 1 / seat {evening.code}'])")
    evening.site.server.call("POST", f"/tables/{evening.code}/seats", body=wish)
    host.sees("Ola")
    host.press("Start")
    host.button("Bid 0").wait_for()
    guest.page.goto("about:blank")
    guest.page.unroute_all(behavior="ignoreErrors")
    guest.page.goto(f"{evening.site.url}/#table/{evening.code}")
    guest.button("Bid 0").wait_for()
    guest.shows(".seats .name", [HOST, "Ola", "Bot 1"])
    guest.excuse("net::ERR_")


def test_a_hidden_tab_gives_up_its_stream(evening):
    def hide(is_hidden):
        host.page.evaluate(
            """hidden => {
              Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            is_hidden,
        )

    host = evening.open_table("farkle", {})
    host.page.evaluate("""() => {
      const plain = fetch;
      window.streams = [];
      window.fetch = (path, options) => {
        if (path.includes("/stream")) streams.push(options.signal);
        return plain(path, options);
      };
    }""")
    host.press("Start")
    is_open = "streams.some(signal => !signal.aborted)"
    host.until(is_open)
    hide(True)
    host.page.wait_for_timeout(300)
    assert not host.page.evaluate(is_open)
    hide(False)
    host.until(is_open)


def test_a_screen_that_is_held_back_for_wrong_codes_goes_on_by_itself(evening):
    held = {"code": "too_many_guesses", "message": "too many wrong codes: wait 9 seconds"}
    evening.open_table("farkle", {})
    guest = evening.visit()
    guest.page.route("**/tables/*", lambda route: route.fulfill(status=429, json=held))
    guest.fill("The table's code", f" {evening.code[:3]}-{evening.code[3:]}".lower())
    guest.press("Join")
    guest.sees("This page goes on by itself")
    guest.page.unroute_all(behavior="ignoreErrors")
    guest.button("Take a seat").wait_for()
    guest.shows("#alerts", "")
    guest.excuse("429")


def test_no_replay_takes_from_the_move_clock_and_a_late_move_is_marked(evening):
    host = evening.open_table("farkle", {}, bots=3, move_seconds=600)
    host.page.evaluate("""() => {
      window.isPatient = true;
      new MutationObserver(() => (window.wasReplayed ||= !!document.querySelector("button.quiet")))
        .observe(document.body, {subtree: true, childList: true});
    }""")
    host.press("Start")
    host.button("Hint").wait_for()
    assert host.page.locator(".log li").count() > 1 and not host.page.evaluate("window.wasReplayed")
    evening.run_out_the_clock()
    moves = host.page.locator(".log li", has_text=re.compile(f"^{HOST} keeps"))
    expect(moves).to_have_text([re.compile(r"\(A bot made this move\.\)$")])
