"""The commands. Each form parses its words, calls a service, and words any reply."""
