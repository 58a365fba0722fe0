"""The game that `lamush run` serves. A host game that installs the plugin uses none of it."""
