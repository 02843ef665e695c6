"""Many boards or games of one kind, with the same results on any executor."""
