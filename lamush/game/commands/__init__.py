"""The commands that any MUSH is expected to have. Each class docstring is its help."""
