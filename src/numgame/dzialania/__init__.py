"""Działania, Countdown and the 24 game. The package `numgame` offers the public names."""
