"""What the command keeps on disk between runs."""
