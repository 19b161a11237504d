"""The process of solving a deal: labels for written steps, and traces of a search."""
