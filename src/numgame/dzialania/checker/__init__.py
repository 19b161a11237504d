"""From a written answer to its verdict: text, tokens, steps, the cards that they use."""
