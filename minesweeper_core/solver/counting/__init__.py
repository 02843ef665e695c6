"""The exact count of the layouts that fit a position, and `Analysis`."""
