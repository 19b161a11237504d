"""Best play: for the most points in a turn, and to win a duel."""
