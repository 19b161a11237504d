"""Dice games, and what every table game shares. This package never imports numgame."""

import sys

from dice.support.former_names import FormerNames

sys.meta_path.append(FormerNames())
