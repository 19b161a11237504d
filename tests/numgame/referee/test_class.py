"""A class at one table: 40 seats, deals that can be solved, and the host's spreadsheet."""

import asyncio
import io
import json
from dataclasses import replace

import aiohttp
import openpyxl
import pytest
from transports import OverHttp, replayed

import numgame
from dice.table import TABLE, IllegalMove
from numgame import Rules
from numgame.dzialania.rules_in_force import describe
from numgame.referee import Match
from numgame.referee.match import state_of
from numgame.referee.views import results_of

CLASS = [f"Uczeń {number}" for number in range(1, 41)]
SMALL = {"deck": 4 * ["1-10"], "hand_size": 4, "targets": "100-999", "preset": "countdown"}


def answer(text):
    return {"type": "answer", "text": text, "final": True}


def dealt(rules, seed=1):
    """The event of each deal of a match that nobody answers."""
    match = Match("dzialania", ["Ala"], rules, seed)
    while not match.is_over:
        match.apply(0, {"type": "done"})
    assert replayed(match).events() == match.events()
    return match.rules, [event for event in match.events() if event["type"] == "cards"]


def test_forty_play_and_no_more():
    match = Match("dzialania", CLASS, {"deals": 1}, seed=1)
    best = match.hint(0)
    for seat in range(40):
        match.apply(seat, best if seat in (7, 39) else {"type": "done"})
    assert match.winners == (7, 39)
    assert ". Uczeń 8: 2, Uczeń 40: 2. " in match.events()[-2]["text"]
    with pytest.raises(ValueError, match="1 to 40"):
        Match("dzialania", [*CLASS, "Ala"])


@pytest.mark.parametrize("rules", [SMALL, {"preset": "24"}, {"deals": 3}])
@pytest.mark.parametrize("wanted", ["solvable", "easy", "hard"])
def test_deals_have_the_grade_that_was_asked_for(rules, wanted):
    rules, events = dealt({**rules, "difficulty": wanted})
    assert len(events) == rules.deals
    for event in events:
        graded = numgame.grade(event["cards"], event["target"], rules)
        assert numgame.check(str(graded.solution), event["cards"], event["target"], rules).exact
        assert event["difficulty"] == graded.difficulty
        assert wanted in ("solvable", graded.difficulty)
    if not rules.reshuffle:
        cards = [card for event in events for card in event["cards"]]
        assert all(cards.count(card) <= rules.deck.count(card) for card in cards)


def test_a_deal_says_when_its_grade_did_not_turn_up():
    rules = {"deck": [1, 2], "hand_size": 2, "deals": 1, "difficulty": "expert"}
    _, (other,) = dealt({**rules, "targets": [3]})
    assert other["text"].endswith(
        f"No expert deal turned up, and this one is {other['difficulty']}."
    )
    _, (none,) = dealt({**rules, "targets": [999]})
    assert none["difficulty"] == "unknown"
    assert none["text"].endswith("and this one may be impossible.")
    with pytest.raises(ValueError, match="these rules allow none"):
        dealt({"preset": "countdown", "difficulty": "expert"})


def test_a_whole_deal_is_checked_like_any_outcome():
    deal = {"type": "deal", "cards": [5, 5, 6, 7, 8, 9], "target": 344, "difficulty": "easy"}
    with pytest.raises(IllegalMove, match="no 'deal' step is due"):
        Match("dzialania", ["Ala"], chance="frontend").apply(TABLE, deal)
    match = Match("dzialania", ["Ala"], {"difficulty": "easy"}, chance="frontend")
    before = match.view(0)
    for wrong in ({"target": 7}, {"cards": 6 * [1]}, {"difficulty": "<b>"}):
        with pytest.raises(IllegalMove):
            match.apply(TABLE, deal | wrong)
        assert match.view(0) == before
    match.apply(TABLE, deal)
    assert (match.view(0)["difficulty"], match.view(0)["cards_left"]) == ("easy", 58)


def test_rules_that_are_mostly_impossible_bring_a_warning(run):
    def warned(rules):
        last = describe(rules)["sentences"][-1]
        return last["details"]["share"] if last["code"] == "mostly_impossible" else None

    small = Match("dzialania", ["Ala"], SMALL).rules
    assert warned(small) == pytest.approx(0.97, abs=0.04)
    assert warned(replace(small, difficulty="solvable")) is None
    assert not any(map(warned, (numgame.DZIALANIA, numgame.COUNTDOWN, numgame.TWENTY_FOUR)))
    played = run("play", "dzialania", "--rules", "countdown", "--hand-size", "3", stdin="quit\n")
    assert "of the deals cannot be made exactly" in played.stdout


def test_the_table_can_be_ready_for_everyone(server):
    match = OverHttp(server, "dzialania", CLASS[:3], wait_for_ready=True)
    ticket = match.view(TABLE)["ticket"]
    match.apply(1, {"type": "ready"})
    for _ in range(2):  # the second is a retry
        assert match.apply(TABLE, {"type": "ready"}, ticket)["cards"]
    assert [event["seat"] for event in match.events(0) if event["type"] == "ready"] == [1, 0, 2]
    for seat in range(3):
        match.apply(seat, {"type": "done"})
    with pytest.raises(IllegalMove, match="moved on"):  # it was meant for the first deal
        match.apply(TABLE, {"type": "ready"}, ticket + 1)


