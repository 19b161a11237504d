"""The commands, by name."""

import click

from numgame.cli.options import LazyGroup

app = LazyGroup(
    {
        "solve": "numgame.cli.dzialania.solve",
        "check": "numgame.cli.dzialania.check",
        "grade": "numgame.cli.dzialania.grade",
        "hint": "numgame.cli.dzialania.hint",
        "generate": "numgame.cli.dzialania.generate",
        "worksheet": "numgame.cli.dzialania.worksheet",
        "census": "numgame.cli.dzialania.census",
        "decks": "numgame.cli.dzialania.decks",
        "farkle": "numgame.cli.farkle.commands",
        "skullking": "numgame.cli.skullking.commands",
        "play": "numgame.cli.play.commands",
        "replay": "numgame.cli.play.commands",
        "review": "numgame.cli.play.review",
        "referee": "numgame.cli.serve",
        "serve": "numgame.cli.serve",
        "backup": "numgame.cli.serve",
    },
    name="numgame",
    help="Solve and referee Działania, Countdown, 24, Farkle and Skull King dice.",
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
)
click.version_option(package_name="numgame", message="%(prog)s %(version)s")(app)
