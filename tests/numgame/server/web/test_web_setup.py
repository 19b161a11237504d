"""The form, and the lobby."""

import re

from browser import HOST, SIZES
from playwright.sync_api import expect


def test_the_host_and_the_guests_change_a_lobby(evening):
    host = evening.open_table("skullking", {}, bots=1, hints=False)
    host.press("Start")
    host.sees("needs at least 2")
    guest = evening.join("Ola")
    assert not guest.page.get_by_role("link", name="Solver").is_visible()
    late = evening.visit()
    late.fill("The table's code", f"{evening.site.url}/#table/{evening.code}")
    late.press("Join")
    late.sees("This table is full; you can watch.")
    host.sees("Ola")
    for name in ("Add a bot", "Remove Bot 2", "Add a seat"):
        host.press(name)
    late.fill("Your name", "ola")
    late.press("Take a seat")
    late.sees("already")
    late.fill("Your name", "Ula")
    late.press("Take a seat")
    guest.open("Change your name")
    guest.fill("Your name", "Olga")
    guest.press("Rename")
    host.shows(".guests b", [HOST, "Olga", "Ula", "Bot 1"])
    guest.shows(".guests small", ["", "★ you", "", "Plays by rules of thumb"])
    host.inspect("lobby", with_axe=True)
    guest.inspect("lobby-guest")
    host.press("Remove Olga")
    host.press("Remove")
    guest.sees("You no longer have a seat")
    host.follow("Change the rules")
    host.open("House rules")
    host.fill("Pirate bonus", 40)
    host.press("Change the table")
    late.sees("The King gets 40")
    host.press("Start")
    late.shows(".seats .own .name", ["Ula"])
    late.sees("The King gets 40")
    guest.sees("This table has started; you can watch.")
    for visitor in evening.visitors:
        visitor.excuse("401|409")


def test_a_guest_leaves_and_a_projector_keeps_the_invitation_in_sight(evening):
    evening.open_table("dzialania", {}, guests=[f"Pupil {number}" for number in range(36)])
    guest = evening.join("Ola")
    guest.open("Change your name")
    guest.press("Leave the table")
    guest.button("Take a seat").wait_for()
    guest.excuse("401")  # a poll with the old token may have been on its way
    guest.page.goto(f"{evening.site.url}/#watch/{evening.code}")
    guest.sees("Pupil 35")
    guest.inspect("lobby-class")
    guest.page.set_viewport_size(SIZES["dark"])
    guest.page.evaluate("scrollTo(0, 10_000)")
    guest.until("document.querySelector('.qr').naturalWidth > 0")
    for selector, height in ((".address", 60), (".invitation .code", 100), (".qr", 400)):
        expect(guest.page.locator(selector)).to_be_in_viewport(ratio=0.99)
        assert guest.page.locator(selector).bounding_box()["height"] > height


def test_the_form_keeps_what_was_entered_and_refuses_in_plain_words(evening):
    host = evening.visit("#new/dzialania")
    host.sees("Nothing can stop a player")
    assert not host.field("Seconds for a move").count()
    host.open("House rules")
    host.fill("Deals", 3)
    host.fill("Largest factorial", "None")
    host.fill("Targets", "500 1,000")
    host.field("Rules").select_option("countdown")
    expect(host.field("Seconds for a deal")).to_have_value("30")
    for label, typed, words, mended in [
        ("Seats for people", 50, "room for 1 to 40 people at this table, not 50", 24),
        ("Cards in a deal", "", "“Cards in a deal” needs a number", 4),
        ("Cards in a deal", 0, "“Cards in a deal” must be", 4),
    ]:
        host.fill(label, typed)
        host.press("Open the table")
        host.sees(words)
        host.fill(label, mended)
    host.excuse("422")
    assert not re.search(r"[a-z]_[a-z]|`|\*\*", host.page.inner_text("main"))
    host.press("Open the table")
    host.sees("Open seats: 24")
    code = host.field("The link to share").input_value()[-6:]
    rules = evening.site.server.call("GET", f"/tables/{code}").json()["rules"]
    assert (rules["deals"], rules["max_factorial"], rules["targets"]) == (3, None, [500, 1000])
    host.page.go_back()
    expect(host.field("Deals")).to_have_value("3")
    expect(host.field("Rules")).to_have_value("countdown")
    host.press("Reset")
    expect(host.field("Deals")).not_to_have_value("3")

    host.page.goto(f"{evening.site.url}/#table/NOSUCH")
    host.sees("There is no table")
    host.inspect("missing")
    host.excuse("404")


LISTS = {
    "1,000": [1000],
    "25,50,75,100": [25, 50, 75, 100],
    "1,500 2,000; 7, 8,": [1500, 2000, 7, 8],
    "998 - 1,000": [998, 999, 1000],
    "3–5 -2": [3, 4, 5, -2],
    "75,100": "could be one number or two",
    "5,1,000": "looks like part of a number",
    "5-3": "must run upwards",
}


def test_lists_as_people_type_them(evening):
    read = evening.visit().page.evaluate(
        """async (texts) => {
          const { numberList } = await import("/web/typing.js");
          const read = (text) => {
            try { return numberList("Deck", text) } catch (error) { return error.message }
          };
          return texts.map(read);
        }""",
        list(LISTS),
    )
    for found, (text, expected) in zip(read, LISTS.items(), strict=True):
        assert expected in found if isinstance(expected, str) else found == expected, text
