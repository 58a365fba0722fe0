"""The rules in words: one source for the game, the web and the docs."""
