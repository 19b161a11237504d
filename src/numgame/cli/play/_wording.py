"""What the terminal game, the replay and the review say."""

from dice.support.phrases import Phrasebook

COMMANDS = ("hint", "advice", "undo", "pad", "rules", "help", "resign", "quit")

phrase = Phrasebook(
    {
        "terminal.help": "{how} You can also type {words:, } or {last}.",
        # They are typed in English in any language, so a translation explains them.
        **{f"command.{word}": word for word in COMMANDS},
        "terminal.last_undo": "Press Enter to finish, or type undo if the last entry was a slip. ",
        "terminal.table": "Table> ",
        "terminal.ready": "{who}, press Enter when you are ready. ",
        "terminal.pass_on": "Pass the keyboard to {who}, and press Enter. ",
        "terminal.no_hints": "This table plays without hints.",
        "terminal.dice_first": "Advice comes once the dice are typed.",
        "terminal.who_resigns": "Say who resigns, as in: resign {who}",
        "terminal.resigned": "Resigned: {names:, }",
        "terminal.hint": "Hint: {value}",
        "terminal.advice": "Advice",
        "terminal.wins": "Wins",
        "terminal.points": "Points",
        "terminal.take_first": "Press Enter to take the first.",
        "terminal.player": "Player {number}",
        "terminal.resume": "Go on with: numgame play --resume {given}",
        "terminal.not_saved": "The match was not saved.",
        "replay.not_over": "The match is not over.",
        "replay.legal": ("The {count:,} step is legal.", "All {count:,} steps are legal."),
        "review.chart": "The chance to win, turn by turn:",
        "review.chart_about": "About the chance to win, turn by turn:",
        "review.no_cost": "No move that was weighed cost anything.",
        "review.nothing": "No move could be weighed.",
        "review.in_chances": (
            "Costs are in chances to win. What is lost is in games, so 0.50 is half a win."
        ),
        "review.in_points": "Costs are in points.",
        "review.games": "{value:z.2f}",
        "review_column.turn": "Turn",
        "review_column.player": "Player",
        "review_column.scores": "Scores",
        "review_column.roll": "Roll",
        "review_column.move": "Move",
        "review_column.best": "Best",
        "review_column.cost": "Cost",
        "review_column.moves": "Moves",
        "review_column.mistakes": "Mistakes",
        "review_column.mean": "Mean cost",
        "review_column.worst": "Worst",
        "review_column.skill": "Lost to skill",
        "review_column.luck": "Lost to luck",
    }
)
