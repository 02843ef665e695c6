"""A game in the terminal: starting it, and line mode."""
