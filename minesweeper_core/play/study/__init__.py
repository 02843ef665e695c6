"""Looking at positions and at finished games: explanations, reviews and practice."""