def test_the_results_mark_a_bot_and_leave_out_what_was_undone():
    match = Match("dzialania", ["Ala", "Ola", "Ula"], "24", chance="frontend", move_seconds=9)
    match.apply(TABLE, {"type": "cards", "cards": [1, 1, 2, 6]})
    for seat in range(3):
        match.apply(seat, answer("1"))
    for _ in range(3):
        match.undo()
    match.apply(TABLE, {"type": "set_bot", "seat": 1, "bot": "perfect"})
    match.apply(0, answer("1 + 1 + 2 + 6"))
    match.apply(2, {"type": "resign"})
    marked = {event["seat"] for event in match.events() if event.get("by_bot")}
    heads, ala, ola, ula, best = results_of(state_of(match).log, "en")
    assert heads[:4] == ["Place", "Name", "Total", "Percent of the best"]
    assert heads[4:] == ["Deal 1: 24 from 1 1 2 6", "Verdict 1", "Points 1"]
    assert ala == [2, "Ala", 0, round(400 / (4 + 14)), "1 + 1 + 2 + 6", "10: 14 away", 0]
    assert ola == [1, "Ola", 2, 0, best[4], "written by a bot; 24: exact", 2]
    assert (ula, marked) == ([None, "Ula", 0, 0, None, "No answer.", 0], {1})


def test_only_the_host_downloads_and_text_stays_text(server):
    match = OverHttp(server, "dzialania", ["=1+1", "Łucja"], rules={"deals": 2}, seed=1)
    match.apply(0, answer("=HYPERLINK(1)"))
    match.apply(1, match.hint(1))
    path = f"{match.path}/results?language=pl"
    assert server.call("GET", path, match.tokens[0]).status_code == 403
    sheet = openpyxl.load_workbook(io.BytesIO(server.call("GET", path, match.tokens[None]).content))
    heads, first, second, best = sheet.active.iter_rows()
    assert [cell.value for cell in heads[:3]] == ["Miejsce", "Imię", "Razem"]
    assert [(cell.value, cell.data_type) for cell in (first[1], first[4])] == [
        ("=1+1", "s"),
        ("=HYPERLINK(1)", "s"),
    ]
    assert (second[0].value, second[2].value, second[3].value) == (1, 2, 100)
    assert best[4].value == second[4].value.replace("×", "·").replace("÷", ":")


class Phone:
    """Follows the stream and asks for the view after any news, as the page does."""

    def __init__(self, session, token):
        self.session, self.headers, self.heard = session, {"Numgame-Token": token}, []

    async def call(self, path, body=None):
        method = "GET" if body is None else "POST"
        async with self.session.request(method, path, json=body, headers=self.headers) as reply:
            assert reply.ok, await reply.text()
            return await reply.json()

    async def play(self, path):
        news = asyncio.Event()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen(path, news))
            while not (view := await self.call(f"{path}?language=pl"))["is_over"]:
                if view["seat"] not in view["to_act"]:
                    await news.wait()
                    news.clear()
                    continue
                text = " + ".join(map(str, view["cards"][: 1 + view["seat"] % 4]))
                action = {"type": "ready"} if view["waiting_for_ready"] else answer(text)
                await self.call(f"{path}/actions", {"action": action, "ticket": view["ticket"]})

    async def _listen(self, path, news):
        async with self.session.get(f"{path}/stream?language=pl", headers=self.headers) as stream:
            assert stream.ok
            async for line in stream.content:
                if line.startswith(b"data:"):
                    self.heard.append(json.loads(line[5:]))
                    news.set()


async def lesson(url, deals):
    rules = {**SMALL, "deals": deals, "difficulty": "easy", "time_limit": 600}
    setup = {"game": "dzialania", "rules": rules, "open_seats": 40, "wait_for_ready": True}
    async with aiohttp.ClientSession(url, connector=aiohttp.TCPConnector(limit=0)) as session:
        guest = Phone(session, "")
        table = await guest.call("/tables", setup)
        path = f"/tables/{table['code']}"
        seats = await asyncio.gather(*(guest.call(f"{path}/seats", {"name": n}) for n in CLASS))
        match = (await Phone(session, table["table_token"]).call(f"{path}/start", {}))["match"]
        phones = [Phone(session, seat["token"]) for seat in seats]
        await asyncio.wait_for(asyncio.gather(*(p.play(f"/matches/{match}") for p in phones)), 300)
    return phones


@pytest.mark.parametrize("deals", [1, pytest.param(10, marks=pytest.mark.slow)])
def test_forty_phones_play_and_none_is_dropped(server, deals):
    """No request is refused or tried again, and each stream brings every event once."""
    for phone in asyncio.run(lesson(server.url, deals)):
        assert [event["number"] for event in phone.heard] == list(range(1, len(phone.heard) + 1))
        scored = [event for event in phone.heard if event["type"] == "deal_scored"]
        assert [sum(v["legal"] for v in event["verdicts"]) for event in scored] == deals * [40]
        assert phone.heard[-1]["type"] == "game_over"


def test_no_graded_deal_is_answered_by_a_card_alone():
    rules = {"preset": "countdown", "deck": ["1-6"], "hand_size": 3, "targets": "1-6"}
    for seed in range(10):
        view = Match("dzialania", ["Ala"], rules | {"difficulty": "easy"}, seed=seed).view()
        assert view["difficulty"] == "easy" and view["target"] not in view["cards"]


@pytest.mark.parametrize(
    ("all_cards", "best"), [("preferred", "answer with every card"), ("optional", "answer")]
)
def test_the_rules_say_what_earns_two_points(all_cards, best):
    sentences = describe(Rules(all_cards=all_cards, difficulty="easy"))["sentences"]
    assert any(each["text"].startswith(f"An exact {best} scores 2.") for each in sentences)
