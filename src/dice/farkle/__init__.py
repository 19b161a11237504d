"""Farkle: scoring, the game, best play and bots, under any house rules."""

from dice.support.lazy import offer

offer(
    __name__,
    {
        "dice.farkle.bots": "BOTS simulate",
        "dice.farkle.die": "Die",
        "dice.farkle.game": "Game",
        "dice.farkle.named_dice": "NAMED_DICE",
        "dice.farkle.rules": "COMMERCIAL KINGDOM_COME SIMPLE STANDARD ZILCH Rules",
        "dice.farkle.rules_file": "load_dice load_rules",
        "dice.farkle.scoring": "Keep check_keep keeps partitions score score_many",
        "dice.farkle.scoring_table": "Combination Scoring",
        "dice.farkle.solver.advice": "Advice",
        "dice.farkle.solver.best_loadout": "best_loadout",
        "dice.farkle.solver.duel": "Duel solve_duel",
        "dice.farkle.solver.solved_game": "SolvedGame solve_game",
        "dice.farkle.solver.turn": "TurnStrategy solve_turn",
        "dice.farkle.solver.turn_model": "ApproximationWarning",
        "dice.table.win_rates": "WinRates",
    },
)
