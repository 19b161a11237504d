"""Dice games, and what every table game shares. This package never imports numgame."""
