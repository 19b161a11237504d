"""The search for any rules and any number of cards. The planner loads it on first need."""
