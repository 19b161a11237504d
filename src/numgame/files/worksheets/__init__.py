"""Printable pages of puzzles, with their keys."""
