"""The search's public face: one deal, many deals, and every deal of a deck."""
