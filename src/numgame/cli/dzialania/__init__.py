"""The commands for Działania, Countdown and the 24 game, a file for each."""
