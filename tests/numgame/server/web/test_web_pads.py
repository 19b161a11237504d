"""Keeping score for real dice."""

from browser import HOSTILE
from playwright.sync_api import expect

from dice.farkle import Rules

SPECIAL_RULES = ("Opening", "Farkle penalty", "Last die bonus", "Six of a kind wins")


def enter(keeper, faces):
    expect(keeper.page.locator(".slot")).to_have_count(len(faces))
    for face in faces:
        keeper.press(keeper.page.locator(".faces button").nth(int(face) - 1))
    keeper.press("Enter")


def keep(keeper, count):
    dice = keeper.page.locator(".roll button")
    for place in range(count):
        keeper.press(dice.nth(place))


def test_farkle_shows_the_four_special_rules_at_work(evening):
    keeper = evening.open_pad("farkle", f"Ala\n{HOSTILE}\n", *SPECIAL_RULES)
    usual = Rules(opening=True, farkle_penalty=True, last_die_bonus=True)
    keeper.sees(f"first bank needs {usual.opening:,} points")
    keeper.sees(f"cost {usual.farkle_penalty:,} points")
    keeper.sees(f"a bonus of {usual.last_die_bonus:,} points")
    keeper.sees("Six of a kind in one roll wins")
    keeper.shows(".seats small", ["not opened"] * 2)
    keeper.shows(
        "[aria-label=Scoring] tbody tr:last-child > :not(:nth-child(2))", ["Six of a kind", "Wins"]
    )
    keeper.press("Ala")
    keeper.sees("What did Ala roll?")
    keeper.inspect("real-farkle")
    enter(keeper, "152346")
    keeper.press("Undo")
    keeper.sees("Taken back: Ala rolls 1 5 2 3 4 6.")
    enter(keeper, "122256")
    keep(keeper, 5)
    keeper.sees("+350 for these dice. You need 500 to bank.")
    expect(keeper.button("Bank")).to_be_disabled()
    keeper.press("Keep 1 2 2 2 5 and roll 1 die")
    enter(keeper, "5")
    keep(keeper, 1)
    keeper.sees("+50 for this die, and the last die's bonus of 500.")
    keeper.inspect("real-farkle-bonus")

    # The second tap on Bank types nothing into the next roll.
    keeper.tap(keeper.button("Keep 5 and bank 900"), times=3)
    keeper.sees(f"What did {HOSTILE} roll?")
    expect(keeper.page.locator(".slot")).to_have_count(6)
    assert "This turn" not in keeper.page.inner_text(".felt")

    keeper.press("Farkle at the first roll")
    keeper.sees("That is 1 of the 3 that cost 1000.")
    keeper.fill("Or the whole turn", "1,050")
    keeper.press("Bank them")
    keeper.shows(".seats b", ["1,950", "0"])
    keeper.page.reload()
    keeper.shows(".seats small", ["", "not opened · 1 of 3 farkles"])


def test_skull_king_die_by_die(evening):
    keeper = evening.open_pad("skullking", "Ala, Ola")
    keeper.sees("3 to 6 can play, not 2")
    keeper.fill("The players", "Ala, Ola, ala")
    keeper.press("Keep score")
    keeper.sees("Two players are called “ala”")
    keeper.fill("The players", "Ala, Ola, Ula")
    for name in ("Keep score", "Ula", "Undo", "Ala", "Follow it die by die"):
        keeper.press(name)
    for name, bid in (("Ala", 1), ("Ola", 0), ("Ula", 1)):
        keeper.sees(f"What does {name} bid?")
        keeper.press(f"Bid {bid}")
    keeper.press("Play king")
    keeper.press("King, showing King")
    keeper.sees("Which die does Ola play?")
    assert not keeper.has("Play king")
    keeper.inspect("real-skullking")
    for name in ("Play red", "Red, showing 2", "Play mermaid", "Mermaid, showing Mermaid"):
        keeper.press(name)
    keeper.shows(".seats b", ["−10", "10", "70"])
    keeper.press("Undo")
    keeper.sees("Taken back: Ula: mermaid shows mermaid.")
    keeper.press("Mermaid, showing Flag")
    keeper.shows(".seats b", ["20", "10", "−10"])


def test_skull_king_by_whole_rounds(evening):
    names = ["Aleksandra", "Bartłomiej", "Cecylia", "Dominik", "Eleonora", "Franciszek"]
    keeper = evening.open_pad("skullking", ", ".join(names))
    keeper.press("Cecylia")
    keeper.fill("Bid of Aleksandra", 1)
    keeper.press("Score the round")
    keeper.sees("must add up to 1, not 0")
    keeper.excuse("409")
    keeper.page.reload()
    expect(keeper.field("Bid of Aleksandra")).to_have_value("1")
    keeper.fill("Tricks of Aleksandra", 1)
    keeper.press("Score the round")
    keeper.sees("Round 2 of")
    expect(keeper.field("Bid of Aleksandra")).to_have_value("")
    keeper.press("Undo")
    expect(keeper.field("Tricks of Aleksandra")).to_have_value("1")
    keeper.fill("Bonus of Aleksandra", 30)
    keeper.press("Score the round")
    keeper.shows(".pad tbody tr:first-child td", ["50 (+50)took 1, bid 1bonus 30"])
    assert keeper.page.locator(".pad tbody th").evaluate_all(
        "names => names.every(name => name.scrollWidth <= name.clientWidth)"
    )
    keeper.open("Is someone leaving?")
    keeper.press("Dominik resigns")
    keeper.press("Yes, Dominik resigns")
    expect(keeper.field("Bid of Dominik")).to_have_count(0)
    keeper.fill("Tricks of Cecylia", 2)
    keeper.press("Score the round")
    keeper.shows(".seats b", ["70", "30", "−10", "30", "30", "30"])
    keeper.inspect("real-skullking-rounds")
    for name in (*names[:3], names[4]):
        keeper.press(f"{name} resigns")
        keeper.press(f"Yes, {name} resigns")
    keeper.press("Review")
    keeper.sees("No move could be weighed.")
