"""The checks that every policy must pass, and the ways to run them."""
