"""Hints, proofs and walkthroughs: one `prover` finds the steps, and `wording` explains them."""
