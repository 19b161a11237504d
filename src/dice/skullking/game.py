"""The whole game of Skull King dice, as a `dice.table.Game`."""

from dice.skullking._bag import bag_of, share_out
from dice.skullking.limits import FEWEST_PLAYERS, MOST_BONUS, MOST_PLAYERS
from dice.skullking.messages import (
    Bid,
    Draw,
    FaceRoll,
    PadRowData,
    Play,
    PlayedDie,
    RoundStarted,
    SeatAction,
    SkullKingEvent,
    SkullKingView,
    Starter,
    TableAction,
    WholeRound,
)
from dice.skullking.pad import PadRow, ScorePad
from dice.skullking.rules import STANDARD, Face, Rules, checked_rules
from dice.skullking.wording import phrase
from dice.support.checks import items, whole
from dice.support.errors import InputError
from dice.support.phrases import Phrase
from dice.table import Chance, Event, IllegalMove
from dice.table.base_game import BaseGame, field, shapes

Events = list[Event[SkullKingEvent]]


class Game(BaseGame[SeatAction, SkullKingEvent]):
    """Each round: a draw for each seat, all bids at once, then for each die a play and its roll.

    >>> from dice.table import TABLE
    >>> game, chance = Game(3), Chance(seed=1)
    >>> while game.chance_due:
    ...     events = game.apply(TABLE, game.draw(chance))
    >>> game.to_act, game.legal_actions(0)
    ((0, 1, 2), [{'type': 'bid', 'tricks': 0}, {'type': 'bid', 'tricks': 1}])
    """

    _SEAT_ACTIONS = shapes(SeatAction)
    _TABLE_ACTIONS = shapes(TableAction)
    REPORTS = ("whole_round",)

    def __init__(self, players: int, rules: Rules | str = STANDARD) -> None:
        super().__init__(players, FEWEST_PLAYERS, MOST_PLAYERS)
        self._bag = bag_of(rules := checked_rules(rules))
        self._pad = ScorePad(players, rules)
        self._rounds = rules.rounds_for(players)
        self._starter = self._round = 0
        self._start_round()
        self._ask_chance("starter")

    def draw(self, chance: Chance) -> TableAction:
        """A random outcome for `chance_due`, for the table to apply."""
        kind = self._chance_kind()
        if kind == "face":
            return {"type": "face", "face": chance.choice(self._bag.dice[self._trick[-1]].faces)}
        if kind == "starter":
            return {"type": "starter", "seat": chance.below(self._players)}
        left = self._bag.left_after(self._out())
        dice = [
            name for name, count in zip(self._bag.names, left, strict=True) for _ in range(count)
        ]
        return {"type": "draw", "dice": chance.sample(dice, self._round)}

    def view(self, seat: int | None) -> SkullKingView:
        """What that seat, or with None a spectator, may know. A fresh JSON value."""
        base, secret = self._base_view(seat), None in self._bids
        played = [die.copy() for die in self._played]
        view: SkullKingView = {
            **base,  # type: ignore[typeddict-item]  # it has no optional field
            "round": self._round,
            "rounds": self._rounds,
            "leader": None if self._due == "starter" else self._leader,
            "hand": [] if seat is None else self._bag.named(self._hands[seat]),
            "bids": [
                None if secret and other != seat else bid for other, bid in enumerate(self._bids)
            ],
            "tricks": self._won[:],
            "bonuses": self._bonuses[:],
            "played": played,
            "trick": [die.copy() for die in played[len(played) - len(self._trick) :]],
            "pad": [row_data(row) for row in self._pad.rows],
            "unknown": sorted(self._lacks),
        }
        if self._due == "draw":
            view["drawing"] = self._drawn
        return view

    def _legal_actions(self, seat: int) -> list[SeatAction]:
        if self._bids[seat] is None:
            return [{"type": "bid", "tricks": tricks} for tricks in range(self._round + 1)]
        names, legal = self._bag.names, self._bag.book.legal(self._hands[seat], self._trick)
        if seat in self._lacks:
            legal = [kind for kind in range(len(names)) if not self._objection(seat, kind)]
        return [{"type": "play", "die": names[kind]} for kind in dict.fromkeys(legal)]

    def _describe_chance(self) -> tuple[str, dict[str, str]]:
        if self._due == "starter":
            return "Choose who starts", {"seat": f"a seat from 0 to {self._players - 1}"}
        if self._due == "draw":
            dice = f"a list of {self._round}, from {', '.join(self._bag.names)}; or null"
            return f"Seat {self._drawn} draws in secret", {"dice": dice}
        last = self._played[-1]
        return f"Seat {last['seat']} rolls a {last['die']} die", {"face": "the face that it shows"}

    def _start_round(self) -> None:
        self._round += 1
        self._leader = self._starter
        self._hands: list[list[int]] = [[] for _ in range(self._players)]
        self._bids: list[int | None] = [None] * self._players
        self._won, self._bonuses = [0] * self._players, [0] * self._players
        self._played: list[PlayedDie] = []
        self._trick: list[int] = []
        self._faces: list[Face] = []
        self._drawn = 0
        self._lacks: dict[int, set[int]] = {}  # of each unknown hand: the colours shown to be out
        self._ask_chance("draw")

    def _round_event(self) -> Event[RoundStarted]:
        return Event({"type": "round", "round": self._round, "leader": self._leader})

    def _on_starter(self, action: Starter) -> Events:
        self._starter = self._leader = self.checked_seat(action["seat"])
        self._ask_chance("draw")
        return [self._round_event()]

    def _on_draw(self, action: Draw) -> Events:
        seat, dice = self._drawn, action["dice"]
        event: Event[SkullKingEvent] = Event({"type": "drew", "seat": seat})
        if dice is None:
            self._lacks[seat] = set()
        else:
            hand = sorted(field(self._bag.kinds, "dice", dice, self._round, self._round))
            try:
                self._bag.left_after(self._out() + hand)
            except InputError as error:
                raise IllegalMove("impossible_outcome", error.phrase) from None
            self._hands[seat] = hand
            event = Event(event.public, seat, {"dice": self._bag.named(hand)})
        self._drawn += 1
        if self._drawn == self._players:
            self._wait_for(tuple(range(self._players)))
        return [event]

    def _on_bid(self, seat: int, action: Bid) -> Events:
        if self._bids[seat] is not None:
            raise IllegalMove(phrase("wrong_phase.bids_made"))
        tricks = field(whole, "a bid", action["tricks"], 0, self._round)
        self._bids[seat] = tricks
        events: Events = [Event({"type": "bid", "seat": seat}, seat, {"tricks": tricks})]
        if others := tuple(other for other in self._to_act if other != seat):
            self._wait_for(others)
            return events
        self._wait_for((self._leader,))
        return [*events, Event({"type": "bids", "bids": self._bids_made()})]

    def _bids_made(self) -> list[int]:
        return [bid for bid in self._bids if bid is not None]

    def _on_play(self, seat: int, action: Play) -> Events:
        if self._bids[seat] is None:
            raise IllegalMove(phrase("wrong_phase.bid_first"))
        kind = field(self._bag.kind, action["die"])
        if seat not in self._lacks:
            self._bag.check_play(self._hands[seat], self._trick, kind)
            self._hands[seat].remove(kind)
        elif objection := self._objection(seat, kind):
            raise IllegalMove(objection)
        else:
            self._lacks[seat] |= self._bag.shown_to_lack(self._trick, kind)
        self._trick.append(kind)
        self._played.append({"seat": seat, "die": self._bag.names[kind], "face": None})
        self._ask_chance("face")
        return [Event({"type": "played", "seat": seat, "die": self._bag.names[kind]})]

    def _out(self) -> list[int]:
        """The dice that are known to have left the bag."""
        held = [kind for hand in self._hands for kind in hand]
        return held + [self._bag.kind(die["die"]) for die in self._played]

    def _objection(self, seat: int, kind: int) -> Phrase | None:
        """Why an unknown hand cannot hold this die, if it cannot."""
        bag = self._bag
        name, left = bag.names[kind], bag.left_after(self._out())
        if kind in self._lacks[seat]:
            return phrase("impossible_outcome.lacks_colour", seat=seat, die=name)
        if not left[kind]:
            return phrase("impossible_outcome.none_left", die=name, count=bag.counts[kind])
        left[kind] -= 1
        wishes = []
        for other, lacks in self._lacks.items():
            holding = self._round - sum(die["seat"] == other for die in self._played)
            if other == seat:
                lacks, holding = lacks | bag.shown_to_lack(self._trick, kind), holding - 1
            wishes += [set(range(len(left))) - lacks] * holding
        if share_out(wishes, left) is None:
            return phrase("impossible_outcome.too_few_left", die=name)
        return None

    def _on_face(self, action: FaceRoll) -> Events:
        try:
            face = self._bag.face_on(self._trick[-1], action["face"])
        except InputError as error:
            raise IllegalMove("impossible_outcome", error.phrase) from None
        last = self._played[-1]
        last["face"] = face
        self._faces.append(face)
        events: Events = [
            Event({"type": "rolled", "seat": last["seat"], "die": last["die"], "face": face})
        ]
        if len(self._faces) < self._players:
            self._wait_for(((last["seat"] + 1) % self._players,))
            return events
        return events + self._end_trick()

    def _end_trick(self) -> Events:
        place, bonus = self._bag.judge(self._faces)
        seat = self._leader = (self._leader + place) % self._players
        self._won[seat] += 1
        self._bonuses[seat] += bonus
        self._trick, self._faces = [], []
        events: Events = [Event({"type": "trick", "seat": seat, "bonus": bonus})]
        if len(self._played) < self._round * self._players:
            self._wait_for((seat,))
            return events
        return events + self._end_round(
            self._pad.add_round(self._bids_made(), self._won, self._bonuses)
        )

    def _on_whole_round(self, action: WholeRound) -> Events:
        if self._due == "starter":
            raise IllegalMove(phrase("not_due.starter_first"))
        bids = field(self._by_seat, "bids", action["bids"], self._round)
        tricks = field(self._by_seat, "tricks", action["tricks"], self._round)
        bonuses = action.get("bonuses", [0] * self._players)
        bonuses = field(self._by_seat, "bonuses", bonuses, MOST_BONUS)
        # A bid that is still secret is not compared, since a refusal would tell it.
        if (are_shown := None not in self._bids) and bids != self._bids:
            raise IllegalMove(phrase("impossible_outcome.other_bids", bids=self._bids[:]))
        for seat, (won, bonus) in enumerate(zip(self._won, self._bonuses, strict=True)):
            if tricks[seat] < won or bonuses[seat] < bonus:
                raise IllegalMove(
                    phrase("impossible_outcome.fewer_tricks", seat=seat, tricks=won, bonus=bonus)
                )
        try:
            row = self._pad.add_round(bids, tricks, bonuses)
        except InputError as error:
            raise IllegalMove("impossible_outcome", error.phrase) from None
        events: Events = [] if are_shown else [Event({"type": "bids", "bids": bids[:]})]
        self._bids, self._won, self._bonuses = [*bids], tricks, bonuses
        self._hands, self._trick = [[] for _ in bids], []
        return events + self._end_round(row)

    def _by_seat(self, name: str, values: object, most: int) -> list[int]:
        listed = items(name, values, self._players, self._players)
        return [whole(name, value, 0, most) for value in listed]

    def _end_round(self, row: PadRow) -> Events:
        self._scores = list(row.totals)
        events: Events = [Event({"type": "round_scored", "round": self._round, **row_data(row)})]
        if self._pad.winners:
            return [*events, self._finish(self._leaders())]
        self._starter = (self._starter + 1) % self._players
        self._start_round()
        return [*events, self._round_event()]


def row_data(row: PadRow) -> PadRowData:
    return {
        "bids": list(row.bids),
        "tricks": list(row.tricks),
        "bonuses": list(row.bonuses),
        "points": list(row.points),
        "totals": list(row.totals),
    }
