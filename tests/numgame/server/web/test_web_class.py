"""A class of 40, and the page in Polish."""

import io
import re
from importlib.resources import files

from browser import SIZES
from openpyxl import load_workbook
from playwright.sync_api import expect

from numgame import Rules, solve
from numgame.referee import operations


def test_a_lesson_in_polish(evening):
    teacher = evening.visit("#new/dzialania", "pl-PL")
    teacher.open("Własne zasady")
    for label, value in [("Talia", "1-10"), ("Liczba kart w rozdaniu", 4), ("Liczba rozdań", 2)]:
        teacher.fill(label, value)
    teacher.fill("Największa silnia", "brak")
    expect(teacher.page.locator("form .warning")).to_be_visible()
    teacher.inspect("class-new")
    teacher.field("Jakie rozdania").select_option("solvable")
    expect(teacher.page.locator("form .warning")).to_have_count(0)
    teacher.press("Otwórz stół")
    evening.code = teacher.field("Link do udostępnienia").input_value()[-6:]
    seats, call = f"/tables/{evening.code}/seats", evening.site.server.call
    tokens = [call("POST", seats, body={"name": f"Uczeń {n}"}).json()["token"] for n in range(39)]
    pupil = evening.visit(f"#table/{evening.code}", "pl-PL")
    pupil.fill("Twoje imię", "=Zosia")
    pupil.press("Usiądź")
    teacher.sees("Wolne miejsca: 0")
    teacher.inspect("class-lobby")
    for name in ("Zaczynamy", "Dalej, bez czekania"):
        teacher.press(name)

    expect(cards := pupil.page.locator(".cards button")).to_have_count(4)
    for control in (cards.nth(0), "·", cards.nth(1)):
        pupil.press(control)
    view = evening.view()
    own = "{} · {}".format(*view["cards"])
    pupil.sees(f"Gdy skończy się czas, liczy się: {own}")
    teacher.sees("Uczeń 0, Uczeń 1, Uczeń 2 i jeszcze 37")
    pupil.inspect("class-pupil")
    teacher.inspect("class-deal")
    best = solve(view["cards"], view["target"], Rules(max_factorial=None))
    assert best.distance == 0
    for seat, token in enumerate(tokens):
        text = str(best.expression if seat in (20, 30) else view["cards"][0])
        text = text.replace("×", "·") if seat == 30 else text
        evening.act(token, type="answer", text=text, final=True)
    pupil.press("Oddaj")

    teacher.sees("Odpowiedzi: 40 z 40. Dokładnych: 2.")
    expect(teacher.page.locator(".answers b").first).to_have_text("Uczeń 20, Uczeń 30")
    expect(teacher.page.locator(".answers li")).to_have_count(3)
    ranking = teacher.page.locator(".ranking li:visible")
    expect(ranking).to_contain_text(["1.Uczeń 20", "1.Uczeń 30", "3.Uczeń 0"])
    assert ranking.count() == 10 and not teacher.page.locator(".seats").count()
    pupil.shows(".seats small", ["ty · miejsce 3 z 40"])
    assert not re.search("[×÷]", pupil.page.inner_text(".best") + pupil.page.inner_text(".rules"))
    pupil.inspect("class-result-pupil")
    teacher.inspect("class-result", with_axe=True)
    teacher.page.set_viewport_size(SIZES["dark"])
    for shown in (ranking.last, teacher.page.locator(".best")):
        expect(shown).to_be_in_viewport(ratio=0.99)

    assert not pupil.has("Pobierz odpowiedzi")
    if not teacher.is_chromium:
        return  # in Firefox, Playwright reports no download here
    with teacher.page.expect_download() as download:
        teacher.press("Pobierz odpowiedzi")
    assert download.value.suggested_filename == f"dzialania-{evening.code}.xlsx"
    _, *rows, _ = load_workbook(io.BytesIO(download.value.path().read_bytes())).active.rows
    (hers,) = (row for row in rows if any("Zosia" in str(cell.value) for cell in row))
    assert len(rows) == 40 and own in [cell.value for cell in hers]
    assert all(cell.data_type != "f" for cell in hers)


def test_a_deal_that_is_not_what_the_table_asked_for_says_so(evening):
    rules = {"deck": [1, 1], "hand_size": 2, "deals": 1, "difficulty": "easy"}
    evening.start("dzialania", rules).sees("This deal may be impossible.")


def test_the_switch_changes_every_sentence_and_loses_nothing(evening):
    host = evening.start("dzialania", {"time_limit": 600})
    host.fill("Your answer", "12345")
    host.sees("12345 was not dealt")
    host.field("Language").select_option("pl")
    expect(host.field("Twoja odpowiedź")).to_have_value("12345")
    expect(host.page.locator(".log")).to_contain_text("Rozdanie 1")
    expect(host.page.locator(".sofar")).to_contain_text("kart")
    host.press("Podpowiedź")
    expect(host.page.locator(".hint li")).to_have_count(1)
    assert not re.search(r"\b(the|is|of|and|be)\b", host.page.text_content("body"), re.IGNORECASE)
    host.page.reload()
    expect(host.page.locator("html")).to_have_attribute("lang", "pl")
    said = host.page.evaluate("""async () => {
      const { worth } = await import("/web/widgets.js");
      return [1, 3, 12, 22, 10000].map((count) => worth(count, "points"));
    }""")
    assert said == ["1 punkt", "3 punkty", "12 punktów", "22 punkty", "10\xa0000 punktów"]


def test_the_page_has_words_for_every_rule_choice_preset_and_bot():
    def keys(script):
        text = (files("numgame.server") / "web" / script).read_text("utf-8")
        return set(re.findall(r'^    "?([\w-]+)"?: ', text, re.MULTILINE))

    for game, info in operations.games().items():
        schema = operations.schemas(game)["rules"]
        fields = schema["properties"] | schema.get("$defs", {}).get("Scoring", {}).get(
            "properties", {}
        )
        choices = {choice for field in fields.values() for choice in field.get("enum", ())}
        assert not set(fields) - keys("rule_names.js")
        assert not {game, *choices, *info["presets"], *info["bots"]} - keys("names.js")
