"""The commands for Farkle."""
