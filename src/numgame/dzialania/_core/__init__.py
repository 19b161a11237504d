"""The search's kernels. Callers check every argument before it gets here."""
