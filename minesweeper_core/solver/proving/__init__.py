"""Hints and proofs, and their wording."""
