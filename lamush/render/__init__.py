"""Events and sheets as text, for one viewer. Nothing here reads the database."""
