"""Gymnasium imports the vector environment by its name."""

hiddenimports = ["minesweeper_core.gym.vector"]
