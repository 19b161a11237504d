"""A move as a person types it, such as "115 r"."""

from dice.support.checks import shown
from dice.support.errors import InputError
from dice.table import Action, IllegalMove
from dice.table.base_game import not_your_turn
from numgame.referee.limits import LONGEST_TYPED_MOVE
from numgame.referee.log import Log
from numgame.referee.wording import phrase


def read_move(log: Log, seat: int, text: object, language: str) -> Action:
    game, controls = log.game, log.controls
    seat, text = game.checked_seat(seat), _checked_text(text)
    game.check_running()
    if text.lower() == "resign":
        return {"type": "resign"}
    controls.check_unpaused()
    if seat not in controls.to_act(game):
        raise not_your_turn(seat)
    if controls.ready is not None:
        if text.lower() != "ready":
            raise IllegalMove(phrase("waiting_for_ready"))
        return {"type": "ready"}
    screen = log.setup.screen(language)
    try:
        action: Action = screen.read(text, game.view(seat), game.legal_actions(seat))
    except IllegalMove:
        raise
    except InputError as error:
        raise IllegalMove("unreadable_move", error.phrase) from None
    return action


def _checked_text(text: object) -> str:
    if not isinstance(text, str):
        raise IllegalMove(phrase("unreadable_move.not_text", value=shown(text)))
    if len(text) > LONGEST_TYPED_MOVE:
        raise IllegalMove(phrase("unreadable_move.too_long", most=LONGEST_TYPED_MOVE))
    if not text.strip():
        raise IllegalMove(phrase("unreadable_move.empty"))
    return text.strip()
