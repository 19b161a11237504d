"""Skull King dice: tricks, the score pad, the game, odds and bots."""

from dice.support.lazy import offer

offer(
    __name__,
    {
        "dice.skullking.bots": "BOTS simulate",
        "dice.skullking.game": "Game",
        "dice.skullking.odds": "BidAdvice PlayAdvice TrickDistribution "
        "advise_bid advise_play trick_distribution trick_odds",
        "dice.skullking.pad": "PadRow ScorePad round_score",
        "dice.skullking.rules": "STANDARD Die Rules",
        "dice.skullking.tricks": "check_play legal_dice trick_bonus trick_winner",
        "dice.table.win_rates": "WinRates",
    },
)
