"""What to open when no cell is provably safe."""
