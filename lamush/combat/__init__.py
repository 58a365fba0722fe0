"""The rules. Nothing here knows of Evennia, Django, names or global randomness."""
