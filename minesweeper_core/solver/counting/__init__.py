"""The exact count of the layouts that fit a position, and `Analysis`. Start at `exact_count`."""
