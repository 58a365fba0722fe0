"""Vampire MUSH combat for Evennia."""
