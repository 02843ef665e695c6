"""Guesses: which is best, which are forced, and forgiving those."""
