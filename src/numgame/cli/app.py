"""The commands, by name."""

import typer

from numgame.cli import census, dzialania, farkle, serve, skullking
from numgame.cli.play import commands as play

app = typer.Typer(
    help="Solve and referee Działania, Countdown, 24, Farkle and Skull King dice.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
app.command()(dzialania.solve)
# An answer may start with a minus.
app.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})(
    dzialania.check
)
app.command()(dzialania.generate)
app.command()(census.census)
app.command()(play.play)
app.command()(play.replay)
app.command()(serve.referee)
app.command()(serve.serve)
app.add_typer(farkle.app, name="farkle")
app.add_typer(skullking.app, name="skullking")
