"""Saves, history and settings, in a folder that it is given."""
