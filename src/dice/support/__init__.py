"""Tools that know no game: argument checks, presets, results, text, files and threads."""
