"""Ready-made typeclasses, and the hooks that work on any typeclass."""
