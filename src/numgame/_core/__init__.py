"""The Cython search. Private: callers check every argument before it gets here."""
