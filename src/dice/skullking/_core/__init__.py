"""Skull King's kernels. Callers check every argument before it gets here."""
