"""Solve and referee Działania, Countdown and the 24 game."""

from dice.support.lazy import offer

offer(
    __name__,
    {
        "numgame.dzialania.bots": "BOTS",
        "numgame.dzialania.checker.check": "check check_many",
        "numgame.dzialania.checker.extract": "extract_answer",
        "numgame.dzialania.checker.verdict": "Reason Verdict",
        "numgame.dzialania.dealer": "split_of",
        "numgame.dzialania.effort.answers": "solutions",
        "numgame.dzialania.effort.grades": "Grade grade",
        "numgame.dzialania.effort.hints": "hints",
        "numgame.dzialania.effort.many_grades": "Grades grade_many",
        "numgame.dzialania.game": "Game",
        "numgame.dzialania.process.events": "TraceEvent",
        "numgame.dzialania.process.labels": "Step label_steps",
        "numgame.dzialania.process.trace_text": "format_trace",
        "numgame.dzialania.process.traces": "trace",
        "numgame.dzialania.puzzles": "Puzzle generate",
        "numgame.dzialania.rules": (
            "COUNTDOWN COUNTDOWN_TASKS DZIALANIA KRYPTO MAKE_TEN MATH_DICE TWENTY_FOUR YEAR_GAME "
            "Rules"
        ),
        "numgame.dzialania.scoring": "DealScore score_deal",
        "numgame.dzialania.solver.batches": "Batch solve_many",
        "numgame.dzialania.solver.census": "Census census",
        "numgame.dzialania.solver.deck_search": "DeckRanking rank_decks",
        "numgame.dzialania.solver.many_states": "can_reach_many",
        "numgame.dzialania.solver.reachable": "reachable",
        "numgame.dzialania.solver.shards": "reachable_many",
        "numgame.dzialania.solver.solve": "Expression Solution solve",
        "numgame.dzialania.solver.states": "can_reach",
        "numgame.files.deal_reader": "Deal read_deals",
        "numgame.files.rules_file": "load_rules",
        "numgame.rewards": "reward",
    },
)
