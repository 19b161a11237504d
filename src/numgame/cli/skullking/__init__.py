"""The commands for Skull King dice."""
