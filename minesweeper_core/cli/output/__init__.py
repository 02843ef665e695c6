"""What the command writes to a terminal or a pipe."""
